import pytest

from function.sandbox.objects import secret_ref
from function.sandbox.providers.zalando import Zalando
from function.sandbox.sql import SqlError
from tests.support.in_cluster import Bench
from tests.support.kubernetes import provider_crds

ARCHIVE = "s3://bucket/team/db"
WHEN = "2026-01-01T00:00:00+00:00"


@pytest.fixture
def bench():
    return Bench(Zalando)


def credentials(user="app", cluster="db"):
    return f"{user}.{cluster}.credentials.postgresql.acid.zalan.do"


def manifest(bench, name="db", metadata=None, **spec):
    base = {"teamId": "team", "numberOfInstances": 1, "postgresql": {"version": "16"}, "volume": {"size": "1Gi"}}
    base |= {"users": {"app": []}, "databases": {"shop": "app"}}
    return bench.create("acid.zalan.do/v1", "postgresql", name, base | spec, **metadata or {})


def running(bench, **spec):
    bench.set_secret(credentials(), {"username": "app", "password": "one"})
    ref = manifest(bench, **spec)
    bench.settle()
    return ref


def env(**variables):
    return [{"name": name, "value": value} for name, value in variables.items()]


def state(bench, ref):
    return bench.status(ref)["PostgresClusterStatus"]


def test_secrets_come_before_the_roles(bench):
    ref = manifest(bench, users={"app": [], "a.b_c": [], "group": ["nologin"]}, connectionPooler={})
    bench.step()
    password = bench.secret(credentials())["password"]
    assert (state(bench, ref), bench.service("db")) == ("Creating", None)
    bench.settle()
    assert state(bench, ref) == "Running"
    assert bench.service("db-pooler").accepts("app", password)
    assert bench.service("db").logins().keys() == {"postgres", "standby", "pooler", "app", "a.b_c"}
    assert bench.service("db").databases() == {"shop": "app"}
    assert bench.secret(credentials("a.b-c"))["username"] == "a.b_c"
    assert bench.secret(credentials("group")) == {}
    assert bench.service("db-repl") is None
    assert password not in "".join(bench.log)


def test_a_protected_user_and_a_bad_database_name_are_skipped(bench):
    ref = running(bench, users={"admin": [], "app": []}, databases={"one": "admin", "my-db": "app"})
    assert state(bench, ref) == "Running"
    assert bench.secret(credentials("admin")) == bench.service("db").databases() == {}


@pytest.mark.parametrize("users", [{"App": []}, {"app": ["flying"]}, {"a-b": [], "a_b": []}])
def test_a_bad_user_fails_the_creation_until_it_is_corrected(bench, users):
    ref = running(bench, users=users)
    assert (state(bench, ref), bench.service("db")) == ("CreateFailed", None)
    bench.edit(ref, users=dict.fromkeys(users) | {"app": []})
    bench.settle()
    assert bench.service("db").accepts("app", "one")


def test_an_adopted_secret_gets_the_manifests_owners_and_goes_with_the_cluster(bench):
    owner = {"apiVersion": "v1", "kind": "Thing", "name": "xr", "uid": "1", "controller": True}
    secret = bench.set_secret(credentials(), {"extra": "kept"}, ownerReferences=[owner | {"uid": "2"}])
    ref = running(bench, metadata={"ownerReferences": [owner]})
    assert bench.kube.get(secret)["metadata"]["ownerReferences"] == [owner]
    assert bench.secret(credentials()) == {"username": "app", "password": "one", "extra": "kept"}
    bench.kube.delete(ref)
    bench.settle()
    assert bench.kube.list("v1", "Secret") == bench.kube.list("v1", "Service") == []
    assert bench.service("db") is None


@pytest.mark.parametrize(
    ("patch", "reread"),
    [
        ({}, False),
        ({"metadata": {"annotations": {"a": "b"}}}, False),
        ({"spec": {"numberOfInstances": 2}}, False),
        ({"spec": {"databases": {"more": "app"}}}, False),
        ({"spec": {"users": {"more": []}}}, True),
        ({"spec": {"usersWithInPlaceSecretRotation": ["nobody"]}}, True),
        ({"spec": {"enableConnectionPooler": True}}, True),
    ],
)
def test_which_changes_read_the_secret_again(bench, patch, reread):
    ref = running(bench)
    bench.set_secret(credentials(), {"password": "two"})
    bench.kube.patch(ref, patch)
    assert bench.settle(watch=lambda: state(bench, ref)) == (["Updating", "Running"] if patch else ["Running"])
    assert bench.service("db").accepts("app", "two") is reread
    bench.settle(poll=True)
    assert bench.service("db").accepts("app", "two")


def test_a_restarted_operator_reads_the_secret_again_even_if_an_edit_waits(bench):
    ref = running(bench)
    bench.set_secret(credentials(), {"password": "two"})
    bench.edit(ref, numberOfInstances=2)
    bench.provider.restart()
    bench.step()
    assert bench.service("db").accepts("app", "two")


