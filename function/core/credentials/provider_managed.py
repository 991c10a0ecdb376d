"""The administrator's password, when the provider or the cloud generates it. It is stored as soon as it appears."""

from function.api.status import Evidence, Reason, Source
from function.backend_api.observation import LoginObservation
from function.backend_api.rules import as_text
from function.core.connection.merge import Value
from function.core.connection.secrets import Confirmed
from function.core.credentials import administrator, progress, rotation
from function.core.credentials.confirm import confirm
from function.core.credentials.situation import Account, Situation, next_check
from function.core.credentials.transitions import Supplied, step
from function.core.response import Condition, Effects
from function.core.state.keys import ADMINISTRATOR
from function.core.state.record import Passwords
from function.frozen import copy_with

_NOT_SHOWN = Condition(False, Reason.WAITING_FOR_PASSWORD, "The provider has not published the password yet")


def provider_managed(situation: Situation, username: str, published: str) -> Account:
    server, report, looked_up = situation.server, situation.server.seen.login, situation.address.cloud.password
    account, shown = administrator.account_of(situation), _shown(situation)
    passwords, state = situation.stored(ADMINISTRATOR, account, 0)
    # A replacement server has a new password, so discard the old server's.
    stored = (Passwords() if server.just_replaced else passwords), state
    login, _ = situation.read(username, stored, None, "" if server.replaced else published, LoginObservation(shown))
    if shown:
        login = step(login, Supplied(shown, situation.now))
    # Whoever generated the password has set it, even if it is no longer published. The function cannot resend it.
    seen = copy_with(login.seen, handed=login.desired, report=copy_with(report, password=login.desired))
    witnesses = situation.witnesses(username, situation.address.database, Evidence.ACKNOWLEDGED, ready=True)
    checked = confirm(copy_with(login, seen=seen, superseded=()), copy_with(witnesses, new_password=None))

    login = checked.login
    if login.desired:
        condition = progress.describe(checked, "", situation.now, "have the provider set a new password")
    else:
        condition = rotation.lost(report.gone, ever_published=login.ever_published) if report.gone else _NOT_SHOWN
    source = Source.REMEMBERED if login.confirmed != shown else Source.LOOKUP if looked_up else Source.PROVIDER
    confirmed = Confirmed(account, username, Value(login.confirmed, source) if login.confirmed else None)
    return Account(confirmed, login, [login], (), [condition], Effects(due_in=next_check(login, witnesses)))


def _shown(situation: Situation) -> str:
    """Return the password that the provider or the cloud reports, unless it may be the previous server's."""
    server, report = situation.server, situation.server.seen.login
    shown = "" if server.doubted else as_text(situation.address.cloud.password or report.password)
    former = server.remembered.last_published.get("password")
    is_left_over = shown == former if former else report.to_be_made or not server.seen.available
    return "" if server.replaced and is_left_over else shown
