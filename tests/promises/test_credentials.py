"""Own passwords, rotation and loss, on every back end that takes a password from us."""

import itertools
from datetime import timedelta

import pytest

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.support import examples
from tests.support.examples import login_secret
from tests.support.watch import converged, provider_of, rotate, said, watched

OWN = {"credentials": {"secretRef": {"name": "my-login"}}}
VERIFIED = {"verifyLogin": {"enabled": True}}
FIRST, SECOND, THIRD = "Correct-Horse-7-Battery", "Second-Staple-8-Orange", "Third-Lantern-9-Violet"
MARKER = "database.fn.crossplane.io/content-version"
REVISION = "database.fn.crossplane.io/password-revision"


def rotatable(case, *, verify=False, **options):
    """A converged database. Zalando reports nothing, so it rotates only with verified login."""
    return converged(*case, settings=VERIFIED if verify or case[0] == "zalando" else None, **options)


def change_login(simulation, password, username="dbowner"):
    simulation.watch.changes_allowed += 1
    simulation.watch.planted.add(password)
    simulation.set_secret("my-login", {"username": username, "password": password})


def run(simulation, passes):
    return [simulation.step() for _ in range(passes)]


def test_waits_for_the_users_secret_and_each_of_its_keys(rotating_case):
    simulation = watched(*rotating_case, spec={"credentials": {"secretRef": {"name": "my-login", "passwordKey": "pw"}}})
    simulation.set_secret("my-login", {"username": "other", "pw": SECOND}, namespace="team-b")

    simulation.converge()
    assert simulation.resources() == {}
    assert said(simulation, "ConnectionReady")[:2] == ("False", "WaitingForUserSecret")
    assert "team-a/my-login does not exist" in said(simulation, "ConnectionReady")[2]

    simulation.set_secret("my-login", {"username": "dbowner", "password": SECOND})
    simulation.converge()
    assert simulation.resources() == {}
    assert "the key pw" in said(simulation, "ConnectionReady")[2]

    simulation.set_secret("my-login", {"username": "dbowner", "pw": FIRST})
    theirs = simulation.cluster.get(Ref("v1", "Secret", "my-login", "team-a"))
    simulation.converge()
    assert (simulation.published()["username"], simulation.published()["password"]) == ("dbowner", FIRST)
    assert simulation.login_works()
    assert simulation.cluster.get(Ref.to(theirs)) == theirs


def test_deleting_the_users_secret_changes_nothing_and_warns(rotating_case):
    simulation = converged(*rotating_case, spec=OWN, objects=[login_secret()])
    before = simulation.published()

    simulation.delete_secret("my-login")
    passes = simulation.converge()

    assert simulation.published() == before
    assert simulation.login_works()
    assert said(simulation, "CredentialsSynced")[:2] == ("False", "WaitingForUserSecret")
    assert [result.reason for result in passes[0].response.results] == ["WaitingForUserSecret"]
    assert said(simulation, "Ready")[0] == "True"


@pytest.mark.parametrize("password", ["a@b:c/d?e#f%g&h+i\"j'k\\l M9", "Pässwörd-ñ-密码 7x", "Aa1:?#%&+'\\=;x"])
def test_a_password_is_published_byte_for_byte_or_refused_unseen(rotating_case, password):
    simulation = watched(*rotating_case, spec=OWN, objects=[login_secret(password=password)])
    simulation.watch.planted.add(password)

    simulation.converge()

    aws_refuses = rotating_case[0].startswith("aws") and not password.startswith("Aa1")
    if aws_refuses:
        assert said(simulation, "ConnectionReady")[1] == "UserSecretInvalid"
        assert simulation.resources() == {}
    else:
        assert simulation.published()["password"] == password
        assert simulation.login_works()


def test_a_trailing_newline_is_named(rotating_case):
    simulation = watched(*rotating_case, spec=OWN, objects=[login_secret(password=f"{FIRST}\n")])

    simulation.converge()

    assert simulation.resources() == {}
    assert "ends with a newline" in said(simulation, "ConnectionReady")[2]


def test_a_token_rotates_once_without_waiting_for_a_poll(rotating_case):
    simulation = rotatable(rotating_case, faults=["slow-password"])
    before = simulation.cluster.get(simulation.published_ref())

    rotate(simulation)
    passes = simulation.converge(poll=False)

    assert len(simulation.watch.passwords) == 2
    assert simulation.login_works()
    assert passes[0].conditions["CredentialsSynced"].reason == "Rotating"
    assert all(done.conditions["Ready"].status == "True" for done in passes)
    assert said(simulation, "CredentialsSynced")[0] == "True"
    if rotating_case[1] == "namespaced":
        after = simulation.cluster.get(simulation.published_ref())
        assert after["metadata"]["annotations"][MARKER] != before["metadata"]["annotations"][MARKER]
    simulation.watch.check_quiet()


