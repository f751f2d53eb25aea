import io
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from svm_core.data.tables import ReadOptions, read_table
from svm_core.errors import InputError

ROWS = [["x", "y"], [1, 2], [3, 4]]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_stored_numbers_and_dates_are_exact_beside_text_with_decimal_commas():
    rows = [
        ["Survey"],
        [],
        [None, "x", "typed", "when", "ok"],
        [None, 1.234, "2,5", date(2024, 2, 1), True],
        [None, 5.678, "#N/A", datetime(2024, 2, 3, 9, 30), False],
    ]
    table = read_table(saved(workbook(data=rows)))
    assert {column.name: list(column.values) for column in table.columns} == {
        "x": [1.234, 5.678],
        "typed": [2.5, None],
        "when": ["2024-02-01", "2024-02-03T09:30:00"],
        "ok": ["True", "False"],
    }


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_chosen():
    data = saved(workbook(cover=[["Our survey"]], first=ROWS, second=[["a", "b"], [5, 6]]))
    table = read_table(data)
    assert (table.sheets, table.read_as.sheet) == (["cover", "first", "second"], 1)
    assert table.notes == ["Read the sheet “first”."]
    assert read_table(data, ReadOptions(sheet=2)).columns[0].values == [5]
    with pytest.raises(InputError, match="no such sheet"):
        read_table(data, ReadOptions(sheet=3))


def test_notes_give_the_sheets_own_row_numbers():
    table = read_table(saved(workbook(data=[[], [], *ROWS, [5, "oops"]])))
    assert table.notes[0].startswith("Line 6 has “oops”")


@pytest.mark.parametrize("corner", ["ALL4000", "XFD1048576"])
def test_a_stray_cell_far_away_is_refused_without_filling_the_memory(corner):
    book = workbook(data=ROWS)
    book["data"][corner] = "stray"
    with pytest.raises(InputError, match="too large"):
        read_table(saved(book))


def test_a_workbook_that_unpacks_past_the_limit_is_refused():
    file = io.BytesIO(saved(workbook(data=ROWS)))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/media/padding.bin", bytes(101 * 2**20))
    with pytest.raises(InputError, match="bytes once unpacked"):
        read_table(file.getvalue())


def test_an_archive_that_is_no_workbook_is_refused():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("data.csv", "x,y\n1,2\n")
    with pytest.raises(InputError, match="not a workbook"):
        read_table(file.getvalue())


def test_the_deadline_ends_the_reading():
    with pytest.raises(InputError, match="too long"):
        read_table(saved(workbook(data=ROWS)), should_stop=lambda: True)
