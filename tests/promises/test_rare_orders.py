"""Orders of events in which the state machine once found a promise broken."""

from datetime import timedelta

import pytest

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.promises.machine import stories
from tests.support import examples, existing
from tests.support.users import user
from tests.support.watch import (
    converged,
    delete_secrets,
    provider_of,
    recreate_the_server,
    rotate,
    said,
    server_spec,
    wait,
    wait_until,
    watched,
)
from tests.support.watch_secrets import is_accepted


def test_an_adopted_servers_secret_returns_from_the_teams_own():
    simulation, _ = existing.beside_old_server("azure", "postgres", existing.ADOPT)
    simulation.converge()

    delete_secrets(simulation, "-password", "-record", "-provider", "db-conn")
    simulation.watch.lost = True
    simulation.converge()

    assert simulation.login_works()


def test_a_password_that_a_new_server_refused_is_not_believed_after_a_restart():
    simulation = converged("aws-rds")
    recreate_the_server(simulation)
    simulation.switch_fault("password-refused")
    rotate(simulation)
    wait(simulation, 7)

    simulation.restart_providers()
    simulation.switch_fault("password-refused", on=False)
    simulation.converge()

    assert simulation.login_works()
    assert said(simulation, "CredentialsSynced")[0] == "True"


@pytest.mark.parametrize("backend", ["azure", "aws-rds"])
def test_a_copy_that_is_made_again_is_sent_its_password_again(backend):
    simulation, _ = existing.beside_old_server(backend, "postgres", existing.RESTORE)
    simulation.converge()

    recreate_the_server(simulation)
    simulation.converge()

    assert simulation.login_works()


def test_an_edit_waits_for_a_password_on_its_way_whose_secret_was_deleted():
    simulation = converged("azure")
    cloud = provider_of(simulation)
    rotate(simulation)
    wait_until(simulation, lambda: cloud.updates)

    delete_secrets(simulation, "-password")
    simulation.edit({"spec": {"size": "large"}})
    simulation.converge()

    assert [update.fields for update in cloud.updates] == [("password",), ("skuName",)]
    assert simulation.login_works()


@pytest.mark.parametrize("passes", [0, 2], ids=["as it is refused", "after it was refused"])
def test_a_refused_password_is_not_believed_once_another_is_asked_for(passes):
    simulation = converged("gcp-cloudsql")
    simulation.switch_fault("password-refused")
    rotate(simulation)
    wait(simulation, 1)
    wait_until(simulation, lambda: "False" in str(simulation.resources()["user"]["status"]["conditions"]))
    wait(simulation, passes)

    rotate(simulation, "3")
    simulation.restart_providers()
    simulation.step()
    simulation.switch_fault("password-refused", on=False)
    simulation.converge()

    assert len(simulation.watch.passwords) == 2
    assert simulation.login_works()


def test_a_false_echo_is_not_believed_once_the_record_of_its_resend_is_lost():
    simulation = converged("gcp-cloudsql")
    simulation.switch_fault("password-refused")
    rotate(simulation)
    wait(simulation, 5)
    simulation.restart_providers()
    wait(simulation, 5)

    delete_secrets(simulation, "-record", "db-conn")
    simulation.watch.lost = True
    wait(simulation, 5)
    simulation.switch_fault("password-refused", on=False)
    simulation.converge()

    assert simulation.login_works()


@pytest.mark.parametrize("passes", range(2, 7))
def test_a_users_secret_always_logs_in_if_it_rotates_while_it_is_being_made(passes):
    simulation = converged("azure")
    simulation.edit({"spec": {"users": [user("web")]}})
    wait(simulation, passes)

    simulation.edit({"spec": {"users": [user("web", rotation={"token": "2"})]}})
    for _ in simulation.run():
        secret = simulation.secret("web-conn")
        assert not secret or is_accepted(secret, simulation.servers.logins_by_address())

    assert simulation.secret("web-conn")


def pause_the_server(simulation, paused):
    annotations = {"crossplane.io/paused": "true" if paused else None}
    simulation.cluster.patch(Ref.to(simulation.resources()["server"]), {"metadata": {"annotations": annotations}})


@pytest.mark.parametrize(("verified", "deleted_again"), [(False, False), (True, False), (False, True)])
def test_a_password_is_not_published_while_the_previous_one_is_on_its_way_back(verified, deleted_again):
    simulation = converged("azure", settings={"verifyLogin": {"enabled": verified}})
    rotate(simulation)
    wait_until(simulation, lambda: provider_of(simulation).updates)
    pause_the_server(simulation, True)
    delete_secrets(simulation, "-password")
    wait(simulation, 3)
    simulation.edit({"spec": {"size": "large"}})
    wait(simulation, 1)

    pause_the_server(simulation, False)
    simulation.step()
    if deleted_again:
        delete_secrets(simulation, "-password")
    for _ in simulation.run():
        assert simulation.login_works() or said(simulation, "CredentialsSynced")[0] == "False"

    assert len(simulation.watch.passwords) == 2
    assert simulation.login_works()


