"""What hosts do to a server: their variables, a path prefix, few files and many slow clients."""

import os
import socket
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from benchmarks.client import noise_request, post
from benchmarks.server import GUNICORN, server_process
from svm_core.web.config import ServerConfig

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="gunicorn is used on Linux only")


@pytest.mark.parametrize(
    ("variables", "setting", "value"),
    [
        ({"PORT": "9000"}, "address", "127.0.0.1:9000"),
        ({"PORT": "9000", "SVM_PORT": "9001"}, "port", 9001),
        ({"PORT": ""}, "port", 8000),
        ({"SVM_PORT": "tcp://127.0.0.1:80"}, "port", 8000),
        ({"SVM_PORT": "tcp://127.0.0.1:80", "PORT": "9000"}, "port", 9000),
        ({"WEB_CONCURRENCY": "7"}, "workers", 7),
        ({"WEB_CONCURRENCY": "7", "SVM_WORKERS": "3"}, "workers", 3),
        ({"SCRIPT_NAME": "svm/"}, "path_prefix", "/svm"),
        ({"SCRIPT_NAME": "/"}, "path_prefix", ""),
    ],
)
def test_the_variables_that_hosts_set(monkeypatch, variables, setting, value):
    monkeypatch.setattr(os, "environ", variables)
    assert getattr(ServerConfig(), setting) == value


def test_there_is_a_worker_for_each_core_that_may_be_used(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 5, 9}, raising=False)
    assert ServerConfig().workers == 3


@pytest.fixture(scope="module")
def server():
    """Under a prefix, and with the usual limit on open files made a hard one."""
    limited = ["sh", "-c", 'ulimit -n 1024 && SCRIPT_NAME=/svm exec "$@"', "sh", *GUNICORN]
    with server_process(limited, workers=1, stall_seconds=120) as server:
        yield server


def get(server, path):
    with closing(server.connect(timeout=30)) as connection:
        connection.request("GET", path)
        return connection.getresponse()


@on_linux
def test_the_app_answers_under_its_prefix_and_without_it(server):
    for path in ("/healthz", "/svm/healthz", "/", "/svm/", "/svm/static/icon.svg"):
        assert get(server, path).status == 200
    assert get(server, "/svm").headers["Location"].endswith("/svm/")


def connections(server, count, sent):
    with ExitStack() as opened:
        for _ in range(count):
            opened.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(sent)
        return opened.pop_all()


@on_linux
def test_hundreds_of_stalled_uploads_keep_nobody_out(server):
    head = b"POST /api/train HTTP/1.1\r\nHost: a\r\nContent-Length: 16000000\r\n\r\n{"
    with connections(server, 300, head), closing(server.connect(timeout=60)) as connection:
        assert get(server, "/healthz").status == 200
        assert post(connection, noise_request(4000, 2, 2, epochs=1)).status == 200


@on_linux
def test_more_connections_than_files_kill_no_worker(server):
    workers = server.workers()
    with connections(server, 960, b""):
        # Until the worker has taken all that it will.
        counts = [-1]
        while (count := len(list(Path(f"/proc/{workers[0]}/fd").iterdir()))) > counts[-1]:
            counts.append(count)
            time.sleep(0.5)
    assert get(server, "/healthz").status == 200
    assert server.workers() == workers
