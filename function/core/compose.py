"""One pass of the Settings input, top to bottom."""

from function.api.problems import InvalidError
from function.api.status import ConditionType, Reason, Source
from function.core import (
    admin,
    assembly,
    connection,
    destination,
    facts,
    formats,
    merge,
    report,
    standstill,
    summary,
    users,
)
from function.core.admin import Admin
from function.core.backend import Platform
from function.core.database import Database
from function.core.intake import Intake, NotYetError, take_in
from function.core.plan import BLOCKED_SECONDS, Call, Verdict
from function.core.platform import Backends
from function.core.publication import (
    Publication,
    observed_by_owner,
)
from function.core.questions import LoginOutcome
from function.core.stock import Stock


def compose(call: Call, platform: Platform, backends: Backends) -> None:
    stock = Stock(call.observation)
    try:
        intake = take_in(call, stock, platform, backends)
    except InvalidError as error:
        standstill.keep_everything(call, stock)
        known = [ConditionType.SPEC_APPLIED] + ([] if call.plan.published else [ConditionType.CONNECTION_READY])
        report.refuse(call, error, known)
        report.finish(call)
    except NotYetError as waiting:
        standstill.keep_everything(call, stock)
        standstill.wait(call, waiting.verdict)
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
    publication, trouble = destination.find(intake, published, reserved)
    requested, guarded = reading.requested if reading else {}, database.owner.guards_private_secrets
    connection.recover(publication, memory, vault, formats.CORE_KEYS, requested, guarded=guarded)

    found = facts.gather(database)
    extras = facts.extras(database, found)
    database.ca_cert = extras.get("ca.crt")
    database_name = spec.database or (reading and reading.database) or vault.standing.get("database")
    login = _administrator(intake, found, database_name, publication)
    unsettled = _settle_assumptions(database, found.values, login, database_name)
    merge.remember(found.values, memory, vault)

    values = found.values | {"password": login.password} if login.password else found.values
    descriptive = {"engine": facts.engine(database), "database": database_name, "sslmode": database.sslmode, **extras}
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

    summary.set_conditions(database, outcome, login, [*unsettled, *served.verdicts], trouble, found.cloud.error)
    shown_name = secret_name or ("" if publication.obstacle else publication.name)
    plan.status = summary.status(database, outcome, login, shown_name, served.statuses)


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