def test_a_rotation_on_a_new_server_is_made_again_when_its_password_is_lost():
    simulation = converged("aws-aurora")
    recreate_the_server(simulation)
    wait(simulation, 1)
    rotate(simulation)
    wait_until(simulation, lambda: any("password" in update.fields for update in provider_of(simulation).updates))

    delete_secrets(simulation, "-password", "-record")
    simulation.converge()

    assert len(simulation.watch.passwords) == 2
    assert simulation.login_works()


def test_a_false_echo_that_outlives_the_record_is_not_believed_at_the_next_rotation():
    simulation = converged("aws-aurora")
    simulation.switch_fault("password-refused")
    rotate(simulation)
    wait(simulation, 4)
    simulation.restart_providers()
    rotate(simulation, "3")
    wait(simulation, 4)

    delete_secrets(simulation, "-record")
    wait(simulation, 1)
    rotate(simulation, "4")
    wait(simulation, 3)

    assert simulation.login_works()


def test_an_edit_that_waits_for_a_password_clears_nothing_on_an_adopted_server():
    simulation, _ = existing.beside_old_server("aws-rds", "postgres", existing.ADOPT)
    simulation.converge()
    simulation.switch_fault("slow-password")
    simulation.set_secret("my-login", simulation.secret("my-login") | {"password": "Another-Password-2x"})
    # The first update sends the password that the server has.
    wait_until(simulation, lambda: len(provider_of(simulation).updates) >= 2)

    simulation.edit({"spec": {"size": "large"}})
    simulation.step()

    server = server_spec(simulation)
    assert "instanceClass" not in server["forProvider"]
    assert server["initProvider"]["instanceClass"]


def test_a_claims_secret_is_a_copy_although_a_restore_took_its_owner():
    simulation = converged("aws-rds", "claim")
    before = simulation.published()
    simulation.restore()
    simulation.converge()

    for ref in set(simulation.watch.copies(before["password"])) - {simulation.published_ref()}:
        simulation.cluster.delete(ref)
    simulation.restart_providers()
    simulation.converge()

    assert said(simulation, "CredentialsSynced")[0] == "True"
    assert simulation.published() == before


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_copy_that_is_made_again_after_an_upgrade_is_upgraded_again(backend):
    simulation, _ = existing.beside_old_server(backend, "postgres", existing.RESTORE)
    simulation.converge()
    existing.after(simulation, {"version": "17"})

    recreate_the_server(simulation)
    simulation.converge()

    assert simulation.login_works()
    assert existing.in_cloud(simulation)["engineVersionActual"].startswith("17.")


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora", "azure", "gcp-cloudsql"])
def test_a_replica_that_is_still_composed_does_not_read_as_removed(backend):
    simulation = converged(backend, spec={"readReplicas": 1})

    simulation.edit({"spec": {"readReplicas": 0}})
    assert simulation.step().reconciliation.dropped
    assert said(simulation, "SpecApplied")[:2] == ("Unknown", "Applying")

    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"


def test_a_teams_refused_password_is_still_doubted_when_only_its_own_secret_has_it():
    own = {"credentials": {"secretRef": {"name": "my-login"}}}
    simulation = watched("aws-aurora", spec=own, objects=[examples.login_secret()])
    simulation.watch.changes_allowed += 1
    wait(simulation, 5)
    simulation.switch_fault("password-refused")
    simulation.set_secret("my-login", simulation.secret("my-login") | {"password": "Another-Password-2x"})
    wait(simulation, 5)

    simulation.restart_providers()
    delete_secrets(simulation, "-password", "-provider", "-record")
    simulation.switch_fault("password-refused", on=False)
    simulation.converge()

    assert simulation.published()["password"] == "Another-Password-2x"
    assert simulation.login_works()


def test_an_adopted_cluster_does_not_read_as_applied_while_its_reader_waits_for_a_class():
    simulation, _ = existing.beside_old_server("aws-aurora", "postgres", existing.ADOPT | {"highAvailability": True})

    wait_until(simulation, simulation.published)

    assert said(simulation, "SpecApplied")[:2] == ("Unknown", "Applying")
    simulation.converge()
    assert "instance-2" in simulation.resources()


