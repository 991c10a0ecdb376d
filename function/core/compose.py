"""One pass of the Settings input, top to bottom."""

from typing import Any

from function.api.problems import InvalidError, Problem
from function.api.status import ConditionType, Reason, Source
from function.core import admin, assembly, claim, connection, facts, formats, manifests, merge, pruned, report, users
from function.core.admin import Admin
from function.core.backend import Platform
from function.core.database import Database
from function.core.intake import Intake, NotYetError, take_in
from function.core.observed import Observed
from function.core.plan import BLOCKED_SECONDS, WAITING_SECONDS, Call, Verdict
from function.core.platform import Backends
from function.core.publication import (
    KEY_PREFIX,
    ComposedSecret,
    CompositeDetails,
    Publication,
    default_secret_name,
    observed_by_owner,
)
from function.core.questions import LoginOutcome
from function.core.stock import OWNER, Stock

_NAME_FIELD = "spec.writeConnectionSecretToRef.name"


def compose(call: Call, platform: Platform, backends: Backends) -> None:
    stock = Stock(call.observation)
    try:
        intake = take_in(call, stock, platform, backends)
    except InvalidError as error:
        _keep_everything(call, stock)
        known = [ConditionType.SPEC_APPLIED] + ([] if call.plan.published else [ConditionType.CONNECTION_READY])
        report.refuse(call, error, known)
        report.finish(call)
    except NotYetError as waiting:
        _keep_everything(call, stock)
        _wait(call, waiting.verdict)
        call.plan.conditions[ConditionType.SPEC_APPLIED] = waiting.notices.verdict()
        report.finish(call)
    else:
        _converge(intake)
        reading = intake.database.reading
        quoted = (reading.error, reading.login.error) if reading else ()
        report.finish(call, intake.database.vault, intake.given.password if intake.given else "", quoted=quoted)


def _converge(intake: Intake) -> None:
    database = intake.database
    call, memory, vault, spec = database.call, database.memory, database.vault, database.applied.spec
    plan, reading = call.plan, database.reading

    published = observed_by_owner(database.stock)
    reference = spec.credentials.secret_ref
    reserved = {reference.name: "the Secret that spec.credentials.secretRef names"} if reference else {}
    publication, trouble = _publication(intake, published, reserved)
    requested, guarded = reading.requested if reading else {}, database.owner.guards_private_secrets
    connection.recover(publication, memory, vault, formats.CORE_KEYS, requested, guarded=guarded)

    found = facts.gather(database)
    extras = _extras(database, found)
    database.ca_cert = extras.get("ca.crt")
    database_name = spec.database or (reading and reading.database) or vault.standing.get("database")
    login = _administrator(intake, found, database_name, publication)
    unsettled = _settle_assumptions(database, found.values, login, database_name)
    merge.remember(found.values, memory, vault)

    values = found.values | {"password": login.password} if login.password else found.values
    descriptive = {"engine": _engine(database), "database": database_name, "sslmode": database.sslmode, **extras}
    outcome = connection.assemble(values, descriptive, database.backend.name, memory, vault)
    secret_name = ""
    if outcome.connection:
        plan.rotated = publication.previous("password") not in ("", outcome.connection.password)
        secret_name = publication.publish(outcome.connection, spec.secret, admin.account_of(database))
        for key, message in formats.omissions(outcome.connection, spec.secret):
            database.notices.unsupported("spec.secret", f"the key {key} {message}")
    else:
        publication.keep()
    plan.published, plan.missing = bool(secret_name), () if outcome.connection else outcome.missing

    reserved.setdefault(publication.name, "the administrator's connection Secret")
    whole = None if outcome.missing else outcome.connection
    served = users.serve(database, whole, published, reserved)
    assembly.build(intake, login.secret, served.logins, outcome.connection)
    assembly.store(intake, found.address)

    ready = connection.verdict(outcome, reading, login.verdict, plan)
    if found.cloud.error:
        message = f"{ready.message or 'What is published stays'}. The look-up failed: {found.cloud.error}"
        ready = Verdict(ready.ok, Reason.LOOKUP_FAILED, message, warn=True)
    if trouble and trouble.reason is Reason.SECRET_NAME_TAKEN:
        database.notices.add(trouble.reason, Problem(*trouble.message.split(": ", 1)))
    if trouble and (database.owner.legacy or not secret_name):
        ready = trouble
    obstacles = [obstacle.verdict() for obstacle in database.stock.obstacles.values()]
    credentials = [*obstacles, login.verdict, *unsettled, *sorted(served.verdicts, key=lambda each: not each.warn)]
    plan.conditions[ConditionType.CONNECTION_READY] = ready
    plan.conditions[ConditionType.DATABASE_AVAILABLE] = connection.availability(reading, memory, plan)
    plan.conditions[ConditionType.CREDENTIALS_SYNCED] = next(
        (each for each in credentials if not each.ok), login.verdict
    )
    plan.conditions[ConditionType.SPEC_APPLIED] = database.notices.verdict()
    if trouble or obstacles:
        plan.again_in(BLOCKED_SECONDS)
    shown_name = secret_name or ("" if publication.obstacle else publication.name)
    plan.status = _status(database, outcome, login, shown_name, served.statuses)


