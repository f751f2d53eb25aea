"""Two replicas behind nginx under the lecture hall's full load, one of them stopped half-way.

Everything is on loopback, and nginx runs `deploy/nginx.conf` with only its ports changed.
"""

import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from benchmarks.client import heaviest_requests, page_request
from benchmarks.hall import HEADER, hall_row
from benchmarks.measure import print_table
from benchmarks.server import ROOT, Server, free_port, server_process, wait_until_healthy
from svm_core.web.schemas.limits import LIMITS

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_SITE_PORTS = (8080, 8001, 8002)
_CONFIGURATION = """
daemon off; pid nginx.pid; error_log stderr crit;
events {{ worker_connections 1024; }}
http {{
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {site}
}}
"""


@contextmanager
def nginx_before(replicas: Sequence[Server]) -> Iterator[Server]:
    port = free_port()
    site = (ROOT / "deploy" / "nginx.conf").read_text(encoding="utf-8")
    for written, real in zip(_SITE_PORTS, (port, *(r.port for r in replicas)), strict=True):
        site = site.replace(f"127.0.0.1:{written}", f"127.0.0.1:{real}")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(_CONFIGURATION.format(site=site), encoding="utf-8")
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
            try:
                wait_until_healthy(process, port)
                yield Server(process, port, 0)
            finally:
                process.terminate()


def row_with_a_stop(bodies: list[bytes], seconds: int, heavy: list[bytes]) -> list[str]:
    with (
        server_process(workers=1) as stopped,
        server_process(workers=1) as kept,
        nginx_before([stopped, kept]) as proxy,
    ):
        stop = threading.Timer(seconds / 2, stopped.process.terminate)
        row = hall_row(proxy, bodies, seconds, True, heavy, on_start=stop.start)
        if stopped.process.wait(60) != 0:
            raise RuntimeError("The replica did not stop cleanly.")
    return row


def main(students: int = 100, seconds: int = 60, most: int = LIMITS.points) -> None:
    if NGINX is None:
        print("The replicas' benchmark needs nginx.")
        return
    bodies = [page_request(draw=student) for student in range(students)]
    heavy = list(heaviest_requests(most).values())
    print_table(
        f"{students} students for {seconds} s, with one of two replicas stopped half-way",
        HEADER,
        (row_with_a_stop(bodies, seconds, others) for others in ([], heavy)),
    )


if __name__ == "__main__":
    main()
