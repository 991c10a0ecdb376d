"""Evidence belongs to one login on one server, and a password change shares no request with another change."""

from datetime import timedelta

import pytest

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from function.sandbox.objects import SECRET
from tests.support import examples
from tests.support.users import World, user
from tests.support.watch import converged, provider_of, recreate_the_server, rotate, said

ECHOING = ["aws-rds", "aws-aurora", "azure", "gcp-cloudsql"]
PASSWORD_IN_SERVER = ["aws-rds", "aws-aurora", "azure"]
VERIFIED = {"verifyLogin": {"enabled": True}}
UNCONFIRMED = "PasswordUnconfirmed"
HOURLY = {"verifyLogin": {"enabled": True, "every": "1h"}}


def run(simulation, passes):
    return [simulation.step() for _ in range(passes)]


def server_of(simulation):
    secret = simulation.published()
    return simulation.servers.find(secret["endpoint"], int(secret["port"]))


@pytest.mark.parametrize("backend", ECHOING)
def test_an_echo_that_follows_a_refusal_is_no_evidence(backend):
    simulation = converged(backend)
    old = simulation.published()
    simulation.switch_fault("password-refused")
    rotate(simulation)
    run(simulation, 6)

    simulation.restart_providers()
    run(simulation, 8)
    assert (simulation.published(), simulation.login_works()) == (old, True)
    assert said(simulation, "CredentialsSynced")[0] == "False"

    simulation.switch_fault("password-refused", on=False)
    simulation.converge()
    assert (len(simulation.watch.passwords), simulation.login_works()) == (2, True)


@pytest.mark.parametrize("backend", PASSWORD_IN_SERVER)
def test_a_rotation_waits_for_a_refused_edit_and_says_why(backend):
    simulation = converged(
        backend, spec={"engine": "mysql", "version": "8.0"} if backend == "azure" else {"version": "16"}
    )
    simulation.switch_fault("upgrade-refused")
    simulation.edit({"spec": {"size": "large"}})
    simulation.converge()
    simulation.edit({"spec": {"version": "8.4" if backend == "azure" else "17"}})
    run(simulation, 0 if backend == "azure" else 6)  # RDS gets the new version's parameter group first.

    rotate(simulation)
    for _ in range(12):
        simulation.step()
        assert simulation.login_works()

    _, reason, message = said(simulation, "CredentialsSynced")
    assert (reason, "spec.version" in message) == ("RotationWaiting", True)


@pytest.mark.parametrize("backend", PASSWORD_IN_SERVER)
@pytest.mark.parametrize("delay", range(5))
def test_an_edit_and_a_rotation_never_share_an_update(backend, delay):
    simulation = converged(backend, faults=["slow-password"])
    before = len(provider_of(simulation).updates)

    rotate(simulation)
    for _ in range(delay):
        simulation.step(providers=False)
    simulation.edit({"spec": {"backup": {"retentionDays": 20}}})
    simulation.converge()

    updates = [update.fields for update in provider_of(simulation).updates[before:]]
    assert sorted(len(fields) for fields in updates) == [1, 1], updates
    assert (len(simulation.watch.passwords), simulation.login_works()) == (2, True)


@pytest.mark.parametrize("rotates_again", [False, True], ids=["resent", "rotated again"])
def test_a_falsely_reported_password_is_not_replaced_during_a_refused_upgrade(rotates_again):
    simulation = converged("azure", spec={"engine": "mysql", "version": "8.0"})
    simulation.switch_fault("password-refused")
    rotate(simulation)
    run(simulation, 6)
    simulation.switch_fault("password-refused", on=False)
    simulation.switch_fault("upgrade-refused")
    simulation.restart_providers()
    provider_of(simulation).step(poll=True)  # It now reports the password that it never set.

    simulation.edit({"spec": {"version": "8.4"}})
    if rotates_again:
        simulation.edit({"spec": {"credentials": {"rotation": {"token": "again"}}}})
    run(simulation, 20)

    shared = [each.fields for each in provider_of(simulation).updates if "password" in each.fields]
    assert all(fields == ("password",) for fields in shared), shared
    assert simulation.login_works()

    simulation.switch_fault("upgrade-refused", on=False)
    simulation.converge()
    assert (said(simulation, "CredentialsSynced")[0], len(simulation.watch.passwords)) == ("True", 2)
    assert simulation.login_works()


def test_a_refused_password_makes_way_for_an_edit():
    simulation = converged("aws-rds")
    simulation.switch_fault("password-refused")
    rotate(simulation)
    run(simulation, 6)

    simulation.edit({"spec": {"storageGB": 100}})
    run(simulation, 15)

    assert simulation.resources()["server"]["status"]["atProvider"]["allocatedStorage"] == 100
    assert (said(simulation, "CredentialsSynced")[1], simulation.login_works()) == ("RotationRefused", True)


