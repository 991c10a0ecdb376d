"""One login to MySQL or MariaDB."""

import socket
import ssl

import pymysql

from function.core.questions import LoginAnswer, LoginQuestion
from function.lookups import verdicts

_LOCKED = verdicts.unreachable("the account is locked")
_EXPIRED = verdicts.unreachable("the password has expired")
_BY_CODE = {
    1040: verdicts.FULL,
    1044: verdicts.NO_ACCESS,
    1045: verdicts.REFUSED,
    1049: verdicts.NO_DATABASE,
    1129: verdicts.unreachable("the server has blocked this host after too many connection errors"),
    1130: verdicts.unreachable("the server allows no user to connect from this host"),
    1698: verdicts.REFUSED,
    1820: _EXPIRED,
    1862: _EXPIRED,
    3118: _LOCKED,
    3955: _LOCKED,
    4151: _LOCKED,
}
_REJECTED_TRANSPORT = {2026: verdicts.NO_TLS, 3159: "the server requires TLS"}
_CLIENT_CODES = range(2000, 3000)

# What CURRENT_USER() returns after an anonymous login, or on a server started with --skip-grant-tables.
_NOBODY = ("", "skip-grants user")


class _RefuseClearText:
    """Replaces the authentication plugins that would send the password in clear text."""

    def __init__(self, connection: object) -> None:
        pass

    def authenticate(self, packet: object) -> None:
        raise verdicts.TransportRejectedError(verdicts.CLEAR_TEXT)


def log_in(question: LoginQuestion, connection: socket.socket, tls: ssl.SSLContext | None) -> LoginAnswer:
    client = pymysql.Connection(
        host=question.host,
        user=question.username,
        # Given text, the driver would send Latin-1, which no other client does.
        password=question.password.encode(),
        database=question.database,
        ssl=tls,
        ssl_disabled=tls is None,
        auth_plugin_map=None if tls else dict.fromkeys(("mysql_clear_password", "dialog"), _RefuseClearText),
        autocommit=None,
        program_name="function-database",
        defer_connect=True,
    )
    try:
        client.connect(connection)
        with client, client.cursor() as cursor:
            cursor.execute("SELECT CURRENT_USER()")
            account: str = cursor.fetchall()[0][0]
    except pymysql.MySQLError as error:
        code = error.args[0]
        if code in _REJECTED_TRANSPORT:
            raise verdicts.TransportRejectedError(_REJECTED_TRANSPORT[code]) from None
        if not isinstance(code, int) or code in _CLIENT_CODES:
            raise
        return _BY_CODE.get(code) or verdicts.unreachable(f"the server answered with error {code}")
    return verdicts.UNCHECKED if account.rpartition("@")[0] in _NOBODY else verdicts.ACCEPTED
