"""The page's own files and Plotly, each compressed once and then served from memory."""

import gzip
import hashlib
import mimetypes
import os
from functools import cache, lru_cache
from importlib import metadata, resources
from pathlib import Path

from flask import Blueprint, Response, abort, request
from werkzeug.security import safe_join

from svm_core.web.api.encoding import accepts_gzip

_PACKAGE = Path(__file__).parents[1]
# A wheel carries `static` and `templates` inside the package; a checkout has them beside it.
PAGE_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Python's built-in table, because the Windows registry may call JavaScript plain text.
_MEDIA_TYPES = mimetypes.MimeTypes()
_MEDIA_TYPES.add_type("font/woff2", ".woff2")

blueprint = Blueprint("assets", __name__)


def static_file(filename: str) -> Response:
    """A file under `static`, which the browser revalidates so that an upgrade shows at once."""
    path = safe_join(str(PAGE_ROOT / "static"), filename)
    if path is None or not os.path.isfile(path):  # noqa: PTH113 (Path raises on a long name)
        abort(404)
    return _send(Path(path), "no-cache")


@cache
def plotly_url() -> str:
    """Relative to the page, like all of its addresses, so that it works under any path."""
    return f"vendor/plotly-{metadata.version('plotly')}.min.js"


@blueprint.get("/vendor/<name>")
def plotly(name: str) -> Response:
    if f"vendor/{name}" != plotly_url():
        abort(404)
    return _send(_plotly_file(), "public, max-age=31536000, immutable")


def compress_plotly() -> None:
    """Do it before the first visitor has to wait for it."""
    _compressed(_plotly_file(), _plotly_file().stat().st_mtime_ns)


def _plotly_file() -> Path:
    return Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))


@lru_cache(maxsize=512)
def _compressed(path: Path, modified: int) -> tuple[bytes, str]:
    """The gzipped file and its hash; `modified` is there to make an edited file miss the cache."""
    content = path.read_bytes()
    return gzip.compress(content, 6, mtime=0), hashlib.sha256(content).hexdigest()[:20]


def _send(path: Path, cache_control: str) -> Response:
    compressed, digest = _compressed(path, path.stat().st_mtime_ns)
    media_type = _MEDIA_TYPES.guess_type(path.name)[0] or "application/octet-stream"
    response = Response(compressed if accepts_gzip() else path.read_bytes(), mimetype=media_type)
    if accepts_gzip():
        response.content_encoding = "gzip"
    response.headers["Cache-Control"] = cache_control
    response.vary.add("Accept-Encoding")
    response.set_etag(digest, weak=True)
    response.make_conditional(request)
    return response
