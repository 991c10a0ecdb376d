"""Tries every order of events on the administrator's login, up to a number of faults.

    python -m tests.promises.one_login FAULTS

The steps of function/core/credentials run against a few lines that stand for a provider which echoes, as those for
AWS, Azure and Cloud SQL do. Passes, the provider and the cloud interleave freely, and equal states are visited once.
"""

import itertools
import sys
from collections import deque
from functools import cache
from typing import NamedTuple

from function.api.status import Evidence
from function.backend_api.backend import SecretLayout
from function.backend_api.issues import applying
from function.backend_api.names import PASSWORD_REVISION, Names, digest
from function.backend_api.objects import Found
from function.backend_api.observation import LoginObservation
from function.core.credentials.confirm import Witnesses, confirm
from function.core.credentials.handover import Slot, hand_over, password_secret
from function.core.credentials.login import Login, Phase, Seen
from function.core.credentials.recovery import recover
from function.core.credentials.transitions import ControlPlaneRestored, Generated, ServerReplaced, Supplied, step
from function.core.desired import one_change
from function.core.questions import LoginAnswer, LoginOutcome
from function.core.state.record import LoginState, Passwords
from function.sandbox.structs import to_struct
from function.wire.fields import StructObject

_NOW = 1
_NAMES = Names("owner", "db", "db", "team", "archive")
_SERVER = {"metadata": {}, "spec": {"forProvider": {}}}
_OBSERVED_SERVER = StructObject(to_struct(_SERVER).fields, {})
_RESOURCES = ("record", "spare", "secret", "published")
_DELETED = {"record": None, "secret": None, "published": "", "echo": ""}


class Secret(NamedTuple):
    """The Secret that the provider reads, with as much of `Observed` as the steps use."""

    password: str
    revision: int

    def data(self, key):
        return self.password if key == "password" else "app"

    def number(self, *_):
        return self.revision

    def text(self, *_):
        return "db-password"


class Memory(NamedTuple):
    state: LoginState
    token: int
    restores: int = 0
    replacements: int = 0
    is_replaced: bool = False
    passwords: Passwords = Passwords()


class Visible(NamedTuple):
    """All that the function is given."""

    record: Memory | None
    spare: Memory
    secret: Secret | None
    published: str
    echo: str
    error: str = ""
    token: int = 0
    restores: int = 0
    replacements: int = 0
    supplied: str = ""
    """The password in the team's own Secret, if it has one."""


class World(NamedTuple):
    visible: Visible
    server: str
    """The password that works."""
    had: frozenset
    believed: str
    """The password that the provider takes to be in force."""
    sending: str = ""
    failed: str = ""
    """The password that the provider's error is about."""
    seen_to_fail: str = ""
    """That password, once a whole pass has seen the error."""

    def showing(self, **fields):
        return self._replace(visible=self.visible._replace(**fields))


def beginning(verified, supplied):
    evidence = Evidence.VERIFIED if verified else Evidence.ECHOED
    spare = Memory(
        LoginState(evidence, "" if supplied else digest("a"), revision=1, given=True, ever_published=True), 0
    )
    visible = Visible(
        spare._replace(passwords=Passwords("a", "a")), spare, Secret("a", 1), "a", "a", supplied="a" * supplied
    )
    return World(visible, "a", frozenset("a"), "a")


@cache
def decide(visible, accepted, fresh, edit_is_unfinished):
    """One pass, in the order of `administrator.function_managed`. `accepted` is None without verifyLogin."""
    memory, generated = visible.record or visible.spare, Generated(fresh, _NOW)
    seen = Seen.of(memory.passwords, visible.secret, visible.published, LoginObservation(visible.echo), visible.error)
    login = Login.from_stored("app", seen, memory.passwords, memory.state)
    just_replaced = memory.replacements != visible.replacements
    if just_replaced or (memory.is_replaced and not (login.confirmed or login.evidence or login.doubt)):
        login = step(login, ServerReplaced())
    login, outdated = recover(login, lambda: generated)
    if memory.restores != visible.restores:
        login = step(login, ControlPlaneRestored())
    if visible.supplied:
        login = step(login, Supplied(visible.supplied, _NOW))
    elif memory.token != visible.token and not outdated:
        login = step(login, generated)

    def probe(password):
        return LoginAnswer(LoginOutcome.ACCEPTED if password == accepted else LoginOutcome.REFUSED)

    witnesses = Witnesses(
        _NOW, True, Evidence.ECHOED, accepted and probe, new_password=fresh.upper, made_with_server=True
    )
    login = confirm(login, witnesses).login
    handed = hand_over(login, Slot("password", SecretLayout("db-password"), Found(visible.secret)), _NAMES)
    if one_change.is_changing_password(handed):
        unfinished = [applying("spec.size", "pending")] * edit_is_unfinished
        handed = one_change.take_turns(_SERVER, _OBSERVED_SERVER, handed, unfinished, _NOW).handed
    manifest = password_secret(handed, _NAMES).resources.get("password")
    passwords, state = handed.login.to_stored()
    is_replaced = (just_replaced or memory.is_replaced) and not login.confirmed
    spare = Memory(state, visible.token, visible.restores, visible.replacements, is_replaced)
    written = {
        "record": spare._replace(passwords=passwords),
        "spare": spare,
        "secret": manifest and Secret(handed.password, int(manifest["metadata"]["annotations"][PASSWORD_REVISION])),
        "published": login.confirmed or visible.published,
    }
    return written, login.phase


def a_pass(world, verified, applied=_RESOURCES, *, edit_is_unfinished=False):
    """Return the next world, and whether the login is called synced."""
    written, phase = decide(world.visible, world.server if verified else None, _unused(world), edit_is_unfinished)
    world = world.showing(**{name: written[name] for name in applied})
    if applied is _RESOURCES and world.visible.error:
        world = world._replace(seen_to_fail=world.failed)
    return world, phase is Phase.ACTIVE


