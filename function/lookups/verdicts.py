"""The results of a login attempt, worded the same for every engine.

A server's own messages are never passed on: they vary with the client's address, and could quote anything.
"""

from function.core.questions import LoginAnswer, LoginOutcome


class TransportRejectedError(Exception):
    """The server rejects this attempt's use, or lack, of TLS. The opposite may work."""


def unreachable(cause: str) -> LoginAnswer:
    return LoginAnswer(LoginOutcome.UNREACHABLE, cause)


ACCEPTED = LoginAnswer(LoginOutcome.ACCEPTED)
REFUSED = LoginAnswer(LoginOutcome.REFUSED, "the server rejected the username or password")
UNCHECKED = unreachable("the server lets this user in without checking the password, so a login proves nothing")
NO_DATABASE = unreachable("the database does not exist")
NO_ACCESS = unreachable("the user may not use the database")
FULL = unreachable("the server has no free connection")

NO_TLS = "the server does not offer TLS"
CLEAR_TEXT = "the server asked for the password in clear text without TLS, and it was not sent"