@pytest.mark.parametrize(
    ("seed", "moves"),
    [(2625, [6, 15, 21, 22, 23]), (2628, [0, 1, 2, 3, 4, 5, 7])],
    ids=["on a new server", "while the server cannot take a login"],
)
def test_the_previous_password_is_noticed_on_its_way_back(seed, moves):
    outcome = stories.play(seed, moves)

    assert not outcome.failure, outcome.summary


def test_a_teams_first_password_is_taken_again_if_its_copies_go_before_it_is_published():
    own = {"credentials": {"secretRef": {"name": "my-login"}}}
    simulation = watched("zalando", spec=own, objects=[examples.login_secret()])
    wait(simulation, 2)

    for ref in simulation.watch.copies(simulation.secret("my-login")["password"]):
        if ref.name != "my-login":
            simulation.cluster.delete(ref)
    simulation.step(providers=False)
    simulation.converge()

    assert simulation.login_works()


def test_a_version_that_the_data_already_has_waits_for_no_backup():
    simulation = converged("cloudnative-pg", spec={"version": "16"})
    backup, upgrade = simulation.backup(), {"version": "17", "backup": {"generation": 2}}
    existing.after(simulation, upgrade)
    simulation.watch.may_ask_for_less = True
    simulation.restore(backup)
    simulation.converge()

    existing.after(simulation, upgrade)

    assert said(simulation, "DatabaseAvailable")[:2] == ("True", "Available")


def lose_the_administrators_password(simulation):
    for ref in simulation.watch.copies(simulation.published()["password"]):
        simulation.cluster.delete(ref)
    simulation.watch.lost = True
    wait(simulation, 2)
    assert said(simulation, "CredentialsSynced")[1] == "PasswordLost"


def test_a_users_secret_returns_while_the_administrators_password_is_lost():
    simulation = converged("cloudnative-pg", spec={"users": [user("web")]})
    before = simulation.secret("web-conn")
    lose_the_administrators_password(simulation)

    delete_secrets(simulation, "web-conn")
    done = simulation.step()

    assert simulation.secret("web-conn") == before
    assert (done.status["users"][0]["secretName"], done.status["users"][0]["username"]) == ("web-conn", "web")
    assert done.secret is None


def test_a_users_rotation_is_published_while_the_administrators_password_is_lost():
    simulation = converged("cloudnative-pg", spec={"users": [user("web")]})
    before = simulation.secret("web-conn")
    lose_the_administrators_password(simulation)

    existing.after(simulation, {"users": [user("web", rotation={"token": "2"})]})

    assert simulation.secret("web-conn")["password"] != before["password"]
    assert is_accepted(simulation.secret("web-conn"), simulation.servers.logins_by_address())


@pytest.mark.parametrize(("backend", "kind"), [("aws-rds", "Instance"), ("aws-aurora", "Cluster")])
def test_a_security_group_keeps_its_name_when_a_backup_lacks_only_the_server(backend, kind):
    simulation = converged(backend)
    before, group = simulation.published(), existing.in_cloud(simulation, "security-group")

    simulation.restore(each for each in simulation.backup() if each["kind"] != kind)
    simulation.converge()
    simulation.step(Faults(stale_xr=True))
    simulation.converge()

    assert said(simulation, "SpecApplied")[0] == "True"
    assert (simulation.published(), existing.in_cloud(simulation, "security-group")) == (before, group)


def test_a_recreated_clones_password_returns_from_a_user_that_a_stale_read_hid():
    simulation, _ = existing.beside_old_server("gcp-cloudsql", "mysql", existing.RESTORE, **existing.PRIVATE_NETWORK)
    simulation.converge()
    password = simulation.published()["password"]
    simulation.edit({"spec": {"backup": {"retentionDays": 9}}})
    recreate_the_server(simulation)

    server = simulation.resources()["server"]["metadata"]["name"]
    delete_secrets(simulation, "db-conn", "-password", "-record", f"{server}-provider")
    simulation.watch.lost = True
    simulation.step(Faults(stale_xr=True, blank_status=True))
    simulation.step(poll=True)
    simulation.converge()

    assert simulation.login_works()
    assert simulation.published()["password"] == password


def test_a_password_that_a_new_server_took_is_not_published_with_the_old_address():
    simulation = converged("gcp-cloudsql")
    before = simulation.published()
    recreate_the_server(simulation)
    pause_the_server(simulation, True)
    wait(simulation, 3)
    rotate(simulation)
    wait(simulation, 9)
    assert simulation.published() == before

    pause_the_server(simulation, False)
    simulation.converge()

    assert simulation.login_works()


