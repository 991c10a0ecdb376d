"""Connection URIs, each as its driver parses it."""

from function.core.formats import escaping, tls
from function.core.formats.connection import Connection

# MariaDB Connector/J decodes no part of a URL, and treats this text anywhere in it as the start of a host.
_MARIADB_HOST = "address=("


def address(connection: Connection) -> str:
    """Return host:port."""
    return f"{escaping.brackets(connection.endpoint)}:{connection.port}"


def location(connection: Connection) -> str:
    """Return host:port/database. The slash stays without a database, as PostgreSQL's JDBC driver demands."""
    return f"{address(connection)}/{escaping.url(connection.database or '')}"


def login(connection: Connection) -> str:
    """Return user:password."""
    return f"{escaping.url(connection.username)}:{escaping.url(connection.password)}"


def ca_option(name: str, connection: Connection) -> str:
    """Return the further option that names the CA file, if there is one."""
    return f"&{name}={connection.ca_file}" if connection.ca_file else ""


def _libpq_options(connection: Connection) -> str:
    return f"sslmode={escaping.url(connection.sslmode)}{ca_option('sslrootcert', connection)}"


def uri(connection: Connection) -> str:
    """Return the URI as libpq or MySQL Shell reads it."""
    rest = f"{login(connection)}@{location(connection)}"
    if connection.engine == "postgres":
        return f"postgresql://{rest}?{_libpq_options(connection)}"
    # MySQL Shell takes no bare slash in a value.
    authority = f"&ssl-ca={escaping.url(connection.ca_file)}" if connection.ca_file else ""
    return f"mysql://{rest}?ssl-mode={tls.word('mysql', connection.sslmode)}{authority}"


def jdbc_url(connection: Connection) -> str:
    """Return the JDBC URL without the login."""
    if connection.engine == "postgres":
        return f"jdbc:postgresql://{location(connection)}?{_libpq_options(connection)}"
    if connection.engine == "mysql":
        return f"jdbc:mysql://{location(connection)}?sslMode={tls.word('mysql', connection.sslmode)}"
    mode = tls.word("mariadb-jdbc", connection.sslmode)
    database = connection.database or ""
    if "?" in database or _MARIADB_HOST in database:
        database = escaping.url(database)  # The driver will not find it, but neither will it read options from it.
    options = f"?sslMode={mode}{ca_option('serverSslCert', connection)}" if mode else ""
    return f"jdbc:mariadb://{address(connection)}/{database}{options}"


def jdbc_uri(connection: Connection) -> str:
    """Return the JDBC URL with the login, where the driver can read it there."""
    base = jdbc_url(connection)
    if connection.engine != "mariadb":
        return f"{base}&user={escaping.url(connection.username)}&password={escaping.url(connection.password)}"
    if not mariadb_jdbc_can_hold_login(connection):
        return base
    return f"{base}{'&' if '?' in base else '?'}user={connection.username}&password={connection.password}"


def mariadb_jdbc_can_hold_login(connection: Connection) -> bool:
    """Whether the login can stand unescaped in a URL, where an & would start a new option."""
    login = f"{connection.username} {connection.password}"
    return "&" not in login and _MARIADB_HOST not in login
