"""Databases and users begin and end on the clouds, against the simulated provider-sql."""

import re
from collections import Counter

import pytest

from function.sandbox.faults import Faults
from function.sandbox.providers.catalog import Catalog, Postgres
from tests.support import examples
from tests.support.tools import REPOSITORY
from tests.support.users import CLOUDS, SCOPES, World, installed, user

REPORTS = {"databases": [{"name": "reports"}]}
ENGINES = ("postgres", "mysql", "mariadb")
LEVELS = ("owner", "readWrite", "readOnly")
STALE = Faults(stale_xr=True)


def held_by(world, login):
    catalog = Catalog.of(world.server())
    if world.server().engine == "postgres":
        return set(catalog.roles[login].member_of)
    return {(key[1], held) for key, held in catalog.privileges.items() if key[0] == login and held}


@pytest.mark.parametrize("scope", SCOPES)
@pytest.mark.parametrize(
    ("backend", "engine"),
    [*((backend, engine) for backend in CLOUDS for engine in ENGINES[:2]), ("aws-rds", "mariadb")],
)
def test_each_user_gets_a_whole_secret_and_deletion_finishes(backend, engine, scope):
    users = [user("migrator", "owner"), user("analyst", "readOnly", database="reports")]
    world = World(users, backend=backend, scope=scope, engine=engine, spec=REPORTS).settle()

    main = world.published()
    for name, database in (("migrator", "app"), ("analyst", "reports")):
        secret = world.secret_of(name)
        assert secret.keys() == main.keys()
        assert (secret["username"], secret["database"], secret["endpoint"]) == (name, database, main["endpoint"])
        assert secret["password"] in secret["uri"]
        assert main["password"] not in "".join(secret.values())
        assert world.works(secret)
    assert "reports" in world.server().databases()

    world.delete()
    world.converge()
    assert {ref.kind for ref in world.cluster.objects()} == {"Composition"}


@pytest.mark.parametrize("engine", ENGINES[:2])
def test_a_login_is_published_only_with_its_rights(engine):
    world = World([user("web")], engine=engine)
    world.switch_fault("grant-late")
    world.until(lambda: world.secret_of("web"), limit=100)
    assert held_by(world, "web")
    grants = [each for key, each in world.resources().items() if key.startswith(("sql-access-", "sql-rights-"))]
    for grant in grants:
        assert {"type": "Ready", "status": "True"}.items() <= next(
            each for each in grant["status"]["conditions"] if each["type"] == "Ready"
        ).items()


def test_no_warning_is_raised_on_the_way():
    passes = World([user("web", database="reports")], spec=REPORTS, objects=installed()).converge()
    assert [event for each in passes for event in each.reconciliation.events if event.type == "Warning"] == []


@pytest.mark.parametrize("engine", ENGINES[:2])
def test_removing_a_database_keeps_it_and_drop_destroys_it(engine):
    world = World(engine=engine, spec=REPORTS).settle()
    world.set_databases()
    world.settle()
    assert "reports" in world.server().databases()
    assert not [key for key in world.resources() if key.startswith("sql-")]

    world.set_databases({"name": "reports", "drop": True})
    world.step()
    assert "reports is being dropped" in world.troubles()["SpecApplied"]
    world.until(lambda: "SpecApplied" not in world.troubles())
    assert set(world.server().databases()) == {"app"}

    world.server().create_database("reports", None)
    world.settle()
    assert "reports" in world.server().databases()


@pytest.mark.parametrize("stale_at", range(5))
def test_a_stale_xr_neither_prevents_a_drop_nor_widens_it(stale_at):
    world = World(spec={"databases": [{"name": "reports"}, {"name": "kept"}]}).settle()
    world.set_databases({"name": "reports", "drop": True}, {"name": "kept"})
    for number in range(5):
        world.step(STALE if number == stale_at else Faults())
    world.converge()
    assert world.troubles() == {}
    assert set(world.server().databases()) == {"app", "kept"}


def test_a_drop_that_is_taken_back_in_time_keeps_the_data():
    world = World(spec=REPORTS).settle()
    world.set_databases({"name": "reports", "drop": True})
    world.step()
    world.set_databases({"name": "reports"})
    world.settle().set_databases()
    assert "reports" in world.settle().server().databases()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("stale_at", [None, 0, 1, 2])