@pytest.mark.parametrize("backend", ["azure", "gcp-cloudsql"])
def test_a_refused_password_is_not_believed_after_a_restore_and_another_rotation(backend):
    simulation = converged(backend)
    simulation.watch.false_echoes = None
    simulation.switch_fault("password-refused")
    rotate(simulation)
    wait(simulation, 5)

    rotate(simulation, "3")
    simulation.restore()
    wait(simulation, 3)
    simulation.switch_fault("password-refused", on=False)
    simulation.converge()

    assert simulation.login_works()


def test_a_server_that_is_made_again_during_a_rotation_may_have_the_previous_password():
    simulation = converged("azure")
    simulation.switch_fault("password-refused")
    rotate(simulation)
    wait(simulation, 4)
    delete_secrets(simulation, "-password")
    recreate_the_server(simulation)

    simulation.restart_providers()
    simulation.switch_fault("password-refused", on=False)
    simulation.converge()

    assert simulation.login_works()


def test_an_upgrade_that_zalandos_operator_made_after_the_backup_can_be_confirmed_by_hand():
    simulation = converged("zalando", spec={"version": "16"})
    simulation.edit({"spec": {"version": "17", "backup": {"generation": 2}}})
    backup = simulation.backup()
    simulation.converge()

    simulation.restore(backup)
    simulation.step(providers=False)
    simulation.converge()
    assert "If 17 runs already, only set that annotation" in said(simulation, "SpecApplied")[2]

    annotations = {"last-major-upgrade-success": "2030-01-01T00:00:00Z"}
    simulation.cluster.patch(Ref.to(simulation.resources()["server"]), {"metadata": {"annotations": annotations}})
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"


@pytest.mark.parametrize("verified", [False, True])
def test_an_adopted_server_gets_a_password_that_was_supplied_just_before_the_backup(verified):
    settings = {"verifyLogin": {"enabled": verified}}
    simulation, _ = existing.beside_old_server("aws-rds", "postgres", existing.ADOPT, platform=settings)
    simulation.converge()
    simulation.watch.changes_allowed += 1
    simulation.set_secret("my-login", simulation.secret("my-login") | {"password": "Second-Password-Zx"})

    simulation.restore(simulation.backup())
    simulation.converge()

    assert simulation.published()["password"] == "Second-Password-Zx"
    assert simulation.login_works()


def test_a_password_that_a_cluster_refused_before_it_had_an_instance_is_not_believed_after_a_restart():
    own = {"credentials": {"secretRef": {"name": "my-login"}}}
    simulation = watched("aws-aurora", spec=own, objects=[examples.login_secret()], faults=["password-refused"])
    wait(simulation, 3)
    simulation.set_secret("my-login", simulation.secret("my-login") | {"password": "Second-Password-Zx"})
    wait(simulation, 4)

    simulation.restart_providers()
    simulation.switch_fault("password-refused", on=False)
    simulation.converge()

    assert simulation.published()["password"] == "Second-Password-Zx"
    assert simulation.login_works()


def test_a_users_secret_returns_while_an_adopted_servers_status_does_not_show_its_port():
    spec = existing.ADOPT | {"database": "shop", "users": [user("web")]}
    private = {"ipConfiguration": {"privateNetwork": "projects/example/global/networks/main", "ipv4Enabled": False}}
    simulation, _ = existing.beside_old_server("gcp-cloudsql", "mysql", spec, settings=private)
    simulation.converge()
    before = simulation.secret("web-conn")

    delete_secrets(simulation, "web-conn")
    simulation.step(Faults(blank_status=True))

    assert before
    assert simulation.secret("web-conn") == before


def test_an_autoscaling_limit_from_a_backup_does_not_block_a_disk_that_has_outgrown_it():
    simulation = converged("aws-rds", settings={"aws": {"autoscaleStorageToGB": 500}})
    simulation.edit({"spec": {"storageGB": 512}})

    simulation.restore(simulation.backup())
    simulation.converge()

    assert said(simulation, "SpecApplied")[0] == "True"
    assert server_spec(simulation)["forProvider"]["allocatedStorage"] == 512
    assert "maxAllocatedStorage" not in server_spec(simulation)["forProvider"]


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora", "azure", "gcp-cloudsql"])
def test_a_second_rotation_never_brings_back_the_first_password_when_the_providers_secret_is_deleted(backend):
    simulation = converged(backend)
    first = simulation.published()["password"]
    rotate(simulation)
    wait_until(simulation, lambda: not simulation.login_works())

    rotate(simulation, "3")
    delete_secrets(simulation, "-password")
    for _ in range(12):
        simulation.step()
        assert first not in simulation.servers.running[0].logins().values()

    assert said(simulation, "CredentialsSynced")[0] == "True"
    assert simulation.login_works()


