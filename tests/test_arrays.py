import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
HEADER = "from svm_core.arrays import compiled\n"
CALLER = f"{HEADER}from callee import value\n@compiled\ndef twice(): return 2 * value()\n"


def twice(folder, value, before=""):
    (folder / "callee.py").write_text(f"{HEADER}@compiled\ndef value(): return {value}\n")
    program = f"{before}import caller; print(caller.twice())"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_CACHE_DIR": str(folder / "cache")}
    command = [sys.executable, "-B", "-c", program]
    return int(subprocess.check_output(command, cwd=folder, env=environment))


def test_a_change_to_a_callee_in_another_file_reaches_its_cached_caller(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    assert [twice(tmp_path, 1), twice(tmp_path, 21)] == [2, 42]
    assert list(tmp_path.glob("cache/*/caller.twice*"))


def test_loops_compile_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "caller.py").write_text(CALLER)
    read_only = "import numba, tempfile\ndef refuse(**_): raise PermissionError\n"
    assert twice(tmp_path, 3, f"{read_only}tempfile.TemporaryFile = refuse\n") == 6
    assert not list(tmp_path.glob("**/*.nbi"))
