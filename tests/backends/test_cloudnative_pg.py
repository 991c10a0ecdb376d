"""What is particular to CloudNativePG, against its simulated operator."""

from datetime import timedelta
from functools import partial
from pathlib import Path

import psycopg
import pytest

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from function.sandbox.providers.catalog import Catalog
from function.sandbox.sql import SqlError
from tests.support import operators
from tests.support.in_cluster import WithSuperuser
from tests.support.operators import (
    MAY_RESTORE,
    OWN_ARCHIVES,
    add_database,
    complaint,
    operator,
    server_spec,
    sql_server,
)
from tests.support.processes import eventually

BACKEND = "cloudnative-pg"
example, converged = partial(operators.example, BACKEND), partial(operators.converged, BACKEND)
restore_story = partial(operators.story, BACKEND, "story-restore.yaml", "story-restore-composition.yaml")
METHODS = pytest.mark.parametrize("method", ["plugin", "barmanObjectStore"])


def of_kind(world, kind):
    return [each for each in world.resources().values() if each["kind"] == kind]


@METHODS
def test_a_restore_has_the_login_that_was_asked_for_from_its_first_secret_on(method):
    world = restore_story()
    world.edit_input({"cloudNativePG": {"backupMethod": method}})
    first = next(done.secret for done in world.run() if done.secret)

    assert (first["username"], first["password"], first["database"]) == ("test", "an-example-password", "test")
    assert world.login_works()
    assert sql_server(world).databases() == {"test": "test"}
    world.converge()
    assert world.secret(world.resources()["server"]["metadata"]["name"] + "-app") is None
    assert set(operator(world).archives) == {
        "s3://example-backups/by-hand/test-cluster",
        f"{OWN_ARCHIVES}/recovered-test-cluster",
    }
    assert not complaint(world)


def test_a_restore_is_not_published_while_its_database_has_another_owner(monkeypatch):
    world = restore_story()
    world.step()
    monkeypatch.setattr(operator(world), "_database", lambda *_: None)
    world.converge()
    assert world.conditions()["DatabaseAvailable"].status == "True"
    assert world.published() is None


def test_the_owner_of_a_restore_can_use_the_sources_tables_on_a_real_server(sql_servers):
    world = restore_story(servers=WithSuperuser(sql_servers))
    world.converge()
    # A simulated backup has the source's roles, and none of their tables.
    sql_server(world).query("CREATE TABLE notes AS SELECT 1 AS n; ALTER TABLE notes OWNER TO app", database="test")
    assert sql_server(world).query("UPDATE notes SET n = n + 1 RETURNING n", username="test", database="test") == [(2,)]


def test_a_restore_that_has_failed_for_good_can_be_corrected():
    world = converged(settings=MAY_RESTORE)
    copy = add_database(world, "copy", restoreFrom={"name": "ordres"})
    world.converge()
    world.advance(timedelta(minutes=11))
    world.converge()
    assert "delete the Cluster" in world.conditions(copy)["DatabaseAvailable"].message

    add_database(world, "copy", restoreFrom={"name": "orders"})
    world.converge()
    world.delete(Ref.to(world.resources(copy)["server"]))
    world.converge()
    assert world.login_works(copy)


def test_another_namespace_may_not_restore():
    world = converged(settings=MAY_RESTORE)
    thief = add_database(world, "copy", "team-b", restoreFrom={"name": "orders", "namespace": "team-a"})
    world.converge()
    assert "the namespace team-b may not restore team-a/orders" in complaint(world, thief)
    assert not world.resources(thief)


@pytest.mark.parametrize(
    ("moment", "target"),
    [
        ({}, None),
        ({"time": "2026-01-01T02:00:00+01:00"}, {"targetTime": "2026-01-01 01:00:00+00:00"}),
        ({"snapshot": "20260101T000000"}, {"backupID": "20260101T000000", "targetImmediate": True}),
    ],
)
def test_a_restore_stops_at_the_moment_asked_for(moment, target):
    world = converged({"databases": [{"name": "reports"}]}, MAY_RESTORE)
    copy = add_database(world, "copy", restoreFrom={"name": "orders", **moment})
    world.converge()
    assert server_spec(world, copy)["bootstrap"]["recovery"].get("recoveryTarget") == target
    assert "reports" in sql_server(world, copy).databases()
    assert "retentionPolicy" not in world.resources(copy)["restore-store"]["spec"]


