"""The engine-independent part of the login probe."""

import contextlib
import functools
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator

from function.core.questions import LoginAnswer, LoginOutcome, LoginQuestion
from function.lookups import pool
from function.lookups.verdicts import TransportRejectedError, unreachable

LogIn = Callable[[LoginQuestion, socket.socket, ssl.SSLContext | None], LoginAnswer]

# Whether each attempt uses TLS, as in libpq. A second is made only if the server rejects the first one's transport.
_ATTEMPTS = {
    "disable": (False,),
    "allow": (False, True),
    "prefer": (True, False),
    "require": (True,),
    "verify-ca": (True,),
    "verify-full": (True,),
}


class LoginProbes:
    """Answers are not cached: the caller remembers a success, and a rejected login may start working at any time."""

    def __init__(self) -> None:
        self._pool = pool.Pool(unreachable, threads=128, threads_per_peer=4, jobs_per_peer=256)

    async def ask(self, question: LoginQuestion) -> LoginAnswer:
        if flaw := _flaw(question):
            return unreachable(flaw)
        peer = (question.host, question.port)
        return await self._pool.run(peer, question, functools.partial(_probe, question), question.timeout_seconds)


def _flaw(question: LoginQuestion) -> str | None:
    if question.engine not in ("postgres", "mysql", "mariadb"):
        return f"there is no login probe for the engine {question.engine!r}"
    if question.sslmode not in _ATTEMPTS:
        return f"sslmode {question.sslmode!r} is not one of {', '.join(_ATTEMPTS)}"
    if question.sslmode == "verify-ca" and not question.ca_cert:
        # With public CAs and no host name check, anyone's certificate would pass.
        return "sslmode verify-ca needs the server's CA certificate"
    # The drivers would fill in defaults: localhost, and the process's user.
    if not (question.host and question.username and question.password and 0 < question.port < 65536):
        return "the host, port, username or password is missing"
    # Both protocols end a string at a NUL, and would read the rest as more parameters.
    if "\0" in question.username + question.password + (question.database or ""):
        return "the username, password or database holds a NUL character"
    return None


def _probe(question: LoginQuestion, seconds: float) -> LoginAnswer:
    deadline = time.monotonic() + seconds
    try:
        answer = _negotiate(question, deadline)
    except Exception as error:  # Drivers raise anything at all when the peer does not speak their protocol.
        answer = unreachable(_cause(error, question))
    if answer.outcome is LoginOutcome.UNREACHABLE and time.monotonic() >= deadline:
        return unreachable(pool.timed_out(question.timeout_seconds))
    return answer


def _negotiate(question: LoginQuestion, deadline: float) -> LoginAnswer:
    log_in = _driver(question.engine)
    # MySQL's clients have no "allow", and its server reports a login that needs TLS as a wrong password.
    sslmode = "prefer" if question.sslmode == "allow" and question.engine != "postgres" else question.sslmode
    try:
        context = None if sslmode == "disable" else _tls_context(sslmode, question.ca_cert)
    except (ssl.SSLError, TypeError, ValueError):
        return unreachable("the CA certificate is not in PEM form")
    causes = []
    for with_tls in _ATTEMPTS[sslmode]:
        try:
            with _connection(question, deadline) as connection:
                return log_in(question, connection, context if with_tls else None)
        except TransportRejectedError as error:
            causes.append(str(error))
        except Exception as error:
            if not isinstance(_root(error), ssl.SSLError):
                raise
            causes.append(_cause(error, question))
    return unreachable("; ".join(dict.fromkeys(causes)))


def _driver(engine: str) -> LogIn:
    if engine == "postgres":
        from function.lookups import postgres

        return postgres.log_in
    from function.lookups import mysql

    return mysql.log_in


def _tls_context(sslmode: str, ca_cert: str | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = sslmode == "verify-full"
    if not sslmode.startswith("verify"):
        context.verify_mode = ssl.CERT_NONE
    elif ca_cert:
        context.load_verify_locations(cadata=ca_cert)
    else:
        context.load_default_certs()
    return context


@contextlib.contextmanager
def _connection(question: LoginQuestion, deadline: float) -> Iterator[socket.socket]:
    """A connection that is shut down at the deadline. A socket's own time-out restarts with each byte received."""
    address = (question.host, question.port)
    # TLS takes over the first socket's descriptor, so shut down through a duplicate.
    with socket.create_connection(address, max(deadline - time.monotonic(), 0.001)) as first, first.dup() as second:
        first.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def cut() -> None:
            with contextlib.suppress(OSError):
                second.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(deadline - time.monotonic(), cut)
        timer.start()
        try:
            yield first
        finally:
            timer.cancel()
            timer.join()
            cut()


def _root(error: BaseException) -> BaseException:
    """The drivers wrap the socket's errors in their own."""
    while not isinstance(error, OSError) and (inner := error.__cause__ or error.__context__):
        error = inner
    return error


def _cause(error: Exception, question: LoginQuestion) -> str:
    match _root(error):
        case ssl.SSLCertVerificationError(verify_message=message):
            return f"the server's certificate fails sslmode {question.sslmode}: {message}"
        case ssl.SSLError():
            return "the TLS handshake failed"
        case socket.gaierror():
            return "the host name does not resolve"
        case TimeoutError():
            return pool.timed_out(question.timeout_seconds)
        case ConnectionRefusedError():
            return "the connection was refused: nothing listens on that port"
        case OSError(strerror=str(message)) as root if not isinstance(root, ConnectionError):
            return f"cannot connect: {message}"
        case _:
            return f"the server closed the connection, or does not speak the {question.engine} protocol"
