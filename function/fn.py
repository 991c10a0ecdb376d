"""RunFunction: protobuf in, a decision, protobuf out."""

import asyncio
import time
import traceback
from collections.abc import Awaitable, Callable, Coroutine, Generator, Iterable, Mapping
from datetime import datetime
from pathlib import Path

from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from google.protobuf.message import DecodeError

from function import backends, passwords
from function.api.problems import InvalidError, Problem
from function.core.platform import Platform
from function.core.publish.step import publish
from function.core.questions import Answer, CloudAnswer, CloudQuestion, LoginAnswer, LoginOutcome, Question
from function.core.reconcile import reconcile
from function.core.response import Response
from function.core.status import keep_observed
from function.outcome import Outcome
from function.wire import inputs, response
from function.wire.request import WireRequest

Ask = Callable[[Question, Mapping[str, bytes] | None], Awaitable[Answer]]
_Replies = list[Answer | BaseException]
_Rounds = Generator[Coroutine[None, None, _Replies] | bytes, _Replies, None]

# A look-up may give the address that a login is then tried on.
_MAX_ROUNDS = 4
_BUG = "function-database failed unexpectedly and changed nothing; its log has the place. Please report this"
_NO_REQUEST = fnv1.RunFunctionRequest()
_UNDECODABLE = Outcome(fatal=True, reasons=("UndecodableRequest",))


class FunctionRunner:
    def __init__(
        self,
        *,
        clock: Callable[[], datetime] | None = None,
        ask: Ask | None = None,
        on_outcome: Callable[[Outcome], None] | None = None,
        new_password: Callable[[str], str] | None = None,
    ) -> None:
        self._seconds: Callable[[], float] = (lambda: clock().timestamp()) if clock else time.time
        self._ask = ask
        self._on_outcome = on_outcome
        self._new_password = new_password

    async def RunFunction(self, req: fnv1.RunFunctionRequest, context: object) -> fnv1.RunFunctionResponse:  # noqa: N802
        """Answer one request."""
        return fnv1.RunFunctionResponse.FromString(await self.answer(req.SerializeToString()))

    async def answer(self, data: bytes) -> bytes:
        """Answer one request as it comes over the wire."""
        rounds = self._rounds(data)
        result = next(rounds)
        while not isinstance(result, bytes):
            result = rounds.send(await result)
        return result

    def run(self, req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
        """Answer one request from blocking code. Only a look-up needs an event loop."""
        rounds = self._rounds(req.SerializeToString())
        result = next(rounds)
        while not isinstance(result, bytes):
            result = rounds.send(asyncio.run(result))
        return fnv1.RunFunctionResponse.FromString(result)

    def _rounds(self, data: bytes) -> _Rounds:
        """Yield each round's look-ups, then the response. Never raises: an exception could hold a password."""
        req = _NO_REQUEST
        answers: dict[Question, Answer] = {}
        try:
            req = fnv1.RunFunctionRequest.FromString(data)
            now = int(self._seconds())
            for rounds_left in range(_MAX_ROUNDS, -1, -1):
                request = WireRequest(req, now, self._new_password or passwords.generate, answers)
                backend, decided = _decide(req, request)
                if request.awaiting or not (request.questions and rounds_left):
                    break
                replies = yield self._look_up_all(req, request.questions)
                for question, reply in zip(request.questions, replies, strict=True):
                    if isinstance(reply, BaseException):
                        raise reply
                    answers[question] = reply
            encoded = response.write(req, request, decided).SerializeToString()
            if len(encoded) > keep_observed.MAX_RESPONSE_BYTES:
                decided = keep_observed.refuse_size(request, len(encoded))
                encoded = response.write(req, request, decided).SerializeToString()
            if self._on_outcome and not request.awaiting:
                self._on_outcome(_outcome(req, request, backend, decided, answers))
        except DecodeError:
            encoded = response.undecodable().SerializeToString()
            if self._on_outcome:
                self._on_outcome(_UNDECODABLE)
        except Exception as error:
            rsp = response.start(req)
            response.fail(rsp, _BUG)
            encoded = rsp.SerializeToString()
            if self._on_outcome:
                request = WireRequest(req, 0, passwords.generate, {})
                self._on_outcome(_outcome(req, request, "", Response(fatal=_BUG), {}, _locate(error)))
        yield encoded

    async def _look_up_all(self, req: fnv1.RunFunctionRequest, questions: Iterable[Question]) -> _Replies:
        return await asyncio.gather(*(self._look_up(req, each) for each in questions), return_exceptions=True)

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


def _decide(req: fnv1.RunFunctionRequest, request: WireRequest) -> tuple[str, Response]:
    """Return the back end's name too."""
    backend = ""
    try:
        step = inputs.read(req)
        if isinstance(step, Platform):
            backend, decided = step.backend.name, reconcile(request, step, backends.load, backends.readers)
        else:
            decided = publish(request, step, backends.readers())
        for key in request.desired_keys:
            if key in decided.resources:
                raise InvalidError(
                    Problem("pipeline", f"an earlier step composes {key!r}, a key that we use; rename it")
                )
    except InvalidError as error:
        decided = keep_observed.refuse(request, error)
    return backend, decided


def _outcome(
    req: fnv1.RunFunctionRequest,
    request: WireRequest,
    backend: str,
    decided: Response,
    answers: Mapping[Question, Answer],
    crash: str | None = None,
) -> Outcome:
    failures = set()
    for answer in answers.values():
        if isinstance(answer, LoginAnswer) and answer.outcome is LoginOutcome.UNREACHABLE:
            failures.add("login")
        elif isinstance(answer, CloudAnswer) and answer.error:
            failures.add("cloud")
    xr, metadata = request.xr, request.xr.metadata
    return Outcome(
        tag=req.meta.tag,
        kind=xr.text("kind"),
        namespace=metadata.text("namespace"),
        name=metadata.text("name"),
        backend=backend,
        fatal=decided.fatal is not None,
        missing=decided.missing,
        published=decided.published,
        rotated=decided.rotated,
        lookup_failures=tuple(sorted(failures)),
        reasons=tuple(each.reason for each in decided.conditions.values() if each.ok is False),
        crash=crash,
    )


def _locate(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    return f"{type(error).__name__} at {' > '.join(f'{Path(each.filename).name}:{each.lineno}' for each in frames)}"
