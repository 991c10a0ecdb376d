"""Writes each Secret whose values are all known, and leaves the others unchanged."""

from collections.abc import Mapping
from dataclasses import replace

from function.api.secret import SecretShape
from function.api.status import Source
from function.backend_api.issues import Issue, remark, unsupported
from function.core import formats
from function.core.connection import delivery, merge, whole_set
from function.core.connection.address import Address
from function.core.connection.awaited import Awaited, missing_extensions
from function.core.connection.secret_target import Written
from function.core.connection.targets import Targets
from function.core.connection.whole_set import WholeSet
from function.core.observe.world import World
from function.core.response import WAITING_SECONDS, Effects, total
from function.core.spec import secret_shapes
from function.core.spec.resolve import ResolvedSpec
from function.core.state.keys import ADMINISTRATOR
from function.core.state.record import AccountState
from function.frozen import Struct


class Confirmed(Struct, frozen=True):
    """The login that an account's Secret may publish."""

    account: AccountState
    username: str
    password: merge.Value | None
    port_is_proven: bool = False
    """A login succeeded on a port that was only assumed."""

    def __repr__(self) -> str:
        return f"Confirmed({self.username!r})"


class Secrets(Struct, frozen=True):
    whole: WholeSet
    written: Mapping[str, Written]
    """By account."""
    rotated: bool
    effects: Effects
    awaited: Awaited


def write_secrets(
    world: World, spec: ResolvedSpec, targets: Targets, address: Address, logins: Mapping[str, Confirmed]
) -> Secrets:
    asked, admin, target = spec.effective.spec, logins[ADMINISTRATOR], targets.administrator
    values = dict(address.values)
    if admin.port_is_proven:
        values["port"] = values["port"]._replace(source=Source.REMEMBERED)
    remembered = merge.remember(values, address.remembered)
    if admin.password:
        values["password"] = admin.password
    descriptive = {"engine": address.engine, "database": address.database, "sslmode": address.sslmode, **address.extras}
    awaited = missing_extensions(world, asked)
    whole = whole_set.assemble(values, descriptive, world.backend.name, remembered, first_must_wait=bool(awaited))
    connection = whole.connection

    shape = secret_shapes.of_administrator(asked)
    written = {
        ADMINISTRATOR: target.write(connection, shape, admin.account) if connection else target.keep(admin.account)
    }
    field = secret_shapes.ADMINISTRATOR_FIELD if asked.administrator_secret else secret_shapes.SHARED_FIELD
    effects = [Effects(issues=shape_issues(connection, shape, field) if connection else ())]
    for index, user in enumerate(asked.users):
        login, secret = logins[user.name], targets.users[user.name]
        is_first = not (secret.existing or login.account.secret_name)
        must_wait = is_first and any(each.database == user.database for each in awaited)
        # While a key is missing, `connection` has the previous server's values.
        # Only a user's first Secret waits for the administrator's, whose password may be lost later.
        server = connection if not whole.missing else None if is_first else whole.without_login
        if server and login.password and not must_wait:
            own = replace(server, username=login.username, password=login.password.text, database=user.database)
            shape = formats.overlaid(asked.secret, user.secret, asked.engine)
            written[user.name] = secret.write(own, shape, login.account)
            if user.secret or asked.administrator_secret:
                field = secret_shapes.user_field(index) if user.secret else secret_shapes.SHARED_FIELD
                effects.append(Effects(issues=shape_issues(own, shape, field)))
        else:
            written[user.name] = secret.keep(login.account)
            effects.append(Effects(due_in=WAITING_SECONDS))
    if spec.settings.push_secret:
        effects.append(delivery.deliver(world, spec, spec.settings.push_secret, targets, written))
    rotated = connection is not None and target.previous("password") not in ("", connection.password)
    return Secrets(whole, written, rotated, total(*effects, *(each.effects for each in written.values())), awaited)


def shape_issues(connection: formats.Connection, shape: SecretShape, field: str) -> list[Issue]:
    """Report the keys that this Secret must omit, or cannot express, with the connection's current values."""
    return [
        *(unsupported(field, f"the key {key} {message}") for key, message in formats.omissions(connection, shape)),
        *(remark(f"{field}.{path}", message) for path, message in formats.remarks(connection, shape)),
    ]
