"""Fairness and admission, with jobs whose work is a wait on an event."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from werkzeug.exceptions import ClientDisconnected

from svm_core.web.config import ServerConfig
from svm_core.web.scheduling import job as job_module
from svm_core.web.scheduling import scheduler as scheduler_module
from svm_core.web.scheduling.job import LIGHT_BYTES, Job
from svm_core.web.scheduling.scheduler import Busy, Scheduler

PATIENT = 30


@pytest.fixture(autouse=True)
def no_waiting_for_a_place(monkeypatch):
    monkeypatch.setattr(job_module, "SLOW_WAIT_SECONDS", 0)


@pytest.fixture
def pool():
    with ThreadPoolExecutor() as pool:
        yield pool


def new_job(scheduler, has_left=lambda: False):
    job = Job(scheduler, has_left, streaming=False)
    job.admit()
    return job


def heavy_job(scheduler, megabytes=100):
    job = new_job(scheduler)
    job.claim_memory(megabytes * 10**6)
    return job


def compute(job):
    with closing(job), job.computing():
        return "computed"


def test_requests_past_capacity_are_refused_until_one_ends():
    scheduler = Scheduler(ServerConfig(max_requests=2))
    first, _second = new_job(scheduler), new_job(scheduler)
    with pytest.raises(Busy):
        new_job(scheduler)
    first.close()
    first.close()
    new_job(scheduler)
    with pytest.raises(Busy):
        new_job(scheduler)


def test_light_requests_compute_while_heavy_ones_fill_their_memory(pool):
    scheduler = Scheduler(ServerConfig())
    with heavy_job(scheduler, 600).computing():
        with pytest.raises(Busy):
            heavy_job(scheduler)
        light = new_job(scheduler)
        light.claim_memory(LIGHT_BYTES)
        assert pool.submit(compute, light).result(PATIENT) == "computed"


def test_a_light_request_waits_for_memory_rather_than_be_refused(pool):
    scheduler = Scheduler(ServerConfig(memory_mb=100))
    first = heavy_job(scheduler, 60)
    second = pool.submit(heavy_job, scheduler, 60)
    with pytest.raises(TimeoutError):
        second.result(0.1)
    first.close()
    assert compute(second.result(PATIENT)) == "computed"


def test_an_unsent_answer_keeps_only_its_own_memory():
    scheduler = Scheduler(ServerConfig())
    answered = heavy_job(scheduler, 600)
    answered.close(keeping_bytes=100 * 10**6)
    with pytest.raises(Busy):
        heavy_job(scheduler, 600)
    assert compute(heavy_job(scheduler, 500)) == "computed"
    answered.close()
    assert compute(heavy_job(scheduler, 600)) == "computed"


def test_an_upload_holds_no_place_and_only_the_memory_that_has_arrived():
    scheduler = Scheduler(ServerConfig(max_requests=2, memory_mb=6))
    uploads = [Job(scheduler, lambda: False, streaming=False) for _ in range(12)]
    for upload in uploads:
        upload.hold_upload(350_000)
    assert compute(new_job(scheduler)) == "computed"
    with pytest.raises(Busy):
        uploads[0].hold_upload(1)


def test_light_requests_that_overrun_cannot_take_every_place(monkeypatch):
    monkeypatch.setattr(job_module, "LIGHT_SECONDS", -1)
    scheduler = Scheduler(ServerConfig(max_requests=3))
    first, second = new_job(scheduler), new_job(scheduler)
    with first.computing():
        assert not first.give_way_or_stop()
        assert not scheduler.has_light_work
    with second.computing(), pytest.raises(Busy):
        second.give_way_or_stop()
    assert compute(new_job(scheduler)) == "computed"


def test_a_slow_request_pauses_for_light_work(pool, monkeypatch):
    monkeypatch.setattr(scheduler_module, "PATIENCE_SECONDS", PATIENT)
    scheduler = Scheduler(ServerConfig())
    slow = heavy_job(scheduler)
    with slow.computing():
        with new_job(scheduler).computing():
            resumed = pool.submit(slow.give_way_or_stop)
            with pytest.raises(TimeoutError):
                resumed.result(0.1)
        assert resumed.result(PATIENT) is False


def test_endless_light_work_does_not_starve_a_slow_request(pool):
    scheduler = Scheduler(ServerConfig())
    with new_job(scheduler).computing():
        assert pool.submit(compute, heavy_job(scheduler)).result(PATIENT) == "computed"


def test_slow_requests_take_turns(pool):
    scheduler = Scheduler(ServerConfig(deadline_seconds=PATIENT))
    endless, other_has_run = heavy_job(scheduler), threading.Event()
    with endless.computing():
        other = pool.submit(compute, heavy_job(scheduler))
        other.add_done_callback(lambda _: other_has_run.set())
        while not other_has_run.wait(0.01):
            assert not endless.give_way_or_stop()


def test_the_deadline_counts_from_when_the_body_has_arrived():
    job = Job(Scheduler(ServerConfig(deadline_seconds=1e-9)), lambda: False, streaming=False)
    assert not job.give_way_or_stop()
    job.admit()
    time.sleep(0.02)
    assert job.give_way_or_stop()


def test_work_for_a_client_that_has_left_is_abandoned():
    job = new_job(Scheduler(ServerConfig()), has_left=lambda: True)
    with pytest.raises(ClientDisconnected):
        job.give_way_or_stop()
