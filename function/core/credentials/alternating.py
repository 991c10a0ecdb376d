"""The logins of one entry in spec.users, and their rotation.

Where the back end can, an entry has two logins that take turns. A rotation gives the idle one a new password and then
publishes it; the other keeps working for a grace period, after which it gets a password that is never published.
"""

from collections.abc import Callable
from dataclasses import replace

from function.core.credentials.login import Login, Phase
from function.core.credentials.transitions import Generated, Withdrawn, step
from function.core.state.record import AccountState
from function.frozen import Struct, copy_with

Generate = Callable[[str], Generated]


class AlternatingLogins(Struct, frozen=True):
    account: AccountState
    logins: tuple[Login, ...]
    """One, until the first rotation."""

    @property
    def active(self) -> Login:
        return self.logins[self.account.active]

    @property
    def idle(self) -> Login:
        return self.logins[1 - self.account.active]

    def with_missing_passwords(self, generate: Generate) -> "AlternatingLogins":
        """Generate missing passwords, unless an application may use one: the active login's, or one in its grace
        period.
        """
        turns = self
        for index, login in enumerate(self.logins):
            is_held = login.ever_published and (index == self.account.active or self.account.in_grace)
            if not login.desired and not is_held:
                turns = turns._renewed(index, generate)
        return turns

    def rotated_in_place(self, generate: Generate) -> "AlternatingLogins":
        return self._renewed(self.account.active, generate)

    def preparing(self, generate: Generate) -> "AlternatingLogins":
        account = replace(self.account, switching=True, in_grace=False, grace_ends_at=0)
        # A password that is still on its way to the active login would cut that login's grace period short.
        turns = copy_with(self, account=account)._with(account.active, step(self.active, Withdrawn()))
        return turns._renewed(1 - account.active, generate)

    def keeping_what_arrived(self) -> "AlternatingLogins":
        """A withdrawn password may have reached the server already. Going back would be one more change."""
        has_arrived = self.account.switching and self.active.confirmed == self.active.seen.handed
        return self._with(self.account.active, step(self.active, Withdrawn())) if has_arrived else self

    @property
    def can_switch(self) -> bool:
        return self.account.switching and self.idle.phase is Phase.ACTIVE

    def switched(self) -> "AlternatingLogins":
        account = self.account
        account = replace(account, active=0 if account.active else 1, switching=False, in_grace=True, grace_ends_at=0)
        return copy_with(self, account=account)

    def counting_grace(self, grace_seconds: int, now: int, generate: Generate) -> "AlternatingLogins":
        # Shortening gracePeriod takes effect at once, so that a leaked password can be revoked early.
        latest = now + grace_seconds
        ends_at = min(self.account.grace_ends_at or latest, latest)
        if now < ends_at:
            return copy_with(self, account=replace(self.account, grace_ends_at=ends_at))
        account = replace(self.account, in_grace=False, grace_ends_at=0)
        return copy_with(self, account=account)._renewed(1 - account.active, generate)

    def _renewed(self, index: int, generate: Generate) -> "AlternatingLogins":
        login = self.logins[index]
        return self._with(index, step(login, generate(login.username)))

    def _with(self, index: int, login: Login) -> "AlternatingLogins":
        return copy_with(self, logins=(*self.logins[:index], login, *self.logins[index + 1 :]))
