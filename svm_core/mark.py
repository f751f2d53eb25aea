"""Marks hand-ins: `python -m svm_core.mark LINK FILE... > marks.csv`."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

from svm_core.errors import InputError
from svm_core.lessons.homework import Assignment, csv_line, mark_file
from svm_core.lessons.library import read_folder
from svm_core.web.routes.lessons import FOLDER

_SECONDS_A_FILE = 120


def _time_limit() -> Callable[[], bool]:
    """It refuses rather than stops, as a model cut short would be judged as the student's."""
    deadline = time.monotonic() + _SECONDS_A_FILE

    def check() -> bool:
        if time.monotonic() > deadline:
            raise InputError("This file took too long to judge.")
        return False

    return check


def main() -> None:
    parser = argparse.ArgumentParser(description="Judge hand-ins again, and print a CSV of marks.")
    parser.add_argument("link", help="the assignment link, in quotes")
    parser.add_argument("files", nargs="+", type=Path)
    arguments, library = parser.parse_args(), read_folder(FOLDER)
    try:
        assignment = Assignment.from_link(arguments.link, library)
        rows = [
            mark_file(
                path.name, path.read_text("utf-8", "replace"), assignment, library, _time_limit()
            )
            for path in arguments.files
        ]
    except (InputError, OSError) as error:
        parser.error(str(error))
    # With a byte-order mark, spreadsheets read the names as UTF-8.
    sys.stdout.buffer.write("".join(map(csv_line, [assignment.header, *rows])).encode("utf-8-sig"))


if __name__ == "__main__":
    main()
