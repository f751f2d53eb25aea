"""The real server in its own process, with clients that leave, stall or are there at shutdown."""

import json
import os
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import IncompleteRead

import pytest

from benchmarks.client import noise_request, page_request, post
from benchmarks.server import server_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="gunicorn is used on Linux only")

PATIENT = 60
# No run meets this tolerance, and its length makes it heavy.
ENDLESS = noise_request(4000, 2, 2, tolerance=1e-12, epochs=10**6, gamma=5, n_components=2560)
# Too large to arrive beside a heavy request, and refused as soon as it has been read.
PROBE = b" " * 2**18
STREAM = {"Accept": "application/x-ndjson"}


@pytest.fixture(scope="module")
def server():
    # The deadline is beyond the tests' patience, so it is never what frees the memory.
    # One heavy request fills the slow ones' share of that, whichever worker has it.
    settings = {"memory_mb": 160, "stall_seconds": 1, "deadline_seconds": 3 * PATIENT}
    with server_process(workers=2, **settings) as server:
        yield server


def wait_for_memory(server, taken):
    give_up = time.monotonic() + PATIENT
    while time.monotonic() < give_up:
        with closing(server.connect()) as connection, suppress(ConnectionError):
            if post(connection, PROBE).status == (503 if taken else 400):
                return
    pytest.fail(f"The memory was never {'taken' if taken else 'freed'}.")


@pytest.mark.parametrize("headers", [STREAM, {}])
def test_heavy_work_starves_nobody_and_ends_when_its_client_leaves(server, headers):
    with closing(server.connect()) as heavy, closing(server.connect()) as light:
        heavy.request("POST", "/api/train", ENDLESS, headers)
        wait_for_memory(server, taken=True)
        assert post(light, page_request()).records()[0]["status"] == "converged"
        light.request("GET", "/healthz")
        assert light.getresponse().status == 200
    wait_for_memory(server, taken=False)


def test_the_memory_of_a_worker_that_dies_is_freed(server):
    with closing(server.connect()) as heavy:
        heavy.request("POST", "/api/train", ENDLESS)
        wait_for_memory(server, taken=True)
        for worker in server.workers():
            os.kill(worker, signal.SIGKILL)
        with pytest.raises(ConnectionError):
            heavy.getresponse()
    wait_for_memory(server, taken=False)


def test_a_client_that_stops_reading_loses_its_memory(server):
    with closing(server.connect()) as stalled:
        large_answer = noise_request(20_000, 2, 10, kernel="linear", epochs=1)
        stalled.request("POST", "/api/train", large_answer, STREAM)
        response = stalled.getresponse()
        assert response.status == 200
        wait_for_memory(server, taken=False)
        with pytest.raises((IncompleteRead, ConnectionError)):
            response.read()


@pytest.mark.parametrize(
    "sent", [b"POST /api/tr", b"POST /api/train HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{"]
)
def test_a_client_that_stops_sending_is_disconnected(server, sent):
    with socket.create_connection(("127.0.0.1", server.port), PATIENT) as connection:
        connection.sendall(sent)
        assert connection.makefile("rb").read()[:12] in (b"", b"HTTP/1.1 400")


def exchange(server, sent):
    with socket.create_connection(("127.0.0.1", server.port), PATIENT) as connection:
        connection.sendall(b"POST /api/import HTTP/1.1\r\nHost: a\r\n" + sent)
        connection.shutdown(socket.SHUT_WR)
        return connection.makefile("rb").read()


def test_a_badly_framed_body_is_refused_and_stays_out_of_the_log(capfd):
    with server_process(workers=1) as server:
        chunked = exchange(server, b"Transfer-Encoding: chunked\r\n\r\nprivate,1\r\n")
        overlong = exchange(server, b"Content-Length: 4\r\n\r\na,b\nprivate,1\r\n\r\n")
    assert chunked.startswith(b"HTTP/1.1 400")
    assert b"Invalid Request Line" in overlong
    assert "private" not in "".join(capfd.readouterr())


def test_the_sender_of_an_oversized_upload_gets_to_read_the_refusal(server):
    with closing(server.connect()) as connection:
        reply = post(connection, b" " * 30_000_000)
    assert reply.status == 413


def test_concurrent_answers_equal_those_computed_alone(server):
    def answer(body):
        with closing(server.connect()) as connection:
            return post(connection, body, stream=True).answer()

    bodies = [
        page_request(name, 80, solver=solver)
        for name in ("moons", "sine", "blobs")
        for solver in ("sgd", "exact")
    ]
    with ThreadPoolExecutor(len(bodies)) as pool:
        together = list(pool.map(answer, bodies))
    assert together == [answer(body) for body in bodies]
    assert {last["type"] for last in together} == {"done"}


def test_the_command_finishes_a_running_request_before_it_shuts_down():
    with (
        server_process([sys.executable, "app.py"], workers=1, deadline_seconds=1) as server,
        closing(server.connect()) as connection,
    ):
        connection.request("POST", "/api/train", ENDLESS, STREAM)
        response = connection.getresponse()
        server.process.terminate()
        last = json.loads(response.read().splitlines()[-1])
        assert (last["type"], last["status"], last["stop_reason"]) == (
            "done",
            "stopped",
            "deadline",
        )
        connection.close()
        assert server.process.wait(PATIENT) == 0
