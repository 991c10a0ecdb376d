"""Runs blocking work off the event loop, so that a slow peer delays only the calls to that peer.

The standard executor has a single queue, and one stuck thread keeps the process from exiting.
"""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

BUSY = "too many look-ups are in progress"


def timed_out(seconds: float) -> str:
    return f"no answer within {seconds:g}s"


class _Job(NamedTuple, Generic[T]):
    key: Hashable
    work: Callable[[float], T]
    timeout: float
    deadline: float
    result: Future[T]


@dataclass(slots=True)
class _Lane(Generic[T]):
    waiting: deque[_Job[T]] = field(default_factory=deque)
    threads: int = 0


class Pool(Generic[T]):
    """Each peer has a lane: a queue, and a few threads of its own. `failure` makes a result from a cause."""

    def __init__(self, failure: Callable[[str], T], *, threads: int, threads_per_peer: int, jobs_per_peer: int) -> None:
        self._failure = failure
        self._spare_threads = threads
        self._threads_per_peer = threads_per_peer
        self._jobs_per_peer = jobs_per_peer
        self._lock = threading.Lock()
        self._lanes: dict[Hashable, _Lane[T]] = {}
        self._under_way: dict[Hashable, Future[T]] = {}

    async def run(self, peer: Hashable, key: Hashable, work: Callable[[float], T], seconds: float) -> T:
        """Wait at most `seconds` for `work`, which is given the time left. Callers with the same key share one run."""
        with self._lock:
            result = self._under_way.get(key) or self._submit(peer, key, work, seconds)
        if result is None:
            return self._failure(BUSY)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(result), seconds)
        except TimeoutError:
            return self._failure(timed_out(seconds))

    def _submit(self, peer: Hashable, key: Hashable, work: Callable[[float], T], seconds: float) -> Future[T] | None:
        lane = self._lanes.get(peer) or _Lane()
        if len(lane.waiting) >= self._jobs_per_peer:
            return None
        if self._spare_threads and lane.threads < self._threads_per_peer:
            try:
                threading.Thread(target=self._drain, args=(peer, lane), name="look-up", daemon=True).start()
            except RuntimeError:  # The container's limit on threads.
                return None
            self._spare_threads -= 1
            lane.threads += 1
        if not lane.threads:
            return None
        result: Future[T] = Future()
        # A running future cannot be cancelled, so a caller that times out does not cancel it for the others.
        result.set_running_or_notify_cancel()
        lane.waiting.append(_Job(key, work, seconds, time.monotonic() + seconds, result))
        self._lanes[peer] = lane
        self._under_way[key] = result
        return result

    def _drain(self, peer: Hashable, lane: _Lane[T]) -> None:
        while job := self._next(peer, lane):
            value = self._attempt(job)
            with self._lock:
                del self._under_way[job.key]
            job.result.set_result(value)

    def _next(self, peer: Hashable, lane: _Lane[T]) -> _Job[T] | None:
        with self._lock:
            if lane.waiting:
                return lane.waiting.popleft()
            self._spare_threads += 1
            lane.threads -= 1
            if not lane.threads:
                del self._lanes[peer]
            return None

    def _attempt(self, job: _Job[T]) -> T:
        remaining = job.deadline - time.monotonic()
        if remaining <= 0:
            return self._failure(timed_out(job.timeout))
        try:
            return job.work(remaining)
        except Exception as error:
            # Only the type: a message may quote a password.
            return self._failure(f"the look-up failed with {type(error).__name__}")
