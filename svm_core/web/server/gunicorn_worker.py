"""gunicorn's threaded worker, with a bound on how long a client can hold a thread.

gunicorn's own `timeout` is only a heartbeat: left alone, a client that stops sending or reading
keeps its thread for ever. No option or hook bounds that, so this overrides methods that may change
in a major version of gunicorn, and `pyproject.toml` allows only the one that it was tested with.
"""

import logging
import socket
import time
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from gunicorn.http.message import Request
from gunicorn.util import close_graceful
from gunicorn.workers.gthread import TConn, ThreadWorker

from svm_core.web.config import ServerConfig
from svm_core.web.scheduling.scheduler import LIGHT_TURNS
from svm_core.web.schemas.limits import LIMITS

# A browser sees the refusal of its upload only if the rest of the upload is read.
_MOST_DISCARDED_BYTES = 8 * LIMITS.body_bytes


class GuardedWorker(ThreadWorker):  # type: ignore[misc]
    """Cuts a connection that makes no progress, or whose one request lasts too long."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._config = ServerConfig()
        self._cut_at: dict[TConn, float] = {}
        self.log.error_log.addFilter(_quotes_no_request)

    def handle(self, conn: TConn) -> object:
        """Serve one request from its first byte, in a thread of the pool."""
        self._cut_at[conn] = time.monotonic() + self._config.stall_seconds
        try:
            keep_alive = super().handle(conn)
        finally:
            del self._cut_at[conn]
        if not keep_alive:
            # gunicorn would wait for the client's goodbye in the thread that accepts everyone.
            close_graceful(conn.sock, self._config.stall_seconds, _MOST_DISCARDED_BYTES)
        return keep_alive

    def handle_request(self, req: Request, conn: TConn) -> bool:
        """Serve a request whose headers have arrived."""
        self._cut_at[conn] = time.monotonic() + self._config.exchange_seconds
        conn.sock.settimeout(self._config.stall_seconds)
        if req.method == "POST" and len(self._cut_at) > LIGHT_TURNS:
            # A kept connection is tied to this worker. A new one goes to whichever is least busy.
            req.force_close()
        try:
            return bool(super().handle_request(req, conn))
        except TimeoutError:
            _cut(conn)
            return False

    def finish_request(self, conn: TConn, fs: Future[object]) -> None:
        if conn.sock.fileno() == -1:
            self.nr_conns -= 1
        else:
            super().finish_request(conn, fs)

    def set_accept_enabled(self, enabled: bool) -> None:
        """While shutting down, refuse new connections, so that a proxy turns elsewhere at once."""
        super().set_accept_enabled(enabled)
        if not self.alive and not enabled:
            for listener in self.sockets:
                listener.close()

    def notify(self) -> None:
        """The heartbeat, which comes at least once a second."""
        super().notify()
        for conn, cut_at in self._cut_at.copy().items():
            if time.monotonic() > cut_at:
                _cut(conn)

    def cut_all(self) -> None:
        """On Ctrl-C, make the running jobs see their clients as gone, so that they end at once."""
        for conn in self._cut_at.copy():
            _cut(conn)


def _quotes_no_request(record: logging.LogRecord) -> bool:
    """After a wrong Content-Length, the "request" that gunicorn would log is the user's data."""
    return not record.getMessage().startswith("Invalid request from")


def _cut(conn: TConn) -> None:
    with suppress(OSError):
        conn.sock.shutdown(socket.SHUT_RDWR)