def test_a_restored_database_outlives_the_bucket_in_settings():
    world = restore_story()
    world.converge()
    world.edit_input({"cloudNativePG": {"backup": None}})
    world.converge()
    assert "recovery" in server_spec(world)["bootstrap"]
    assert not operator(world).refusals
    assert world.conditions()["DatabaseAvailable"].status == "True"


@METHODS
def test_backups_run_at_the_time_of_a_five_field_schedule(method):
    world = converged({"backup": {"schedule": "30 00 * * *", "retentionDays": 9}}, section={"backupMethod": method})
    (schedule,) = of_kind(world, "ScheduledBackup")
    holder = world.resources()["backup-store"]["spec"] if method == "plugin" else server_spec(world)["backup"]
    assert schedule["spec"]["schedule"] == "0 30 00 * * *"
    assert holder["retentionPolicy"] == "9d"
    assert operator(world).archives[f"{OWN_ARCHIVES}/orders"].has_base_backup
    assert not operator(world).problems


def test_a_second_database_of_one_name_says_that_it_cannot_archive_until_it_gets_a_new_generation():
    world = converged()
    world.delete()
    world.converge()
    add_database(world, "orders")
    world.converge()
    assert world.login_works()
    assert "nothing is being archived (Expected empty archive)" in complaint(world)

    world.edit({"spec": {"backup": {"generation": 2}}})
    world.converge(poll=False)
    assert not complaint(world)
    assert operator(world).archives[f"{OWN_ARCHIVES}/orders_2"].has_base_backup


def test_without_a_bucket_backups_are_refused_by_name():
    world = converged({"backup": {"retentionDays": 3}}, section={"backup": None})
    assert "to set Settings.cloudNativePG.backup" in complaint(world)
    assert world.login_works()


def test_a_password_that_the_operator_has_only_seen_is_not_published():
    world = converged()
    before = world.published()["password"]
    world.switch_fault("slow-password")
    world.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    for done in world.run(poll=False):
        if done.secret["password"] != before:
            assert world.login_works()
    assert world.published()["password"] != before
    assert world.xr()["status"]["connection"]["evidence"] == "acknowledged"


def test_the_secret_follows_a_new_certificate_authority_without_reading_it_at_every_pass():
    world = converged()
    authority, before = world.resources()["server"]["metadata"]["name"] + "-ca", world.published()["ca.crt"]
    assert operators.asks_for_nothing(world)
    world.advance(timedelta(days=83))
    world.delete_secret(authority)
    world.converge()
    assert before != world.published()["ca.crt"] == world.secret(authority)["ca.crt"]
    assert "ca.key" not in world.published()


@pytest.mark.parametrize("claim", [False, True])
def test_every_feature_at_once_converges_and_stays_quiet(claim):
    world = operators.with_every_feature(BACKEND, claim=claim)
    secret, spec = world.published(), server_spec(world)
    assert spec["instances"] == 3
    assert world.resources()["pooler"]["spec"]["pgbouncer"]["parameters"]["max_db_connections"] == "20"
    assert secret["pooler-endpoint"] in spec["certificates"]["serverAltDNSNames"]
    for key in ("endpoint", "reader-endpoint", "pooler-endpoint"):
        assert world.servers.find(secret[key], 5432) is sql_server(world)
    assert not complaint(world)
    assert not operator(world).refusals
    assert operators.asks_for_nothing(world)
    world.step(Faults(blank_status=True))
    world.switch_fault("failover")
    assert all(done.secret == secret and not done.deleted for done in world.converge())


