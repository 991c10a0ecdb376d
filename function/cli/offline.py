"""Our real function, with look-ups that are answered from the sandbox and never dial anything."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Protocol, runtime_checkable

from function.cli import repeatable
from function.core.questions import (
    Answer,
    CloudAnswer,
    CloudQuestion,
    LoginAnswer,
    LoginOutcome,
    LoginQuestion,
    Question,
    Recoverable,
)
from function.fn import FunctionRunner
from function.sandbox.kube import Object
from function.sandbox.pipeline import Function
from function.sandbox.simulation import Simulation

_NOT_ASKED = "render makes no look-ups"


@runtime_checkable
class _Cloud(Protocol):
    def describe(self, service: str, region: str, identifier: str) -> Mapping[str, Any] | None: ...


@runtime_checkable
class _KeepsBackups(Protocol):
    def list_backups(self, service: str, region: str, identifier: str) -> list[tuple[Any, str, str, int, int]]: ...


def simulation(xr: Object, composition: Object, **options: Any) -> Simulation:
    """Return a `Simulation`, made with these options, in which our function shares the clock and asks the sandbox."""

    async def ask(question: Question, credentials: Mapping[str, bytes] | None) -> Answer:
        return answer(world, question)

    world: Simulation = Simulation(FunctionRunner(clock=lambda: world.now, ask=ask).run, xr, composition, **options)
    return world


def isolated_function(*, now: datetime | None = None, is_repeatable: bool = False) -> Function:
    """Return our function, with every look-up failing. A repeatable one generates predictable passwords."""

    async def ask(question: Question, credentials: Mapping[str, bytes] | None) -> Answer:
        if isinstance(question, LoginQuestion):
            return LoginAnswer(LoginOutcome.UNREACHABLE, _NOT_ASKED)
        return CloudAnswer(error=_NOT_ASKED)

    clock = (lambda: now) if now else None
    if is_repeatable:
        return lambda req: FunctionRunner(clock=clock, ask=ask, new_password=repeatable.passwords(req)).run(req)
    return FunctionRunner(clock=clock, ask=ask).run


def answer(world: Simulation, question: Question) -> Answer:
    """Answer a look-up from the simulation's servers and clouds."""
    return _log_in(world, question) if isinstance(question, LoginQuestion) else _describe(world, question)


def _log_in(world: Simulation, question: LoginQuestion) -> LoginAnswer:
    server = world.servers.find(question.host, question.port)
    if server is None:
        return LoginAnswer(LoginOutcome.UNREACHABLE, f"no server answers at {question.host}:{question.port}")
    if not server.accepts(question.username, question.password):
        return LoginAnswer(LoginOutcome.REFUSED, "the server rejected the username or password")
    if question.database not in (None, "postgres") and question.database not in server.databases():
        return LoginAnswer(LoginOutcome.UNREACHABLE, "the database does not exist")
    return LoginAnswer(LoginOutcome.ACCEPTED)


def _describe(world: Simulation, question: CloudQuestion) -> CloudAnswer:
    if question.with_backups:
        clouds = (each for each in world.providers if isinstance(each, _KeepsBackups))
        found_there = (cloud.list_backups(question.service, question.region, question.identifier) for cloud in clouds)
        return CloudAnswer(backups=tuple(Recoverable(*each) for entries in found_there for each in entries))
    for cloud in world.providers_in_use():
        if isinstance(cloud, _Cloud) and (
            found := cloud.describe(question.service, question.region, question.identifier)
        ):
            return CloudAnswer(
                endpoint=found.get("endpoint"),
                port=found.get("port"),
                reader_endpoint=found.get("reader_endpoint"),
                username=found.get("username"),
                password=found.get("password") if question.with_password else None,
            )
    return CloudAnswer()
