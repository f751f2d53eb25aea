"""What the worker loads: Pyodide, its standard library, the wheels and the app, as bytecode."""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

from scripts.site import ROOT, wheels
from svm_core.data.bundled import BUNDLED, SAVED, bundled_columns
from svm_core.web.routes.lessons import FOLDER as LESSONS

Files = dict[str, bytes]

_HERE = Path(__file__).parent
_PYODIDE = ROOT / "node_modules" / "pyodide"
_CACHE = ROOT / ".site_cache"

# The largest parts that the app never imports.
_UNUSED_IN_WHEELS = """
    */tests/* *_tests.* *.pyi *.pxd *.h *.c *.a *-linux-gnu.so */RECORD */METADATA */sboms/*
    numpy/f2py/* numpy/fft/* numpy/testing/* numpy/linalg/lapack_lite* numpy/random/_examples/*
    pydantic/v1/* pydantic/mypy.py werkzeug/debug/* numpy/polynomial/* numpy/ctypeslib/*
    pydantic/experimental/* click/_termui_impl.py click/_winconsole.py click/testing.py
    werkzeug/_reloader.py jinja2/ext.py
""".split()  # noqa: SIM905
_UNUSED_IN_STDLIB = """
    _pyrepl/* unittest/* xml/* xmlrpc/* multiprocessing/* pdb.py doctest.py pydoc.py
    pickletools.py imaplib.py mailbox.py smtplib.py _pydatetime.py _pyio.py optparse.py bdb.py
    plistlib.py ftplib.py trace.py modulefinder.py wave.py poplib.py sqlite3/* tarfile.py
    configparser.py tracemalloc.py symtable.py concurrent/interpreters/*
    concurrent/futures/process.py
""".split()  # noqa: SIM905
_UNUSED_IN_APP = ["estimators/*", "notebook/*", "web/server/*"]


def packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


def files_in(folder: Path, unused: Iterable[str] = ()) -> Files:
    """By their paths within it."""
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return {name: (folder / name).read_bytes() for name in _without(unused, sorted(names))}


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]


def runtime() -> Files:
    """All but the app, packed. It is slow to make and seldom changes, so it is kept."""
    sources = [wheels.PINS, _PYODIDE / "package.json", Path(__file__), _HERE / "compile.js"]
    kept = _CACHE / digest(path.read_bytes() for path in sources)
    if not kept.is_dir():
        shutil.rmtree(_CACHE, ignore_errors=True)
        write({name: packed(content) for name, content in _runtime().items()}, _CACHE / "new")
        (_CACHE / "new").rename(kept)
    return files_in(kept)


def app() -> bytes:
    """The package, the lessons, and the data sets that the server takes from scikit-learn."""
    files = {
        f"{folder.relative_to(ROOT).as_posix()}/{name}": content
        for folder in (ROOT / "svm_core", LESSONS)
        for name, content in files_in(folder, _UNUSED_IN_APP).items()
    }
    for name in BUNDLED:
        np.savez(saved := io.BytesIO(), **bundled_columns(name))
        files[f"{SAVED.relative_to(ROOT).as_posix()}/{name}.npz"] = saved.getvalue()
    return packed(_archive(_compiled(files)))


def write(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _runtime() -> Files:
    with tempfile.TemporaryDirectory() as folder:
        packages = _unzipped(wheels.download(Path(folder)), _UNUSED_IN_WHEELS)
    library = _unzipped([_PYODIDE / "python_stdlib.zip"], _UNUSED_IN_STDLIB)
    with zipfile.ZipFile(stdlib := io.BytesIO(), "w") as archive:
        for name, content in _compiled(library).items():
            archive.writestr(zipfile.ZipInfo(name), content)
    lock = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    unchanged = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    return {
        **{name: (_PYODIDE / name).read_bytes() for name in unchanged},
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": stdlib.getvalue(),
        "wheels": _archive(_compiled(packages)),
    }


def _unzipped(paths: list[Path], unused: list[str]) -> Files:
    files = {}
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in _without(unused, archive.namelist())}
    return files


def _without(patterns: Iterable[str], names: list[str]) -> list[str]:
    unwanted = ["*/", "*__pycache__/*", *patterns]
    return [name for name in names if not any(fnmatch(name, pattern) for pattern in unwanted)]


def _compiled(files: Files) -> Files:
    """With bytecode in place of source."""
    with tempfile.TemporaryDirectory() as folder:
        write(files, Path(folder))
        subprocess.run(["node", _HERE / "compile.js", folder], check=True)
        return files_in(Path(folder), ["*.py"])


def _archive(files: Files) -> bytes:
    """As static/js/site/worker.js unpacks it."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])
