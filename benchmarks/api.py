"""`POST /api/train` over loopback: time, bytes on the wire, start-up and peak memory."""

import os
import statistics
from contextlib import closing
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.client import Reply, heaviest_requests, page_request, post
from benchmarks.measure import print_table
from benchmarks.server import Server, server_process
from svm_core.web.schemas.limits import LIMITS

FEATURES: dict[str, dict[str, object]] = {
    "RBF, SGD (the default)": {},
    "Linear, SGD": {"kernel": "linear"},
    "Cubic, SGD": {"kernel": "poly"},
    "Textbook update": {"update": "plain"},
    "RBF, exact": {"solver": "exact"},
    "Linear, exact": {"solver": "exact", "kernel": "linear"},
    "Hard margin": {"name": "separable", "kernel": "linear", "hard_margin": True},
    "Not separable": {"name": "overlapping", "kernel": "linear", "hard_margin": True},
    "Regression, SGD": {"name": "sine"},
    "Regression, exact": {"name": "sine", "solver": "exact"},
    "Four classes, SGD": {"name": "blobs"},
    "Four classes, exact": {"name": "blobs", "solver": "exact"},
}


def main(sizes: tuple[int, ...] = (200, 2000), repeats: int = 7, most: int = LIMITS.points) -> None:
    with TemporaryDirectory() as empty, patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
        starts = [_start_seconds() for _ in range(4)]
    with server_process() as server:
        print_table(
            "Start-up",
            ["First start, compiling (s)", "Later starts (s)", "Idle worker (MB)"],
            [
                [
                    f"{starts[0]:.1f}",
                    f"{statistics.median(starts[1:]):.1f}",
                    f"{max(server.worker_megabytes()):.0f}",
                ]
            ],
        )
        print_table(
            "Training through the API, with a 100×100 field",
            ["Request", "Points", "Status", "Answer (ms)", "Stream (ms)", "Frames", "Stream (kB)"],
            (_feature_row(server, title, size, repeats) for title in FEATURES for size in sizes),
        )
    print_table(
        f"The heaviest requests allowed, streamed: {most:,} points",
        ["Request", "Status", "Time (s)", "Stream (MB)", "Peak memory above idle (MB)"],
        ([title, *_heavy_row(body)] for title, body in heaviest_requests(most).items()),
    )


def _start_seconds() -> float:
    with server_process() as server:
        return server.start_seconds


def _feature_row(server: Server, title: str, size: int, repeats: int) -> list[str]:
    body = page_request(size=size, **FEATURES[title])
    with closing(server.connect()) as connection:
        answers = [post(connection, body) for _ in range(repeats)]
        streams = [post(connection, body, stream=True) for _ in range(repeats)]
    records = streams[0].records()
    return [
        title,
        f"{size:,}",
        records[-1]["status"],
        _median_milliseconds(answers),
        _median_milliseconds(streams),
        str(sum(record["type"] == "frame" for record in records)),
        f"{len(streams[0].wire) / 1e3:.0f}",
    ]


def _heavy_row(body: bytes) -> list[str]:
    with server_process(workers=1) as server, closing(server.connect()) as connection:
        [idle] = server.worker_megabytes()
        reply = post(connection, body, stream=True)
        [peak] = server.worker_megabytes("VmHWM")
    status = reply.records()[-1]["status"]
    return [status, f"{reply.seconds:.1f}", f"{len(reply.wire) / 1e6:.1f}", f"{peak - idle:.0f}"]


def _median_milliseconds(replies: list[Reply]) -> str:
    return f"{1e3 * statistics.median(reply.seconds for reply in replies):.1f}"


if __name__ == "__main__":
    main()
