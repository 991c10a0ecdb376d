import asyncio
import dataclasses
import queue
import struct
import time

import pytest

from function.core.questions import LoginOutcome, LoginQuestion
from function.lookups import Lookups
from tests.lookups import peers
from tests.support.certificates import Authority
from tests.support.processes import LOOPBACK, eventually, free_port

ACCEPTED, REFUSED, UNREACHABLE = LoginOutcome
PASSWORD = "p@:/?#%&+\"'\\ é密"
MODES = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]
ENGINES = ["postgres", "mysql"]


def question(engine, port, **changes):
    usual = LoginQuestion(engine, LOOPBACK, port, "probe", PASSWORD, "probed", "disable", None, 30)
    return dataclasses.replace(usual, **changes)


def ask(engine, port, **changes):
    answer = asyncio.run(Lookups().ask(question(engine, port, **changes), None))
    assert PASSWORD not in answer.detail
    return answer


def assert_unreachable(answer, cause):
    assert answer.outcome is UNREACHABLE
    assert cause in answer.detail


def with_login(server):
    server.set_login("probe", PASSWORD)
    server.create_database("probed", "probe")
    return server


@pytest.fixture(scope="module", params=ENGINES)
def server(request):
    return with_login(request.getfixturevalue(f"{request.param}_server"))


@pytest.mark.parametrize("sslmode", MODES)
def test_the_right_password_is_told_from_a_wrong_one(server, authority, sslmode):
    tls = {"sslmode": sslmode, "ca_cert": authority.pem.decode()}
    assert ask(server.engine, server.port, **tls).outcome is ACCEPTED
    assert ask(server.engine, server.port, password=PASSWORD + "x", **tls).outcome is REFUSED


def test_an_unknown_user_is_refused(server):
    assert ask(server.engine, server.port, username="stranger", sslmode="require").outcome is REFUSED


def test_a_missing_database_is_not_a_wrong_password(server):
    assert_unreachable(ask(server.engine, server.port, database="absent"), "the database")
    assert ask(server.engine, server.port, database=None).outcome is ACCEPTED


@pytest.mark.parametrize(
    ("sslmode", "host", "trusted", "cause"),
    [
        ("require", LOOPBACK, "another authority", None),
        ("verify-ca", LOOPBACK, "another authority", "certificate fails sslmode verify-ca"),
        ("verify-full", LOOPBACK, "another authority", "certificate fails sslmode verify-full"),
        ("verify-full", LOOPBACK, "the system's", "certificate fails sslmode verify-full"),
        ("verify-ca", LOOPBACK, "the system's", "needs the server's CA certificate"),
        ("verify-full", LOOPBACK, "junk", "not in PEM form"),
        # The same loopback address, under a spelling that the certificate does not name.
        ("verify-ca", "127.1", "its own", None),
        ("verify-full", "127.1", "its own", "mismatch"),
    ],
)
def test_certificates_are_checked_as_the_mode_says(server, authority, sslmode, host, trusted, cause):
    ca_cert = {
        "its own": authority.pem.decode(),
        "another authority": Authority("other").pem.decode(),
        "the system's": None,
        "junk": "junk",
    }[trusted]
    answer = ask(server.engine, server.port, sslmode=sslmode, host=host, ca_cert=ca_cert)
    if cause:
        assert_unreachable(answer, cause)
    else:
        assert answer.outcome is ACCEPTED


def test_postgres_under_its_administrators_rules(sql_servers):
    server = with_login(sql_servers.start("postgres"))

    def admitted():
        return [mode for mode in MODES[:4] if ask("postgres", server.port, sslmode=mode).outcome is ACCEPTED]

    def reload(connection_type, method):
        loaded = server.query("SELECT pg_conf_load_time()")
        rules = f"local all all trust\n{connection_type} all all {LOOPBACK}/32 {method}\n"
        (server.folder / "pg_hba.conf").write_text(rules)
        server.query("SELECT pg_reload_conf()")
        eventually(lambda: server.query("SELECT pg_conf_load_time()") != loaded, "the reload")

    reload("hostssl", "scram-sha-256")
    assert admitted() == ["allow", "prefer", "require"]
    assert_unreachable(ask("postgres", server.port), "pg_hba.conf")

    reload("hostnossl", "scram-sha-256")
    assert admitted() == ["disable", "allow", "prefer"]

    reload("host", "password")
    assert admitted() == ["allow", "prefer", "require"]
    assert_unreachable(ask("postgres", server.port), "clear text")

    reload("host", "trust")
    assert_unreachable(ask("postgres", server.port, password="anything"), "without checking the password")

    server.query("ALTER SYSTEM SET ssl = off")
    server.query("REVOKE CONNECT ON DATABASE postgres FROM PUBLIC")
    reload("host", "scram-sha-256")
    assert ask("postgres", server.port, database=None).outcome is ACCEPTED


