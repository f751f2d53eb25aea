"""The wheels that run in the browser. Run this file to pin them again."""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from scripts.site import ROOT

PINS = ROOT / "requirements-site.txt"

# The inner ring, with all that it depends on, at the server's versions.
_SHARED = """annotated-types blinker chardet click flask itsdangerous jinja2 markdown-it-py
markupsafe mdit-py-plugins mdurl pydantic pydantic-core pydantic-settings python-dotenv
typing-extensions typing-inspection werkzeug""".split()  # noqa: SIM905
# The server's version has no wheel for the browser.
_NUMPY = "numpy==2.6.0"
# MarkupSafe has none at all, but its Linux wheel runs as pure Python.
_PLATFORMS = ["--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64"]


def download(folder: Path, *requirements: str) -> list[Path]:
    """Fetch wheels for Pyodide's Python: by default the pinned ones, checked by their hashes."""
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--dest={folder}"]
    target = ["--only-binary=:all:", "--python-version=3.14", *_PLATFORMS]
    wanted = requirements or ["--require-hashes", f"--requirement={PINS}"]
    subprocess.run([*pip, *target, *wanted], check=True)
    return sorted(folder.glob("*.whl"))


def pin() -> None:
    lines = ["# The static edition's wheels. Written by `make requirements`."]
    versions = dict(re.findall(r"(?m)^(\S+)==(\S+)", (ROOT / "requirements.txt").read_text()))
    shared = [f"{name}=={versions[name]}" for name in _SHARED]
    with tempfile.TemporaryDirectory() as folder:
        for wheel in download(Path(folder), _NUMPY, *shared):
            name, version = wheel.name.split("-")[:2]
            digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
            lines.append(f"{name.replace('_', '-')}=={version} --hash=sha256:{digest}")
    PINS.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    pin()
