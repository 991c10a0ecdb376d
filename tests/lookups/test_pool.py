import asyncio
import threading

import pytest

from function.lookups.pool import BUSY, Pool
from tests.support.processes import eventually


@pytest.fixture
def release():
    event = threading.Event()
    yield event
    event.set()


def small_pool():
    return Pool(str, threads=2, threads_per_peer=1, jobs_per_peer=2)


def test_a_stuck_peer_delays_no_other_and_the_pool_recovers(release):
    pool = small_pool()

    async def story():
        for key in range(3):
            assert await pool.run("stuck", key, lambda _: release.wait(), 0.05) == "no answer within 0.05s"
        assert await pool.run("stuck", "over the peer's limit", lambda _: "done", 30) == BUSY
        assert await pool.run("healthy", "other", lambda _: "done", 30) == "done"

    asyncio.run(story())
    release.set()
    eventually(lambda: asyncio.run(pool.run("stuck", "again", lambda _: "done", 30)) == "done", "the lane to drain")


def test_threads_are_bounded(release):
    pool = small_pool()

    async def story():
        return [await pool.run(peer, peer, lambda _: release.wait(), 0.01) for peer in "abc"]

    assert asyncio.run(story()) == ["no answer within 0.01s", "no answer within 0.01s", BUSY]


def test_callers_share_a_run_that_outlives_the_one_who_gives_up(release):
    pool, runs = small_pool(), []

    def work(_):
        runs.append(1)
        return release.wait()

    async def story():
        first, second = (asyncio.create_task(pool.run("peer", "key", work, 30)) for _ in range(2))
        await asyncio.sleep(0)
        first.cancel()
        await asyncio.wait([first])
        release.set()
        return await second

    assert asyncio.run(story()) is True
    assert runs == [1]


def test_work_that_nobody_waits_for_any_more_is_not_started(release):
    pool, runs = small_pool(), []

    async def story():
        blocker = asyncio.create_task(pool.run("peer", "blocker", lambda _: release.wait(), 30))
        await asyncio.sleep(0)
        await pool.run("peer", "late", runs.append, 0.01)
        release.set()
        await blocker
        return await pool.run("peer", "last", lambda _: "done", 30)

    assert asyncio.run(story()) == "done"
    assert runs == []


def test_an_exception_becomes_a_failure_without_its_message():
    answer = asyncio.run(small_pool().run("peer", "key", lambda _: int("planted-password"), 30))
    assert answer == "the look-up failed with ValueError"
