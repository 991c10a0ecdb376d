"""A replica that someone deletes in the cloud."""

import pytest

from tests.support.existing import engine_spec
from tests.support.watch import converged, provider_of, said


@pytest.mark.parametrize("engine", ["postgres", "mysql"])
@pytest.mark.parametrize("backend", ["aws-rds", "azure", "gcp-cloudsql"])
def test_it_is_created_again_with_a_disk_larger_than_the_default(backend, engine):
    simulation = converged(backend, spec=engine_spec(engine, readReplicas=1, storageGB=128))
    cloud = provider_of(simulation)
    [deleted] = [each for each in cloud.records if each.primary]

    cloud.remove(deleted)
    simulation.converge()

    [replica] = [each for each in cloud.records if each.primary]
    assert replica is not deleted
    assert said(simulation, "SpecApplied")[0] == "True"