def test_the_secret_follows_an_earlier_password_that_arrives_while_a_resend_is_refused():
    simulation = converged("azure", settings={"verifyLogin": {"enabled": True}})
    first = simulation.published()["password"]
    simulation.switch_fault("slow-password")
    rotate(simulation)
    wait(simulation, 2)
    simulation.switch_fault("password-refused")
    rotate(simulation, "3")
    wait(simulation, 2)

    simulation.restart_providers()
    wait(simulation, 10)

    assert simulation.published()["password"] != first
    assert simulation.login_works()
    assert said(simulation, "CredentialsSynced")[0] == "False"


def test_a_replica_that_could_not_be_created_follows_an_upgrade_of_its_source():
    simulation = converged("aws-rds", spec={"engine": "mysql", "version": "8.0"})
    simulation.switch_fault("create-refused")
    simulation.edit({"spec": {"readReplicas": 1, "version": "8.4"}})
    wait(simulation, 16)

    simulation.switch_fault("create-refused", on=False)
    simulation.step(poll=True)
    simulation.converge()

    assert said(simulation, "SpecApplied")[0] == "True"
    assert simulation.resources()["replica-1"]["status"]["atProvider"]["engineVersionActual"].startswith("8.4")


@pytest.mark.parametrize("remedy", ["upgrade", "replace"])
@pytest.mark.parametrize("taken_back_by", ["an edit", "a restore"])
@pytest.mark.parametrize(("engine", "old", "new"), [("mysql", "8.0", "8.4"), ("mariadb", "10.11", "11.4")])
def test_a_replica_that_alone_was_upgraded_is_reported_and_takes_updates(engine, old, new, taken_back_by, remedy):
    simulation = converged("aws-rds", spec={"engine": engine, "version": old, "readReplicas": 1})
    backup = simulation.backup()

    def status_of(key):
        return simulation.resources()[key]["status"]["atProvider"]

    def change(**fields):
        simulation.edit({"spec": fields})
        simulation.converge()

    simulation.edit({"spec": {"version": new}})
    next(each for each in simulation.run() if status_of("replica-1")["engineVersionActual"].startswith(new))
    if taken_back_by == "a restore":
        simulation.restore(backup)
    change(version=old, size="large")

    status, _, message = said(simulation, "SpecApplied")
    assert status == "False"
    assert f'replica-1 runs {new}, which cannot be lowered; set spec.version to "{new}"' in message
    assert status_of("replica-1")["instanceClass"] == status_of("server")["instanceClass"] == "db.m7g.large"

    for fields in [{"version": new}] if remedy == "upgrade" else [{"readReplicas": 0}, {"readReplicas": 1}]:
        change(**fields)

    assert said(simulation, "SpecApplied")[0] == "True"
    for key in ("server", "replica-1"):
        assert status_of(key)["engineVersionActual"].startswith(new if remedy == "upgrade" else old)


@pytest.mark.parametrize("backend", ["cloudnative-pg", "zalando", "aws-rds"])
def test_a_secret_that_a_removed_user_left_behind_is_no_evidence_when_the_user_returns(backend):
    settings = {"zalando": {"providerSql": True}} if backend == "zalando" else None
    simulation = converged(backend, spec={"users": [user("web")]}, settings=settings)
    simulation.edit({"spec": {"users": []}})
    simulation.step(Faults(stale_xr=True))
    simulation.converge()
    left_behind = simulation.secret("web-conn")
    assert not is_accepted(left_behind, simulation.servers.logins_by_address())

    simulation.edit({"spec": {"users": [user("web")]}})
    simulation.step(providers=False)
    assert said(simulation, "CredentialsSynced")[:2] == ("False", "WaitingForPassword")

    simulation.converge()
    assert said(simulation, "CredentialsSynced")[0] == "True"
    assert is_accepted(simulation.secret("web-conn"), simulation.servers.logins_by_address())


def test_a_resumed_server_counts_as_unknown_until_its_provider_has_looked_at_it():
    simulation = converged("azure")
    server = Ref.to(simulation.resources()["server"])
    simulation.cluster.patch(server, {"metadata": {"annotations": {"crossplane.io/paused": "true"}}})
    wait(simulation, 2)

    simulation.cluster.patch(server, {"metadata": {"annotations": {"crossplane.io/paused": None}}})
    simulation.step(providers=False)
    assert said(simulation, "SpecApplied")[:2] == ("Unknown", "Applying")

    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"


