"""Routes each look-up to the login probe or to the cloud."""

import time
from collections.abc import Callable, Mapping

from function.core.questions import Answer, LoginQuestion, Question
from function.lookups.cloud import CloudLookups
from function.lookups.login import LoginProbes


class Lookups:
    """One per process. It may be used from one event loop after another, and loads no client until it needs one."""

    def __init__(self, *, clock: Callable[[], float] = time.monotonic) -> None:
        self._logins = LoginProbes()
        self._cloud = CloudLookups(clock)

    async def ask(self, question: Question, credentials: Mapping[str, bytes] | None) -> Answer:
        """Answer within the question's time-out. A failure is an answer too: this never raises.

        `credentials` is the data of the step's function credentials that the question names, if there are any.
        """
        if isinstance(question, LoginQuestion):
            return await self._logins.ask(question)
        return await self._cloud.ask(question, credentials)
