"""Running under gunicorn, for `gunicorn.conf.py` and the `svm-playground` command alike."""

import math
import os
import resource

from flask import Flask
from gunicorn.app.base import BaseApplication

from svm_core.web.config import ServerConfig
from svm_core.web.server.shared_memory import SharedMemory
from svm_core.web.server.startup import prepare

# For each worker. A client that stalls holds a thread, so there are far more than ever compute.
_MOST_THREADS = 512
_MOST_CONNECTIONS = 2048
# For the listener, the logs, the page's files and the processes that read workbooks.
_SPARE_FILES = 64


def gunicorn_options(config: ServerConfig) -> dict[str, object]:
    memory = SharedMemory()
    # A connection holds one descriptor, and a thread that waits for its first byte holds another.
    files = _allow_files(_MOST_CONNECTIONS + _MOST_THREADS + _SPARE_FILES) - _SPARE_FILES
    threads = min(_MOST_THREADS, files * 2 // 5)
    return {
        "bind": config.address,
        "workers": config.workers,
        "worker_class": "svm_core.web.server.gunicorn_worker.GuardedWorker",
        "threads": threads,
        "worker_connections": min(_MOST_CONNECTIONS, files - threads),
        "preload_app": True,
        "on_starting": lambda _arbiter: prepare(),
        "pre_fork": memory.pre_fork,
        # gunicorn would refuse every path outside the prefix. The app answers at both.
        "post_fork": lambda _arbiter, _worker: os.environ.pop("SCRIPT_NAME", None),
        "post_worker_init": memory.post_worker_init,
        "post_request": memory.post_request,
        "worker_int": lambda worker: worker.cut_all(),
        "child_exit": memory.child_exit,
        # For the heartbeat's file, where a container's other folders are read-only.
        "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
        "graceful_timeout": math.ceil(config.deadline_seconds + config.stall_seconds),
        # Longer than a proxy keeps an idle connection, so that it never reuses one as we close it.
        "keepalive": 75,
        "control_socket_disable": True,
    }


def _allow_files(wanted: int) -> int:
    """Raise the limit on open files towards `wanted`, and return how many of those it allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    return allowed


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
