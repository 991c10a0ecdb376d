"""What only the real Crossplane showed, kept as tests that run without it."""

import yaml

from tests.support.tools import REPOSITORY
from tests.support.watch import converged


def test_the_next_pass_comes_soon_while_the_circuit_breaker_drops_events():
    simulation = converged("aws-rds")
    call = simulation.step().reconciliation.calls[-1]
    [responsive] = [
        each
        for each in call.request.observed.composite.resource["status"]["conditions"]
        if each["type"] == "Responsive"
    ]
    responsive["status"] = "False"
    assert simulation.function(call.request).meta.ttl.seconds <= 30 < call.response.meta.ttl.seconds


def test_a_restored_claim_is_ready_again_although_its_xrs_secret_has_no_owner():
    simulation = converged("alibaba-rds", "claim")
    secret = simulation.published()
    simulation.restore()
    simulation.converge()
    assert (simulation.conditions()["Ready"].status, simulation.published()) == ("True", secret)


def test_requirements_left_over_from_the_previous_pass_change_nothing():
    plain, seeded = (converged("aws-rds", remembers_requirements=each) for each in (False, True))
    assert seeded.passes == plain.passes
    assert seeded.resources()["server"]["spec"] == plain.resources()["server"]["spec"]


def test_no_observed_file_holds_an_empty_document_which_crossplane_render_refuses():
    paths = sorted(REPOSITORY.glob("example/**/observed.yaml"))
    assert paths
    for path in paths:
        assert all(map(yaml.safe_load, path.read_text().removeprefix("---\n").split("\n---\n"))), path
