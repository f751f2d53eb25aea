"""Small versions of the benchmarks of memory and replicas, held to their promises."""

import sys

import pytest

from benchmarks import memory, replicas
from benchmarks.client import page_request
from benchmarks.hall import HEADER
from benchmarks.server import server_process

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]


def test_a_crowd_of_large_requests_stays_within_the_budget():
    crowd = memory.crowds(clients=40, most=2900)["All of these, and the page"]
    with server_process(workers=2, deadline_seconds=2) as server:
        added, statuses = memory.added_megabytes(server, crowd, rounds=2)
    assert set(statuses) == {200, 503}
    assert added < 1000


@pytest.mark.skipif(not replicas.NGINX, reason="needs nginx")
def test_stopping_a_replica_loses_no_request():
    row = replicas.row_with_a_stop([page_request(draw=draw) for draw in range(10)], 6, [])
    outcome = dict(zip(HEADER, row, strict=True))
    assert (outcome["Requests"], outcome["Errors"]) == ("30", "0")
