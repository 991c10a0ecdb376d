"""Finds the backups that `restoreFrom` refers to, by asking the cloud what it has under the source's name.

The name may belong to a deleted server, one in another region, or several servers over time: when a database is deleted
by mistake, GitOps creates an empty one with the same name.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from function.api.problems import InvalidError, Problem
from function.api.scalars import as_time
from function.api.status import Reason
from function.backend_api.names import Origin
from function.core.observe.world import World
from function.core.platform import Platform
from function.core.questions import CloudAnswer, CloudQuestion, Recoverable
from function.core.response import Condition
from function.core.state.effective_spec import EffectiveSpec

_FIELD = "spec.restoreFrom"
# After this long, a name means the running server, even if an earlier server had the same name.
_NAMESAKE_SECONDS = 35 * 24 * 3600
_MOST_LISTED = 6


def locate(world: World, effective: EffectiveSpec, platform: Platform) -> EffectiveSpec | Condition:
    """Return the spec with its source resolved, or what to wait for. Raises InvalidError if a user must choose."""
    wish, origin, lookup = effective.spec.restore_from, effective.origin, platform.settings.lookup
    if wish is None or origin is None or wish.snapshot or not lookup.enabled:
        return effective
    question = CloudQuestion(
        platform.backend.lookup_service,
        platform.settings.region or "",
        origin.cloud.lower(),
        with_password=False,
        credentials_name=lookup.credentials,
        timeout_seconds=lookup.timeout_seconds,
        cache_seconds=lookup.cache_seconds,
        with_backups=True,
    )
    answer, is_own_name = world.request.look_up(question, CloudAnswer), origin.cloud == effective.names.cloud
    # A newer server of the same name cannot be restored to before its creation, so a time is safe without a look-up.
    if answer is None or (answer.error and wish.time and not is_own_name):
        return effective
    if answer.error:
        message = f"Cannot look up the backups for {_FIELD}: {answer.error}. Fix that, or set a time or a snapshot"
        return Condition(False, Reason.LOOKUP_FAILED, message, warn=True)
    if any(each.kind == "leaving" for each in answer.backups):
        return Condition(False, Reason.WAITING_FOR_DELETION, f"Waiting for the source, {origin.cloud}, to be deleted")
    if is_own_name and any(each.kind == "server" for each in answer.backups):
        fix = "remove the field to manage that server again, or give the new database another name"
        raise InvalidError(Problem(_FIELD, f"names this same database, whose server still exists; {fix}"))
    time = datetime.fromisoformat(wish.time).timestamp() if wish.time else None
    chosen = _at(time, answer.backups) if time else _latest(answer.backups, world.request.now)
    if chosen is None:
        raise InvalidError(_choice(origin, answer.backups, question.region, has_time=time is not None))
    snapshot, backups = (chosen.id if chosen.kind == kind else "" for kind in ("snapshot", "backups"))
    return replace(effective, origin=replace(origin, snapshot=snapshot, backups=backups))


def _at(time: float, found: Sequence[Recoverable]) -> Recoverable | None:
    running = (each for each in found if each.kind == "server" and each.earliest <= time)
    kept = (each for each in found if each.kind == "backups" and each.earliest <= time <= each.latest)
    return next(running, None) or next(kept, None)


def _latest(found: Sequence[Recoverable], now: int) -> Recoverable | None:
    running = next((each for each in found if each.kind == "server"), None)
    if running:
        has_namesake = any(each.server != running.server and now - each.latest < _NAMESAKE_SECONDS for each in found)
        return None if has_namesake else running
    if len({each.server for each in found}) != 1:
        return None
    return max(found, key=lambda each: (each.latest, each.kind == "snapshot"))


def _choice(origin: Origin, found: Sequence[Recoverable], region: str, *, has_time: bool) -> Problem:
    if not found:
        fix = "check the name, or give a snapshot"
        return Problem(_FIELD, f"{region} has no server {origin.cloud}, and no backups or final snapshot of one; {fix}")
    newest = sorted(found, key=lambda each: (-each.earliest, each.id))[:_MOST_LISTED]
    why = "no backup covers that time" if has_time else "more than one server has had that name, and one may be empty"
    return Problem(_FIELD, f"{why}; give one of these: {', or '.join(map(_described, newest))}")


def _described(each: Recoverable) -> str:
    earliest, latest = as_time(each.earliest), as_time(each.latest)
    if each.kind == "snapshot":
        return f"the snapshot {each.id}, taken at {latest}"
    if each.kind == "server":
        return f"a time after {earliest}, for the current server"
    return f"a time from {earliest} to {latest}"
