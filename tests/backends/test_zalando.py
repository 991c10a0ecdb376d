"""What is particular to Zalando's operator, against its simulation."""

from functools import partial

import pytest

from function.sandbox.kube import Ref
from tests.support import operators
from tests.support.operators import (
    MAY_RESTORE,
    OWN_ARCHIVES,
    add_database,
    complaint,
    operator,
    server_spec,
    sql_server,
)

BACKEND = "zalando"
example, converged = partial(operators.example, BACKEND), partial(operators.converged, BACKEND)
VERIFIED = {"verifyLogin": {"enabled": True}}
PROVIDER_SQL = {"providerSql": True}


def environment(world, of=None):
    return {each["name"]: each.get("value") or each["valueFrom"] for each in server_spec(world, of).get("env", ())}


def test_backups_work_and_settings_in_the_wrong_place_are_named():
    world = operators.story(BACKEND, "story-backups.yaml", "story-backups-composition.yaml")
    world.converge()
    assert environment(world) == {
        "WALG_S3_PREFIX": f"{OWN_ARCHIVES}/orders",
        "AWS_REGION": "eu-central-1",
        "USE_WALG_BACKUP": "true",
        "USE_WALG_RESTORE": "true",
        "BACKUP_SCHEDULE": "30 00 * * *",
        "BACKUP_NUM_TO_RETAIN": "7",
    }
    assert operator(world).archives[f"{OWN_ARCHIVES}/orders"].has_base_backup
    for field, setting in (
        ("podEnvironmentConfigMap", "kubernetes.pod_environment_configmap"),
        ("serviceAccountName", "kubernetes.pod_service_account_name"),
    ):
        assert field not in server_spec(world)
        assert f"Settings.overrides.server.spec.{field}" in complaint(world)
        assert setting in complaint(world)
    assert world.login_works()


def test_a_field_that_the_cluster_lacks_is_reported_once_and_never_fought_over():
    world = operators.story(BACKEND, "xr.yaml", "story-missing-field-composition.yaml")
    warnings = [event for done in world.converge() for event in done.reconciliation.events if event.type == "Warning"]
    assert len(warnings) == 1
    assert "kubernetes.persistent_volume_claim_retention_policy" in complaint(world)
    assert "persistentVolumeClaimRetentionPolicy" not in server_spec(world)
    assert server_spec(world)["enableShmVolume"] is False

    world.restart_providers()
    assert not any(done.writes for done in world.converge())
    assert not operator(world).updates


def test_the_operator_is_held_back_until_the_password_is_stored():
    world = example()
    assert "server" not in world.step().reconciliation.resources
    assert "server" in world.step().reconciliation.resources
    world.converge()
    assert world.login_works()
    assert world.xr()["status"]["connection"]["evidence"] == "unconfirmed"


@pytest.mark.parametrize("username", ["admin", "cron_admin", "postgres", "other-team.app", "App", "app_"])
def test_a_username_that_the_operator_would_skip_or_misplace_is_refused(username):
    written = example({"credentials": {"username": username}})
    given = example({"credentials": {"secretRef": {"name": "mine"}}})
    given.set_secret("mine", {"username": username, "password": "long enough"})
    for world in (written, given):
        world.converge()
        assert "spec.credentials" in world.conditions()["ConnectionReady"].message
        assert not world.resources()


def test_two_users_never_share_a_secret():
    world = converged({"users": [{"name": "a_b"}, {"name": "a-b"}]})
    assert "would give both one Secret" in complaint(world)


def test_rotation_needs_a_verified_login_and_then_no_periodic_sync():
    world = converged()
    before = world.published()["password"]
    world.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    world.converge()
    assert world.conditions()["CredentialsSynced"].reason == "RotationUnsupported"
    assert world.published()["password"] == before

    world.edit_input(VERIFIED)
    passes = world.converge(poll=False)
    assert world.published()["password"] != before
    assert world.login_works()
    assert all(done.conditions["DatabaseAvailable"].status == "True" for done in passes)


def test_a_users_rotation_wakes_the_operator():
    world = converged({"users": [{"name": "bi"}]}, VERIFIED)
    before = world.secret("orders-bi-connection")["password"]
    world.edit({"spec": {"users": [{"name": "bi", "rotation": {"token": "2"}}]}})
    world.converge(poll=False)
    after = world.secret("orders-bi-connection")["password"]
    assert after != before
    assert sql_server(world).accepts("bi", after)