@pytest.mark.parametrize("backend", ECHOING)
@pytest.mark.parametrize("settings", [None, VERIFIED], ids=["acknowledged", "verified"])
def test_a_users_secret_stands_until_its_login_works_on_the_new_server(backend, settings):
    world = World([user("web")], backend=backend, settings=settings).settle()
    old = world.secret_of("web")

    world.replace_server()
    was_reported = False
    for done in world.run(poll=False, max_passes=200):
        assert world.secret_of("web") == old or world.works(world.secret_of("web"))
        is_green = done.conditions["CredentialsSynced"].status == "True"
        assert not (was_reported and is_green) or world.works(world.secret_of("web"))
        was_reported |= not is_green

    assert was_reported
    assert (world.works(world.secret_of("web")), world.secret_of("web")["password"]) == (True, old["password"])


def test_all_users_rotate_at_once_and_a_deleted_secret_returns():
    users = [user(f"user{number}", rotation={"every": "720h"}) for number in range(32)]
    world = World(users, engine="mysql")
    world.converge(poll=False)

    world.advance(timedelta(hours=721))
    done = world.step(Faults(delete_published_secret=True))
    assert (done.reconciliation.error, done.secret["username"]) == (None, "app")
    assert len(done.reconciliation.calls) == 2
    world.converge(poll=False)

    assert [world.secret_of(each["name"])["username"] for each in users] == [f"{each['name']}_b" for each in users]


def test_a_users_secret_is_never_taken_for_the_main_one():
    world = World([user("web")]).settle()

    world.delete_secret(examples.SECRET)

    assert world.published() is None


def restored_from_before_a_rotation(backend, settings, *, with_managed_resources=True):
    simulation = converged(backend, settings=settings)
    backup = [each for each in simulation.backup() if with_managed_resources or "upbound.io" not in each["apiVersion"]]
    rotate(simulation)
    simulation.converge()
    simulation.watch.stop()  # The backup brings back a password that the server has left.
    simulation.restore(backup)
    return simulation, simulation.converge()


@pytest.mark.parametrize("backend", [*ECHOING, "cloudnative-pg", "zalando"])
def test_after_a_restore_an_outdated_password_is_tried_and_sent_again(backend):
    simulation, _ = restored_from_before_a_rotation(backend, VERIFIED)

    assert (simulation.login_works(), simulation.xr()["status"]["connection"]["evidence"]) == (True, "verified")


@pytest.mark.parametrize("backend", ECHOING)
def test_after_a_restore_a_password_that_cannot_be_tried_is_unconfirmed_with_the_cure(backend):
    simulation, passes = restored_from_before_a_rotation(backend, None)

    assert simulation.xr()["status"]["connection"]["evidence"] == "unconfirmed"
    [warning] = (each for done in passes for each in done.response.results if each.reason == "PasswordUnconfirmed")
    assert "change spec.credentials.rotation.token" in warning.message

    rotate(simulation, "3")
    simulation.converge()
    assert (simulation.login_works(), said(simulation, "CredentialsSynced")[1]) == (True, "Synced")


@pytest.mark.parametrize("backend", ["aws-rds", "azure", "gcp-cloudsql"])
@pytest.mark.parametrize("settings", [None, VERIFIED], ids=["untried", "tried"])
def test_a_restore_that_left_out_the_managed_resources_ends_the_evidence_too(backend, settings):
    simulation, _ = restored_from_before_a_rotation(backend, settings, with_managed_resources=False)

    evidence = simulation.xr()["status"]["connection"]["evidence"]
    assert simulation.login_works() or (settings, evidence) == (None, "unconfirmed")


@pytest.mark.parametrize("backend", [*ECHOING, "cloudnative-pg"])
@pytest.mark.parametrize("settings", [None, VERIFIED], ids=["untried", "tried"])
def test_a_restore_whose_secrets_come_last_ends_the_evidence_too(backend, settings):
    simulation = converged(backend, settings=settings)
    backup, published = simulation.backup(), simulation.published()
    rotate(simulation)
    simulation.converge()
    simulation.watch.stop()
    simulation.restore(each for each in backup if each["kind"] != "Secret")
    simulation.step(providers=False)
    assert said(simulation, "CredentialsSynced")[1] == "PasswordLost"

    for each in backup:
        if each["kind"] == "Secret" and not simulation.cluster.peek(Ref.to(each)):
            kept = {key: each["metadata"].get(key, {}) for key in ("name", "namespace", "labels", "annotations")}
            simulation.cluster.apply(each | {"metadata": kept}, "restore")
    simulation.converge()

    assert simulation.published()["password"] == published["password"]
    assert simulation.login_works() or (not settings and said(simulation, "CredentialsSynced")[1] == UNCONFIRMED)


