"""Werkzeug's threaded server, which runs on every platform and suits one user."""

import logging
from wsgiref.types import WSGIApplication

from werkzeug.serving import BaseWSGIServer, make_server


def threaded_server(app: WSGIApplication, host: str, port: int) -> BaseWSGIServer:
    """A server that is already listening, and answers once `serve_forever` is called."""
    # Even its errors quote what the client sent. The app logs its own faults.
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)
    return make_server(host, port, app, threaded=True)