def test_a_deleted_secret_that_the_operator_replaces_first_stops_crossplane_until_it_is_deleted_again():
    world = converged()
    before, name = world.published()["password"], world.resources()["password"]["metadata"]["name"]
    world.delete_secret(name)
    operator(world).step(poll=True)
    assert "composition-resource-name" in world.step().reconciliation.error
    assert not world.login_works()

    world.delete_secret(name)
    world.converge(poll=False)
    assert world.published()["password"] == before
    assert world.login_works()


@pytest.mark.parametrize("claim", [False, True], ids=["namespaced", "claim"])
def test_a_cluster_that_is_restored_before_its_secret_stops_crossplane_until_the_operators_secret_is_deleted(claim):
    world = converged(claim=claim)
    before, secret = world.published(), Ref.to(world.resources()["password"])
    world.restore(each for each in world.backup() if Ref.to(each) != secret)
    operator(world).step(poll=True)
    assert "composition-resource-name" in world.step().reconciliation.error
    assert not world.login_works()

    world.delete(secret)
    world.converge(poll=False)
    assert world.published() == before
    assert world.login_works()


def test_a_cluster_that_was_deleted_by_hand_waits_for_the_operator_to_delete_its_secret():
    world = converged()
    before = world.published()
    world.delete(Ref.to(world.resources()["server"]))
    assert not any(done.reconciliation.error for done in world.converge())
    assert world.published() == before
    assert world.login_works()


def test_a_user_never_gets_more_than_was_asked_and_is_told_of_less():
    users = [{"name": "etl", "access": "owner", "database": "reports"}]
    world = converged({"databases": [{"name": "reports"}], "users": users})
    assert sql_server(world).databases() == {"app": "app", "reports": "etl"}
    assert not complaint(world)

    world.edit({"spec": {"users": [*users, {"name": "bi", "access": "readOnly"}]}})
    world.converge(poll=False)
    assert server_spec(world)["users"] == {"app": [], "etl": [], "bi": []}
    assert sql_server(world).accepts("bi", world.secret("orders-bi-connection")["password"])
    assert "spec.users[1].access: the operator creates the login but cannot give it readOnly" in complaint(world)


@pytest.mark.parametrize("claim", [False, True])
def test_with_provider_sql_a_user_has_its_rights_and_rotates_and_ends(claim):
    users = [{"name": "bi", "access": "readOnly"}, {"name": "etl", "access": "owner", "database": "reports"}]
    world = converged({"databases": [{"name": "reports"}], "users": users}, section=PROVIDER_SQL, claim=claim)
    assert not complaint(world)
    assert (set(server_spec(world)["users"]), server_spec(world)["databases"]) == ({"app"}, {"app": "app"})
    assert sql_server(world).databases() == {"app": "app", "reports": "reports:owner"}
    assert operators.asks_for_nothing(world)

    first = world.secret("orders-bi-connection")["password"]
    world.edit({"spec": {"users": [users[0] | {"rotation": {"token": "2"}}, users[1]]}})
    world.converge()
    second = world.secret("orders-bi-connection")["password"]
    assert (sql_server(world).accepts("bi", first), sql_server(world).accepts("bi", second)) == (False, True)

    server = sql_server(world)
    world.edit({"spec": {"users": None, "databases": [{"name": "reports", "drop": True}]}})
    world.converge()
    assert not server.accepts("bi", second)
    assert set(server.databases()) == {"app"}
    world.delete()
    world.converge()
    assert not [ref for ref in world.cluster.objects() if ".sql." in ref.api_version]


def test_an_existing_database_keeps_the_way_that_its_users_were_made():
    world = converged({"users": [{"name": "bi"}]})
    world.edit_input({"zalando": PROVIDER_SQL})
    world.converge()
    assert "provider_sql" not in complaint(world)
    assert "Settings.zalando.providerSql: cannot change" in complaint(world)
    assert "bi" in server_spec(world)["users"]