def test_a_schedule_rotates_when_due_and_the_ttl_never_passes_that(rotating_case):
    simulation = rotatable(rotating_case, spec={"credentials": {"rotation": {"every": "720h"}}})
    created = simulation.now - simulation.passes * simulation.tick

    simulation.advance(created + timedelta(hours=720, seconds=-100) - simulation.now)
    assert simulation.step().response.meta.ttl.seconds * 1.1 <= 100
    assert said(simulation, "CredentialsSynced")[0] == "True"

    simulation.watch.changes_allowed = 1
    simulation.advance(timedelta(seconds=100))
    simulation.converge()
    assert len(simulation.watch.passwords) == 2
    assert simulation.login_works()


def test_a_second_change_during_a_rotation_ends_on_the_last(rotating_case):
    for delay, last in itertools.product(range(1, 7), (THIRD, FIRST)):
        simulation = rotatable(rotating_case, spec=OWN, objects=[login_secret()])
        change_login(simulation, SECOND)
        run(simulation, delay)
        change_login(simulation, last)
        simulation.converge(poll=False)
        assert simulation.published()["password"] == last, delay
        assert simulation.login_works(), delay


def test_a_refused_rotation_keeps_the_old_password_and_says_why(rotating_case):
    simulation = rotatable(rotating_case)
    simulation.switch_fault("password-refused")

    rotate(simulation)
    run(simulation, 15)
    simulation.advance(timedelta(minutes=20))
    simulation.step()

    assert len(simulation.watch.passwords) == 1
    assert simulation.login_works()
    assert said(simulation, "CredentialsSynced")[:2] in (("False", "RotationRefused"), ("False", "RotationStalled"))

    simulation.switch_fault("password-refused", on=False)
    simulation.step(poll=True)
    simulation.converge()
    assert len(simulation.watch.passwords) == 2
    assert simulation.login_works()


def test_a_changed_username_is_held_back(rotating_case):
    simulation = rotatable(rotating_case, spec=OWN, objects=[login_secret()])

    change_login(simulation, SECOND, username="somebody")
    simulation.converge()

    assert (simulation.published()["username"], simulation.published()["password"]) == ("dbowner", SECOND)
    assert said(simulation, "SpecApplied")[:2] == ("False", "EditHeldBack")
    assert "username cannot change" in said(simulation, "SpecApplied")[2]


def test_secrets_deleted_at_any_step_of_a_rotation_heal(rotating_case):
    deletions = [
        Faults(delete_private_secrets=True),
        Faults(delete_published_secret=True, delete_provider_secrets=True),
        Faults(delete_private_secrets=True, delete_provider_secrets=True, stale_xr=True),
        Faults(stop_after=2),
    ]
    for delay, fault in itertools.product(range(8), deletions):
        simulation = rotatable(rotating_case, seed=delay)
        rotate(simulation)
        run(simulation, delay)
        simulation.step(fault)
        simulation.converge()
        assert simulation.login_works(), (delay, fault)
        assert len(simulation.watch.passwords) == 2, (delay, fault)


@pytest.mark.parametrize("reset", ["token", "secretRef"])
def test_with_every_copy_gone_it_says_so_and_waits_to_be_asked(rotating_case, reset):
    simulation = rotatable(rotating_case)
    before = simulation.published()
    simulation.watch.lost = True
    for ref in simulation.watch.copies(before["password"]):
        simulation.cluster.delete(ref)
    if simulation.xr()["status"]["connection"]["evidence"] == "echoed":
        simulation.restart_providers()  # Its memory is a copy too.

    simulation.converge(poll=False)

    assert simulation.published() is None
    assert said(simulation, "CredentialsSynced")[:2] == ("False", "PasswordLost")
    assert said(simulation, "ConnectionReady")[:2] == ("False", "PasswordLost")
    assert simulation.servers.find(before["endpoint"], int(before["port"])).accepts("app", before["password"])

    if reset == "token":
        rotate(simulation)
    else:
        change_login(simulation, SECOND, username="app")
        simulation.edit({"spec": OWN})
    simulation.converge()
    assert simulation.login_works()
    assert simulation.published()["password"] != before["password"]


def handed_secret(simulation):
    """Return the key and the name of the Secret that the provider reads."""
    secrets = {key: each for key, each in simulation.resources().items() if each["kind"] == "Secret"}
    [key] = (key for key, each in secrets.items() if REVISION in each["metadata"]["annotations"])
    return key, Ref.to(secrets[key])


def lose_copies(simulation, password, but=None):
    simulation.watch.lost = True
    for ref in simulation.watch.copies(password):
        if ref.name != "my-login" and ref != but:
            simulation.cluster.delete(ref)


def test_a_lost_password_comes_back_with_a_backup_of_the_published_secret(case):
    simulation = converged(*case)
    before, backup = simulation.published(), simulation.cluster.get(simulation.published_ref())
    lose_copies(simulation, before["password"])
    simulation.restart_providers()
    simulation.converge(poll=False)
    assert said(simulation, "CredentialsSynced")[1] == "PasswordLost"

    simulation.cluster.apply(backup, "restore")
    simulation.converge()

    assert (said(simulation, "CredentialsSynced")[0], simulation.published()) == ("True", before)


