"""Every route, on its own example, when the deadline has passed before any work is done."""

import re

import numpy as np
import pytest

from svm_core.web.config import ServerConfig
from svm_core.web.factory import create_app
from svm_core.web.routes import all_endpoints
from svm_core.web.scheduling import job as job_module
from svm_core.web.scheduling.job import Job

# The limits on their input keep these short. Every other route must heed the deadline.
NEVER_LONG = {"/api/generate", "/api/split", "/api/bundled", "/api/lessons", "/api/explain"}
ROUTES = [route for route in all_endpoints() if route.path not in NEVER_LONG]
# The examples' own points are solved in one step, before a solver would look at the clock.
NOISE = {"X": np.random.default_rng(0).normal(size=(900, 2)).tolist(), "y": [0, 1] * 450}


def send_example(client, route):
    if isinstance(route.example, str):
        return client.post(route.path, data=route.example)
    return client.post(route.path, json=route.example | (NOISE if "X" in route.example else {}))


def admits_to_stopping(response):
    if response.status_code == 400:
        return re.search("too long|within the (time )?limit", response.json["error"]["message"])
    answer = response.json if response.is_json else {}
    return (
        "stopped" in (response.headers.get("Model-Status"), answer.get("status"))
        or False in (answer.get("converged"), answer.get("certified"))
        or answer.get("obstacle")
    )


@pytest.mark.parametrize("overtime", [60, 0])
@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.path)
def test_a_late_route_gives_the_whole_answer_or_says_that_it_stopped(
    client, monkeypatch, route, overtime
):
    told_to_stop, ask = [], Job.give_way_or_stop

    def ask_and_note(*arguments, **options):
        told_to_stop.append(ask(*arguments, **options))
        return told_to_stop[-1]

    monkeypatch.setattr(Job, "give_way_or_stop", ask_and_note)
    monkeypatch.setattr(job_module, "OVERTIME_SECONDS", overtime)
    late = send_example(create_app(ServerConfig(deadline_seconds=1e-9)).test_client(), route)
    assert any(told_to_stop), "The route never asked about the deadline."
    if not admits_to_stopping(late):
        assert (late.status_code, late.data) == (200, send_example(client, route).data)
