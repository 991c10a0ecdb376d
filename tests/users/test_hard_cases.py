"""Servers that are not as the function left them. Each test runs with the simulated provider-sql and the real one."""

from function.sandbox.providers.catalog import Catalog
from tests.support.manual import block
from tests.support.users import allows, on_engines, run, user

REPORTS = {"databases": [{"name": "reports"}]}


def test_a_role_that_the_administrator_may_not_alter_gets_no_rights(make_world):
    world = make_world([user("web")]).settle()
    server = world.server()
    run(world.published(), "CREATE TABLE orders (id INT)")
    server.set_login("theirs", "their-password")
    theirs = world.secret_of("web") | {"username": "theirs", "password": "their-password"}

    world.set_users(user("web"), user("theirs"), user("late"))
    world.until(lambda: world.secret_of("late") and "permission denied" in world.troubles().get("SpecApplied", ""))
    assert world.secret_of("theirs") is None
    assert not [key for key in world.resources() if key.startswith("sql-rights-theirs")]
    assert not allows(theirs, "INSERT INTO orders VALUES (1)")

    world.set_users(user("web"), user("late"))
    assert world.settle().works(theirs), "it was never ours, so it is left as it was"


def test_a_login_of_ours_that_cannot_be_locked_on_a_replaced_server_is_reported(make_world):
    world = make_world([user("web")]).settle()
    password = world.secret_of("web")["password"]
    world.replace_server()
    world.until(world.server)
    world.server().set_login("web", password)  # As if a superuser had loaded a dump of the old server.
    world.until(lambda: "permission denied" in world.troubles().get("SpecApplied", ""))
    left_over = world.published() | {"username": "web", "password": password}

    world.set_users()
    world.until(lambda: "locking the login web failed" in world.troubles().get("SpecApplied", ""))
    assert world.works(left_over)

    world.server().query("GRANT web TO app WITH ADMIN OPTION")
    world.poll("sql-login-web")
    assert not world.settle().works(left_over)


def test_a_database_that_is_dropped_by_hand_is_made_again_and_closed(make_world):
    world = make_world([user("web")]).settle()
    server, admin = world.server(), world.published()
    # The provider copies the settings of a database that it finds into the spec, whatever the policies say.
    run(admin, "CREATE DATABASE reports")
    world.set_databases({"name": "reports"})
    world.set_users(user("web"), user("analyst", "readOnly", database="reports"))
    world.settle().until(lambda: "tablespace" not in world.resources()["sql-database-reports"]["spec"]["forProvider"])
    closing = world.resources()["sql-access-reports:closed"]["metadata"]["uid"]

    server.drop_database("reports")
    catalog = Catalog.of(server)
    catalog.privileges = {key: held for key, held in catalog.privileges.items() if key[1] != "reports"}
    world.poll("sql-database-reports")
    world.until(lambda: closing not in {each["metadata"]["uid"] for each in world.resources().values()})
    world.settle()

    run(admin, "CREATE TABLE totals (id INT)", "reports")
    assert allows(world.secret_of("analyst"), "SELECT * FROM totals")
    assert not allows(world.secret_of("web"), "SELECT 1", "reports")


@on_engines("postgres", "mysql", "mariadb")
def test_both_logins_that_a_server_brought_along_end_with_their_user(make_world, engine):
    """A restored copy has its source's logins, and an orphan those of the XR that it had before."""
    world = make_world([user("web")], engine=engine).settle()
    world.rotate("web")
    world.until(lambda: world.secret_of("web")["username"] == "web_b")
    brought = world.settle().secret_of("web")

    world.orphan_and_apply_again()
    own = world.settle().secret_of("web")
    assert (own["username"], world.works(brought)) == ("web", True)
    world.set_users()
    world.settle()
    assert (world.works(own), world.works(brought)) == (False, False)

    # With other rights now, the second login has only those when its turn comes.
    world.set_users(user("web", "readOnly"))
    world.settle().rotate("web")
    world.until(lambda: world.secret_of("web")["username"] == "web_b")
    if engine == "postgres":
        assert run(world.secret_of("web"), "SELECT pg_has_role('web_b', 'app:readwrite', 'MEMBER')") == [(False,)]
    assert allows(world.secret_of("web"), "SELECT 1")
    assert not allows(world.secret_of("web"), "CREATE TEMPORARY TABLE scratch (id INT)")


@on_engines("postgres", "mysql", "mariadb")
def test_no_secret_changes_before_its_login_works_on_a_replaced_server(make_world, engine):
    users = [user("web"), user("migrator", "owner", database="reports")]
    world = make_world(users, engine=engine, spec=REPORTS).settle()
    old = {name: world.secret_of(name) for name in world.users}

    def have_all_changed():
        now = {name: world.secret_of(name) for name in old}
        for secret in (now[name] for name in old if now[name] != old[name]):
            assert allows(secret, "CREATE TEMPORARY TABLE scratch (id INT)")
        return all(now[name] != old[name] for name in old)

    world.replace_server()
    world.until(have_all_changed)

    world.settle()
    assert [world.secret_of(name)["password"] for name in old] == [secret["password"] for secret in old.values()]
    assert allows(world.secret_of("migrator"), "CREATE TABLE totals (id INT)")
    assert not allows(world.secret_of("web"), "SELECT 1", "reports")
    assert not allows(world.secret_of("migrator"), "SELECT 1", "app")


def test_a_server_that_logs_statements_logs_passwords_unless_the_administrator_is_exempt(make_world):
    world = make_world().settle()
    server = world.server()
    server.query("ALTER ROLE CURRENT_USER SET log_statement = none")  # The test's own superuser.
    server.query("ALTER SYSTEM SET log_statement = ddl")
    server.query("SELECT pg_reload_conf()")
    world.set_users(user("early"))
    assert world.settle().secret_of("early")["password"] in server.process.log.read_text()

    server.query(block("users-and-databases.md", "ALTER ROLE app SET log_statement"))
    world.set_users(user("early"), user("late"))
    assert world.settle().secret_of("late")["password"] not in server.process.log.read_text()
