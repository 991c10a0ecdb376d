"""A claim's database moves to a namespaced SQLDatabase, step by step as docs/existing-compositions.md has it."""

import yaml

from function.sandbox.providers.aws import Aws
from tests.publish.worlds import EXAMPLES, TEAM, converged, core, load, managed, recompose
from tests.support import clouds
from tests.support.manual import block

PAGE = "existing-compositions.md"


def test_the_data_and_the_password_stay(sql_servers):
    fields = clouds.RDS_INSTANCE | {
        "identifier": "orders-prod",
        "passwordSecretRef": clouds.PASSWORD_REF | {"namespace": TEAM},
    }
    instance = managed("rds.aws.upbound.io/v1beta3", "Instance", fields)
    simulation = converged({"db": instance}, claim=True, servers=sql_servers)
    cloud = next(each for each in simulation.providers if isinstance(each, Aws))
    before, server = simulation.published(), cloud.cloud_servers()["orders-prod"]
    server.execute("CREATE TABLE sales AS SELECT 42 AS total", username="app", database="orders")

    recompose(simulation, db={"spec": {"deletionPolicy": "Orphan"}})
    simulation.converge()
    simulation.set_secret("orders-login", {key: before[key] for key in ("username", "password")})
    simulation.delete()
    simulation.converge()
    assert simulation.secret("db-conn") is None

    composition = load(EXAMPLES / "aws-rds" / "composition.yaml")
    composition["spec"]["pipeline"][0]["input"] |= yaml.safe_load(block(PAGE, "access:"))
    simulation.apply(composition)
    moved = simulation.apply(yaml.safe_load(block(PAGE, "kind: SQLDatabase")))
    simulation.converge()

    assert simulation.conditions(moved)["Ready"].status == "True"
    assert core(simulation.published(moved)) == core(before)
    assert simulation.published(moved)["uri"] == before["uri"]
    assert simulation.login_works(moved)
    assert (cloud.updates, cloud.destroyed, cloud.cloud_servers()) == ([], [], {"orders-prod": server})
    server.execute("SELECT 1 / count(*) FROM sales WHERE total = 42", username="app", database="orders")