def test_with_provider_sql_the_pooler_still_reaches_the_first_database():
    world = converged({"users": [{"name": "bi"}], "pooler": {}}, section=PROVIDER_SQL)
    assert not complaint(world)
    granted = (each["spec"].get("forProvider", {}) for each in world.resources().values() if each["kind"] == "Grant")
    assert {"role": "pooler", "database": "app", "privileges": ["CONNECT"]} in granted
    world.edit({"spec": {"databases": [{"name": "reports"}]}})
    world.converge()
    assert "spec.pooler: serves only app" in complaint(world)


def test_a_removed_users_password_stops_working():
    world = converged({"users": [{"name": "bi"}]})
    old = world.secret("orders-bi-connection")["password"]
    world.edit({"spec": {"users": None}})
    world.converge(poll=False)
    assert not sql_server(world).accepts("bi", old)
    assert not complaint(world)


def test_a_removed_user_can_come_back():
    world = converged({"users": [{"name": "bi"}]})
    for users in (None, [{"name": "bi"}]):
        world.edit({"spec": {"users": users}})
        world.converge(poll=False)
    assert sql_server(world).accepts("bi", world.secret("orders-bi-connection")["password"])


def test_no_database_is_dropped_and_the_user_is_told():
    world = converged({"databases": [{"name": "kept"}, {"name": "old"}]})
    world.edit({"spec": {"databases": [{"name": "old", "drop": True}]}})
    world.converge()
    assert set(sql_server(world).databases()) == {"app", "kept", "old"}
    assert "the operator never drops a database" in complaint(world)


@pytest.mark.parametrize(
    ("moment", "time"), [({}, None), ({"time": "2026-01-01T01:00:00Z"}, "2026-01-01T01:00:00+00:00")]
)
def test_a_restore_has_its_own_login_and_archive(moment, time):
    world = converged({"databases": [{"name": "reports"}]}, MAY_RESTORE)
    copy = add_database(world, "copy", restoreFrom={"name": "orders", **moment}, credentials={"username": "test"})
    world.converge()
    assert sql_server(world, copy).databases() == {"app": "test", "reports": "app"}
    assert world.login_works(copy)
    assert environment(world, copy).get("CLONE_TARGET_TIME") == time
    assert set(operator(world).archives) == {f"{OWN_ARCHIVES}/orders", f"{OWN_ARCHIVES}/copy"}


def test_turning_backups_off_for_an_upgrade_does_not_let_the_new_version_into_the_old_archive():
    world = converged()
    for edit in ({"backup": {"enabled": False}}, {"version": "17"}, {"backup": {"enabled": True}}):
        world.edit({"spec": edit})
        world.converge()
    assert operator(world).archives[f"{OWN_ARCHIVES}/orders"].major == 16
    assert complaint(world).endswith("so 16 is kept; set spec.backup.generation to 2 in the same edit")


UPGRADE = {"spec": {"version": "17", "backup": {"generation": 2}}}


def archives(world):
    return {url.rpartition("/")[2]: (each.major, bool(each.flaw)) for url, each in operator(world).archives.items()}


def test_the_archive_moves_after_each_upgrade_and_can_be_restored():
    world = converged(settings=MAY_RESTORE)
    for edit in (UPGRADE, {"spec": {"version": "18", "backup": {"generation": 3}}}):
        world.edit(edit)
        for done in world.run(poll=False):
            (instance,) = operator(world).instances.values()
            assert done.conditions["SpecApplied"].status != "True" or str(instance.major) == edit["spec"]["version"]
    assert archives(world) == {"orders": (16, True), "orders_2": (17, True), "orders_3": (18, False)}
    assert not complaint(world)

    copy = add_database(world, "copy", version="18", restoreFrom={"name": "orders", "generation": 3})
    world.converge()
    assert world.login_works(copy)


def test_a_second_upgrade_waits_for_the_first():
    world = converged()
    world.switch_fault("slow-password")
    world.edit(UPGRADE)
    world.step()
    world.edit({"spec": {"version": "18", "backup": {"generation": 3}}})
    world.converge()
    assert archives(world) == {"orders": (16, True), "orders_3": (18, False)}