def _publication(
    intake: Intake, published: dict[str, dict[str, Observed]], reserved: dict[str, str]
) -> tuple[Publication, Verdict | None]:
    """Find where the administrator's keys go, and what stands in the way."""
    database = intake.database
    call, owner, spec = database.call, database.owner, database.applied.spec
    if owner.legacy:
        found = claim.read(
            call, database.stock, owner, database.memory, intake.input_digest, reserved, recorded=intake.recorded
        )
        if not (database.memory.has_served or database.available):
            found.details.copy = None  # Nothing can have been published, so the team wrote it.
        if found.object and (dropped := pruned.dropped_fields(found.object, intake.platform, legacy=True)):
            database.notices.add(Reason.UNKNOWN_FIELD, *dropped)
            database.memory.claim_input = ""
        for field in ("labels", "annotations"):
            if getattr(spec.secret, field):
                why = "Crossplane writes a v1-style XR's Secret, so they reach only the Secrets of spec.users"
                database.notices.unsupported(f"spec.secret.{field}", f"{why}; use a namespaced XR")
        return found.details, found.trouble

    wanted = spec.write_connection_secret_to_ref
    name, ours = wanted.name if wanted else default_secret_name(owner), database.applied.names.owner
    if database.applied.names.object in name:
        reserved[name] = "named as this database's private Secrets are"
    account = admin.account_of(database)
    secret = ComposedSecret.find(
        call, database.stock, name, owner.namespace, ours, published.get(ours, {}), account, reserved
    )
    if not secret.obstacle:
        return secret, None
    message = f"{_NAME_FIELD}: {name} is not written, as {secret.obstacle}; choose another name"
    return secret, Verdict(False, Reason.SECRET_NAME_TAKEN, message, warn=True)


def _engine(database: Database) -> str:
    """An adopted or restored server runs its own, whatever the spec says."""
    asked, reading = database.applied.spec.engine, database.reading
    if database.applied.origin is None:
        return asked
    runs = (reading and reading.engine) or database.vault.standing.get("engine", asked)
    if runs != asked:
        why = f"the server runs {runs}, not {asked}"
        database.notices.held_back("spec.engine", f"{why}; make a new resource with the right engine")
    return runs


def _extras(database: Database, found: facts.Facts) -> dict[str, str]:
    reading = database.reading
    if reading is None:
        return {}
    namespace = database.applied.names.namespace
    if "reader-endpoint" in reading.extras and found.cloud.reader_endpoint:
        reading.extras["reader-endpoint"] = reading.extras["reader-endpoint"] or found.cloud.reader_endpoint
    wanted = database.backend.extra_keys(database.applied.spec)
    reading.extras = {key: reading.extras.get(key, "") for key in sorted(wanted)}
    return connection.read_extras(reading, database.stock, namespace, database.memory, database.vault)