def test_mysql_under_its_administrators_rules(sql_servers):
    server = with_login(sql_servers.start("mysql"))

    server.query("CREATE USER '' IDENTIFIED BY 'shared'")
    anonymous = ask("mysql", server.port, username="stranger", password="shared", database=None, sslmode="require")
    assert_unreachable(anonymous, "without checking the password")

    server.query("SET GLOBAL require_secure_transport = ON")
    assert_unreachable(ask("mysql", server.port), "requires TLS")
    assert ask("mysql", server.port, sslmode="allow").outcome is ACCEPTED

    server.query("ALTER USER probe ACCOUNT LOCK")
    assert_unreachable(ask("mysql", server.port, sslmode="require"), "locked")


def mysql_packet(number, payload):
    return len(payload).to_bytes(3, "little") + bytes([number]) + payload


def postgres_wanting_clear_text(connection):
    received = connection.recv(4096)
    if len(received) == 8:  # A request for TLS.
        connection.sendall(b"N")
        received = connection.recv(4096)
    connection.sendall(struct.pack("!cii", b"R", 8, 3))
    return received + peers.read_to_end(connection)


def mysql_wanting_clear_text(connection):
    # Protocol 4.1, secure connection and plugin authentication, but no TLS.
    capabilities = struct.pack("<HBHHB", 0x8200, 45, 2, 0x0008, 21)
    greeting = b"\x0a8.0.0\0" + bytes(4) + b"saltsalt\0" + capabilities + bytes(10) + b"saltsaltsalt\0"
    connection.sendall(mysql_packet(0, greeting + b"mysql_native_password\0"))
    received = connection.recv(4096)
    connection.sendall(mysql_packet(2, b"\xfemysql_clear_password\0"))
    return received + peers.read_to_end(connection)


@pytest.mark.parametrize(
    ("sslmode", "cause"), [("disable", "clear text"), ("prefer", "clear text"), ("require", "does not offer TLS")]
)
@pytest.mark.parametrize(
    ("engine", "converse"), [("postgres", postgres_wanting_clear_text), ("mysql", mysql_wanting_clear_text)]
)
def test_the_password_never_travels_in_clear_text(engine, converse, sslmode, cause):
    received = []
    with peers.scripted(lambda connection: received.append(converse(connection))) as port:
        assert_unreachable(ask(engine, port, sslmode=sslmode), cause)
        if sslmode == "disable":
            eventually(lambda: received, "the connection to end")
    assert PASSWORD.encode() not in b"".join(received)


@pytest.mark.parametrize(
    ("engine", "sslmode", "opening"),
    [
        pytest.param("postgres", "disable", struct.pack("!ci", b"R", 10_000), id="postgres"),
        pytest.param("postgres", "require", b"S\x16\x03\x03\x10\x00", id="TLS handshake"),
        pytest.param("mysql", "disable", b"\x00\x10\x00\x00", id="mysql"),
    ],
)
def test_a_server_that_drips_bytes_is_cut_off(engine, sslmode, opening):
    ended = queue.Queue()

    def drip(connection):
        try:
            connection.sendall(opening)
            while True:
                time.sleep(0.02)
                connection.sendall(b"\0")
        finally:
            ended.put(True)

    with peers.scripted(drip) as port:
        assert_unreachable(ask(engine, port, sslmode=sslmode, timeout_seconds=1), "no answer within 1s")
        assert ended.get(timeout=10)


def test_identical_probes_share_a_connection_and_a_stalled_one_delays_no_other(server):
    connections = queue.Queue()
    lookups = Lookups()

    def stall(connection):
        connections.put(connection)
        time.sleep(60)

    async def story(port):
        stalled = asyncio.gather(*(lookups.ask(question("mysql", port), None) for _ in range(20)))
        connection = await asyncio.to_thread(connections.get, timeout=30)
        healthy = await lookups.ask(question(server.engine, server.port), None)
        assert (healthy.outcome, stalled.done()) == (ACCEPTED, False)
        connection.close()
        return await stalled

    with peers.scripted(stall) as port:
        [answer] = set(asyncio.run(story(port)))
    assert_unreachable(answer, "closed the connection")
    assert connections.empty()


@pytest.mark.parametrize("engine", ENGINES)
def test_a_wrong_port_is_named(engine):
    assert_unreachable(ask(engine, free_port()), "nothing listens")
    with peers.scripted(lambda connection: connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")) as port:
        assert_unreachable(ask(engine, port), f"does not speak the {engine} protocol")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sslmode": "REQUIRED"}, "is not one of"),
        ({"username": ""}, "missing"),
        ({"username": "probe\0options\0-c role=other"}, "NUL"),
    ],
)
def test_a_flawed_question_is_answered_without_dialling(changes, cause):
    assert_unreachable(ask("postgres", free_port(), **changes), cause)