def test_users_have_the_access_asked_for_on_a_real_server(sql_servers):
    users = [
        {"name": name, "access": access} for name, access in (("r", "readOnly"), ("w", "readWrite"), ("o", "owner"))
    ]
    world = converged({"users": users}, servers=WithSuperuser(sql_servers))
    server = sql_server(world)
    server.execute("CREATE TABLE t (n int)", username="app", database="app")

    def may(user, statement):
        try:
            server.execute(statement, username=user, database="app")
        except SqlError:
            return False
        return True

    statements = ("SELECT * FROM t", "INSERT INTO t VALUES (1)", "ALTER TABLE t ADD m int")
    assert {user: [may(user, each) for each in statements] for user in "rwo"} == {
        "r": [True, False, False],
        "w": [True, True, False],
        "o": [True, True, True],
    }
    assert server.accepts("r", world.secret("orders-r-connection")["password"])
    assert not complaint(world)


def test_with_further_databases_an_owner_owns_its_own_and_no_other_on_a_real_server(sql_servers):
    users = [{"name": "first", "access": "owner"}, {"name": "second", "access": "owner", "database": "sales"}]
    world = converged({"users": users, "databases": [{"name": "sales"}]}, servers=WithSuperuser(sql_servers))
    server = sql_server(world)
    assert world.conditions()["SpecApplied"][1:] == ("True", "Applied", "")
    for user, own, other in (("first", "app", "sales"), ("second", "sales", "app")):
        server.execute("CREATE TABLE mine (n int)", username=user, database=own)
        server.execute("CREATE TABLE administrators (n int)", username="app", database=own)
        server.execute("INSERT INTO administrators VALUES (1)", username=user, database=own)
        for statement in (f"DROP DATABASE {other}", "SET ROLE app"):
            with pytest.raises(SqlError, match=r"must be owner|permission denied"):
                server.execute(statement, username=user, database=own)

    world.edit({"spec": {"users": None, "databases": None}})
    world.converge()
    for database in ("app", "sales"):
        server.execute("CREATE TABLE later (n int)", username="app", database=database)


def test_an_owners_secret_waits_until_its_database_is_handed_over():
    world = converged({"databases": [{"name": "sales"}]})
    world.edit({"spec": {"users": [{"name": "migrator", "access": "owner"}]}})
    while not world.secret("orders-migrator-connection"):
        assert world.step().conditions["SpecApplied"].status != "False"
        assert world.passes < 50
    assert sql_server(world).databases()["app"] == "owner:app"


def test_an_owner_keeps_the_administrators_role_when_a_database_is_added():
    world = converged({"users": [{"name": "migrator", "access": "owner"}]})
    roles = server_spec(world)["managed"]["roles"]
    world.edit({"spec": {"databases": [{"name": "sales"}]}})
    world.converge()
    applied = world.conditions()["SpecApplied"]
    assert server_spec(world)["managed"]["roles"] == roles
    assert (applied.status, "could also drop the other databases" in applied.message) == ("True", True)


def test_the_access_rules_keep_a_user_in_its_database_and_on_tls_on_a_real_server(sql_servers):
    spec = {"databases": [{"name": "all"}], "users": [{"name": "bi", "database": "all"}]}
    world = converged(spec, servers=WithSuperuser(sql_servers))
    server, passwords = sql_server(world), sql_server(world).logins()
    # The operator puts its own rules before and after ours.
    rules = ["local all all trust", *server_spec(world)["postgresql"]["pg_hba"], "host all all all scram-sha-256"]
    Path(server.query("SHOW hba_file")[0][0]).write_text("\n".join(rules))
    server.query("SELECT pg_reload_conf()")

    def connects(user, database, sslmode="require"):
        address = {"host": server.host, "port": server.port, "sslmode": sslmode}
        try:
            psycopg.connect(**address, user=user, password=passwords[user], dbname=database).close()
        except psycopg.OperationalError:
            return False
        return True

    eventually(lambda: not connects("bi", "app"), "the rules to be in force", timeout=10)
    assert connects("bi", "all")
    assert connects("app", "all")
    assert not connects("app", "app", "disable")