def _administrator(intake: Intake, found: facts.Facts, database_name: str | None, publication: Publication) -> Admin:
    database = intake.database
    asked = database.applied.spec.credentials.username
    value = found.values.get("username")
    username = value.text if value else asked or ""
    if asked and username != asked and value and value.source is Source.OBSERVED:
        field = "secretRef" if intake.given else "username"
        why = f"the server has the username {username}, which cannot change and is the one published"
        database.notices.held_back(f"spec.credentials.{field}", f"{why}; use that name")
    published = "" if database.memory.replaced else publication.previous("password")
    if database.backend.makes_password(database.section, database.server):
        return admin.theirs(database, username, database_name, published, found.cloud.password or "")
    return admin.ours(database, username, database_name, published, intake.given)


def _settle_assumptions(
    database: Database, values: dict[str, merge.Value], login: Admin, database_name: str | None
) -> list[Verdict]:
    """A login that works proves an assumed port. One that fails withdraws nothing."""
    port, username = values.get("port"), values.get("username")
    if not (port and port.source is Source.ASSUMED and username and login.password):
        return []
    probe = database.probe(username.text, database_name)
    answer = probe and probe(login.password.text)
    if not answer:
        return []
    if answer.outcome is LoginOutcome.ACCEPTED:
        values["port"] = port._replace(source=Source.REMEMBERED)
        return []
    database.call.plan.again_in(BLOCKED_SECONDS)
    reason = Reason.LOGIN_REFUSED if answer.outcome is LoginOutcome.REFUSED else Reason.SERVER_UNREACHABLE
    return [Verdict(False, reason, f"The login fails on the assumed port {port.text}: {answer.detail}", warn=True)]


def _status(
    database: Database, outcome: connection.Outcome, login: Admin, secret_name: str, statuses: list[dict[str, Any]]
) -> dict[str, Any]:
    published = outcome.connection
    known = {key: value.text for key, value in outcome.values.items()}
    sources = {key: value.source for key, value in outcome.values.items()}
    if published and outcome.missing:
        sources = dict.fromkeys(formats.CORE_KEYS, Source.REMEMBERED)
    bound = database.call.plan.published and "service-binding" in database.applied.spec.secret.formats
    return {
        "connection": {
            "secretName": secret_name or None,
            "endpoint": published.endpoint if published else known.get("endpoint"),
            "port": published.port if published else known.get("port"),
            "missing": list(database.call.plan.missing),
            "sources": sources,
            "evidence": login.evidence if login.password else None,
        },
        "users": statuses or None,
        "binding": {"name": secret_name} if bound else None,
    }


def _keep_everything(call: Call, stock: Stock) -> None:
    """Crossplane deletes what a response omits, so a pass that can decide nothing repeats what exists."""
    plan = call.plan
    for key in stock.listed():
        observed = stock.any(key)
        if observed and key not in call.observation.desired_keys:
            plan.resources[key] = manifests.repeat(observed)
            plan.published |= key.startswith(KEY_PREFIX) and bool(observed.annotation(OWNER))
    CompositeDetails(call, "").keep()
    plan.published |= all(plan.details.get(key) for key in formats.CORE_KEYS)


def _wait(call: Call, verdict: Verdict) -> None:
    plan = call.plan
    plan.again_in(WAITING_SECONDS)
    if not plan.published:
        plan.missing = formats.CORE_KEYS
        plan.conditions[ConditionType.CONNECTION_READY] = verdict
        plan.conditions[ConditionType.DATABASE_AVAILABLE] = Verdict(False, Reason.CREATING, "No server is made yet")
        plan.status = {"connection": {"missing": list(plan.missing)}}
    plan.conditions[ConditionType.CREDENTIALS_SYNCED] = verdict