def test_a_removed_user_loses_both_logins_and_its_rights(engine, stale_at):
    world = World([user("web"), user("stays")], engine=engine).settle()
    first = world.secret_of("web")
    world.rotate("web")
    second = world.settle().secret_of("web")
    assert world.works(first)
    assert world.works(second)

    world.set_users(user("stays"))
    for number in range(3):
        world.step(STALE if number == stale_at else Faults())
    world.settle()
    assert not world.works(first)
    assert not world.works(second)
    assert held_by(world, "web") == held_by(world, "web_b") == set()
    assert not [key for key in world.resources() if "web" in key]
    assert world.works(world.secret_of("stays"))


@pytest.mark.parametrize("engine", ENGINES[:2])
@pytest.mark.parametrize("passes_between", [1, 2, 3, 8])
def test_a_user_that_is_added_again_has_neither_its_old_password_nor_its_old_rights(engine, passes_between):
    world = World([user("web", "owner"), user("model", "readOnly")], engine=engine).settle()
    old = world.secret_of("web")
    world.set_users(user("model", "readOnly"))
    for _ in range(passes_between):
        world.step()
    world.set_users(user("web", "readOnly"), user("model", "readOnly"))
    world.until(lambda: world.secret_of("web"))
    assert held_by(world, "web") == held_by(world, "model")
    assert world.works(world.secret_of("web"))
    assert not world.settle().works(old)


@pytest.mark.parametrize("engine", ENGINES[:2])
def test_deletion_finishes_after_a_drop_and_a_removal(engine):
    world = World([user("web", "owner")], engine=engine, spec=REPORTS).settle()
    world.set_users()
    world.set_databases({"name": "reports", "drop": True})
    world.settle().delete()
    world.converge()
    assert {ref.kind for ref in world.cluster.objects()} == {"Composition"}


def test_users_outlast_a_rotation_of_the_administrator():
    world = World([user("web")]).settle()
    world.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    world.set_users(user("web"), user("late"))
    assert world.works(world.settle().secret_of("late"))


def test_a_restored_control_plane_keeps_every_login():
    world = World([user("web")], spec=REPORTS).settle()
    before = world.secret_of("web")
    world.restore()
    assert world.settle().secret_of("web") == before
    assert world.works(before)


@pytest.mark.parametrize("engine", ENGINES)
def test_a_user_that_was_removed_just_before_a_backup_is_locked_after_the_restore(engine):
    world = World([user("web"), user("stays")], engine=engine).settle()
    before = world.secret_of("web")
    world.set_users(user("stays"))
    world.restore()
    world.settle()

    assert not world.works(before)
    assert not [key for key in world.resources() if "web" in key]
    assert world.works(world.secret_of("stays"))


@pytest.mark.parametrize("capabilities", [True, False])
def test_default_privileges_are_used_where_they_are_installed(capabilities):
    def kinds(*offered):
        world = World([user("web")], objects=installed(offered), capabilities=capabilities)
        return {each["kind"] for each in world.settle().resources().values()}

    assert "DefaultPrivileges" in kinds("ProviderConfig", "DefaultPrivileges")
    assert "DefaultPrivileges" not in kinds("ProviderConfig")


def test_without_provider_sql_the_main_secret_is_published_and_the_lack_is_named():
    world = World([user("web")], objects=installed(()))
    world.converge()
    assert world.login_works()
    assert "spec.users: needs provider-sql" in world.troubles()["SpecApplied"]
    assert not [key for key in world.resources() if key.startswith("sql-")]


@pytest.mark.parametrize("backend", CLOUDS)
@pytest.mark.parametrize(
    ("engine", "name"),
    [("postgres", "x" * 62), ("mysql", "x" * 31), ("postgres", "pg_web"), ("postgres", "public"), ("mysql", "a'; --")],
)
def test_a_name_that_the_server_would_cut_or_refuse_is_refused(backend, engine, name):
    world = World([{"name": name}], backend=backend, engine=engine)
    world.converge()
    assert "spec.users[0].name" in world.troubles()["SpecApplied"]


@pytest.mark.parametrize(("backend", "pattern"), [("aws-rds", r"my\_db"), ("gcp-cloudsql", "my_db")])
def test_an_underscore_is_escaped_unless_the_cloud_has_partial_revokes_on(backend, pattern):
    spec = {"databases": [{"name": "my_db"}]}
    world = World([user("web", database="my_db")], backend=backend, engine="mysql", spec=spec).settle()
    assert {database for database, _ in held_by(world, "web")} == {pattern}


def statements(server):
    return [statement for _, _, statement in server.statements]


@pytest.mark.parametrize("backend", ["aws-rds", "azure"])
def test_the_owner_is_granted_the_public_schema_only_where_it_does_not_own_it(backend):
    world = World([user("web", "owner", database="reports")], backend=backend, spec=REPORTS).settle()
    granted = 'GRANT USAGE, CREATE ON SCHEMA "public" TO "reports:owner"' in statements(world.server())
    assert granted == (backend == "azure")


