import pytest

from function.backend_api.features import Feature
from tests.support.examples import CASES, supports


@pytest.fixture(params=CASES, ids="-".join)
def case(request):
    """A back end and a scope."""
    return request.param


@pytest.fixture(params=[case for case in CASES if supports(case[0], Feature.ROTATION)], ids="-".join)
def rotating_case(request):
    """A back end whose provider takes a password from us, and a scope."""
    return request.param