@cache
def _unused(world):
    visible = world.visible
    stored = visible.record.passwords if visible.record else Passwords()
    used = {*world.had, world.believed, world.sending, world.failed, world.seen_to_fail, visible.echo}
    used |= {
        visible.published,
        visible.supplied,
        stored.desired,
        stored.temporary,
        *stored.superseded,
        *(visible.secret or ()),
    }
    digests = {memory.state.fingerprint for memory in (visible.record, visible.spare) if memory}
    return next(each for each in "abcdefghijklmnop" if not {each, each.upper()} & used and digest(each) not in digests)


def the_provider_goes_on(world):
    secret = world.visible.secret
    if world.sending and world.server != world.sending:
        return world._replace(server=world.sending, had=world.had | {world.sending})
    if world.sending:
        return world._replace(believed=world.sending, sending="", failed="", seen_to_fail="").showing(error="")
    world = world.showing(echo=world.believed)
    if secret and secret.password != world.believed:
        return world._replace(sending=secret.password)
    return world._replace(failed="").showing(error="") if secret else world


def _restarted(world):
    """It takes the password in the Secret for the one in force, and echoes that."""
    password = world.visible.secret.password
    return world._replace(believed=password, failed="", seen_to_fail="").showing(echo=password, error="")


def faults(world, verified):
    """Yield all that can go wrong next, short of the limits in docs/guarantees.md."""
    visible = world.visible
    wish = {"supplied": _unused(world)} if visible.supplied else {"token": visible.token + 1}
    yield "a rotation is asked for", world.showing(**wish)
    yield "a pass finds an edit unfinished", a_pass(world, verified, edit_is_unfinished=True)[0]
    for applied in _subsets(_RESOURCES)[:-1]:
        yield f"a pass applies only {', '.join(applied)}", a_pass(world, verified, applied)[0]
    if world.sending:
        ending = "times out" if world.server == world.sending else "is refused"
        yield f"the update {ending}", world._replace(sending="", failed=world.sending).showing(error="failed")
    elif visible.secret:
        if verified or visible.secret.password in (world.server, world.seen_to_fail):
            yield "the provider restarts", _restarted(world)
        yield "the control plane is restored", _restarted(world).showing(restores=visible.restores + 1)
        made = _restarted(world)._replace(server=visible.secret.password, had=world.had | {visible.secret.password})
        yield "the server is made again", made.showing(replacements=visible.replacements + 1)
    for names in _subsets(_DELETED):
        if _may_delete(world, names, verified):
            yield f"{', '.join(names)} deleted", world.showing(**{name: _DELETED[name] for name in names})


def _subsets(names):
    return [each for size in range(len(names)) for each in itertools.combinations(names, size + 1)]


def _may_delete(world, names, verified):
    visible = world.visible
    # Only the record remembers the refusal of a password that is no longer wanted.
    wanted = visible.record and visible.record.passwords.desired
    if (
        "record" in names
        and not verified
        and {world.believed, world.seen_to_fail, visible.echo} - {"", wanted, *world.had}
    ):
        return False
    # Only the echo shows what became of a change that is under way.
    return "echo" not in names or (not world.sending and visible.published == world.server == world.believed)


@cache
def violation(world, verified):
    if world.visible.published and world.visible.published not in world.had:
        return "the server has never had the published password"
    after, is_synced = a_pass(world, verified)
    if is_synced and after.visible.published != world.server:
        return "the login is called synced, and fails"
    return "" if _ends_well(world, verified) else "the login never comes right"


@cache
def _ends_well(world, verified, passes=40):
    after, is_synced = a_pass(world, verified)
    after = the_provider_goes_on(after)
    if after == world:
        is_lost = not world.visible.record.passwords.desired
        return is_lost or (is_synced and world.visible.published == world.server)
    return passes > 0 and _ends_well(after, verified, passes - 1)


def search(most_faults, *, verified, supplied):
    """Return how many states there are, and the story of each violation. A story has as few faults as it can."""
    start = beginning(verified, supplied)
    came_from, layer, stories = {start: None}, deque([start]), []
    for count in range(most_faults + 1):
        sound = []
        while layer:
            world = layer.popleft()
            if broken := violation(world, verified):
                stories.append([*_story(world, came_from), broken])
                continue
            sound.append(world)
            usual = (("a pass", a_pass(world, verified)[0]), ("the provider goes on", the_provider_goes_on(world)))
            layer += _new(world, usual, came_from)
        for world in sound if count < most_faults else ():
            layer += _new(world, faults(world, verified), came_from)
    for cached in (decide, violation, _ends_well, _unused):
        cached.cache_clear()
    return len(came_from), stories


def _new(world, events, came_from):
    for event, after in events:
        if after not in came_from:
            came_from[after] = event, world
            yield after


def _story(world, came_from):
    lines = []
    while came_from[world]:
        visible = world.visible
        held = visible.secret.password if visible.secret else "-"
        state = f"server {world.server}, Secret {held}, echo {visible.echo}, published {visible.published}"
        event, world = came_from[world]
        lines.append(f"{event}: {state}")
    return reversed(lines)


if __name__ == "__main__":
    for verifies, supplies in itertools.product((False, True), repeat=2):
        states, found = search(int(sys.argv[1]), verified=verifies, supplied=supplies)
        sys.stdout.write(f"verifyLogin {verifies}, secretRef {supplies}: {states} states, {len(found)} violations\n")
        sys.stdout.writelines("\n".join(story) + "\n\n" for story in found[:3])
