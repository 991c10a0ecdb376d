"""A user's Secret through rotations, renames and faults."""

from datetime import timedelta

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from function.sandbox.faults import Faults
from function.sandbox.objects import SECRET
from tests.support.users import OPERATORS, World, user

HOUR = timedelta(hours=1)
VERIFIED = {"verifyLogin": {"enabled": True}}


def secrets(world):
    return sorted((each["metadata"]["name"], each["metadata"]["namespace"]) for each in world.cluster.peek_all(*SECRET))


def switched(world):
    """Rotate, and return the Secret from before."""
    before = world.secret_of("web")
    world.rotate("web")
    world.until(lambda: world.secret_of("web") != before)
    return before


@pytest.mark.parametrize("engine", ["postgres", "mysql"])
def test_the_old_login_works_for_the_grace_period_and_no_longer(engine):
    world = World([user("web", rotation={"gracePeriod": "30m"})], engine=engine).settle()
    for username in ("web_b", "web", "web_b"):
        old = switched(world)
        ends = world.now + timedelta(minutes=30)
        assert world.secret_of("web")["username"] == username
        world.settle().advance(ends - world.now - timedelta(minutes=1))
        assert world.step().response.meta.ttl.seconds <= 60
        while world.now < ends:
            world.step()
            assert world.works(old)
        world.until(lambda old=old: not world.works(old), limit=5)
        assert world.works(world.settle().secret_of("web"))


def test_a_rotation_waits_for_the_grace_period_which_can_be_shortened():
    world = World([user("web")]).settle()
    first = switched(world)
    world.rotate("web")
    world.converge()
    assert "waits for the last one's grace period" in world.troubles()["CredentialsSynced"]
    assert world.works(first)

    world.change("web", rotation={"token": "2", "gracePeriod": "1s"})
    assert world.settle().secret_of("web")["username"] == "web"
    assert not world.works(first)


def test_a_schedule_rotates():
    world = World([user("web", rotation={"every": "24h"})]).settle()
    world.advance(23 * HOUR)
    assert world.settle().secret_of("web")["username"] == "web"
    world.advance(HOUR)
    assert world.settle().secret_of("web")["username"] == "web_b"


def test_an_old_login_that_cannot_be_ended_is_reported():
    world = World([user("web")]).settle()
    old = switched(world)
    world.settle().switch_fault("password-refused")
    world.advance(HOUR)
    world.converge()
    assert "The previous login, web, has not been revoked yet: update failed" in world.troubles()["CredentialsSynced"]
    world.switch_fault("password-refused", on=False)
    assert not world.settle().works(old)


@pytest.mark.parametrize("step", range(9))
def test_any_secret_may_be_deleted_at_any_step_of_a_rotation(step):
    """The steps run on into the end of the grace period."""
    number = 0
    while True:
        world = World([user("web", rotation={"gracePeriod": "10s"})], engine="mysql")
        world.converge(poll=False)
        old = world.secret_of("web")
        world.rotate("web")
        for _ in range(step):
            world.step()
        if number == len(secrets(world)):
            return
        world.delete_secret(*secrets(world)[number])
        for _ in world.run():
            assert world.works(world.secret_of("web"))
        assert world.troubles() == {}
        assert world.secret_of("web")["username"] == "web_b"
        assert not world.works(old)
        number += 1


@pytest.mark.parametrize("missed", [["record", "server"], ["connection-web-conn"]])
def test_a_switch_that_is_half_applied_costs_no_login_then_or_at_the_next_rotation(missed):
    world = World([user("web")]).settle()
    first = world.secret_of("web")
    world.rotate("web")
    world.until(lambda: "sql-login-web_b" in world.resources() and world.server().logins().get("web_b"))
    for _ in range(4):
        world.step(Faults(apply_only=world.resources().keys() - missed))
    assert world.settle().secret_of("web")["username"] == "web_b"
    assert world.works(first)

    world.advance(HOUR)
    second = switched(world.settle())
    assert world.settle().secret_of("web")["username"] == "web"
    assert world.works(second)


def test_a_first_password_that_was_replaced_is_not_published_when_the_record_is_lost():
    world = World([user("web")])
    world.until(lambda: world.published() and world.server().logins().get("web"))
    world.switch_fault("password-refused")
    world.rotate("web")
    world.converge()
    for name, namespace in secrets(world):
        if name.endswith("-record") or "-password-web" in name:
            world.delete_secret(name, namespace)
    world.converge()
    assert world.secret_of("web") is None

    world.switch_fault("password-refused", on=False)
    world.step(poll=True)
    assert world.works(world.settle().secret_of("web"))


def test_a_refused_change_of_the_old_login_does_not_end_its_grace_period_later():
    world = World([user("web")], backend="gcp-cloudsql", settings=VERIFIED).settle()
    world.replace_server()
    for _ in range(10):  # Until the new server has the login, and no longer.
        world.step(poll=True)
    world.switch_fault("password-refused")
    world.rotate("web")  # In place, since this server is not known to have the login.
    world.converge()
    assert "RotationRefused" in world.troubles()["CredentialsSynced"]

    old = switched(world)
    world.switch_fault("password-refused", on=False)
    world.step(poll=True)
    assert world.settle().secret_of("web")["username"] == "web_b"
    assert world.works(old)
    world.advance(HOUR)
    assert not world.settle().works(old)


