"""What later steps find in the pipeline's context. The watch sees that no password is among it."""

import pytest

from function.sandbox.faults import Faults
from function.sandbox.structs import from_struct
from tests.support import examples
from tests.support.existing import ADOPT, beside_old_server, in_cloud
from tests.support.tools import REPOSITORY
from tests.support.watch import converged, watched

KEY = "database.fn.crossplane.io/database"
OF_THE_CLOUD = {
    "aws-rds": {"id": "arn", "resourceId": "resourceId", "securityGroupIds": "vpcSecurityGroupIds"},
    "aws-aurora": {"id": "arn", "resourceId": "clusterResourceId", "subnetGroupName": "dbSubnetGroupName"},
    "azure": {"id": "id", "resourceGroup": "resourceGroupName"},
    "gcp-cloudsql": {"connectionName": "connectionName", "project": "project"},
}


def told(simulation, *faults):
    return from_struct(simulation.step(*faults).response.context)[KEY]


@pytest.mark.parametrize("backend", [name for name, scope in examples.CASES if scope == "claim"])
def test_a_later_step_learns_the_address_the_secret_and_the_clouds_names(backend):
    simulation = converged(
        backend, "claim" if examples.is_claim_only(backend) or backend == "aws-aurora" else "namespaced"
    )
    context, secret, server = told(simulation), simulation.published(), simulation.resources()["server"]

    assert (context["backend"], context["endpoint"], context["port"]) == (backend, secret["endpoint"], secret["port"])
    assert simulation.secret(context["secretName"], context["secretNamespace"]) == secret
    assert context["identifier"] in str(server)
    for name, field in OF_THE_CLOUD.get(backend, {}).items():
        assert context[name] == in_cloud(simulation)[field]
    page = (REPOSITORY / "docs" / "later-steps.md").read_text()
    assert [name for name in context if f"`{name}`" not in page] == []


def test_a_secret_is_named_once_it_is_written_and_names_outlast_a_blank_status():
    simulation = watched("aws-rds", spec={"users": [{"name": "reader"}]})
    first = told(simulation)
    assert first.keys() == {"backend", "engine", "region", "identifier", "secretNamespace"}

    simulation.converge()
    whole, blank = told(simulation), told(simulation, Faults(blank_status=True))
    assert whole["userSecretNames"] == {"reader": "orders-reader-connection"}
    assert first["identifier"] == in_cloud(simulation)["identifier"]
    assert blank == {name: value for name, value in whole.items() if name not in ("id", "resourceId")}


def test_an_adopted_server_goes_by_its_own_name_and_each_azure_replica_has_its_id():
    simulation, _ = beside_old_server("azure", "mysql", ADOPT | {"readReplicas": 1})
    simulation.converge()
    context = told(simulation)
    assert context["identifier"] == "legacy"
    assert context["replicaIds"] == {"replica-1": in_cloud(simulation, "replica-1")["id"]}