def test_a_removed_user_stops_logging_in_and_can_come_back():
    world = converged({"users": [{"name": "bi"}]})
    old = world.secret("orders-bi-connection")["password"]
    world.edit({"spec": {"users": None}})
    world.converge(poll=False)
    assert not sql_server(world).accepts("bi", old)

    world.edit({"spec": {"users": [{"name": "bi"}]}})
    world.converge(poll=False)
    assert sql_server(world).accepts("bi", world.secret("orders-bi-connection")["password"])


def test_removing_a_user_is_not_applied_while_it_can_still_log_in():
    world = converged({"users": [{"name": "bi"}]})
    old = world.secret("orders-bi-connection")["password"]
    world.edit({"spec": {"users": None}})
    for _ in range(4):
        world.step(providers=False)

    assert sql_server(world).accepts("bi", old)
    assert complaint(world) == "spec.users: the primary has not changed the role bi yet"
    world.converge(poll=False)
    assert not complaint(world)


def test_a_user_that_comes_back_has_its_rights_with_its_first_secret():
    world = converged({"users": [{"name": "bi", "access": "readOnly"}]})
    world.edit({"spec": {"users": None}})
    world.converge(poll=False)
    assert not complaint(world)

    world.edit({"spec": {"users": [{"name": "bi", "access": "readOnly"}]}})
    for _ in world.run(poll=False):
        if world.secret("orders-bi-connection"):
            assert list(Catalog.of(sql_server(world)).roles["bi"].member_of) == ["pg_read_all_data"]
    assert world.secret("orders-bi-connection")
    assert not complaint(world)


def test_a_user_gets_no_secret_before_its_database_exists(monkeypatch):
    world = converged()
    monkeypatch.setattr(operator(world), "_database", lambda *_: None)
    world.edit({"spec": {"databases": [{"name": "reports"}], "users": [{"name": "bi", "database": "reports"}]}})
    world.converge()
    assert world.secret("orders-bi-connection") is None
    monkeypatch.undo()
    world.converge()
    assert world.secret("orders-bi-connection")["database"] == "reports"


@pytest.mark.parametrize(("parameters", "is_refused"), operators.WEBHOOK_VERDICTS)
def test_a_parameter_that_the_webhook_would_refuse_is_named_first(parameters, is_refused):
    world = converged({"highAvailability": True}, {"limits": {"serverParameters": ["*"]}})
    world.edit({"spec": {"serverParameters": parameters}})
    world.converge()
    assert ("spec.serverParameters." in complaint(world)) == is_refused
    assert not operator(world).refusals


def test_a_cluster_that_was_deleted_by_hand_gets_its_databases_again_and_they_are_no_error():
    world = converged({"databases": [{"name": "reports"}], "backup": {"enabled": False}})
    world.delete(Ref.to(world.resources()["server"]))
    passes = world.converge()
    assert set(sql_server(world).databases()) == {"app", "reports"}
    assert all(done.conditions["SpecApplied"].status != "False" for done in passes)


def test_an_override_adds_to_the_roles_and_the_access_rules():
    added = {"managed": {"roles": [{"name": "audit"}]}, "postgresql": {"pg_hba": ["hostssl all audit all reject"]}}
    spec = server_spec(converged(settings={"overrides": {"server": {"spec": added}}}))
    assert [role["name"] for role in spec["managed"]["roles"]] == ["app", "audit"]
    assert spec["postgresql"]["pg_hba"] == ["hostnossl all all all reject", "hostssl all audit all reject"]


def test_a_database_is_dropped_only_when_asked():
    world = converged({"databases": [{"name": "kept"}, {"name": "dropped"}]})
    world.edit({"spec": {"databases": [{"name": "dropped", "drop": True}]}})
    world.converge()
    assert set(sql_server(world).databases()) == {"app", "kept"}


def test_a_major_upgrade_waits_for_an_archive_of_its_own():
    world = converged()
    world.edit({"spec": {"version": "17"}})
    world.converge()
    assert "set spec.backup.generation to 2" in complaint(world)
    assert ":16-" in server_spec(world)["imageName"]

    world.edit({"spec": {"backup": {"generation": 2}}})
    world.converge()
    assert {url[-8:]: archive.major for url, archive in operator(world).archives.items()} == {
        "e/orders": 16,
        "orders_2": 17,
    }
    assert not any(archive.flaw for archive in operator(world).archives.values())
    assert not complaint(world)


