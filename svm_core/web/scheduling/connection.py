"""Noticing that a client has gone, without having to write to it."""

import socket
from collections.abc import Callable
from typing import cast
from wsgiref.types import WSGIEnvironment


def departure_check(environ: WSGIEnvironment) -> Callable[[], bool]:
    """A function that says whether this request's client has closed its connection."""
    if "svm.has_left" in environ:  # from browser.py, which has no socket
        return cast(Callable[[], bool], environ["svm.has_left"])
    connection = environ.get("gunicorn.socket") or environ.get("werkzeug.socket")
    return lambda: connection is not None and _is_closed(connection)


def _is_closed(connection: socket.socket) -> bool:
    timeout = connection.gettimeout()
    try:
        connection.settimeout(0)
        # The base class's method looks beneath TLS, whose own `recv` cannot peek.
        return socket.socket.recv(connection, 1, socket.MSG_PEEK) == b""
    except BlockingIOError:
        return False
    except OSError:
        return True
    finally:
        connection.settimeout(timeout)
