"""Says how a database is doing: its conditions and its status."""

from typing import Any

from function.api.problems import Problem
from function.api.status import ConditionType, Reason, Source
from function.core import connection, formats
from function.core.admin import Admin
from function.core.database import Database
from function.core.plan import BLOCKED_SECONDS, Verdict


def set_conditions(
    database: Database,
    outcome: connection.Outcome,
    login: Admin,
    others: list[Verdict],
    trouble: Verdict | None,
    lookup_error: str | None,
) -> None:
    """`others` is what is wrong with further logins, and `trouble` what keeps the Secret from its name."""
    plan, reading, memory = database.call.plan, database.reading, database.memory
    ready = connection.verdict(outcome, reading, login.verdict, plan)
    if lookup_error:
        message = f"{ready.message or 'What is published stays'}. The look-up failed: {lookup_error}"
        ready = Verdict(ready.ok, Reason.LOOKUP_FAILED, message, warn=True)
    if trouble and trouble.reason is Reason.SECRET_NAME_TAKEN:
        database.notices.add(trouble.reason, Problem(*trouble.message.split(": ", 1)))
    if trouble and (database.owner.legacy or not plan.published):
        ready = trouble
    obstacles = [obstacle.verdict() for obstacle in database.stock.obstacles.values()]
    credentials = [*obstacles, login.verdict, *sorted(others, key=lambda each: not each.warn)]
    plan.conditions[ConditionType.CONNECTION_READY] = ready
    plan.conditions[ConditionType.DATABASE_AVAILABLE] = connection.availability(reading, memory, plan)
    plan.conditions[ConditionType.CREDENTIALS_SYNCED] = next(
        (each for each in credentials if not each.ok), login.verdict
    )
    plan.conditions[ConditionType.SPEC_APPLIED] = database.notices.verdict()
    if trouble or obstacles:
        plan.again_in(BLOCKED_SECONDS)


def status(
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
