"""Assembles the response for the Settings input: resources, conditions and status."""

from collections.abc import Iterator
from typing import Any

from function.api.status import ConditionType, Evidence, Reason, Source
from function.core.connection import key_filter
from function.core.connection.address import Address
from function.core.connection.identity import Server
from function.core.connection.secrets import Secrets
from function.core.connection.targets import Targets
from function.core.credentials.advance import Logins
from function.core.credentials.progress import KEEPS
from function.core.desired.build import Desired
from function.core.formats import CORE_KEYS
from function.core.observe.resources import obstacle_condition
from function.core.observe.world import World
from function.core.response import CREATING_SECONDS, WAITING_SECONDS, Condition, Effects, Response, total
from function.core.spec import secret_shapes
from function.core.spec.resolve import ResolvedSpec
from function.core.state.keys import ADMINISTRATOR
from function.core.status import connection_ready, context, details, priorities
from function.core.status.finish import finish

_OF_THE_PREVIOUS_SERVER = Condition(
    False,
    Reason.WAITING_FOR_PASSWORD,
    "The Secret still has the previous server's login; the condition ConnectionReady says what is missing",
)


def respond(
    world: World,
    spec: ResolvedSpec,
    targets: Targets,
    server: Server,
    address: Address,
    logins: Logins,
    secrets: Secrets,
    desired: Desired,
    stored: Effects,
) -> Response:
    of_accounts = (account.effects for account in logins.accounts.values())
    effects = total(
        Effects(issues=(*spec.issues, *logins.first_database.issues)),
        targets.effects,
        address.effects,
        *of_accounts,
        secrets.effects,
        desired.effects,
        stored,
    )
    written, seen = secrets.written[ADMINISTRATOR], server.seen if world.server else None
    credentials = list(_credentials(logins, secrets, desired))
    filtered = key_filter.find(world.request, world.record.secrets.last_published) if world.owner.legacy else None
    # The Secret has never been published, and the XRD's key filter would make it incomplete.
    is_blocked = filtered is not None and filtered.is_certain and not key_filter.is_ready(world.request.xr)
    ready = filtered.condition if filtered else _connection_ready(world, targets, server, address, logins, secrets)
    response = Response(
        resources=effects.resources,
        details={} if is_blocked else written.details,
        status=details.with_details(
            _status(spec, targets, logins, secrets), world, spec, logins, secrets, desired.waiting
        ),
        conditions={
            ConditionType.CONNECTION_READY: ready,
            ConditionType.DATABASE_AVAILABLE: connection_ready.of_server(seen, was_available=server.was_available),
            ConditionType.CREDENTIALS_SYNCED: priorities.gravest(credentials),
            ConditionType.SPEC_APPLIED: priorities.spec_applied(effects.issues, world.request),
        },
        warnings=[warning for account in logins.accounts.values() for warning in account.warnings],
        published=bool(written.name) and not is_blocked,
        ttl_seconds=min(effects.due_in, server.due_in),
        missing=() if secrets.whole.connection else secrets.whole.missing,
        rotated=secrets.rotated,
        context=context.for_later_steps(world, spec, address, secrets),
    )
    errors = (login.seen.report.error for account in logins.accounts.values() for login in account.logins)
    quoted = [words for words in (server.seen.error, *errors, *desired.provider_words) if words]
    # A pending change needs frequent reconciles, even when a more severe issue hides it.
    applying = (
        Condition(None, issue.reason) for issue in effects.issues if issue.reason is Reason.APPLYING and issue.takes
    )
    return finish(
        response,
        world.request,
        outranked=(*credentials, *applying),
        waiting_seconds=_waiting_seconds(world, spec, server),
        passwords=lambda: _passwords(spec, logins, secrets),
        quoted=quoted,
    )