@pytest.mark.parametrize("own", [False, True], ids=["generated", "own"])
def test_a_new_password_that_is_the_only_copy_is_not_taken_for_the_old_one(rotating_case, own):
    options = {"spec": OWN, "objects": [login_secret()]} if own else {}
    simulation = rotatable(rotating_case, **options)
    key, _ = handed_secret(simulation)
    lose_copies(simulation, simulation.published()["password"])
    if own:
        change_login(simulation, SECOND)
    else:
        rotate(simulation)
    simulation.step(Faults(apply_only=[key]), providers=False)

    assert simulation.step(providers=False).secret is None
    simulation.converge()
    assert simulation.login_works()


def test_an_outdated_echo_that_is_the_only_copy_is_tried_before_it_is_published():
    simulation = rotatable(("aws-rds", "namespaced"), verify=True, spec=OWN, objects=[login_secret()])
    simulation.switch_fault("slow-echo")
    change_login(simulation, SECOND)
    next(done for done in simulation.run() if done.secret["password"] == SECOND)
    lose_copies(simulation, SECOND)
    assert simulation.watch.copies(FIRST)

    assert {done.secret["password"] for done in simulation.converge() if done.secret} == {SECOND}


def test_the_published_password_is_a_copy_for_a_server_that_replaces_the_old_one():
    simulation = converged("gcp-cloudsql")
    before = simulation.published()
    provider_of(simulation).trigger("server-recreated")
    next(done for done in simulation.run() if done.conditions["ConnectionReady"].reason == "PreviousValuesStand")
    lose_copies(simulation, before["password"], but=simulation.published_ref())
    simulation.restart_providers()
    simulation.step(providers=False)

    simulation.converge()

    assert (simulation.published()["password"], simulation.login_works()) == (before["password"], True)


def test_driving_a_rotation_again_never_returns_to_a_password_that_the_server_has_left():
    simulation = rotatable(("aws-rds", "namespaced"), verify=True, spec=OWN, objects=[login_secret()])
    before = simulation.published()
    server = simulation.servers.find(before["endpoint"], int(before["port"]))
    for password in (SECOND, THIRD):
        change_login(simulation, password)
        simulation.step(providers=False)
        simulation.step(providers=False)
    simulation.restart_providers()
    simulation.step()
    server.set_login("dbowner", SECOND, admin=True)  # An update that was on its way when the provider restarted.

    assert not any(server.accepts("dbowner", FIRST) for _ in simulation.run())
    assert (simulation.published()["password"], simulation.login_works()) == (THIRD, True)


def test_the_old_password_is_published_from_a_copy_that_was_just_written_anew(rotating_case):
    simulation = converged(*rotating_case, spec=OWN, objects=[login_secret()])
    key, handed = handed_secret(simulation)
    simulation.cluster.delete(handed)
    simulation.step(Faults(apply_only=[key]), providers=False)
    lose_copies(simulation, FIRST, but=handed)

    simulation.converge()

    assert simulation.published()["password"] == FIRST


@pytest.mark.parametrize("own", [False, True], ids=["generated", "own"])
def test_verified_login_exposes_a_false_echo_and_drives_the_rotation_again(rotating_case, own):
    options = {"spec": OWN, "objects": [login_secret()]} if own else {}
    simulation = rotatable(rotating_case, verify=True, **options)
    lies = "restart-mid-change" in provider_of(simulation).known_faults
    if lies:
        simulation.switch_fault("restart-mid-change")

    change_login(simulation, SECOND) if own else rotate(simulation)
    passes = simulation.converge()

    assert len(simulation.watch.passwords) == 2
    assert simulation.login_works()
    assert simulation.xr()["status"]["connection"]["evidence"] == "verified"
    assert lies == any(done.conditions["CredentialsSynced"].reason == "LoginRefused" for done in passes)


def test_zalando_without_verified_login_refuses_to_rotate():
    simulation = converged("zalando")

    simulation.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    simulation.converge()

    assert simulation.login_works()
    assert said(simulation, "CredentialsSynced")[:2] == ("False", "RotationUnsupported")
    assert "verifyLogin" in said(simulation, "CredentialsSynced")[2]


def test_a_foreign_secret_is_reported_and_left_alone(case):
    simulation = watched(*case, objects=[login_secret(name=examples.SECRET)])
    theirs = simulation.cluster.get(Ref("v1", "Secret", examples.SECRET, "team-a"))

    simulation.converge()
    assert simulation.cluster.get(Ref.to(theirs)) == theirs
    assert said(simulation, "ConnectionReady")[:2] == ("False", "SecretNameTaken")

    simulation.delete_secret(examples.SECRET)
    simulation.converge()
    assert simulation.login_works()