def test_an_upgrade_whose_job_has_failed_can_be_taken_back_once_it_has_stalled():
    world = converged()
    world.switch_fault("upgrade-stuck")
    world.edit({"spec": {"version": "17", "backup": {"generation": 2}}})
    world.converge()
    assert world.conditions()["SpecApplied"].reason == "Applying"
    world.advance(timedelta(minutes=121))
    world.converge()
    assert world.conditions()["SpecApplied"].status == "False"

    world.edit({"spec": {"version": "16"}})
    world.converge()
    assert ":16-" in server_spec(world)["imageName"]
    assert world.conditions()["DatabaseAvailable"].status == "True"
    assert not complaint(world)


def test_the_archive_stays_while_the_operator_cannot_upgrade():
    world = converged(settings={"providerVersion": "1.22"})
    world.edit({"spec": {"version": "17", "backup": {"generation": 2}}})
    world.converge()
    assert set(operator(world).archives) == {f"{OWN_ARCHIVES}/orders"}

    world.edit_input({"providerVersion": "1.30"})
    world.converge()
    assert [(each.major, each.flaw) for each in operator(world).archives.values()] == [(16, ""), (17, "")]


def test_backups_count_as_applied_only_once_their_archive_has_a_first_one():
    world = example()
    for archive in ("orders", "orders_2"):
        for done in world.run(poll=False):
            if done.conditions["SpecApplied"].status == "True":
                assert operator(world).archives[f"{OWN_ARCHIVES}/{archive}"].has_base_backup
        assert not complaint(world)
        world.advance(timedelta(minutes=5))
        world.edit({"spec": {"backup": {"generation": 2}}})


def test_an_operator_that_cannot_upgrade_is_not_asked_to():
    world = converged(settings={"providerVersion": "1.22"}, section={"backup": None})
    world.edit({"spec": {"version": "17", "storageGB": 30}})
    world.converge()
    assert "1.26 or later" in complaint(world)
    assert ":16-" in server_spec(world)["imageName"]
    assert server_spec(world)["storage"]["size"] == "30Gi"


@pytest.mark.parametrize(
    ("spec", "said"),
    [
        ({"serverParameters": {"shared_buffers": "2GB"}}, "more than the size's 1Gi of memory"),
        ({"serverParameters": {"shared_buffers": "1000"}}, "a whole number of kB"),
        ({"serverParameters": {"max_wal_size": "64MB"}}, "more than min_wal_size"),
        ({"serverParameters": {"ssl": "off"}}, "set by the operator itself"),
        ({"serverParameters": {"work_mem": "64mb"}}, "ends in one of B, kB, MB, GB, TB"),
        ({"pooler": {"instances": 3, "maxConnections": 2}}, "use 3 or more"),
        ({"users": [{"name": "streaming_replica"}]}, "is reserved"),
        ({"deletionPolicy": "Orphan"}, "use deletionProtection"),
    ],
)
def test_an_edit_that_the_operator_would_refuse_never_reaches_it(spec, said):
    world = converged(settings={"limits": {"serverParameters": ["*"]}})
    before = server_spec(world)
    world.edit({"spec": spec})
    world.converge()
    assert said in complaint(world)
    assert server_spec(world) == before


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"spec": {"engine": "mysql"}}, "mysql is not offered on cloudnative-pg; use postgres"),
        ({"spec": {"adopt": {"server": "x"}}}, "use restoreFrom.server"),
        ({"section": {"images": {"16": "example.com/postgres:17"}}}, "the image's tag must start with it"),
        ({"section": {"backup": {"servers": {"x": f"{OWN_ARCHIVES}/orders"}}}}, "use restoreFrom.name"),
        ({"settings": {"sizes": {"small": {"instanceClass": "db.t3"}}}}, "needs cpu and memory"),
    ],
)
def test_bad_input_makes_nothing_and_names_the_fix(options, said):
    done = example(**options).step()
    assert said in f"{done.reconciliation.fatal} {done.conditions}"
    assert not done.created