def _waiting_seconds(world: World, spec: ResolvedSpec, server: Server) -> int:
    """Creating a server takes minutes and ends with a change of status, which triggers a reconcile.

    A password that the provider makes may show only briefly, and in a Secret that Crossplane does not watch.
    """
    is_creating = world.server_is_with_provider and not (server.seen.available or server.was_available)
    return CREATING_SECONDS if is_creating and not spec.login_rules.provider_makes_password else WAITING_SECONDS


def _connection_ready(
    world: World, targets: Targets, server: Server, address: Address, logins: Logins, secrets: Secrets
) -> Condition:
    if targets.trouble and (world.owner.legacy or not secrets.written[ADMINISTRATOR].name):
        return connection_ready.blocked_by(targets.trouble)
    if secrets.whole.withheld:
        return connection_ready.of_withheld(secrets.awaited)
    seen = server.seen if world.server else None
    ready = connection_ready.of_secret(secrets.whole, seen, logins.administrator.conditions[0], doubted=server.doubted)
    if error := address.cloud.error:
        message = f"{ready.message or 'The Secret keeps its values'}. The look-up failed: {error}"
        return Condition(ready.ok, Reason.LOOKUP_FAILED, message, warn=True)
    return ready


def _credentials(logins: Logins, secrets: Secrets, desired: Desired) -> Iterator[Condition]:
    yield from map(obstacle_condition, desired.obstacles)
    for name, account in logins.accounts.items():
        if name == ADMINISTRATOR and desired.password_waits_for:
            message = (
                f"The new password waits until another change to the server is done ({desired.password_waits_for})"
            )
            yield Condition(False, Reason.ROTATION_WAITING, f"{message}. {KEEPS}")
            waiting = (Reason.ROTATING, Reason.ROTATION_STALLED, Reason.ROTATION_REFUSED)
            yield from (each for each in account.conditions if each.reason not in waiting)
        else:
            yield from account.conditions
    if secrets.whole.connection and secrets.whole.remembered.state.replaced:
        yield _OF_THE_PREVIOUS_SERVER


def _status(spec: ResolvedSpec, targets: Targets, logins: Logins, secrets: Secrets) -> dict[str, Any]:
    whole, admin, target = secrets.whole, logins.administrator, targets.administrator
    published, known = whole.connection, {key: value.text for key, value in whole.values.items()}
    sources = {key: value.source.value for key, value in whole.values.items()}
    if published and whole.missing:
        sources = dict.fromkeys(CORE_KEYS, Source.REMEMBERED.value)
    name, formats = secrets.written[ADMINISTRATOR].name, secret_shapes.of_administrator(spec.effective.spec).formats
    return {
        "connection": {
            "secretName": name or ("" if target.obstacle else target.name) or None,
            "endpoint": published.endpoint if published else known.get("endpoint"),
            "port": published.port if published else known.get("port"),
            "missing": [] if published else list(whole.missing),
            "sources": sources,
            "evidence": (admin.active.evidence or Evidence.UNCONFIRMED).value if admin.confirmed.password else None,
        },
        "users": [_user_status(user.name, targets, logins, secrets) for user in spec.effective.spec.users] or None,
        "binding": {"name": name} if name and "service-binding" in formats else None,
    }


def _user_status(user: str, targets: Targets, logins: Logins, secrets: Secrets) -> dict[str, Any]:
    login, whole = logins.accounts[user].active, secrets.whole
    if not (secrets.written[user].name or (login.confirmed and whole.connection and not whole.missing)):
        return {"name": user, "secretName": next(iter(targets.users[user].existing), None)}
    evidence = login.evidence or Evidence.UNCONFIRMED
    return {
        "name": user,
        "secretName": secrets.written[user].name or None,
        "username": login.username,
        "evidence": evidence,
    }


def _passwords(spec: ResolvedSpec, logins: Logins, secrets: Secrets) -> Iterator[str]:
    yield secrets.whole.remembered.last_published.get("password", "")
    yield spec.supplied.password if spec.supplied else ""
    for account in logins.accounts.values():
        for login in account.logins:
            yield from (login.desired, login.confirmed, login.temporary, login.seen.handed, *login.superseded)