def test_an_adopted_server_keeps_its_owners_and_its_other_clients():
    first = World(spec={"deletionPolicy": "Orphan"}).settle()
    server = first.server()
    server.set_login("theirs", "their-password")
    server.create_database("reports", "theirs")
    first.delete()
    first.converge()

    first.edit_input({"access": [{"namespaces": ["team-a"], "allow": ["adopt"], "databases": ["team-a/orders"]}]})
    spec = {"adopt": {"name": "orders"}, "users": [user("web", database="reports")], **REPORTS}
    taker = first.apply(examples.xr("aws-rds", spec=spec, name="taker"))
    first.converge()
    first.edit({"spec": {"credentials": {"rotation": {"token": "1"}}}}, taker)
    first.converge()
    assert first.works(first.secret("web-conn"))
    assert server.databases()["reports"] == "theirs"
    assert not [statement for statement in statements(server) if "FROM PUBLIC" in statement]


def closed_databases(world):
    return {database for grantee, database, _ in Catalog.of(world.server()).privileges if grantee == "PUBLIC"}


@pytest.mark.parametrize("crds", [installed(), ()], ids=["default-privileges", "predefined-roles"])
def test_no_step_is_taken_before_its_turn(crds):
    users = [user(f"{level}_{name}", level, database=name) for name in ("app", "reports") for level in LEVELS]
    world = World(users, spec=REPORTS, objects=crds)
    for _ in world.run(poll=False):
        if any(map(world.secret_of, world.users)):
            assert closed_databases(world) == {"app", "reports"}
    assert world.settle().provider_failures() == []


@pytest.mark.parametrize(
    ("engine", "crds", "row"),
    [("postgres", installed(), "default privileges"), ("postgres", (), "predefined roles"), ("mysql", (), "MariaDB")],
)
def test_a_database_takes_as_many_resources_as_the_manual_says(engine, crds, row):
    users = [user(level.lower(), level, database=level.lower()) for level in LEVELS]
    spec = {"databases": [{"name": level.lower()} for level in LEVELS]}
    keys = World(users, engine=engine, objects=crds, spec=spec).settle().resources()
    counts = [sum(bool(re.match(rf"sql-\w+-{level.lower()}\b", key)) for key in keys) for level in LEVELS]
    manual = (REPOSITORY / "docs" / "users-and-databases.md").read_text()
    assert re.findall(r"\d+", re.search(rf"{row} \|(.*\d.*)", manual)[1]) == list(map(str, counts))


@pytest.mark.parametrize("stale_at", [None, *range(0, 24, 3)])
def test_after_a_replacement_everything_is_made_again_in_order(stale_at):
    world = World([user("web", database="reports")], spec=REPORTS, objects=installed()).settle()
    before = world.secret_of("web")
    world.replace_server()
    for number in range(60):
        world.step(STALE if number == stale_at else Faults())
    assert world.settle().secret_of("web") == before
    assert world.works(before)
    assert (held_by(world, "web"), closed_databases(world)) == ({"reports:readwrite"}, {"app", "reports"})
    assert world.provider_failures() == []


def test_a_login_that_is_dropped_by_hand_gets_its_rights_back_with_it():
    world = World([user("web")]).settle()
    Postgres(world.server(), "app").drop_role("web")
    world.poll("sql-login-web")
    world.converge(poll=False)
    assert world.works(world.secret_of("web"))
    assert held_by(world, "web") == {"app:readwrite"}


def test_a_resource_of_someone_else_is_named_and_not_taken_over():
    theirs = World(spec=REPORTS).settle().resources()["sql-database-reports"]
    metadata = {key: theirs["metadata"][key] for key in ("name", "namespace")}
    world = World(spec=REPORTS, objects=[{**theirs, "metadata": metadata, "spec": {"managementPolicies": []}}])
    world.converge()
    assert f"{metadata['name']} already exists and does not belong to this XR" in world.troubles()["SpecApplied"]
    assert "sql-database-reports" not in world.resources()


def test_a_kind_begins_with_one_resource_so_that_crossplane_watches_it_once():
    users = [user(name, database=name) for name in ("one", "two")]
    world = World(users, spec={"databases": [{"name": "one"}, {"name": "two"}]}, objects=installed())
    first_counts = {}
    for done in world.run():
        first_counts = dict(Counter(ref.kind for ref in done.created if ".sql." in ref.api_version)) | first_counts
    assert first_counts == dict.fromkeys(("ProviderConfig", "Role", "Grant", "Database", "DefaultPrivileges"), 1)
