"""What a login attempt can find, in the same words for every engine.

A server's own messages are never passed on: they vary with the client's address, and could quote anything.
"""

from function.core.questions import LoginAnswer, LoginOutcome


class TransportRejectedError(Exception):
    """The login cannot go ahead with TLS, or cannot without it. The other way may work."""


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
