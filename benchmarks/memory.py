"""What crowds of legal requests add to the server's memory, against its budget."""

import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import chain

from benchmarks.client import heaviest_requests, noise_request, page_request, post
from benchmarks.measure import print_table
from benchmarks.server import Server, server_process
from svm_core.web.config import ServerConfig
from svm_core.web.schemas.limits import LIMITS

READING_SECONDS = 0.02


def crowds(clients: int, most: int) -> dict[str, list[bytes]]:
    size = min(2900, most)
    kinds = {
        "γ = 1,000": [noise_request(size, 2, 2, gamma=1000)],
        "γ = 1,000, exact": [noise_request(size, 2, 2, gamma=1000, solver="exact")],
        "Degree 6": [noise_request(size, 10, 2, kernel="poly", degree=6)],
        "Just light enough": [noise_request(min(700, most), 2, 2, gamma=1000)],
        "Wide rows": [noise_request(20, most, 2, n_components=400, seed=seed) for seed in range(3)],
        "At the limits": list(heaviest_requests(most).values()),
    }
    kinds["All of these, and the page"] = [*chain(*kinds.values()), page_request()]
    return {name: (bodies * clients)[:clients] for name, bodies in kinds.items()}


def added_megabytes(server: Server, bodies: Sequence[bytes], rounds: int) -> tuple[float, Counter]:
    """The peak rise in the workers' memory while each body is sent, and the statuses."""

    def client(body: bytes) -> list[int]:
        statuses = []
        for _ in range(rounds):
            # A server that is full may hang up on a large upload.
            with closing(server.connect()) as connection, suppress(ConnectionError):
                statuses.append(post(connection, body, stream=True).status)
        return statuses

    def watch() -> float:
        peak = before
        while not finished.wait(READING_SECONDS):
            peak = max(peak, sum(server.worker_megabytes()))
        return peak

    before, finished = sum(server.worker_megabytes()), threading.Event()
    with ThreadPoolExecutor(len(bodies) + 1) as pool:
        peak = pool.submit(watch)
        try:
            statuses = Counter(status for some in pool.map(client, bodies) for status in some)
        finally:
            finished.set()
    return (peak.result() - before) * 2**20 / 10**6, statuses


def main(clients: int = 40, rounds: int = 2, most: int = LIMITS.points, **settings: object) -> None:
    def row(name: str, bodies: list[bytes]) -> list[object]:
        with server_process(**{"workers": 4} | settings) as server:
            added, statuses = added_megabytes(server, bodies, rounds)
        return [name, f"{added:,.0f}", statuses[200], statuses[503]]

    print_table(
        f"{clients} clients at once, with a budget of {ServerConfig().memory_mb:,} MB",
        ["Requests", "Memory added (MB)", "Admitted", "Told to retry"],
        (row(name, bodies) for name, bodies in crowds(clients, most).items()),
    )


if __name__ == "__main__":
    main()
