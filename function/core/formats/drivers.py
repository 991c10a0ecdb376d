"""The formats for Node, Python and Ruby drivers. Their URLs look alike, but each spells TLS options differently."""

import json
from typing import Any
from urllib.parse import quote

from function.api.ca_bundle import MAX_VARIABLE_SIZE
from function.core.formats import escaping, tls, uris
from function.core.formats.connection import Connection

TLS_OPTION_FILE = "tls.cnf"
_UNENCRYPTED = ("disable", "allow")


def node_postgres(connection: Connection) -> str:
    # It decodes a database's name with decodeURI, which leaves the escapes of these characters as they are.
    database = connection.database or ""
    if "?" in database or "#" in database:
        raise escaping.UnwritableError("node-postgres cannot read a database name with '?' or '#' from a URL")
    location = f"{uris.address(connection)}/{quote(escaping.utf8(database), safe=';/:@&=+$,')}"
    mode = "disable" if connection.sslmode in _UNENCRYPTED else tls.word("node-postgres", connection.sslmode)
    if mode == "verify-ca" and not connection.ca_file:
        mode = "verify-full"  # It rejects verify-ca without a file.
    options = f"sslmode={mode}&uselibpqcompat=true{uris.ca_option('sslrootcert', connection)}"
    return f"postgresql://{uris.login(connection)}@{location}?{options}"


def mysql2(connection: Connection) -> str:
    options = _node_tls(connection)
    if options and connection.sslmode != "verify-ca" and options["rejectUnauthorized"]:
        options["verifyIdentity"] = True
    return _fitting(_url("mysql", connection, f"ssl={escaping.url(_json(options or False))}"))


def prisma_mariadb(connection: Connection) -> str:
    """The adapter's config object. Its URL form can verify TLS only against the system's CAs."""
    config = {
        "host": connection.endpoint,
        "port": int(connection.port),
        "user": connection.username,
        "password": connection.password,
        "database": connection.database,
        "ssl": _node_tls(connection),
    }
    return _fitting(_json({name: value for name, value in config.items() if value}))


def django_mysql(connection: Connection) -> str:
    # django-environ cannot pass a CA to mysqlclient, but it can pass an option file that names one.
    options = f"&read_default_file={connection.mount_path}/{TLS_OPTION_FILE}" if connection.ca_file else ""
    return _url("mysql", connection, f"ssl_mode={tls.word('mysql', connection.sslmode)}{options}")


def tls_option_file(connection: Connection) -> str | None:
    """For the C libraries of MySQL and MariaDB. Only MariaDB's reads the second group."""
    checks_name = "[client-mariadb]\nssl-verify-server-cert=1\n" if connection.sslmode == "verify-full" else ""
    return connection.ca_file and f"[client]\nssl-ca={connection.ca_file}\n{checks_name}"


def sqlalchemy_asyncpg(connection: Connection) -> str:
    return _url("postgresql+asyncpg", connection, f"ssl={escaping.url(connection.sslmode)}")


def rails_mysql(connection: Connection) -> str:
    # Built with MariaDB's library, the gem ignores ssl_mode. It takes a cipher or a CA as the request for TLS.
    options = f"ssl_mode={tls.word('mysql', connection.sslmode).lower()}"
    if connection.ca_file:
        options += f"&sslca={connection.ca_file}&default_file={connection.mount_path}/{TLS_OPTION_FILE}"
    elif connection.verifies:
        raise escaping.UnwritableError("Rails may skip verification without a CA file; it needs ca.crt and mountPath")
    elif connection.sslmode != "disable":
        options += "&sslcipher=HIGH"
    return _url("mysql2", connection, options)


def node_remark(connection: Connection) -> str | None:
    if connection.sslmode == "prefer":
        return (
            "requires TLS with sslmode prefer, because its driver cannot fall back; for a server without TLS, use "
            "disable"
        )
    return None


def node_postgres_remark(connection: Connection) -> str | None:
    if connection.sslmode == "verify-ca" and not connection.ca_file:
        return "also verifies the host name, because its driver accepts verify-ca only with a CA file; set mountPath"
    return node_remark(connection)


def prisma_mariadb_remark(connection: Connection) -> str | None:
    if connection.sslmode == "verify-ca":
        return "also verifies the host name; to skip that, add checkServerIdentity: () => undefined to its ssl option"
    return node_remark(connection)


def _url(scheme: str, connection: Connection, options: str) -> str:
    return f"{scheme}://{uris.login(connection)}@{uris.location(connection)}?{options}"


def _node_tls(connection: Connection) -> dict[str, Any]:
    """Node takes the certificates themselves, not a file name."""
    if connection.sslmode in _UNENCRYPTED:
        return {}
    authority = {"ca": connection.ca} if connection.ca else {}
    return {"rejectUnauthorized": connection.sslmode not in ("prefer", "require"), **authority}


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _fitting(value: str) -> str:
    if len(value) > MAX_VARIABLE_SIZE:
        raise escaping.UnwritableError(
            "with ca.crt in it, the value is too long for an environment variable; use a smaller caBundle"
        )
    return value
