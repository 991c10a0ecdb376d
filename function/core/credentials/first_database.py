"""Checks spec.database on an adopted or restored server whose back end cannot create it."""

from function.api.status import Reason
from function.backend_api.issues import Issue
from function.core.credentials.login import Login
from function.core.credentials.situation import Situation
from function.core.questions import LoginOutcome
from function.frozen import Struct


class FirstDatabase(Struct, frozen=True):
    verified: str
    """The database that a login has shown to exist, where the provider does not report it."""
    issues: tuple[Issue, ...] = ()


def check(situation: Situation, administrator: Login) -> FirstDatabase:
    effective, seen = situation.spec.effective, situation.server.seen
    name, verified = effective.spec.database, situation.server.remembered.state.verified_database
    if not (name and effective.origin) or seen.known_databases is None or name in (*seen.known_databases, verified):
        return FirstDatabase(verified)
    probe = situation.probe(administrator.username, name)
    answer = probe(administrator.confirmed) if probe and administrator.confirmed else None
    if answer and answer.outcome is LoginOutcome.ACCEPTED:
        return FirstDatabase(name)
    reported = f"the provider reports {seen.database}" if seen.database else "the provider reports none"
    if probe is None:
        fix = "correct the name, or ask the platform team to set Settings.verifyLogin.enabled, which checks it"
    else:
        fix = f"a login to it fails: {answer.detail}" if answer else "no login to it has succeeded yet"
    message = f"nothing shows that the server has the database {name}, and it is not created ({reported}); {fix}"
    return FirstDatabase("", (Issue(Reason.DATABASE_UNCONFIRMED, "spec.database", message),))
