"""Getting the playground on to other machines."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv", "--quiet", "--system-certs"]
# The README's names for platforms, and uv's.
PLATFORMS = {
    "Linux on x86-64 or Arm": ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28"],
    "macOS on Apple silicon": ["aarch64-apple-darwin"],
    "macOS on Intel": ["x86_64-apple-darwin"],
    "Windows on x86-64": ["x86_64-pc-windows-msvc"],
    "Windows on Arm": ["aarch64-pc-windows-msvc"],
}
PROMISED = re.findall(
    r"^\| (.+?) \| 3\.(\d+) to 3\.(\d+) \|", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE
)


@pytest.mark.slow
@pytest.mark.parametrize("name", PLATFORMS)
def test_every_pinned_package_has_a_wheel_where_the_readme_says(name):
    [oldest_and_newest] = [minors for row, *minors in PROMISED if row == name]
    for platform in PLATFORMS[name]:
        for minor in oldest_and_newest:
            target = ["--python-platform", platform, "--python-version", f"3.{minor}"]
            resolve = [*UV, "pip", "compile", "--only-binary", ":all:", "requirements.txt"]
            subprocess.run([*resolve, *target], cwd=ROOT, check=True)


@pytest.mark.slow
def test_the_wheel_holds_the_page_and_the_licences(tmp_path):
    subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path], cwd=ROOT, check=True)
    names = set(zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist())
    page = [path for path in (ROOT / "static").rglob("*") if path.is_file()]
    assert {f"svm_core/{path.relative_to(ROOT).as_posix()}" for path in page} <= names
    assert {"svm_core/templates/index.html", "svm_core/notebook/cell.html"} <= names
    assert {"LICENSE", "NOTICES.md"} <= {Path(name).name for name in names}


def test_every_bundled_work_has_a_notice():
    notices = (ROOT / "NOTICES.md").read_text("utf-8")
    bundled = [*ROOT.glob("static/fonts/*.woff2"), *ROOT.glob("static/vendor/*")]
    assert bundled
    assert [path.name for path in bundled if path.name not in notices] == []


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_names_a_python_that_is_too_old_and_leaves_nothing(tmp_path):
    for name in ("Makefile", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 0)")
    old = f"PYTHON=PYTHONPATH=. {sys.executable}"
    made = subprocess.run(["make", "run", old], cwd=tmp_path, capture_output=True, text=True)
    assert "needs Python 3.11 or newer, and this is 3.9" in made.stderr
    assert not (tmp_path / ".venv").exists()
