"""What `@endpoint` gives every route, shown on a route of the test's own."""

import json
import zlib
from functools import partial

import pytest

from svm_core.errors import InputError
from svm_core.web.api.dispatch import dispatch
from svm_core.web.api.endpoint import endpoint
from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app
from svm_core.web.scheduling import job as job_module
from svm_core.web.scheduling.scheduler import Busy, Scheduler
from svm_core.web.schemas.requests import Schema

STREAM = {"Accept": "application/x-ndjson"}
SECRET = "a patient's name"
FAILURES = {"input": InputError("No good.", "fail"), "busy": Busy(), "bug": KeyError(SECRET)}


class Order(Schema):
    heavy: bool = False
    fail: str | None = None


@endpoint(
    "/count",
    request=Order,
    response=Order,
    records=[Order],
    memory=lambda order: order.heavy * 10**9,
)
def count(order, job):
    yield {"type": "start"}
    if order.fail:
        raise FAILURES[order.fail]
    yield {"type": "done", "total": 1, "ratio": float("inf")}


@pytest.fixture
def post(monkeypatch):
    monkeypatch.setattr(job_module, "SLOW_WAIT_SECONDS", 0)
    scheduler = Scheduler(ServerConfig(max_requests=4))
    app = create_app()
    app.add_url_rule("/count", "count", partial(dispatch, count, scheduler), methods=["POST"])
    return partial(app.test_client().post, "/count")


def records(response):
    return [json.loads(line) for line in response.data.splitlines()]


def test_the_plain_answer_is_the_last_record_and_holds_no_infinity(post):
    assert post(json={}).json == {"total": 1, "ratio": None}


def test_each_compressed_record_can_be_read_as_it_arrives(post):
    with post(json={}, headers=STREAM | {"Accept-Encoding": "gzip"}) as response:
        assert response.content_encoding == "gzip"
        decompressor = zlib.decompressobj(wbits=31)
        pieces = [decompressor.decompress(piece) for piece in response.response]
    assert [json.loads(piece)["type"] for piece in pieces if piece] == ["start", "done"]
    assert decompressor.eof


@pytest.mark.parametrize(("fail", "status"), [("input", 400), ("busy", 503), ("bug", 500)])
def test_a_failure_is_a_status_or_ends_the_stream_with_one_error(post, fail, status):
    response = post(json={"fail": fail})
    assert response.status_code == status
    assert records(post(json={"fail": fail}, headers=STREAM)) == [
        {"type": "start"},
        {"type": "error", "status": status, **response.json},
    ]


def test_a_fault_is_logged_without_its_text(post, caplog):
    response = post(json={"fail": "bug"})
    assert "KeyError" in caplog.text
    assert SECRET not in caplog.text + response.text


def test_beyond_capacity_the_answer_is_503_until_a_stream_is_closed(post):
    with post(json={"heavy": True}, headers=STREAM):
        refused = post(json={"heavy": True})
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert post(data=b"{}" + b" " * 2**20).status_code == 503
        with post(json={}) as light:
            assert light.status_code == 200
    assert post(json={"heavy": True}).status_code == 200


@pytest.mark.parametrize("body", [{}, {"fail": "bug"}, {"heavy": True}, {"unknown": 1}])
@pytest.mark.parametrize("headers", [{}, STREAM])
def test_no_outcome_keeps_its_place(post, body, headers):
    for _ in range(5):
        with post(json=body, headers=headers) as response:
            assert response.status_code != 503