@pytest.mark.parametrize("backend", ECHOING)
@pytest.mark.parametrize("settings", [None, VERIFIED], ids=["untried", "tried"])
@pytest.mark.parametrize("kept", ["db-conn", "-password"])
def test_a_secret_that_is_restored_with_nothing_else_is_no_evidence(backend, settings, kept):
    simulation = converged(backend, settings=settings)
    backup, published = simulation.backup(), simulation.published()
    rotate(simulation)
    simulation.converge()
    simulation.watch.stop()

    simulation.restore(
        each
        for each in backup
        if not each["metadata"].get("ownerReferences") or each["metadata"]["name"].endswith(kept)
    )
    simulation.converge()

    assert simulation.published()["password"] == published["password"]
    assert simulation.login_works() or (not settings and said(simulation, "CredentialsSynced")[1] == UNCONFIRMED)


def test_a_server_that_is_swapped_for_another_and_put_back_is_believed_again():
    simulation = converged("aws-aurora")
    simulation.watch.stop()
    server = Ref.to(simulation.resources()["server"])
    first = simulation.cluster.get(server)["status"]
    simulation.cluster.set_status(server, first | {"atProvider": first["atProvider"] | {"clusterResourceId": "other"}})
    for _ in range(3):
        simulation.step(providers=False)

    simulation.cluster.set_status(server, first)
    simulation.converge()

    assert (said(simulation, "DatabaseAvailable")[0], simulation.login_works()) == ("True", True)


def test_a_password_that_someone_changed_on_the_server_is_noticed_and_put_right(rotating_case):
    simulation = converged(*rotating_case, settings=HOURLY)
    before = simulation.published()
    server_of(simulation).set_login(before["username"], "Changed-by-hand-1", admin=True)
    assert {done.conditions["CredentialsSynced"].status for done in run(simulation, 3)} == {"True"}

    simulation.advance(timedelta(hours=1))
    passes = simulation.converge(poll=False)

    assert passes[0].conditions["CredentialsSynced"].reason == "LoginRefused"
    assert all(done.secret == before for done in passes)
    assert (simulation.login_works(), said(simulation, "CredentialsSynced")[0]) == (True, "True")


def test_a_users_password_is_put_right_too():
    world = World([user("web")], settings=HOURLY).settle()
    before = world.secret_of("web")
    world.server().set_login("web", "Changed-by-hand-1")

    world.advance(timedelta(hours=1))

    assert (world.settle().secret_of("web"), world.works(before)) == (before, True)


def test_a_login_is_tried_no_more_often_than_asked_and_the_ttl_never_passes_that():
    simulation = converged("aws-rds", settings={"verifyLogin": {"enabled": True, "every": "200s"}})
    server, tried = server_of(simulation), []
    accepts = server.accepts
    simulation.watch.stop()
    server.accepts = lambda *login: tried.append(simulation.now) or accepts(*login)

    passes = run(simulation, 60)

    assert [(later - earlier).seconds for earlier, later in zip(tried, tried[1:], strict=False)] == [200, 200]  # noqa: RUF007
    assert max(done.response.meta.ttl.seconds for done in passes) == 200


def test_a_lost_password_does_not_wait_for_a_grace_period():
    world = World([user("web", rotation={"gracePeriod": "24h"})]).settle()
    world.rotate("web")
    assert world.settle().secret_of("web")["username"] == "web_b"
    for each in world.cluster.peek_all(*SECRET):
        if each["metadata"]["name"] != examples.SECRET:
            world.delete_secret(each["metadata"]["name"])
    world.converge(poll=False)
    assert world.secret_of("web") is None

    world.rotate("web")
    world.converge(poll=False)

    assert world.works(world.secret_of("web"))


def test_a_clock_that_was_far_ahead_delays_no_later_rotation():
    simulation = converged("aws-rds", spec={"credentials": {"rotation": {"every": "720h"}}})
    simulation.watch.changes_allowed = 2
    simulation.advance(timedelta(days=400))
    simulation.step()
    simulation.advance(timedelta(days=-400))
    simulation.converge()

    simulation.advance(timedelta(hours=721))
    simulation.converge()

    assert (len(simulation.watch.passwords), simulation.login_works()) == (3, True)


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_backup_from_before_the_server_was_replaced_does_not_vouch_for_its_password(backend):
    simulation = converged(backend)
    backup = simulation.backup()
    recreate_the_server(simulation)
    simulation.converge()
    rotate(simulation)
    simulation.converge()
    simulation.watch.stop()

    simulation.restore(backup)
    simulation.step(providers=False)
    simulation.converge()

    assert simulation.login_works()
    assert said(simulation, "CredentialsSynced")[:2] == ("True", "Synced")