def test_an_edit_that_is_held_back_is_named_before_the_providers_errors():
    users = [user(f"user{each}") for each in range(7)]
    simulation = converged("azure", spec={"engine": "postgres", "version": "16", "users": users})
    recreate_the_server(simulation)

    simulation.edit({"spec": {"version": "5"}})
    simulation.step()

    message = said(simulation, "SpecApplied")[2]
    assert message.startswith("spec.version: cannot be lowered")
    assert "as the provider says" in message


def test_a_withdrawn_password_that_has_reached_the_server_is_not_taken_back():
    outcome = stories.play(72341, [2, 13, 14, 15, 17, 18, 20, 22])

    passwords = outcome.life.watch.users.listed["user0"].passwords
    assert outcome.failure is None
    assert len(passwords) == len(set(passwords))


@pytest.mark.parametrize("fault", ["slow-password", "password-refused"])
def test_a_first_password_that_was_generated_again_waits_for_zalandos_operator_to_finish(fault):
    simulation = watched("zalando")
    wait_until(simulation, lambda: any(server.logins() for server in simulation.servers.running))
    simulation.switch_fault(fault)

    delete_secrets(simulation, "-record", ".acid.zalan.do")
    simulation.step(providers=False)
    for _ in range(20):
        simulation.step()
        assert not simulation.published() or simulation.login_works()

    simulation.switch_fault(fault, on=False)
    simulation.step(poll=True)
    simulation.converge()
    assert simulation.login_works()


def test_a_password_that_the_provider_still_reports_does_not_replace_a_newer_one_that_is_lost():
    simulation = converged("aws-rds", settings={"verifyLogin": {"enabled": True}})
    first = simulation.published()["password"]
    rotate(simulation)
    wait_until(simulation, lambda: not simulation.login_works())
    simulation.step(providers=False)
    second = simulation.published()["password"]
    assert second != first
    simulation.watch.stop()

    delete_secrets(simulation, "-password", "-record", "db-conn")
    for _ in range(12):
        simulation.step()
        assert list(simulation.servers.running[0].logins().values()) == [second]

    assert simulation.published()["password"] == second


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_parameters_that_are_taken_back_during_a_stale_read_leave_an_adopted_server_its_group(backend):
    simulation, _ = existing.beside_old_server(backend, "mysql", existing.ADOPT)
    simulation.converge()
    simulation.edit({"spec": {"serverParameters": {"wait_timeout": 8192}}})
    wait_until(simulation, lambda: "arameterGroupName" in str(server_spec(simulation)))

    simulation.edit({"spec": {"serverParameters": None}})
    simulation.step(Faults(stale_observations=True))
    simulation.converge()

    [group] = [each for key, each in simulation.resources().items() if key.startswith("parameters-")]
    assert "deletionTimestamp" not in group["metadata"]
    assert not group["spec"]["forProvider"].get("parameter")
    assert said(simulation, "SpecApplied")[0] == "True"


def test_a_restored_server_keeps_its_parameter_group_while_its_version_is_not_shown():
    outcome = stories.play(118082, [5, 13])

    assert outcome.failure is None
    assert "deletionTimestamp" not in outcome.life.simulation.resources()["parameters-postgres16"]["metadata"]


def test_the_wait_for_zalandos_operator_starts_again_for_each_first_password():
    outcome = stories.play(118680, [0, 6, 7, 8, 9, 11])

    assert outcome.failure is None
    assert outcome.life.simulation.login_works()


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_parameter_group_that_shows_an_error_stays_while_the_server_does_not_show_its_group(backend):
    simulation, _ = existing.beside_old_server(backend, "mysql", existing.ADOPT)
    simulation.converge()
    simulation.edit({"spec": {"serverParameters": {"wait_timeout": 8192}}})
    simulation.converge()
    [key] = [each for each in simulation.resources() if each.startswith("parameters-")]
    group, server = (simulation.resources()[each] for each in (key, "server"))
    throttled = {"type": "Synced", "status": "False", "reason": "ReconcileError", "message": "Rate exceeded"}
    simulation.cluster.set_status(Ref.to(group), {"conditions": [throttled]})
    # As after a restore of the control plane from a backup that is older than the move to this group.
    forgotten = dict.fromkeys(("parameterGroupName", "dbClusterParameterGroupName"))
    simulation.cluster.patch(Ref.to(server), {"spec": {"forProvider": forgotten}})
    simulation.cluster.set_status(Ref.to(server), {"conditions": server["status"]["conditions"]})

    simulation.edit({"spec": {"serverParameters": None}})
    for _ in range(3):
        simulation.step(providers=False)

    assert "deletionTimestamp" not in simulation.resources()[key]["metadata"]


