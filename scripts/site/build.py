"""Writes the static edition: `python -m scripts.site.build [folder]`."""

import json
import re
import shutil
import sys
from os.path import normpath
from pathlib import Path

from flask.testing import FlaskClient
from markupsafe import escape

from scripts.site import ROOT, example, python
from scripts.site.python import Files, digest, files_in, packed
from svm_core.web.assets import plotly_url
from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app

# Each page's folder, its route, and the way from there to the root.
_PAGES = [("./", "/", "./"), ("embed/", "/embed", "../")]
_IMPORT = re.compile(r'^(?:import|export)\b[^"(;]*"(\.[^"]+)";', re.MULTILINE)
_PAGE_FILES = "plotly.js", "example.json"
_SERVICE_WORKER = "service-worker.js"


def build(folder: Path) -> None:
    """Replace `folder`, which must be empty or an earlier build."""
    if any(folder.glob("*")) and not (folder / _SERVICE_WORKER).exists():
        sys.exit(f"{folder} holds something other than the static edition. Name another folder.")
    files = site_files()
    shutil.rmtree(folder, ignore_errors=True)
    python.write(files, folder)


def site_files() -> Files:
    """All but the pages lie in a folder named by its contents, so no cache can mix two builds."""
    client = create_app(ServerConfig(frame_ancestors="*")).test_client()
    for_python = python.runtime() | {"app": python.app()}
    for_page = {
        "plotly.js": packed(client.get(plotly_url()).data),
        "example.json": packed(json.dumps(example.exchanges(client)).encode()),
    }
    # Not ".gz", which some hosts would have the browser unpack, and others not.
    assets = {f"packed/{name}.bin": data for name, data in (for_python | for_page).items()}
    static = files_in(ROOT / "static", unused=["*.d.ts", "lessons/*.toml"])
    assets |= {f"static/{name}": data for name, data in static.items()}
    version = digest([client.get("/").data, *map(str.encode, assets), *assets.values()])
    assets = {f"{version}/{name}": data for name, data in assets.items()}

    python_bytes = sum(map(len, for_python.values()))
    pages = {
        f"{page}index.html": _page(client, route, root, version, python_bytes).encode()
        for page, route, root in _PAGES
    }
    constants = {"VERSION": version, "PAGES": [page for page, *_ in _PAGES], "FILES": [*assets]}
    worker = "".join(f"const {name} = {json.dumps(value)};\n" for name, value in constants.items())
    worker += Path(__file__).with_name(_SERVICE_WORKER).read_text("utf-8")
    notices = {name: (ROOT / name).read_bytes() for name in ("LICENSE", "NOTICES.md")}
    return assets | pages | notices | {_SERVICE_WORKER: worker.encode()}


def _page(client: FlaskClient, route: str, root: str, version: str, python_bytes: int) -> str:
    """The server's page, started by static-edition.js."""
    # The embed view's policy is the page's without `frame-ancestors`, which only a header can set.
    policy = client.get("/embed").headers["Content-Security-Policy"] + "; script-src 'self' blob:"
    html = client.get(route).text
    for old, new in {
        "<title>": f'<meta http-equiv="Content-Security-Policy" content="{escape(policy)}"><title>',
        f'<script defer src="{plotly_url()}"></script>': (
            '<link rel="stylesheet" href="static/css/site.css">' + _preloads()
        ),
        'src="static/js/main.js"': 'src="static/js/static-edition.js"',
        'data-root="./"': (
            f'data-root="{root}" data-edition="static" data-python-bytes="{python_bytes}"'
        ),
    }.items():
        before, after = html.split(old)  # fails unless the template has it exactly once
        html = before + new + after
    return re.sub(r'(href|src)="(static|packed)/', rf'\1="{root}{version}/\2/', html)


def _preloads() -> str:
    """What the first screen needs. Plotly takes longest to start, so its needs come first."""
    sheets = re.findall(r'@import "(.+)";', (ROOT / "static/css/main.css").read_text("utf-8"))
    links = [f'rel="preload" as="fetch" crossorigin href="packed/{n}.bin"' for n in _PAGE_FILES]
    links += [f'rel="preload" as="style" href="static/css/{sheet}"' for sheet in sheets]
    modules = dict.fromkeys(_modules("static-edition.js") + _modules("main.js"))
    links += [f'rel="modulepreload" href="{path}"' for path in modules]
    return "".join(f"<link {link}>" for link in links)


def _modules(first: str) -> list[str]:
    """A module and all that it imports."""
    found = [Path("static/js", first)]
    for module in found:
        for name in _IMPORT.findall((ROOT / module).read_text("utf-8")):
            if (path := Path(normpath(module.parent / name))) not in found:
                found.append(path)
    return [path.as_posix() for path in found]


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "site")
