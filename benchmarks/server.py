"""The real server in a process of its own, for benchmarks and for tests of serving."""

import http.client
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
GUNICORN = (sys.executable, "-m", "gunicorn", "--log-level", "warning", "app:app")
START_SECONDS = 300


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    port: int
    start_seconds: float

    def connect(self, timeout: float = 120) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout)

    def workers(self) -> list[int]:
        """The ids of the worker processes, on Linux."""
        pid = self.process.pid
        return list(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))

    def worker_megabytes(self, measure: str = "VmRSS") -> list[float]:
        """Each worker's resident memory on Linux: now, or at its peak with `VmHWM`."""
        sizes = []
        for worker in self.workers():
            lines = Path(f"/proc/{worker}/status").read_text().splitlines()
            sizes += [int(line.split()[1]) / 1024 for line in lines if line.startswith(measure)]
        return sizes


@contextmanager
def running_server(**settings: object) -> Iterator[str]:
    """The base URL of the app under gunicorn on a free loopback port."""
    with server_process(**settings) as server:
        yield f"http://127.0.0.1:{server.port}"


@contextmanager
def server_process(command: Sequence[str] = GUNICORN, **settings: object) -> Iterator[Server]:
    """Start the server with `ServerConfig` settings, wait until it is ready, and stop it after."""
    port = free_port()
    settings = {**settings, "host": "127.0.0.1", "port": port}
    environment = os.environ | {f"SVM_{name.upper()}": str(v) for name, v in settings.items()}
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=ROOT, env=environment) as process:
        try:
            wait_until_healthy(process, port)
            server = Server(process, port, time.perf_counter() - started)
            # The first worker answers before the rest are forked, which would skew memory readings.
            give_up = time.perf_counter() + START_SECONDS
            while len(server.workers()) < int(str(settings.get("workers", 0))):
                if time.perf_counter() > give_up:
                    raise RuntimeError("Some workers did not start.")
                time.sleep(0.02)
            yield server
        finally:
            process.terminate()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until_healthy(process: subprocess.Popen[bytes], port: int, path: str = "/healthz") -> None:
    give_up = time.perf_counter() + START_SECONDS
    while not _is_healthy(port, path):
        if process.poll() is not None or time.perf_counter() > give_up:
            raise RuntimeError("The server did not start.")
        time.sleep(0.02)


def _is_healthy(port: int, path: str) -> bool:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=START_SECONDS)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
