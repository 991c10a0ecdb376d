import logging

import pytest

from function.outcome import Outcome
from function.server import logs

CONVERGED = Outcome(tag="1", kind="SQLDatabase", namespace="team-a", name="orders", backend="azure", published=True)
WAITING = CONVERGED._replace(published=False, missing=("port",))


@pytest.fixture(autouse=True)
def _info_level(caplog):
    caplog.set_level(logging.INFO, "function")


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({}, []),
        ({"rotated": True}, [("INFO", "Published a new password")]),
        ({"missing": ("port",)}, [("INFO", "Not converged")]),
        ({"reasons": ("EditHeldBack",)}, [("INFO", "Not converged")]),
        ({"lookup_failures": ("cloud",)}, [("WARNING", "A look-up failed")]),
        ({"fatal": True}, [("WARNING", "Refused the request")]),
        ({"fatal": True, "crash": "KeyError"}, [("ERROR", "Internal error")]),
    ],
)
def test_only_news_is_logged(caplog, change, expected):
    logs.CallLog().record(CONVERGED._replace(**change))
    assert [(record.levelname, record.msg) for record in caplog.records] == expected


def test_a_lasting_problem_is_repeated_only_after_a_while(caplog):
    times = iter([0, 1, 2, 3, logs.REPEAT_SECONDS])
    log = logs.CallLog(clock=lambda: next(times))
    log.record(WAITING)
    log.record(WAITING._replace(tag="repeated"))
    log.record(WAITING._replace(tag="another XR", name="billing"))
    log.record(WAITING._replace(tag="another problem", missing=("password",)))
    log.record(WAITING._replace(tag="later"))
    assert [record.fields["tag"] for record in caplog.records] == ["1", "another XR", "another problem", "later"]
