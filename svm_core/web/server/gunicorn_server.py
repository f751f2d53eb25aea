"""Running under gunicorn, for `gunicorn.conf.py` and the `svm-playground` command alike."""

import math

from flask import Flask
from gunicorn.app.base import BaseApplication

from svm_core.web.config import ServerConfig
from svm_core.web.server.startup import prepare

# Beyond those that compute: for the page's files, `/healthz` and saying 503.
_SPARE_THREADS = 32


def gunicorn_options(config: ServerConfig) -> dict[str, object]:
    return {
        "bind": config.address,
        "workers": config.workers,
        "worker_class": "svm_core.web.server.gunicorn_worker.GuardedWorker",
        "threads": config.max_requests + _SPARE_THREADS,
        "preload_app": True,
        "on_starting": lambda _arbiter: prepare(),
        "graceful_timeout": math.ceil(config.deadline_seconds + config.stall_seconds),
        # Longer than a proxy keeps an idle connection, so that it never reuses one as we close it.
        "keepalive": 75,
        "control_socket_disable": True,
    }


class GunicornServer(BaseApplication):  # type: ignore[misc]
    """gunicorn without its command line or a configuration file."""

    def __init__(self, app: Flask, config: ServerConfig) -> None:
        self._app = app
        self._options = gunicorn_options(config)
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app
