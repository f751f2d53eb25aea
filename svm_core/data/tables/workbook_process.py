"""A script that turns a workbook on standard input into one sheet's cells, as text in JSON.

It imports nothing of the package, so that it starts in a few hundredths of a second.
"""

import io
import json
import sys
from contextlib import suppress
from typing import Any

import python_calamine as calamine

_SAMPLE_ROWS = 100
_COVER_ROWS = 12  # A sheet with no more than this is passed over if a fuller one follows.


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


def _table_rows(sheet: calamine.CalamineSheet) -> int:
    """How many of the first rows hold more than one cell."""
    return sum(len(row) - row.count("") > 1 for row in sheet.to_python(nrows=_SAMPLE_ROWS))


def _read(data: bytes, chosen: int | None, cells: int, characters: int) -> dict[str, Any]:
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
    names = [sheet.name for sheet in book.sheets_metadata if (sheet.typ, sheet.visible) == shown]
    if (chosen or 0) >= len(names):
        return {"problem": "sheet"}
    sheets = {}
    for index in range(len(names)) if chosen is None else [chosen]:
        sheets[index] = book.get_sheet_by_name(names[index], load_merged_cells=False)
        if _table_rows(sheets[index]) > _COVER_ROWS:
            break
    index, sheet = max(sheets.items(), key=lambda entry: _table_rows(entry[1]))
    if sheet.height * sheet.width > cells:
        return {"problem": "size"}
    rows = [list(map(_as_text, row)) for row in sheet.to_python()]
    if sum(sum(map(len, row)) for row in rows) > characters:
        return {"problem": "size"}
    first_line = sheet.start[0] + 1 if sheet.start else 1
    return {"rows": rows, "first_line": first_line, "sheet": index, "names": names}


if __name__ == "__main__":
    chosen, memory, cells, characters = json.loads(sys.argv[1])
    _cap_memory(memory)
    try:
        answer = _read(sys.stdin.buffer.read(), chosen, cells, characters)
    except calamine.PasswordError:
        answer = {"problem": "password"}
    except calamine.CalamineError as error:
        answer = {"problem": "size" if "limit exceeded" in str(error) else "damaged"}
    sys.stdout.write(json.dumps(answer))
