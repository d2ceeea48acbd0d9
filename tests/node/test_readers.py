import asyncio
from threading import Event

import pytest

from ladderhall.core.refusal import Refusal
from ladderhall.node import readers
from ladderhall.store.database.errors import DatabaseError


class Service:
    """Its answer names the read that gave it. The job "slow" holds its read open."""

    def __init__(self):
        self.reads, self.begun, self.go_on = [], Event(), Event()

    def __call__(self, work, jobs):
        self.reads.append(jobs)
        number = len(self.reads)
        if "slow" in jobs:
            self.begun.set()
            assert self.go_on.wait(20)
        if "bug" in jobs or "outage" in jobs:
            raise KeyError if "bug" in jobs else DatabaseError
        return [Refusal("not_found.player") if job == "nobody" else (job, number) for job in jobs]


class HallWithoutDatabase:
    def read(self, service, snapshot, by_index):
        return service(None)


@pytest.fixture
def service():
    return Service()


@pytest.fixture
def run(service):
    def run(scenario):
        async def with_readers():
            own = readers.Readers(HallWithoutDatabase())

            def ask(*jobs):
                replies = [own.together(service, job, True) for job in jobs]
                return asyncio.gather(*replies, return_exceptions=True)

            try:
                return await scenario(ask)
            finally:
                service.go_on.set()
                own.close()

        return asyncio.run(with_readers())

    return run


def test_those_who_wait_share_a_read_and_equal_jobs_an_answer(run, service):
    first, refused, again = run(lambda ask: ask("a", "nobody", "a"))
    assert service.reads == [["a", "nobody"]]
    assert first is again
    assert refused.code == "not_found"


def test_nobody_joins_a_read_that_has_begun(run, service):
    async def scenario(ask):
        early = ask("slow", "a")
        await asyncio.to_thread(service.begun.wait)
        late = ask("a", "b")
        service.go_on.set()
        return await early + await late

    assert run(scenario) == [("slow", 1), ("a", 1), ("a", 2), ("b", 2)]


def test_a_stalled_read_does_not_hold_up_the_next(run, service, monkeypatch):
    monkeypatch.setattr(readers, "_PATIENCE_SECONDS", 0.001)

    async def scenario(ask):
        ask("slow")
        await asyncio.to_thread(service.begun.wait)
        return await ask("a")

    assert run(scenario) == [("a", 2)]


def test_a_read_takes_only_so_many_jobs(run, service, monkeypatch):
    monkeypatch.setattr(readers, "MOST_JOBS", 2)
    run(lambda ask: ask(*"abcde"))
    assert service.reads == [["a", "b"], ["c", "d"], ["e"]]


def test_a_bug_fails_only_its_own_job_and_an_outage_is_met_once(run, service):
    assert [type(each) for each in run(lambda ask: ask("a", "bug"))] == [tuple, KeyError]
    service.reads.clear()
    assert [type(each) for each in run(lambda ask: ask("a", "outage"))] == [DatabaseError] * 2
    assert len(service.reads) == 1
