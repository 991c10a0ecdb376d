"""Logs as JSON lines. No request, response or exception message is ever written: any of them may hold a password."""

import json
import logging
import time
from collections.abc import Callable

from function.outcome import Outcome

REPEAT_SECONDS = 600
_MAX_REMEMBERED = 20_000

_logger = logging.getLogger("function")


def configure(*, debug: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    # Libraries stay at WARNING even when debugging: botocore's debug lines quote Secrets Manager's answers.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    _logger.setLevel(logging.DEBUG if debug else logging.INFO)


def write(level: int, message: str, **fields: object) -> None:
    _logger.log(level, message, extra={"fields": fields})


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A library's arguments, and all that asyncio adds after its first line, can quote any value.
        line = {"level": record.levelname.lower(), "ts": record.created, "msg": str(record.msg).partition("\n")[0]}
        line |= getattr(record, "fields", {"logger": record.name})
        if record.exc_info and record.exc_info[0]:
            line["exception"] = record.exc_info[0].__name__
        return json.dumps(line)


class CallLog:
    """Logs the calls that are news. A converged database logs nothing, and a lasting problem is seldom repeated."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._debug = _logger.isEnabledFor(logging.DEBUG)
        self._logged: set[int] = set()
        self._forget_at = 0.0

    def record(self, outcome: Outcome) -> None:
        if outcome.rotated:
            _write_call(logging.INFO, "Published a new password", outcome)
        problem = _problem(outcome)
        if problem and (self._debug or self._is_news(outcome)):
            _write_call(*problem, outcome)
        elif self._debug:
            _write_call(logging.DEBUG, "Answered", outcome)

    def _is_news(self, outcome: Outcome) -> bool:
        now = self._clock()
        if now >= self._forget_at or len(self._logged) >= _MAX_REMEMBERED:
            self._logged.clear()
            self._forget_at = now + REPEAT_SECONDS
        state = hash(outcome._replace(tag=""))
        if state in self._logged:
            return False
        self._logged.add(state)
        return True


def _problem(outcome: Outcome) -> tuple[int, str] | None:
    if outcome.crash:
        return logging.ERROR, "Internal error"
    if outcome.fatal:
        return logging.WARNING, "Refused the request"
    if outcome.lookup_failures:
        return logging.WARNING, "A look-up failed"
    if outcome.missing or outcome.reasons:
        return logging.INFO, "Not converged"
    return None


def _write_call(level: int, message: str, outcome: Outcome) -> None:
    write(level, message, **{name: value for name, value in outcome._asdict().items() if value})