@pytest.mark.parametrize("damage", ["deleted", "another username"])
def test_a_damaged_secret_gets_a_new_password_at_the_next_sync(bench, damage):
    running(bench)
    if damage == "deleted":
        bench.kube.delete(secret_ref(credentials(), "team"))
    else:
        bench.set_secret(credentials(), {"username": "other"})
    bench.settle()
    assert bench.service("db").accepts("app", "one")
    bench.provider.restart()
    bench.settle()
    assert bench.service("db").logins()["app"] == bench.secret(credentials())["password"] != "one"


def test_a_refused_password_fails_the_update_but_the_next_sync_says_running(bench):
    ref = running(bench)
    bench.provider.faults.add("password-refused")
    bench.set_secret(credentials(), {"password": "two"})
    bench.edit(ref, users={"more": []})
    bench.settle()
    assert state(bench, ref) == "UpdateFailed"
    bench.settle(poll=True)
    assert state(bench, ref) == "Running"
    assert bench.service("db").accepts("app", "one")


def test_the_pods_get_a_new_archive_before_they_are_upgraded(bench):
    ref = running(bench, env=env(WALG_S3_PREFIX=ARCHIVE))
    bench.edit(ref, postgresql={"version": "17"}, env=env(WALG_S3_PREFIX=f"{ARCHIVE}-17"))
    bench.settle()
    moved = bench.provider.archives[f"{ARCHIVE}-17"]
    assert (moved.major, moved.flaw) == (16, "holds two major versions")
    assert list(bench.kube.get(ref)["metadata"]["annotations"]) == ["last-major-upgrade-success"]


def test_after_a_failed_upgrade_the_status_says_running(bench):
    ref = running(bench)
    bench.provider.faults.add("upgrade-refused")
    bench.edit(ref, postgresql={"version": "17"})
    bench.settle()
    assert (state(bench, ref), bench.provider.instances[ref].major) == ("Running", 16)
    assert list(bench.kube.get(ref)["metadata"]["annotations"]) == ["last-major-upgrade-failure"]


def test_a_failed_creation_is_repaired_by_a_sync(bench):
    bench.provider.faults.add("create-refused")
    ref = running(bench)
    bench.provider.faults.clear()
    bench.settle()
    assert state(bench, ref) == "CreateFailed"
    bench.settle(poll=True)
    assert bench.service("db").databases() == {"shop": "app"}


@pytest.mark.parametrize(
    ("fields", "databases"),
    [
        ({"clone": {"cluster": "db", "timestamp": WHEN, "s3_wal_path": ARCHIVE}}, {"shop": "app"}),
        ({"env": env(CLONE_METHOD="CLONE_WITH_WALE", CLONE_WALG_S3_PREFIX=ARCHIVE)}, {"shop": "app"}),
        ({"env": env(CLONE_WALG_S3_PREFIX=ARCHIVE)}, {}),
        ({"clone": {"cluster": "db", "timestamp": WHEN}}, {}),
        ({"clone": {"cluster": "db", "timestamp": WHEN, "s3_wal_path": "s3://elsewhere"}}, None),
        ({"clone": {"cluster": "db"}}, None),
    ],
)
def test_cloning_a_deleted_source(bench, fields, databases):
    bench.kube.delete(running(bench, env=env(WALG_S3_PREFIX=ARCHIVE)))
    ref = manifest(bench, "copy", databases={}, **fields)
    bench.settle()
    if databases is None:
        assert state(bench, ref) == "CreateFailed"
    else:
        assert bench.service("copy").databases() == databases
        assert bench.service("copy").accepts("app", bench.secret(credentials(cluster="copy"))["password"])


def test_a_live_clone_gives_listed_databases_their_listed_owner(bench):
    running(bench)
    manifest(bench, "copy", clone={"cluster": "db"}, users={"heir": []}, databases={"shop": "heir"})
    bench.settle()
    assert bench.service("copy").databases() == {"shop": "heir"}
    assert bench.service("copy").accepts("app", "one")


def test_a_prepared_database_on_the_real_crd_and_real_postgres(kubernetes, new_namespace, sql_servers):
    kubernetes.install_crds(provider_crds("zalando"))
    bench = Bench(Zalando, kube=kubernetes.kube, servers=sql_servers, namespace=new_namespace(kubernetes.kube))
    ref = running(bench, preparedDatabases={"crm": {"defaultUsers": True}})
    server, version = bench.service("db"), bench.version(ref)
    bench.settle(poll=True)
    assert (state(bench, ref), bench.version(ref)) == ("Running", version)
    assert server.accepts("crm_reader_user", bench.secret(credentials("crm-reader-user"))["password"])

    server.query("CREATE TABLE people (id serial)", username="crm_owner_user", database="crm")
    server.query("INSERT INTO data.people DEFAULT VALUES", username="crm_writer_user", database="crm")
    assert server.query("TABLE people", username="crm_reader_user", database="crm") == [(1,)]
    for username, statement in (("crm_reader_user", "DELETE FROM people"), ("crm_writer_user", "DROP TABLE people")):
        with pytest.raises(SqlError, match=r"permission denied|must be owner"):
            server.query(statement, username=username, database="crm")
    bench.kube.delete(ref)
