"""A file as people really save it gives the same table as a clean one, or a clear refusal."""

import pytest

from svm_core.data.tables import ReadOptions, read_table
from svm_core.errors import InputError

CLEAN = "x,y,kind\n1.5,2250,café\n-0.75,3500.5,thé\n2,12,café\n"
VALUES = [[1.5, -0.75, 2], [2250, 3500.5, 12], ["café", "thé", "café"]]


def read(text, **options):
    return read_table(text.encode() if isinstance(text, str) else text, ReadOptions(**options))


def values(table):
    return [list(column.values) for column in table.columns]


def names(table):
    return [column.name for column in table.columns]


def column(*cells, separator=";", **options):
    """The cells as the first column of a table whose other column gives no hints."""
    lines = [f'"{cell}"{separator}{row}' for row, cell in enumerate(cells)]
    return read("\n".join([f"a{separator}b", *lines]), **options)


SAVED = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "aligned": "   x \t    y  kind\n 1.5    2250  café \n-0.75 3500.5  thé\n   2      12  café\n",
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", "\xa0\n"),
    "quoted decimal commas": 'x,y,kind\n"1,5",2250,café\n"-0,75","3500,5",thé\n2,12,café',
    "thousands commas": CLEAN.replace("2250", '"2,250"').replace("3500.5", '"3,500.5"'),
    "thousands points": "x;y;kind\n1,5;2.250;café\n-0,75;3.500,5;thé\n2;12;café",
    "thousands spaces": "x;y;kind\n1,5;2\u202f250;café\n−0,75;3\xa0500,5;thé\n2;12;café",
    "spaces round quotes": CLEAN.replace("kind", ' "kind" ').replace("2250", '"2250" '),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n  \n"),
    "title": "Survey, spring 2024\n\n" + CLEAN,
    "title of three words over spaces": "My tea survey\n\n" + CLEAN.replace(",", " "),
    "padded details": "Survey,,\nExported,2024-01-31,\nRows,3,\n,,\n" + CLEAN,
    "group names": "size,size,\n" + CLEAN,
    "commented header": "# made by hand\n# " + CLEAN.replace(",", " "),
    "comment in the data": CLEAN.replace("\n2,", "\n# second day, 9 May\n2,"),
    "repeated header": CLEAN.replace("\n2,", "\nx,y,kind\n2,"),
    "total and footnote": CLEAN + "Total,5762.5,\n\nSource: our own survey\n",
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators in the data alone": CLEAN.replace("é\n", "é,\n"),
    "empty first column": "," + CLEAN.replace("\n", "\n,"),
    "case": CLEAN.replace("12,café", "12,CAFÉ"),
    "final stop": CLEAN.replace("12,café", "12,café."),
    "decomposed accents": CLEAN.replace("12,café", "12,cafe\u0301"),
    "padded with NUL": CLEAN.replace("thé", "thé\0"),
    **{
        encoding: CLEAN.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(way):
    table = read(SAVED[way])
    assert (names(table), values(table)) == (["x", "y", "kind"], VALUES)


def test_decimal_commas():
    table = read("a;b;class\n1,5;2,25;1\n-0,75;3,5;0\n")
    assert values(table) == [[1.5, -0.75], [2.25, 3.5], [1, 0]]


def test_sparse_libsvm():
    table = read("+1 1:2 3:5\n-1 2:4\n-1\n")
    assert list(zip(*values(table), strict=True)) == [(2, 0, 5, 1), (0, 4, 0, -1), (0, 0, 0, -1)]


def test_libsvm_from_zero_with_comments_and_query_ids():
    table = read("# made by dump_svmlight_file\r\n2.5 qid:3 0:1 2:1e-3 # first\r\n1 1:7\r\n")
    assert values(table) == [[1, 0], [0, 7], [0.001, 0], [2.5, 1]]


@pytest.mark.parametrize("word", ["niño", "Größe (m²)", "£", "µm", "Tromsø", "naïve", "“x” – €"])
def test_one_word_of_windows_1252_is_read_wherever_it_stands(word):
    table = read(("x,y,kind\n" + "1,2,a\n" * 40_000 + f"1,2,{word}\n").encode("cp1252"))
    assert table.columns[2].values[-1] == word
    assert "Windows-1252" in table.notes[0]


def test_another_encoding_can_be_chosen():
    assert names(read("рост;вес\n1;2\n".encode("cp1251"), encoding="cp1251")) == ["рост", "вес"]


@pytest.mark.parametrize(
    ("text", "expected_names", "first_row"),
    [
        ("5.1,3.5,a\n4.9,3,a\n\n", ["column 1", "column 2", "column 3"], [5.1, 3.5, "a"]),
        ("1,5;2,5\n3,5;4,5\n", ["column 1", "column 2"], [1.5, 2.5]),
        ("1 234,5;2\n2 345,5;3\n", ["column 1", "column 2"], [1234.5, 2]),
        ("NA,2,a\n3,4,b\n5,6,a\n", ["column 1", "column 2", "column 3"], [None, 2, "a"]),
        ("0,1,2\n1,1,0\n3,4,1\n", ["column 1", "column 2", "column 3"], [0, 1, 2]),
        ("0,1,2\n0.5,1.5,1\n2.5,3.5,0\n", ["0", "1", "2"], [0.5, 1.5, 1]),
        ("land,2019,2020\nPeru,3,4\nChad,5,6\n", ["land", "2019", "2020"], ["Peru", 3, 4]),
        ("age,2019,2020\n30,3,4\n40,5,6\n", ["age", "2019", "2020"], [30, 3, 4]),
        ("a,b,c\n3,oops,4\n1,2,3\n4,5,6\n", ["a", "b", "c"], [3, None, 4]),
        ('"x" "y"\n"1" 0.5 2\n"2" 1.5 3\n', ["column 1", "x", "y"], [1, 0.5, 2]),
        (",x,x\n0,1,2\n1,3,4\n", ["column 1", "x", "x (2)"], [0, 1, 2]),
        ("t,h,kind\ns,[m],\n1,2,a\n3,4,b\n", ["t (s)", "h (m)", "kind"], [1, 2, "a"]),
        ("t,h,kind\ns,,\n1,2,a\n3,4,b\n", ["t (s)", "h", "kind"], [1, 2, "a"]),
        ("t,h,kind\n-,-,-\n1,2,a\n3,4,b\n", ["t", "h", "kind"], [1, 2, "a"]),
        ("x\ty\tk\n1\t2\tlot 1\n3\t4\tlot 2\n", ["x", "y", "k"], [1, 2, "lot 1"]),
        ("x,y,k\n1,2,lot 1 of 2\n3,4,lot 2 of 2\n", ["x", "y", "k"], [1, 2, "lot 1 of 2"]),
        ("x y\tk\n1.5 2\t1\n3 4.5\t0\n", ["x", "y", "k"], [1.5, 2, 1]),
        ("Rows,2\n\nkind,x\na,1\nb,2\n", ["kind", "x"], ["a", 1]),
        ("x,y,remark\n1,2\n3,4,late\n5,6\n", ["x", "y", "remark"], [1, 2, None]),
        ('"a, b","say ""c""\nd"\n1,2\n', ["a, b", 'say "c"\nd'], [1, 2]),
        ("'=x,<b>y</b>,k\n1,2,'-1\n3,4,''+\n", ["=x", "<b>y</b>", "k"], [1, 2, "-1"]),
        ("w,p,s\n12 mm,$3.50,5%\n7mm,$4,10%\n", ["w (mm)", "p ($)", "s (%)"], [12, 3.5, 5]),
    ],
)  # fmt: skip
def test_the_header_is_told_from_the_data(text, expected_names, first_row):
    table = read(text)
    assert (names(table), [cells[0] for cells in values(table)]) == (expected_names, first_row)


def test_the_user_has_the_last_word_on_the_header():
    assert names(read("1,2\n3,4\n", header=True)) == ["1", "2"]
    assert values(read("0,1,2\n0.5,1.5,1\n", header=False))[0] == [0, 0.5]


def test_a_last_row_that_looks_like_a_footer_but_holds_a_known_label_is_data():
    assert values(read("k,x\nmean,1\nkind,2\nmean,3\n"))[1] == [1, 2, 3]
    assert values(read("k,x\na,1\nb,2\na,\n"))[1] == [1, 2, None]


SALES = "region,a,b\nN,1.5,2\nS,3,4\nE,5,7\n"


@pytest.mark.parametrize(
    "text",
    [
        SALES + "Total (all regions),9.5,\n",
        SALES + "Итого,9.5,13\n",
        SALES + ",9.5,4.333\n",
        SALES + ",9.5,13\n",
        SALES + "Mean,3.2,4.3\nStd dev,1.8,2.5\nMin,1.5,2\nMax,5,7\n",
        SALES.replace("S,", "N Total,1.5,2\nS,") + "Subtotal,8,11\nGrand Total,9.5,13\n",
    ],
)
def test_rows_that_sum_up_are_skipped_with_a_note(text):
    table = read(text)
    assert values(table) == [["N", "S", "E"], [1.5, 3, 5], [2, 4, 7]]
    assert "Skipped" in table.notes[0]


@pytest.mark.parametrize("last", ["Max,2,3", "W,9.5,3", "N,9.5,13", "Total loss,2,3"])
def test_a_row_that_only_resembles_a_total_is_data(last):
    assert values(read(SALES + last))[0] == ["N", "S", "E", last.split(",")[0]]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.234", "0.125"], [1.234, 0.125]),
        (["1.234", "1234.567"], [1.234, 1234.567]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "1,234.567"], [1234, 1234.567]),
        (["1,234", "1,234E-05"], [1.234, 1.234e-5]),
        (["1'234.5", "1,23,456"], [1234.5, 123456]),
        (["(2.5)", "3-", "+.5", "-$4", "１２"], [-2.5, -3, 0.5, -4, 12]),
        (["R$ 1.200,50", "R$ 3,50"], [1200.5, 3.5]),
        (["CHF 1'200.50", "CHF 3.50"], [1200.5, 3.5]),
        (["1 200 ₽", "350 ₽"], [1200, 350]),
        (["1 200 руб.", "350 руб."], [1200, 350]),
        (["$900", "$1.2m", "$800"], [900, None, 800]),
        (["1", "NA", "", "-", "?", "NaN", "#DIV/0!"], [1, *[None] * 6]),
        (["1", "2", "3", "inf", "1e999"], [1, 2, 3, None, None]),
        (["1", "2", "3+", "1", "2", "3+"], ["1", "2", "3+", "1", "2", "3+"]),
        (["1", "2", "1", "2", "1", "2x"], [1, 2, 1, 2, 1, None]),
        (["1 star", "2 stars"] * 2, ["1 star", "2 stars"] * 2),
        (["1_0", "2_0"], ["1_0", "2_0"]),
        (["+", "-", "None", "Na", "NA"], ["+", "-", "None", "Na", None]),
        (["2024-01-31", "2024/2/1"], ["2024-01-31", "2024-02-01"]),
        (["01/02/2024", "31/01/2024"], ["2024-02-01", "2024-01-31"]),
        (["1/2/24", "1/31/24 9:30 PM"], ["2024-01-02", "2024-01-31T21:30:00"]),
        (["01.02.2024", "3 Feb 2024", "March 4, 2024"], ["2024-02-01", "2024-02-03", "2024-03-04"]),
        (["2024-01-31T12:00:00+05:30"], ["2024-01-31T06:30:00"]),
    ],
)
def test_cells_are_read_as_they_were_meant(cells, expected):
    assert values(column(*cells))[0] == expected


