"""Spreadsheet workbooks, read in a process of their own.

A sheet is held as a full rectangle, so one stray cell in a far corner asks for gigabytes, and
the native reader can neither be interrupted nor recover. A process can be capped and killed.
"""

import io
import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from svm_core.data.tables import limits
from svm_core.data.tables.table import Row, ShouldStop, collect_rows, require_time
from svm_core.errors import InputError, require_at_most

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SCRIPT = Path(__file__).with_name("workbook_process.py")
_POLL_SECONDS = 0.05
_PROBLEMS = {
    "damaged": "This file is not a workbook, or it is damaged. Save it again as xlsx or CSV.",
    "password": "The workbook is protected by a password. Save a copy without one.",
    "sheet": "The workbook has no such sheet.",
    "size": f"The sheet is too large: the limit is {limits.CELLS:,} cells, empty ones"
    f" included, and {limits.FILE_BYTES:,} characters. Copy the table alone into a new workbook.",
}


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_sheet(
    data: bytes, index: int | None, should_stop: ShouldStop
) -> tuple[list[Row], int, list[str]]:
    """The rows and index of that visible sheet, or of the first with a table, and all the names."""
    if data.startswith(_ZIP):
        unpacked = _unpacked_size(data)
        require_at_most(unpacked, limits.WORKBOOK_UNPACKED_BYTES, "bytes once unpacked", "file")
    job = json.dumps([index, limits.WORKBOOK_MEMORY_BYTES, limits.CELLS, limits.FILE_BYTES])
    answer = json.loads(_run(job, data, should_stop) or '{"problem": "size"}')
    if problem := answer.get("problem"):
        raise InputError(_PROBLEMS[problem], "sheet" if problem == "sheet" else "file")
    rows = collect_rows(enumerate(answer["rows"], answer["first_line"]), should_stop)
    return rows, answer["sheet"], answer["names"]


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError(_PROBLEMS["damaged"], "file") from None


def _run(job: str, data: bytes, should_stop: ShouldStop) -> bytes | None:
    """The process's output, or None if it died, as it does at its memory cap."""
    command = [sys.executable, "-P", str(_SCRIPT), job]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        exchange = pool.submit(process.communicate, data)
        try:
            while not wait([exchange], _POLL_SECONDS).done:
                require_time(should_stop)
        finally:
            process.kill()
    return exchange.result()[0] if process.returncode == 0 else None