def test_a_failed_upgrade_keeps_the_archive_and_can_be_tried_again():
    world = converged()
    world.switch_fault("upgrade-refused")
    world.edit(UPGRADE)
    world.converge()
    assert "the upgrade failed, and 16 still runs" in complaint(world)
    assert archives(world) == {"orders": (16, False)}

    world.switch_fault("upgrade-refused", on=False)
    failure = {"metadata": {"annotations": {"last-major-upgrade-failure": None}}}
    world.cluster.patch(Ref.to(world.resources()["server"]), failure)
    world.converge()
    assert archives(world)["orders_2"] == (17, False)
    assert not complaint(world)


def test_a_failed_upgrade_can_be_taken_back():
    world = converged()
    world.switch_fault("upgrade-refused")
    for edit in (UPGRADE, {"spec": {"version": "16"}}):
        world.edit(edit)
        world.converge()
    assert server_spec(world)["postgresql"]["version"] == "16"
    assert not complaint(world)


def test_an_upgrade_that_the_operator_does_not_report_is_confirmed_by_hand(monkeypatch):
    world = converged()
    monkeypatch.setattr(operator(world), "_upgrade", lambda *_: "")
    world.edit(UPGRADE)
    world.converge()
    assert "set the annotation last-major-upgrade-success" in complaint(world)
    assert environment(world)["WALG_S3_PREFIX"] == f"{OWN_ARCHIVES}/orders"

    success = {"metadata": {"annotations": {"last-major-upgrade-success": "2026-01-01T00:00:00Z"}}}
    world.cluster.patch(Ref.to(world.resources()["server"]), success)
    world.converge()
    assert environment(world)["WALG_S3_PREFIX"] == f"{OWN_ARCHIVES}/orders_2"
    assert not complaint(world)


@pytest.mark.parametrize(
    ("parameters", "said"),
    [
        ({"wal_level": "minimal"}, "wal_level: must be logical or replica"),
        ({"max_connections": 20}, "max_connections: must be 25 or more"),
        ({"wal_keep_size": "8192kB"}, "wal_keep_size: must be 16 or more"),
        ({"port": 5433}, "port: is set by Patroni itself"),
        ({"work_men": "4MB"}, "did you mean work_mem?"),
    ],
)
def test_a_parameter_that_would_be_dropped_in_silence_is_named(parameters, said):
    world = converged(settings={"limits": {"serverParameters": ["*"]}})
    world.edit({"spec": {"serverParameters": parameters}})
    world.converge()
    assert said in complaint(world)
    assert "parameters" not in server_spec(world)["postgresql"]


def test_a_restore_that_has_not_started_never_becomes_an_empty_database():
    world = converged({"restoreFrom": {"name": "missing"}}, MAY_RESTORE)
    world.edit_input({"zalando": {"backup": None}})
    world.converge()
    assert world.published() is None
    assert "Failed" in world.conditions()["DatabaseAvailable"].message


@pytest.mark.parametrize("claim", [False, True])
def test_every_feature_at_once_converges_and_stays_quiet(claim):
    world = operators.with_every_feature(BACKEND, claim=claim)
    secret, variables = world.published(), environment(world)
    assert server_spec(world)["numberOfInstances"] == 3
    assert server_spec(world)["connectionPooler"] == {"mode": "session", "numberOfInstances": 2, "maxDBConnections": 40}
    for key in ("endpoint", "reader-endpoint", "pooler-endpoint"):
        assert world.servers.find(secret[key], 5432) is sql_server(world)
    for name in ("AWS_REGION", "AWS_ENDPOINT", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        assert variables[f"CLONE_{name}"] == variables[name]
    assert world.login_works()
    assert operators.asks_for_nothing(world)


def test_a_step_from_one_number_is_spelled_as_spilos_cron_needs_it():
    world = converged({"backup": {"schedule": "5/20 1,12/6 * * 1-5/2"}})
    assert environment(world)["BACKUP_SCHEDULE"] == "5-59/20 1,12-23/6 * * 1-5/2"


def test_the_secrets_follow_the_operators_name_template():
    world = example({"credentials": {"username": "my_app"}}, section={"secretNameTemplate": "{cluster}-{username}"})
    world.step()
    assert world.resources()["password"]["metadata"]["name"] == "orders-f08d5f41-my-app"


def test_an_iam_role_in_settings_names_the_operators_setting():
    done = example(section={"iamRole": "backups"}).step()
    assert "aws_or_gcp.irsa_role_arn" in f"{done.reconciliation.fatal} {done.conditions}"
