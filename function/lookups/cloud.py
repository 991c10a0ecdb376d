"""The cache and the back-off for cloud look-ups. `aws` makes the calls."""

import functools
import hashlib
import re
import threading
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from function.core.questions import CloudAnswer, CloudQuestion
from function.lookups.pool import Pool
from function.lookups.recent import Recent

if TYPE_CHECKING:
    from function.lookups.aws import Aws

MAX_ANSWERS = 20_000
UNSETTLED_SECONDS = 15
"""The longest that a failure, or an answer that is about to change, is cached."""
FIRST_PAUSE_SECONDS = 2
LONGEST_PAUSE_SECONDS = 120

_THROTTLED = CloudAnswer(error="AWS is throttling requests; look-ups are paused for a while")

# The region becomes part of a host name. With no identifier RDS lists every server, and it also accepts an ARN.
_REGION = re.compile(r"[a-z]+(-[a-z0-9]+)+")
_IDENTIFIER = re.compile(r"[A-Za-z][A-Za-z0-9-]{0,62}")


class _Account(NamedTuple):
    credentials_digest: bytes | None
    region: str


class _Key(NamedTuple):
    account: _Account
    service: str
    identifier: str
    with_password: bool
    with_backups: bool


class _Cached(NamedTuple):
    answer: CloudAnswer
    at: float
    settled: bool


class _Pause(NamedTuple):
    seconds: float = 0
    until: float = float("-inf")


def _failure(cause: str) -> CloudAnswer:
    return CloudAnswer(error=cause)


class CloudLookups:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._pool = Pool(_failure, threads=64, threads_per_peer=8, jobs_per_peer=1024)
        self._answers: Recent[_Cached] = Recent(MAX_ANSWERS)
        self._pauses: Recent[_Pause] = Recent(1024)
        self._loading = threading.Lock()
        self._aws: Aws | None = None

    async def ask(self, question: CloudQuestion, credentials: Mapping[str, bytes] | None) -> CloudAnswer:
        if question.credentials_name and credentials is None:
            # Never fall back to the pod's identity: it may be another account's.
            return _failure(f"the Composition's step has no credentials named {question.credentials_name!r}; add them")
        account = _Account(None if credentials is None else _digest(credentials), question.region)
        key = _Key(account, question.service, question.identifier, question.with_password, question.with_backups)
        if cached := self._cached(key, question.cache_seconds):
            return cached
        if flaw := _flaw(question):
            return _failure(flaw)
        fetch = functools.partial(self._fetch, key, question, None if credentials is None else dict(credentials))
        return await self._pool.run(account, key, lambda _: fetch(), question.timeout_seconds)

    def _cached(self, key: _Key, lifetime: float) -> CloudAnswer | None:
        cached = self._answers.get(key)
        if cached and self._clock() - cached.at < (lifetime if cached.settled else min(lifetime, UNSETTLED_SECONDS)):
            return cached.answer
        return None

    def _fetch(self, key: _Key, question: CloudQuestion, credentials: Mapping[str, bytes] | None) -> CloudAnswer:
        """Runs in one of the pool's threads."""
        pause = self._pauses.get(key.account) or _Pause()
        if self._clock() < pause.until:
            return _THROTTLED
        report = self._client().look_up(question, credentials)
        now = self._clock()
        if report.throttled:
            # Concurrent calls all read the same pause above, so they double it only once.
            seconds = min(2 * pause.seconds or FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)
            self._pauses.put(key.account, _Pause(seconds, now + seconds))
            return _THROTTLED
        if pause.seconds and self._pauses.get(key.account) is pause:
            self._pauses.put(key.account, _Pause())
        self._answers.put(key, _Cached(report.answer, now, report.settled))
        return report.answer

    def _client(self) -> "Aws":
        with self._loading:
            if self._aws is None:
                from function.lookups.aws import Aws

                self._aws = Aws()
            return self._aws


def _digest(credentials: Mapping[str, bytes]) -> bytes:
    return hashlib.sha256(repr(sorted(credentials.items())).encode()).digest()


def _flaw(question: CloudQuestion) -> str | None:
    if question.service not in ("rds-instance", "rds-cluster"):
        return f"there is no look-up for {question.service!r}"
    if not _REGION.fullmatch(question.region):
        return f"{question.region!r} is not an AWS region"
    if not _IDENTIFIER.fullmatch(question.identifier):
        return f"{question.identifier!r} is not an RDS identifier"
    return None
