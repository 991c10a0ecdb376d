"""The real SQL servers keep the contract that simulated providers rely on."""

import psutil
import pytest

from function.sandbox.sql import SqlError
from tests.support.mysql import mysql
from tests.support.postgres import psql
from tests.support.processes import listening

AWKWARD = "p'a\"s\\s%s {w}@:/ö"


@pytest.fixture(params=["postgres_server", "mysql_server"])
def server(request):
    return request.getfixturevalue(request.param)


def test_a_login_has_one_password_at_a_time(server):
    server.set_login("rotating", "first")
    server.set_login("rotating", AWKWARD)
    assert server.logins()["rotating"] == AWKWARD
    assert server.accepts("rotating", AWKWARD)
    assert not server.accepts("rotating", "first")

    server.drop_login("rotating")
    assert "rotating" not in server.logins()
    assert not server.accepts("rotating", AWKWARD)


def test_a_database_keeps_its_first_owner_and_shuts_others_out(server):
    server.set_login("owner", "one")
    server.set_login("stranger", "two")
    server.create_database("owned-db", "owner")
    server.create_database("owned-db", "stranger")
    assert server.databases()["owned-db"] == "owner"

    server.execute("CREATE TABLE mine (id int)", username="owner", database="owned-db")
    with pytest.raises(SqlError, match="denied"):
        server.execute("CREATE TABLE theirs (id int)", username="stranger", database="owned-db")

    server.drop_database("owned-db")
    assert "owned-db" not in server.databases()


def test_an_admin_makes_logins_and_databases_but_is_no_superuser(server):
    server.set_login("first_admin", "one", admin=True)
    server.execute("CREATE USER made_by_admin", username="first_admin")
    server.execute("CREATE DATABASE made_by_admin", username="first_admin")
    assert "made_by_admin" in server.databases()

    reserved = "ALTER SYSTEM SET work_mem = 64" if server.engine == "postgres" else "SET GLOBAL max_connections = 99"
    with pytest.raises(SqlError, match="denied"):
        server.execute(reserved, username="first_admin")


def test_the_only_listener_is_on_loopback(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [tuple(s.laddr) for s in sockets if s.status == psutil.CONN_LISTEN] == [("127.0.0.1", server.port)]


def test_psql_logs_in_over_verified_tls(postgres_server):
    postgres_server.set_login("client", AWKWARD)
    variables = {
        "PGHOST": postgres_server.host,
        "PGPORT": postgres_server.port,
        "PGUSER": "client",
        "PGDATABASE": "postgres",
        "PGSSLMODE": "verify-full",
        "PGSSLROOTCERT": postgres_server.ca_file,
    }
    assert psql("SELECT current_user", PGPASSWORD=AWKWARD, **variables).stdout == "client\n"
    assert "password authentication failed" in psql("SELECT 1", PGPASSWORD="wrong", **variables).stderr


def test_mysql_logs_in_over_verified_tls(mysql_server):
    mysql_server.set_login("client", AWKWARD)
    arguments = ["--user=client", "--ssl-mode=VERIFY_IDENTITY", f"--ssl-ca={mysql_server.ca_file}"]
    address = {"MYSQL_HOST": mysql_server.host, "MYSQL_TCP_PORT": mysql_server.port}
    assert mysql("SELECT current_user()", *arguments, MYSQL_PWD=AWKWARD, **address).stdout == "client@%\n"
    assert "Access denied" in mysql("SELECT 1", *arguments, MYSQL_PWD="wrong", **address).stderr
    assert not mysql_server.accepts("root", "")


@pytest.mark.parametrize("engine", ["postgres", "mysql"])
def test_a_server_is_found_under_each_address_until_it_is_destroyed(sql_servers, engine):
    server = sql_servers.start(engine, "orders.example", 1234)
    sql_servers.alias(server, "reader.example")
    addresses = [(server.host, server.port), ("orders.example", 1234), ("reader.example", 1234)]
    assert [sql_servers.find(*address) for address in addresses] == [server] * 3
    assert sql_servers.find("orders.example", 4321) is None
    assert (server.logins(), server.databases()) == ({}, {})

    sql_servers.destroy(server)
    assert [sql_servers.find(*address) for address in addresses] == [None] * 3
    assert not listening(server.port)
