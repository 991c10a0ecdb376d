"""RunFunction: protobuf in, a plan, protobuf out."""

import asyncio
import time
import traceback
from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime
from pathlib import Path

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function import backends, passwords
from function.api.problems import InvalidError, Problem
from function.api.status import ConditionType
from function.core import report
from function.core.backend import Platform
from function.core.compose import compose
from function.core.plan import Call, Plan
from function.core.publish import publish
from function.core.questions import Answer, CloudAnswer, CloudQuestion, LoginAnswer, LoginOutcome, Question
from function.outcome import Outcome
from function.wire import inputs, response
from function.wire.request import RequestObservation

Ask = Callable[[Question, Mapping[str, bytes] | None], Awaitable[Answer]]

# A look-up may give the address that a login is then tried on.
_MAX_ROUNDS = 4
_BUG = "function-database failed unexpectedly and changed nothing; its log has the place. Please report this"


class FunctionRunner:
    def __init__(
        self,
        *,
        clock: Callable[[], datetime] | None = None,
        ask: Ask | None = None,
        on_outcome: Callable[[Outcome], None] | None = None,
    ) -> None:
        self._seconds: Callable[[], float] = (lambda: clock().timestamp()) if clock else time.time
        self._ask = ask
        self._on_outcome = on_outcome

    async def RunFunction(self, req: fnv1.RunFunctionRequest, context: object) -> fnv1.RunFunctionResponse:  # noqa: N802
        """Answer one request. Never raises: an exception's text could hold a password."""
        try:
            return await self._answer(req)
        except Exception as error:
            rsp = response.start(req)
            response.fail(rsp, _BUG)
            if self._on_outcome:
                self._on_outcome(_outcome(req, RequestObservation(req), "", Plan(fatal=_BUG), {}, _locate(error)))
            return rsp

    def run(self, req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
        """Answer one request from blocking code."""
        attempt = self._plan(req, int(self._seconds()), {})
        if attempt[2].questions or self._on_outcome:
            return asyncio.run(self._answer(req))
        return response.write(req, attempt[0], attempt[2])

    async def _answer(self, req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
        now = int(self._seconds())
        answers: dict[Question, Answer] = {}
        observation, backend, plan = self._plan(req, now, answers)
        for _ in range(_MAX_ROUNDS):
            if not plan.questions or observation.awaiting:
                break
            questions = list(dict.fromkeys(plan.questions))
            replies = await asyncio.gather(*(self._look_up(req, question) for question in questions))
            answers.update(zip(questions, replies, strict=True))
            observation, backend, plan = self._plan(req, now, answers)
        rsp = response.write(req, observation, plan)
        if self._on_outcome and not observation.awaiting:
            self._on_outcome(_outcome(req, observation, backend, plan, answers))
        return rsp

    def _plan(
        self, req: fnv1.RunFunctionRequest, now: int, answers: Mapping[Question, Answer]
    ) -> tuple[RequestObservation, str, Plan]:
        observation = RequestObservation(req)
        call = Call(observation, now, passwords.generate, answers)
        backend = ""
        try:
            step = inputs.read(req)
            if isinstance(step, Platform):
                backend = step.backend.name
                compose(call, step, backends.load)
            else:
                publish(call, step, backends.readers())
            _refuse_shared_keys(call)
        except InvalidError as error:
            call.plan = Plan()
            report.refuse(call, error, [ConditionType.SPEC_APPLIED])
            report.finish(call)
        return observation, backend, call.plan

    async def _look_up(self, req: fnv1.RunFunctionRequest, question: Question) -> Answer:
        credentials = None
        if isinstance(question, CloudQuestion) and (name := question.credentials_name):
            if name not in req.credentials:
                return CloudAnswer(error=f"the step has no credentials named {name}; add them to the Composition")
            credentials = dict(req.credentials[name].credential_data.data)
        if self._ask is None:
            from function.lookups import Lookups  # Most installations never look anything up.

            self._ask = Lookups().ask
        return await self._ask(question, credentials)


def _refuse_shared_keys(call: Call) -> None:
    for key in call.observation.desired_keys:
        if key in call.plan.resources:
            raise InvalidError(Problem("pipeline", f"an earlier step composes {key!r}, a key that we use; rename it"))


def _outcome(
    req: fnv1.RunFunctionRequest,
    observation: RequestObservation,
    backend: str,
    plan: Plan,
    answers: Mapping[Question, Answer],
    crash: str | None = None,
) -> Outcome:
    failures = set()
    for answer in answers.values():
        if isinstance(answer, LoginAnswer) and answer.outcome is LoginOutcome.UNREACHABLE:
            failures.add("login")
        elif isinstance(answer, CloudAnswer) and answer.error:
            failures.add("cloud")
    xr, metadata = observation.xr, observation.xr.metadata
    return Outcome(
        tag=req.meta.tag,
        kind=xr.text("kind"),
        namespace=metadata.text("namespace"),
        name=metadata.text("name"),
        backend=backend,
        fatal=plan.fatal is not None,
        missing=plan.missing,
        published=plan.published,
        rotated=plan.rotated,
        lookup_failures=tuple(sorted(failures)),
        reasons=tuple(verdict.reason for verdict in plan.conditions.values() if not verdict.ok),
        crash=crash,
    )


def _locate(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    return f"{type(error).__name__} at {' > '.join(f'{Path(each.filename).name}:{each.lineno}' for each in frames)}"
