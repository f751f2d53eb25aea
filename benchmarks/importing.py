"""Time to import a table through the API, by format and size, and time to refuse one."""

import io
from functools import partial

import numpy as np
from openpyxl import Workbook

from benchmarks.measure import median_seconds, print_table
from svm_core.web.factory import create_app
from svm_core.web.schemas.limits import LIMITS

COLUMNS = 20
SIZES = (2_000, 20_000, 80_000)
REPEATS = 5


def _delimited(rows, separator):
    names = [f"x{column}" for column in range(COLUMNS)]
    return "\n".join(separator.join(map(str, row)) for row in [names, *rows])


def _libsvm(rows):
    return "\n".join(
        " ".join([str(row[-1]), *(f"{index}:{value}" for index, value in enumerate(row[:-1], 1))])
        for row in rows
    ).encode()


def _xlsx(rows):
    book, file = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def _with_gaps(rows):
    return [["NA" if cell > 60 else cell for cell in row] for row in rows]


FORMATS = {
    "CSV": lambda rows: _delimited(rows, ",").encode(),
    "CSV with NA": lambda rows: _delimited(_with_gaps(rows), ",").encode(),
    "Semicolons, decimal commas": lambda rows: _delimited(rows, ";").replace(".", ",").encode(),
    "Space-separated": lambda rows: _delimited(rows, " ").encode(),
    "LIBSVM": _libsvm,
    "xlsx": _xlsx,
}


def main(sizes=SIZES, repeats=REPEATS):
    client = create_app().test_client()

    def milliseconds(data, expected_status):
        def send():
            # Until it is closed, an answer keeps its share of the server's memory.
            with client.post("/api/import", data=data) as response:
                assert response.status_code == expected_status, response.json

        return f"{1000 * median_seconds(send, repeats):,.0f}"

    rows = np.random.default_rng(0).normal(0, 30, (max(sizes), COLUMNS)).round(3).tolist()
    accepted = partial(milliseconds, expected_status=200)
    print_table(
        f"Importing {COLUMNS} columns (ms)",
        ["Format", *(f"{size:,} rows" for size in sizes)],
        [
            [name, *(accepted(save(rows[:size])) for size in sizes)]
            for name, save in FORMATS.items()
        ],
    )
    too_large = {
        "Bytes": bytes(LIMITS.body_bytes + 1),
        "Rows": b"1,2\n" * (LIMITS.body_bytes // 4),
        "Columns": b"1," * (LIMITS.body_bytes // 2),
    }
    print_table(
        "Refusing a file past a limit (ms)",
        ["Limit", "Time"],
        [
            [name, milliseconds(data, 413 if name == "Bytes" else 400)]
            for name, data in too_large.items()
        ],
    )


if __name__ == "__main__":
    main()
