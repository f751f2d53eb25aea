"""One server in a thread of this process, with a secret path for each page that it shows."""

import secrets
import threading
from collections.abc import Iterable
from functools import cache
from wsgiref.types import StartResponse, WSGIEnvironment
from wsgiref.util import shift_path_info

from flask import Response, abort, request

from svm_core.training import warm_up
from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app
from svm_core.web.schemas.limits import LIMITS
from svm_core.web.server.threaded import threaded_server


class Desk:
    """The documents on show, by key.

    Nothing is served without a key, so other users of the machine and other sites in the browser
    can read nothing. That is also why any page that knows the address may frame it.
    """

    def __init__(self) -> None:
        self.documents: dict[str, bytes] = {}
        # The host's variables, such as PORT and SCRIPT_NAME, are meant for the notebook server.
        self._app = create_app(ServerConfig(port=0, workers=1, path_prefix=""), framed_page=True)
        self._app.add_url_rule("/document", view_func=self._document, methods=["GET", "PUT"])
        self._server = threaded_server(self._route, "127.0.0.1", 0)
        self.port = self._server.port
        threading.Thread(target=self._serve, name="svm-playground", daemon=True).start()

    def add(self, document: bytes) -> str:
        key = secrets.token_urlsafe(16)
        self.documents[key] = document
        return key

    def path(self, key: str) -> str:
        return f"{key}/?notebook"

    def _serve(self) -> None:
        # Compiling within the first request would use up its deadline.
        warm_up()
        self._server.serve_forever()

    def _route(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_known = shift_path_info(environ) in self.documents
        app = self._app if is_known else Response("This playground has closed.", 404)
        return app(environ, start_response)

    def _document(self) -> Response:
        key = request.script_root.lstrip("/")
        if request.method == "GET":
            headers = {"Cache-Control": "no-store"}
            return Response(self.documents[key], headers=headers, mimetype="application/json")
        request.max_content_length = LIMITS.body_bytes
        document = request.get_json(force=True)
        if not (isinstance(document, dict) and document.keys() >= {"data", "settings"}):
            abort(400, "That is not a stored document.")
        self.documents[key] = request.get_data()
        return Response(status=204)


@cache
def shared_desk() -> Desk:
    return Desk()
