"""The ready-made formats: which keys each adds, and for which engines."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from function.api.secret import Format, SecretShape
from function.core.formats import drivers, escaping, tls, uris
from function.core.formats.connection import Connection

_POSTGRES = ("postgres",)
_MYSQL = ("mysql", "mariadb")
_ANY = _POSTGRES + _MYSQL

Writer = Callable[[Connection], str | None]


@dataclass(frozen=True, slots=True)
class Preset:
    """A format. A key's writer returns None when the connection has nothing to put there."""

    engines: tuple[str | None, ...]
    keys: Mapping[str, Writer]
    mounted_keys: Mapping[str, Writer] = field(default_factory=dict)
    """Written only with a mountPath. Without one, their names are free for a user's own keys."""
    remark: Writer = lambda _: None
    """Describes a TLS setting that this format cannot pass to its client, and the workaround."""

    def keys_for(self, shape: SecretShape) -> Mapping[str, Writer]:
        return {**self.keys, **self.mounted_keys} if shape.mount_path else self.keys


def _password_file(connection: Connection) -> str:
    login = f"{escaping.pgpass(connection.username)}:{escaping.pgpass(connection.password)}"
    servers = [(connection.endpoint, connection.port)]
    servers += [(host, "*") for key in ("reader-endpoint", "pooler-endpoint") if (host := connection.extras.get(key))]
    return "".join(f"{escaping.pgpass(host)}:{port}:*:{login}\n" for host, port in servers)


def _option_file(connection: Connection) -> str:
    lines = [
        "[client]",
        "protocol=TCP",
        f"host={escaping.option_file(connection.endpoint)}",
        f"port={connection.port}",
        f"user={escaping.option_file(connection.username)}",
        f"password={escaping.option_file(connection.password)}",
        # Either client may read this file. MariaDB's skips the loose- option, and MySQL's skips the next group.
        f"loose-ssl-mode={tls.word('mysql', connection.sslmode)}",
        *([f"ssl-ca={connection.ca_file}"] if connection.ca_file else []),
        "[client-mariadb]",
        tls.word("mariadb", connection.sslmode),
    ]
    if connection.database:
        # Not under [client], where mysqldump and mysqladmin would trip over it.
        lines += ["[mysql]", f"database={escaping.option_file(connection.database)}"]
    return "\n".join(lines) + "\n"


def _dotnet(connection: Connection) -> str:
    is_postgres = connection.engine == "postgres"
    fields = {
        "Host" if is_postgres else "Server": connection.endpoint,
        "Port": connection.port,
        "Database": connection.database,
        "Username" if is_postgres else "User ID": connection.username,
        "Password": connection.password,
        "SSL Mode": tls.word("npgsql" if is_postgres else "mysqlconnector", connection.sslmode),
        "Root Certificate" if is_postgres else "SslCa": connection.ca_file,
    }
    return ";".join(f"{name}={escaping.dotnet(value)}" for name, value in fields.items() if value)


def _go_dsn(connection: Connection) -> str:
    # The driver decodes no part of the login: it cuts at the first colon, the last @ and the last slash.
    if ":" in connection.username:
        raise escaping.UnwritableError("Go's MySQL driver cannot read a username with a colon from a DSN")
    return (
        f"{connection.username}:{connection.password}@tcp({uris.address(connection)})"
        f"/{escaping.url(connection.database or '')}?tls={tls.word('go-mysql', connection.sslmode)}"
    )


def _sqlalchemy(connection: Connection) -> str:
    if connection.engine == "postgres":
        return uris.uri(connection).replace("postgresql", "postgresql+psycopg", 1)
    # PyMySQL sends a password as Latin-1, so we spell out the UTF-8 bytes that the server expects.
    password = escaping.utf8(connection.password).decode("latin-1")
    query = tls.word("pymysql", connection.sslmode)
    if connection.ca_file:
        # With ssl_verify_cert set, SQLAlchemy does not pass the file to the driver.
        checks_name = "true" if connection.sslmode == "verify-full" else "false"
        query = f"ssl_ca={connection.ca_file}&ssl_check_hostname={checks_name}"
    login = f"{escaping.url(connection.username)}:{escaping.url(password)}"
    return f"mysql+pymysql://{login}@{uris.location(connection)}" + (f"?{query}" if query else "")


def _go_remark(connection: Connection) -> str | None:
    return connection.ca_file and f"cannot name a CA file; set SSL_CERT_FILE to {connection.ca_file}"


def _jdbc_remark(connection: Connection) -> str | None:
    if connection.engine == "mysql" and connection.ca_file:
        return f"cannot name a CA file to MySQL Connector/J; import {connection.ca_file} into the JVM's trust store"
    return None