def test_a_lost_password_is_reported_and_a_rotation_replaces_it():
    world = World([user("web")]).settle()
    held = world.secret_of("web")
    for name, namespace in secrets(world):
        if name != "db-conn":
            world.delete_secret(name, namespace)
    world.converge()
    assert "change spec.users[0].rotation.token" in world.troubles()["CredentialsSynced"]
    assert world.secret_of("web") is None

    world.rotate("web")
    world.converge()
    assert world.works(world.secret_of("web"))
    assert world.works(held)
    world.advance(HOUR)
    assert not world.settle().works(held)


def test_a_rename_leaves_no_gap():
    world = World([user("web")]).settle()
    before = world.secret_of("web")
    world.change("web", secretName="renamed")
    for _ in world.run():
        assert before in (world.secret("web-conn"), world.secret("renamed"))
    assert (world.secret("web-conn"), world.secret("renamed")) == (None, before)


@pytest.mark.parametrize("name", ["db-conn", "theirs"])
def test_a_name_that_is_taken_is_reported_and_not_written(name):
    world = World().settle()
    world.set_secret("theirs", {"a": "b"})
    before = world.secret(name)
    world.set_users(user("web", secretName=name))
    world.converge()
    assert f"spec.users[0].secretName: the Secret {name} is not written" in world.troubles()["SpecApplied"]
    assert world.secret(name) == before


def test_a_deleted_secret_does_not_go_to_a_rival_that_is_listed_first():
    world = World([user("reader", "readOnly")]).settle()
    before = world.secret_of("reader")
    world.set_users(user("rival", "owner", secretName="reader-conn"), user("reader", "readOnly"))
    world.converge()
    world.delete_secret("reader-conn")
    world.converge()
    assert world.secret("reader-conn") == before
    assert "spec.users[0].secretName" in world.troubles()["SpecApplied"]
    assert "spec.users[1]" not in world.troubles()["SpecApplied"]


FAULTS = st.sampled_from(
    [Faults()] * 3
    + [Faults(stale_xr=True), Faults(stale_observations=True), Faults(blank_status=True), Faults(function_down=True)]
) | st.builds(Faults, stop_after=st.integers(0, 24))
EVENTS = st.sampled_from(["nothing"] * 4 + ["rotate", "rotate", "wait", "wait", "rename", "restart", "poll"])
STORY = st.lists(st.tuples(EVENTS | st.integers(0, 20), FAULTS), min_size=12, max_size=40)


@pytest.mark.parametrize(
    ("backend", "scope", "engine"),
    [
        ("gcp-cloudsql", "namespaced", "postgres"),
        ("azure", "claim", "mysql"),
        *((backend, "namespaced", "postgres") for backend in OPERATORS),
    ],
)
@settings(max_examples=10, phases=[Phase.generate])
@given(story=STORY, seed=st.integers(0, 99))
def test_the_promises_hold_through_any_story(backend, scope, engine, story, seed):
    """A number in the story deletes a Secret, but only once the last deleted one has had a whole pass to return."""
    # Each operator can give in full only some levels of access.
    web = user("web", "readWrite" if backend == "cloudnative-pg" else "owner", database="reports")
    spec = {"databases": [{"name": "reports"}]}
    takes_turns = backend not in OPERATORS
    options = {"settings": VERIFIED} if backend == "zalando" else {}
    world = World([web], backend=backend, scope=scope, engine=engine, spec=spec, seed=seed, **options)
    world.converge(poll=False)
    names, last_seen, rotations, healed = {"web-conn"}, {}, 0, True

    def check():
        for secret in filter(None, map(world.secret, names)):
            assert all(secret[key] for key in ("endpoint", "port", "username", "password"))
            assert secret["password"] in secret["uri"]
            last_seen[secret["password"]] = world.now, secret
        for seen, secret in last_seen.values():
            assert not takes_turns or world.now - seen >= HOUR or world.works(secret)
        assert len(last_seen) <= rotations + 1

    check()
    for event, faults in story:
        if event == "rotate":
            world.rotate("web")
            rotations += 1
        elif event == "wait":
            world.advance(HOUR * 0.6)
            check()
        elif event == "rename":
            names.add(name := f"web-{len(names)}")
            world.change("web", secretName=name)
        elif event == "restart":
            world.restart_providers()
        elif isinstance(event, int) and healed:
            everything = secrets(world)
            world.delete_secret(*everything[event % len(everything)])
            healed = False
        # Crossplane stops at a composed Secret that Zalando's operator made again before Crossplane could.
        operator_races = backend == "zalando" and not healed
        done = world.step(Faults() if operator_races else faults, poll=event == "poll")
        check()
        if not done.reconciliation.error:
            healed = True
            assert any(map(world.secret, names))
        assert not [ref for ref in done.reconciliation.dropped.values() if ref.kind != "Secret"]

    for _ in range(3):
        for _ in world.run():
            check()
        world.advance(HOUR)
        check()
    present = world.settle().secret_of("web")
    assert [secret for _, secret in last_seen.values() if world.works(secret)] == [present]
    assert len(last_seen) > 1 or not rotations
    assert [name for name in names if world.secret(name)] == [world.users["web"]["secretName"]]