def test_another_column_settles_the_decimal_mark():
    assert values(read("a;b\n1.234;2,5\n"))[0] == [1234]
    assert values(read("a;b\n1.234;2.5\n"))[0] == [1.234]


@pytest.mark.parametrize(
    ("cell", "option", "readings"),
    [
        ("1.234", "decimal", {"point": 1.234, "comma": 1234}),
        ("-12,500", "decimal", {"point": -12500, "comma": -12.5}),
        ("01/02/2024", "date_order", {"day_first": "2024-02-01", "month_first": "2024-01-02"}),
    ],
)
def test_a_cell_that_reads_two_ways_is_asked_about(cell, option, readings):
    with pytest.raises(InputError, match=f"Line 3 has “{cell}” in “a”") as refusal:
        column("NA", cell)
    assert refusal.value.field == option
    for answer, value in readings.items():
        table = column("NA", cell, **{option: answer})
        assert (values(table)[0][1], getattr(table.read_as, option)) == (value, answer)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Survey\nx,y\n1,2\n", "Skipped line 1, “Survey”: above the table"),
        ("k,x\na,1\nb,2\nTotal,3\n", "line 4, “Total 3”"),
        ("1,2\n3,4\n", "No header"),
        ('x,y\n1,"31,000"\n', "Line 2 has “31,000” in “y”, which was read as thousands"),
        ("x,y\n1,2\n3,4\n5,about 6\n", "Line 4 has “about 6” in “y”, which was read as missing"),
        ("x,w\n1,2 kg\n2,3 kg\n3,400 g\n", "“400 g” in “w”, which was read as missing"),
        ("x,p\n1,5%\n2,0.07\n3,9%\n", "Line 3 has “0.07” in “p”, with no unit"),
        ("x,k\n1,yes\n2,yes\n3,Yes\n", "“Yes” in “k”, which was read as “yes”"),
    ],
)
def test_whatever_is_skipped_or_assumed_is_noted(text, note):
    assert note in " ".join(read(text).notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("x,y,kind\n", "no rows of data"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        (b"PK\x03\x04 cut short", "damaged"),
        ("x,y,k\n1,2,a\n3,4,b,c\n5,6,a\n", "Line 3 has 4 cells where the table has 3"),
        ("x,y,k\n1,2,a\n3,b\n5,6,a\n", "Line 3 has 2 cells where the table has 3"),
        ("x,y,k\n1,2,a\n5,6,a\n7", "Line 4 has 1 cell where"),
        ("x,y,k\n1,5,2,5,a\n3,5,4,5,b\n", "Line 2 has 5 cells where the table has 3"),
        ('x,y,k\n1,2,"a\nb"\n3,4,"c\n5,6,d\n', "Line 4 opens a quotation mark"),
        ('x,y,k\n1,2,"a\n3,4,"b"\n5,6,"a"\n', "Line 2 .*quot"),
        ("1 1:2\n-1 1:3 2:x\n", "Line 2 has “2:x”"),
        ("1 1:2\n-1 1:3 1:4\n", "Line 2 has “1:4”"),
    ],
)
def test_a_broken_file_is_refused_with_the_cause_and_the_line(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
