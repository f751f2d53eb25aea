"""Random tables, saved in random ways, read back exactly; random bytes never crash the reader."""

import csv
import io
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from svm_core.data.guess import guess_columns
from svm_core.data.spreadsheet_escaping import guard_formula, unguard_formula
from svm_core.data.tables import ReadOptions, read_table
from svm_core.errors import InputError

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

WORDS = ["setosa", "São Paulo", "a, b", "c;d", 'say "no"', "two\nlines", "=1+1", "'-x", "<b>x</b>"]
numbers = st.one_of(
    st.floats(-1e100, 1e100),
    st.integers(-(10**7), 10**7).map(float),
    st.integers(-(10**7), 10**7).map(lambda n: n / 1000),
)


@st.composite
def tables(draw):
    size = draw(st.integers(2, 12))

    def column(cells):
        return st.lists(cells, min_size=size, max_size=size)

    gappy = column(st.none() | numbers).filter(lambda cells: cells.count(None) < size)
    columns = [draw(column(numbers)), draw(column(numbers)), *draw(st.lists(gappy, max_size=1))]
    columns += draw(st.lists(column(st.sampled_from(WORDS)), max_size=2))
    columns += draw(st.lists(column(st.dates().map(str)), max_size=1))
    return [f"{word} n" for word in draw(st.permutations(WORDS))[: len(columns)]], columns


def spell(cell, decimal, grouped):
    if cell is None:
        return "NA"
    if isinstance(cell, str):
        return guard_formula(cell)
    text = f"{cell:,}" if grouped else repr(cell)
    return text.translate(str.maketrans(".,", ",.")) if decimal == "comma" else text


@seeded
@given(
    table=tables(),
    separator=st.sampled_from(",;\t "),
    decimal=st.sampled_from(["point", "comma"]),
    grouped=st.booleans(),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    has_header=st.booleans(),
    title=st.sampled_from(["", "Results\n\n"]),
)
def test_delimited_text_round_trips(
    table, separator, decimal, grouped, quoting, line_end, encoding, has_header, title
):
    names, columns = table
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows([map(guard_formula, names)] * has_header)
    writer.writerows(
        [spell(cell, decimal, grouped) for cell in row] for row in zip(*columns, strict=True)
    )
    data = (title + text.getvalue()).encode(encoding)
    table = read_table(data, ReadOptions(decimal=decimal))
    assert [list(column.values) for column in table.columns] == columns, data
    assert not has_header or [column.name for column in table.columns] == names, data


@seeded
@given(st.lists(st.lists(st.just(0.0) | numbers, min_size=4, max_size=4), max_size=8))
def test_libsvm_round_trips(rows):
    rows = [[1.0, 2.0, 3.0, 1.0], *rows]
    lines = (
        " ".join([repr(row[-1]), *(f"{i}:{x!r}" for i, x in enumerate(row[:-1], 1) if x)])
        for row in rows
    )
    columns = read_table("\n".join(lines).encode()).columns
    assert [list(row) for row in zip(*(c.values for c in columns), strict=True)] == rows


@seeded
@given(st.text("'=+-@\t\r a1", max_size=5))
def test_the_formula_guard_can_always_be_undone(text):
    guarded = guard_formula(text)
    assert unguard_formula(guarded) == text
    assert not guarded.lstrip().startswith(tuple("=+-@"))


PIECES = [*'\n\n\n,,,;\t "#:-.', "1", "0", "2024", "1.234", "x", "NA", "Total", "1/2/24", "²", "é"]
PIECES += ["'", "@relation a\n", "@attribute a {b}\n", "@data\n", "c\td\n", "1 1:2\n", "{"]


@settings(seeded, max_examples=400)
@given(
    st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=40).map("".join),
    st.sampled_from([None, True, False]),
)
def test_any_file_gives_a_rectangle_or_a_refusal(content, header):
    data = content.encode() if isinstance(content, str) else content
    with suppress(InputError):
        columns = read_table(data, ReadOptions(header=header)).columns
        assert len({len(column.values) for column in columns}) == 1
        assert 0 <= guess_columns(columns).target < len(columns)