_ROOT_CERTIFICATE: Mapping[str, Writer] = {"PGSSLROOTCERT": lambda c: c.ca_file}
_TLS_OPTION_FILE: Mapping[str, Writer] = {drivers.TLS_OPTION_FILE: drivers.tls_option_file}
_NODE_POSTGRES: Mapping[str, Writer] = {"DATABASE_URL": drivers.node_postgres}

PRESETS: Mapping[Format, Preset] = {
    "libpq": Preset(
        _POSTGRES,
        {
            "PGHOST": lambda c: c.endpoint,
            "PGPORT": lambda c: c.port,
            "PGUSER": lambda c: c.username,
            "PGPASSWORD": lambda c: c.password,
            "PGDATABASE": lambda c: c.database,
            "PGSSLMODE": lambda c: c.sslmode,
        },
        mounted_keys=_ROOT_CERTIFICATE,
    ),
    "pgpass": Preset(_POSTGRES, {".pgpass": _password_file}),
    "mysql": Preset(
        _MYSQL,
        {
            "MYSQL_HOST": lambda c: c.endpoint,
            "MYSQL_TCP_PORT": lambda c: c.port,
            "MYSQL_USER": lambda c: c.username,
            "MYSQL_PWD": lambda c: c.password,
            "MYSQL_DATABASE": lambda c: c.database,
            "my.cnf": _option_file,
        },
    ),
    "go-mysql": Preset(_MYSQL, {"MYSQL_DSN": _go_dsn}, remark=_go_remark),
    "database-url": Preset(_ANY, {"DATABASE_URL": uris.uri}),
    "sqlalchemy": Preset(_ANY, {"SQLALCHEMY_DATABASE_URI": _sqlalchemy}),
    "spring": Preset(
        _ANY,
        {
            "SPRING_DATASOURCE_URL": lambda c: escaping.spring(uris.jdbc_url(c)),
            "SPRING_DATASOURCE_USERNAME": lambda c: escaping.spring(c.username),
            "SPRING_DATASOURCE_PASSWORD": lambda c: escaping.spring(c.password),
        },
        remark=_jdbc_remark,
    ),
    "dotnet": Preset(_ANY, {"ConnectionStrings__DefaultConnection": _dotnet}),
    "service-binding": Preset(
        (*_ANY, None),
        {
            "jdbc-url": lambda c: c.engine and uris.jdbc_url(c),
            "certificates": lambda c: c.extras.get("ca.crt"),
        },
        remark=_jdbc_remark,
    ),
    "node-postgres": Preset(_POSTGRES, _NODE_POSTGRES, remark=drivers.node_postgres_remark),
    "mysql2": Preset(_MYSQL, {"DATABASE_URL": drivers.mysql2}, remark=drivers.node_remark),
    "django": Preset(_ANY, {"DATABASE_URL": uris.uri}),
    "asyncpg": Preset(
        _POSTGRES,
        {"ASYNCPG_DSN": uris.uri, "SQLALCHEMY_ASYNC_DATABASE_URI": drivers.sqlalchemy_asyncpg},
        mounted_keys=_ROOT_CERTIFICATE,
    ),
    "rails": Preset(_ANY, {"DATABASE_URL": uris.uri}),
    "prisma": Preset(_ANY, _NODE_POSTGRES, remark=drivers.node_postgres_remark),
}

_ON_MYSQL: Mapping[Format, Preset] = {
    "django": Preset(_MYSQL, {"DATABASE_URL": drivers.django_mysql}, mounted_keys=_TLS_OPTION_FILE),
    "rails": Preset(_MYSQL, {"DATABASE_URL": drivers.rails_mysql}, mounted_keys=_TLS_OPTION_FILE),
    "prisma": Preset(_MYSQL, {"PRISMA_MARIADB_CONFIG": drivers.prisma_mariadb}, remark=drivers.prisma_mariadb_remark),
}


def for_engine(name: Format, engine: str | None) -> Preset:
    """Some frameworks use a different driver for each engine."""
    return _ON_MYSQL[name] if engine in _MYSQL and name in _ON_MYSQL else PRESETS[name]


def clash(one: Format, other: Format, engine: str | None) -> str | None:
    """Name a key to which two formats would give different values."""
    ours, theirs = for_engine(one, engine), for_engine(other, engine)
    if engine not in ours.engines or engine not in theirs.engines:
        return None
    return next((key for key, write in ours.keys.items() if theirs.keys.get(key, write) is not write), None)
