"""Through gRPC to a real server, where the real client logs in with nothing but the Secret."""

import base64

import pytest

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.support.examples import login_secret
from tests.support.mysql import mysql
from tests.support.postgres import psql
from tests.support.watch import provider_of, said, watched

HOSTILE = "a@b:c/d?e#f%g&h+i\"j'k\\l Mö9"
OWN = {"credentials": {"secretRef": {"name": "my-login"}}}
VERIFIED = {"verifyLogin": {"enabled": True}}


def through(server, sql_servers, backend, scope="namespaced", **options):
    simulation = watched(backend, scope, servers=sql_servers, **options)
    simulation.function = server.function
    return simulation


def current_user(secret):
    if secret["type"] == "postgresql":
        login = {"PGUSER": secret["username"], "PGPASSWORD": secret["password"], "PGDATABASE": secret["database"]}
        done = psql("SELECT current_user", PGHOST=secret["endpoint"], PGPORT=secret["port"], **login)
    else:
        address = {"MYSQL_HOST": secret["endpoint"], "MYSQL_TCP_PORT": secret["port"]}
        statement = "SELECT substring_index(current_user(), '@', 1)"
        done = mysql(statement, f"--user={secret['username']}", MYSQL_PWD=secret["password"], **address)
    return done.stdout.strip()


def test_the_story_psql_logs_in_although_each_key_was_told_once(server, sql_servers):
    simulation = through(server, sql_servers, "alibaba-rds", "claim", faults=["ready-before-account"])
    simulation.step()
    simulation.step()
    simulation.step(Faults(delete_provider_secrets=True))
    simulation.converge()

    secret = simulation.secret("db-conn")
    assert secret["port"] not in ("5432", "3433")
    assert current_user(secret) == "app"
    assert psql("SELECT current_database();", secret["uri"]).stdout == "postgres\n"


@pytest.mark.parametrize(
    ("backend", "scope", "engine"),
    [("aws-rds", "namespaced", "postgres"), ("aws-rds", "claim", "mysql"), ("alibaba-rds", "claim", "mysql")],
)
def test_the_client_logs_in(server, sql_servers, backend, scope, engine):
    simulation = through(server, sql_servers, backend, scope, spec={"engine": engine, "version": None})
    simulation.converge()

    assert current_user(simulation.published()) == "app"


def test_a_hostile_password_survives_in_the_uri_and_reaches_no_log(server, sql_servers):
    spec = {"engine": "postgres", "version": "16", **OWN}
    simulation = through(server, sql_servers, "azure", spec=spec, objects=[login_secret(password=HOSTILE)])
    simulation.watch.planted.add(HOSTILE)
    simulation.converge()
    assert psql("SELECT current_user", simulation.published()["uri"]).stdout == "dbowner\n"

    # A provider may quote the password in its error, and a user may put one where it does not belong.
    complaint = {"type": "Synced", "status": "False", "message": f"bad {HOSTILE} {encoded(HOSTILE)}"}
    simulation.cluster.set_status(Ref.to(simulation.resources()["server"]), {"conditions": [complaint]})
    simulation.edit({"spec": {"credentials": {"password": HOSTILE}}})
    simulation.step(providers=False)

    assert said(simulation, "DatabaseAvailable")[2] == "The provider says: bad (hidden) (hidden)"
    log = server.log.read_text()
    assert "orders" in log
    assert not [text for text in ("a@b:c", "a%40b", encoded(HOSTILE)) if text in log]


def encoded(text):
    return base64.b64encode(text.encode()).decode()


@pytest.mark.parametrize("engine", ["postgres", "mysql"])
@pytest.mark.parametrize("fault", ["slow-password", "restart-mid-change"])
def test_a_rotation_never_runs_ahead_of_the_server_nor_more_than_two_passes_behind(server, sql_servers, engine, fault):
    settings = VERIFIED if fault == "restart-mid-change" else None
    simulation = through(server, sql_servers, "aws-rds", spec={"engine": engine, "version": None}, settings=settings)
    simulation.converge()
    [sql] = provider_of(simulation).cloud_servers().values()
    had, behind = [simulation.published()["password"]], 0

    simulation.switch_fault(fault)
    simulation.watch.changes_allowed = 1
    simulation.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    for done in simulation.run():
        assert done.secret["password"] in had
        had.append(sql.logins()["app"])
        behind = 0 if sql.accepts("app", done.secret["password"]) else behind + 1
        assert behind <= 2

    assert simulation.published()["password"] != had[0]
    assert not [password for password in had if password in server.log.read_text()]
    assert current_user(simulation.published()) == "app"