@pytest.mark.parametrize("backend", ["cloudnative-pg", "zalando", "aws-rds", "azure", "gcp-cloudsql"])
def test_a_secret_returns_with_the_new_password_if_the_providers_secret_was_deleted_too(backend):
    simulation = converged(backend, settings={"verifyLogin": {"enabled": True}})
    rotate(simulation)
    wait_until(simulation, lambda: not simulation.login_works())

    delete_secrets(simulation, "-password", ".acid.zalan.do", "db-conn")
    simulation.step(providers=False)

    assert simulation.login_works()


def test_a_temporary_password_is_stored_before_the_provider_gets_it():
    outcome = stories.play(27039747, [0, 2, 3, 4])

    assert not outcome.failure, outcome.summary
    assert set(outcome.life.watch.passwords) == {outcome.life.simulation.secret("my-login")["password"]}


def test_a_replica_that_a_stale_read_hid_is_removed_as_the_manual_says():
    outcome = stories.play(27032229, [0, 1, 2, 4, 5, 6, 7, 10])

    assert not outcome.failure, outcome.summary
    assert "a person asks for the forgotten replica, and removes it again" in outcome.life.story


def test_a_rejected_temporary_password_is_not_published_on_a_restarted_providers_word():
    outcome = stories.play(27065560, [1, 2, 4, 6, 9])

    assert not outcome.failure, outcome.summary
    assert len(outcome.life.watch.passwords) == 2  # The second is the scheduled rotation's.


def test_an_adopted_server_gets_its_secret_after_a_restore_as_the_manual_says():
    outcome = stories.play(27060328, [0, 3, 4, 9, 16])

    assert not outcome.failure, outcome.summary
    assert "a person has the supplied password sent" in outcome.life.story


def test_a_temporary_password_that_outlives_the_record_gives_way_to_the_real_one():
    outcome = stories.play(27057773, [3, 4, 5, 6, 8, 10, 11])

    assert not outcome.failure, outcome.summary
    first, _temporary, last = outcome.life.watch.passwords
    assert last == first


def test_credentials_are_not_synced_while_the_secret_has_the_previous_servers_address():
    outcome = stories.play(27065420, [0, 1, 3, 4, 6, 7, 10])

    assert not outcome.failure, outcome.summary
    passes = outcome.life.passes()
    standing = [each.conditions for each in passes if "for endpoint:" in each.conditions["ConnectionReady"].message]
    assert {each["CredentialsSynced"].reason for each in standing} == {"WaitingForPassword"}


@pytest.mark.parametrize(
    ("seed", "moves"),
    [
        pytest.param(27070598, [4, 6, 7], id="a stale read hides the last copy of a first password"),
        pytest.param(27071661, [4, 5, 6], id="a stale read takes back an upgrade, with verifyLogin"),
        pytest.param(27078265, [0, 2, 5, 12, 13, 14, 16], id="a stale read takes back an upgrade"),
        pytest.param(29008778, [0, 6, 8, 9, 10, 13], id="an invalid edit takes back a stalled upgrade that still runs"),
        pytest.param(27078824, [11, 12, 16], id="a stale read hides a refusal"),
        pytest.param(27079597, [8, 14, 15, 16, 17, 19, 21, 23], id="a user rotates before the record knows its Secret"),
        pytest.param(27113537, [0, 3, 7, 8, 9, 11], id="a rotation during a needless resend"),
        pytest.param(27120724, [2, 3, 6, 8, 9, 10, 12, 14, 19, 20], id="a third rotation during a needless resend"),
        pytest.param(27120904, [0, 1, 2], id="a blank status hides a recreated server"),
        pytest.param(27101473, [4, 10, 11, 13, 15], id="the provider's report is deleted before the record notes it"),
        pytest.param(27101929, [0, 1, 2, 4, 6, 7, 8, 9, 10], id="the same, during a stale read"),
        pytest.param(
            27095570, [0, 1, 2, 3, 8, 10, 12, 14, 15, 17, 22, 23], id="a rotation before the record notes a new server"
        ),
    ],
)
def test_a_database_that_meets_a_documented_limit_recovers(seed, moves):
    outcome = stories.play(seed, moves)

    assert not outcome.failure, outcome.summary
    assert outcome.life.simulation.login_works()


def test_a_stale_read_during_an_upgrade_keeps_the_parameter_group_that_the_server_has_just_got():
    outcome = stories.play(29013901, [3, 7, 13, 14, 17, 18])

    assert not outcome.failure, outcome.summary
    log = (line for each in outcome.life.passes() for line in each.provider_log)
    assert [line for line in log if "delete failed" in line] == []


