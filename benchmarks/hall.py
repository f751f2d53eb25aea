"""A lecture hall under gunicorn on loopback: latency, errors, equal answers and flat memory.

Each student trains their own 200 points every two seconds, with the default settings and the
field. Latency runs from when the request was due until the last byte of its answer, and any
answer that differs from the one computed alone counts as an error.
"""

import http.client
import itertools
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np

from benchmarks.client import heaviest_requests, page_request, post
from benchmarks.measure import print_table
from benchmarks.server import Server, server_process
from svm_core.web.schemas.limits import LIMITS

PERIOD_SECONDS = 2
MEMORY_READINGS = 5
HEADER = [
    "Students ask for",
    "Heavy clients",
    "Requests",
    "Errors",
    "Median (ms)",
    "95% (ms)",
    "Heavy answers",
]


def main(
    students: int = 100, seconds: int = 60, n_requests: int = 10_000, most: int = LIMITS.points
) -> None:
    bodies = [page_request(draw=student) for student in range(students)]
    heavy = list(heaviest_requests(most).values())
    with server_process(workers=2) as server:
        rows = [
            hall_row(server, bodies, seconds, stream, others)
            for stream in (True, False)
            for others in ([], heavy)
        ]
    print_table(f"{students} students for {seconds} s", HEADER, rows)
    with server_process(workers=2) as server:
        rows = _memory_rows(server, bodies, n_requests)
    print_table("Memory of both workers", ["Requests so far", "Resident (MB)"], rows)


def hall_row(
    server: Server,
    bodies: list[bytes],
    seconds: int,
    stream: bool,
    heavy: list[bytes],
    on_start: Callable[[], None] = lambda: None,
) -> list[str]:
    with closing(server.connect()) as connection:
        alone = [post(connection, body, stream).answer() for body in bodies]
    finished = threading.Event()
    offsets = random.Random(0)
    with ThreadPoolExecutor(len(bodies) + 2) as pool:
        heavy_clients = [
            pool.submit(_heavy_client, server, order, finished)
            for order in (heavy, heavy[::-1])
            if order
        ]
        on_start()
        start = time.perf_counter() + 1
        students = []
        for body, expected in zip(bodies, alone, strict=True):
            times = start + np.arange(offsets.uniform(0, PERIOD_SECONDS), seconds, PERIOD_SECONDS)
            students.append(pool.submit(_student, server, body, stream, expected, times.tolist()))
        try:
            latency, right = np.concatenate([student.result() for student in students]).T
        finally:
            finished.set()
        heavy_answers = sum(client.result() for client in heavy_clients)
    return [
        "The animation" if stream else "The answer",
        str(len(heavy_clients)),
        f"{len(latency):,}",
        str(np.count_nonzero(right == 0)),
        *(f"{1e3 * value:.0f}" for value in np.percentile(latency, [50, 95])),
        str(heavy_answers),
    ]


def _student(
    server: Server, body: bytes, stream: bool, expected: object, times: list[float]
) -> list[tuple[float, bool]]:
    outcomes = []
    with closing(server.connect()) as connection:
        for due in times:
            time.sleep(max(0, due - time.perf_counter()))
            try:
                reply = post(connection, body, stream)
                is_right = reply.status == 200 and reply.answer() == expected
            except (OSError, http.client.HTTPException):
                connection.close()
                is_right = False
            outcomes.append((time.perf_counter() - due, is_right))
    return outcomes


def _heavy_client(server: Server, bodies: list[bytes], finished: threading.Event) -> int:
    answered = 0
    for body in itertools.takewhile(lambda _: not finished.is_set(), itertools.cycle(bodies)):
        with closing(server.connect()) as connection:
            is_answered = post(connection, body, stream=True).status == 200
        answered += is_answered
        if not is_answered:
            finished.wait(1)  # as Retry-After asks
    return answered


def _memory_rows(server: Server, bodies: list[bytes], n_requests: int) -> list[list[str]]:
    def send(index: int) -> None:
        with closing(server.connect()) as connection:
            if post(connection, bodies[index % len(bodies)], index % 10 == 0).status != 200:
                raise RuntimeError("A request failed.")

    rows = []
    batch = n_requests // MEMORY_READINGS
    with ThreadPoolExecutor(4) as pool:
        for sent in range(batch, n_requests + 1, batch):
            list(pool.map(send, range(batch)))
            rows.append([f"{sent:,}", f"{sum(server.worker_megabytes()):.0f}"])
    return rows


if __name__ == "__main__":
    main()
