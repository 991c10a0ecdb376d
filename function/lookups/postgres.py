"""One login to PostgreSQL."""

import contextlib
import socket
import ssl
from typing import Any

import pg8000.exceptions
import pg8000.native

from function.core.questions import LoginAnswer, LoginQuestion
from function.lookups import verdicts

# The codes of the protocol's authentication requests.
_OK, _CLEAR_TEXT = 0, 3

_BY_SQLSTATE = {
    "28P01": verdicts.REFUSED,
    "3D000": verdicts.NO_DATABASE,
    "42501": verdicts.NO_ACCESS,
    "53300": verdicts.FULL,
    "57P03": verdicts.unreachable("the server is starting or stopping"),
}


class _UncheckedError(Exception):
    pass


class _Connection(pg8000.native.Connection):  # type: ignore[misc]  # pg8000 has no type hints.
    """Tracks how the server authenticates the client, which the driver does not expose."""

    challenged = False

    def handle_AUTHENTICATION_REQUEST(self, data: bytes, context: Any) -> None:  # noqa: N802  # The driver's name.
        code = int.from_bytes(data[:4])
        if code == _OK and not self.challenged:
            raise _UncheckedError
        if code == _CLEAR_TEXT and not isinstance(self._usock, ssl.SSLSocket):
            raise verdicts.TransportRejectedError(verdicts.CLEAR_TEXT)
        self.challenged = True
        super().handle_AUTHENTICATION_REQUEST(data, context)

    def close(self) -> None:
        # The driver sends Terminate even after a rejection. If the server has disconnected, that error would hide it.
        with contextlib.suppress(pg8000.exceptions.InterfaceError):
            super().close()


def log_in(question: LoginQuestion, connection: socket.socket, tls: ssl.SSLContext | None) -> LoginAnswer:
    try:
        _Connection(
            question.username,
            host=question.host,
            database=question.database or "postgres",
            password=question.password,
            ssl_context=tls or False,
            application_name="function-database",
            sock=connection,
        ).close()
    except _UncheckedError:
        return verdicts.UNCHECKED
    except pg8000.exceptions.DatabaseError as error:
        answer = _read_error(error.args[0])
        # The server checks the password before the database, and this database was only a default.
        if not question.database and answer in (verdicts.NO_DATABASE, verdicts.NO_ACCESS):
            return verdicts.ACCEPTED
        return answer
    except pg8000.exceptions.InterfaceError as error:
        if error.args == ("Server refuses SSL",):
            raise verdicts.TransportRejectedError(verdicts.NO_TLS) from None
        raise
    return verdicts.ACCEPTED


def _read_error(fields: dict[str, str]) -> LoginAnswer:
    sqlstate = fields.get("C", "")
    if sqlstate == "28000":
        raise verdicts.TransportRejectedError("the server's rules (pg_hba.conf, NOLOGIN) do not allow this connection")
    # PgBouncer gives every failure the code of a protocol violation.
    if sqlstate == "08P01" and "authentication failed" in fields.get("M", ""):
        return verdicts.REFUSED
    return _BY_SQLSTATE.get(sqlstate) or verdicts.unreachable(f"the server answered with SQLSTATE {sqlstate[:5]}")
