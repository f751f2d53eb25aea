"""A script that turns a workbook on standard input into one sheet's cells, as text in JSON.

It imports nothing of the package, so that it starts in a few hundredths of a second.
"""

import io
import json
import sys
from contextlib import suppress
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_SAMPLE_ROWS = 100


def _cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump would put the data on disk.
        with suppress(ValueError):  # macOS may refuse.
            resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


def _as_text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A stored 1.234 is certain, so it is spelt in a way that cannot be read as 1234.
        return text + "0" if text[-4:-3] == "." else text
    return str(value)


def _table_rows(sheet: CalamineSheet) -> int:
    """How many of the first rows hold a number and something else."""
    return sum(
        sum(cell != "" for cell in row) > 1 and any(isinstance(cell, float | int) for cell in row)
        for row in sheet.to_python(nrows=_SAMPLE_ROWS)
    )


def _first_table(book: CalamineWorkbook, names: list[str]) -> tuple[int, CalamineSheet]:
    """The first sheet with a few rows of data, which passes over a cover; else the fullest."""
    sizes = []
    for index, name in enumerate(names):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        sizes.append((_table_rows(sheet), sheet.height))
        if sizes[-1][0] > 3:
            return index, sheet
    index = sizes.index(max(sizes))
    return index, book.get_sheet_by_name(names[index], load_merged_cells=False)


def _read(data: bytes, job: dict[str, Any]) -> dict[str, Any]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    index = job["sheet"]
    if (index or 0) >= len(names):
        return {"problem": "sheet"}
    if index is None:
        index, sheet = _first_table(book, names)
    else:
        sheet = book.get_sheet_by_name(names[index], load_merged_cells=False)
    if sheet.height * sheet.width > job["cells"]:
        return {"problem": "size"}
    rows = [list(map(_as_text, row)) for row in sheet.to_python()]
    if sum(sum(map(len, row)) for row in rows) > job["characters"]:
        return {"problem": "size"}
    first_line = sheet.start[0] + 1 if sheet.start else 1
    return {"rows": rows, "first_line": first_line, "sheet": index, "names": names}


def main() -> None:
    job = json.loads(sys.argv[1])
    _cap_memory(job["memory"])
    try:
        answer = _read(sys.stdin.buffer.read(), job)
    except PasswordError:
        answer = {"problem": "password"}
    except CalamineError as error:
        answer = {"problem": "size" if "limit exceeded" in str(error) else "damaged"}
    sys.stdout.write(json.dumps(answer))


if __name__ == "__main__":
    main()