def test_a_replica_whose_creation_once_failed_is_not_asked_for_a_smaller_disk():
    outcome = stories.play(13554, [4, 7, 8, 9, 10])

    assert not outcome.failure, outcome.summary


def test_a_new_password_for_an_adopted_server_is_sent_although_only_the_providers_secret_is_left():
    verified = {"verifyLogin": {"enabled": True}}
    simulation, _ = existing.beside_old_server("azure", "mysql", existing.ADOPT, platform=verified)
    simulation.converge()
    delete_secrets(simulation, "-password")
    simulation.step()

    simulation.watch.changes_allowed, simulation.watch.lost = 1, True
    simulation.set_secret("my-login", {"username": existing.OLD_USER, "password": "Another-password-1"})
    delete_secrets(simulation, "-record", "-provider", "db-conn")
    simulation.converge()

    assert (simulation.published()["password"], simulation.login_works()) == ("Another-password-1", True)


def test_credentials_are_not_synced_while_a_temporary_password_may_still_reach_the_server():
    outcome = stories.play(27116372, [0, 3, 6, 9, 12, 13, 15, 16, 20, 21, 22, 23])

    assert not outcome.failure, outcome.summary
    passes = outcome.life.passes()
    waiting = [each for each in passes if "temporary" in each.conditions["CredentialsSynced"].message]
    assert waiting
    assert all(each.secret for each in waiting)


def test_a_resend_that_the_cloud_rejects_ends_once_the_cause_is_removed():
    simulation = converged("aws-rds", settings={"verifyLogin": {"enabled": True}})
    simulation.switch_fault("slow-password")
    rotate(simulation)
    wait_until(simulation, lambda: any("password" in each.fields for each in provider_of(simulation).updates))
    simulation.restart_providers()
    simulation.switch_fault("update-refused")
    simulation.edit({"spec": {"backup": {"retentionDays": 9}}})
    wait(simulation, 20)
    assert (simulation.login_works(), said(simulation, "CredentialsSynced")[0]) == (False, "False")

    existing.after(simulation, {"backup": {"retentionDays": 7}})

    assert (simulation.login_works(), said(simulation, "CredentialsSynced")[0]) == (True, "True")


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_an_adopted_servers_new_replica_loses_a_rejected_size_that_is_taken_back(backend):
    sizes = {"sizes": {"odd": {"instanceClass": "db.large"}}}
    simulation, _ = existing.beside_old_server(backend, "postgres", existing.ADOPT, platform=sizes)
    simulation.converge()
    simulation.edit({"spec": {"size": "odd", "readReplicas": 1}})
    wait_until(simulation, lambda: "create failed" in said(simulation, "SpecApplied")[2])

    existing.after(simulation, {"size": None})

    assert said(simulation, "SpecApplied")[0] == "True"
    assert simulation.published()["reader-endpoint"]


@pytest.mark.parametrize("passes", range(2, 7))
@pytest.mark.parametrize("backend", ["zalando", "cloudnative-pg"])
def test_a_version_that_is_raised_while_the_cluster_starts_is_an_upgrade_that_can_fail(backend, passes):
    simulation = watched(backend, spec={"version": "16"}, faults=["upgrade-refused"])
    wait(simulation, passes)

    simulation.edit({"spec": {"version": "17", "backup": {"generation": 2}}})
    simulation.converge()

    [cluster] = provider_of(simulation).instances.values()
    assert (said(simulation, "SpecApplied")[0] == "True") == (cluster.major == 17)
    if cluster.major == 16:
        simulation.edit({"spec": {"version": "16"}})
        simulation.converge()
        assert said(simulation, "SpecApplied")[0] == "True"


def test_a_grace_period_does_not_end_while_the_secret_holds_that_login():
    simulation = converged("aws-rds", spec={"users": [user("web")]})
    previous = simulation.secret("web-conn")
    existing.after(simulation, {"users": [user("web") | {"rotation": {"token": "2"}}]})
    copies = simulation.watch.copies(simulation.secret("web-conn")["password"])
    simulation.watch.stop()

    simulation.set_secret("web-conn", previous)
    delete_secrets(simulation, *(ref.name for ref in copies if ref.name != "web-conn"))
    simulation.converge()
    simulation.advance(timedelta(hours=2))
    simulation.converge()

    assert said(simulation, "CredentialsSynced")[1] == "PasswordLost"
    assert is_accepted(simulation.secret("web-conn"), simulation.servers.logins_by_address())
    assert simulation.step().response.meta.ttl.seconds >= 10
