import pytest

from function.sandbox.faults import Faults
from tests.publish import worlds
from tests.publish.worlds import converged, rds, recompose

BUCKET = {"apiVersion": "s3.example.org/v1", "kind": "Bucket", "spec": {}}


def source(key, *sources):
    return {"mapping": {key: list(sources)}}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (source("a", {"fieldPath": "status..x"}), "Publish.mapping.a[0].fieldPath: 'status..x' is not a field path"),
        ({"identityPath": "a[*]"}, "Publish.identityPath: 'a[*]' is not a field path"),
        (source("a b", {"value": "x"}), "Publish.mapping.a b: Kubernetes would reject this key"),
        (source("uri", {"value": "x"}), "'uri' is one of the Secret's own keys"),
        (source("engine", {"value": "x"}), "set Publish.engine instead"),
        (source("a", {}), "needs exactly one of"),
        (source("a", {"value": "x"}, {"fieldPath": "y"}), "the sources after it are never used"),
        (source("port", {"value": "high"}), "'high' is not a valid port"),
        (source("password", {"value": "hunter2"}), "must not hold a password"),
        (source("a", {"secretKey": {"key": "k"}}), "names no Secret"),
        (source("a", {"secretKey": {"key": "k", "name": "other/login"}}), "cannot be a Secret's name"),
        (source("a", {"secretKey": {"key": "k", "name": "n", "namespace": "other"}}), "namespace: unknown field"),
        ({"required": ["pasword"]}, "did you mean password?"),
        ({"resource": "bucket"}, "Bucket (s3.example.org/v1) is not a known kind of database"),
        ({"secret": {"keys": {"A": "{{ hots }}"}}}, "Publish.secret.keys.A: the template names the unknown key 'hots'"),
        ({"secret": {"keys": {"a/b": "x"}}}, "Kubernetes would reject this key"),
        ({"secret": {"formats": ["go-mysql"]}}, "go-mysql does not work with postgres"),
        ({"secertName": "x"}, "did you mean secretName?"),
    ],
)
def test_input_that_cannot_be_understood_is_named_and_removes_nothing(edit, cause):
    simulation = converged({"db": rds(), "bucket": BUCKET}, secret={"keys": {"A": "{{ host }}"}})
    before = simulation.resources()
    simulation.edit_input(edit)
    done = simulation.step()
    assert cause in done.reconciliation.error
    assert cause in done.conditions["SpecApplied"].message
    assert "hunter2" not in str(done.response)
    assert simulation.resources() == before


def test_a_secret_name_that_kubernetes_would_refuse_is_named():
    simulation = converged({"db": rds()})
    simulation.edit({"spec": {"writeConnectionSecretToRef": {"name": "My Secret"}}})
    done = simulation.step()
    assert "spec.writeConnectionSecretToRef.name: 'My Secret'" in done.reconciliation.error
    assert done.secret


def test_with_no_database_yet_earlier_steps_go_on():
    simulation = converged({"bucket": BUCKET})
    ready = simulation.conditions()["ConnectionReady"]
    assert (ready.reason, simulation.conditions()["Ready"].status) == ("DatabaseNotFound", "False")
    assert "(Bucket)" in ready.message
    assert "bucket" in simulation.resources()
    recompose(simulation, db=rds())
    simulation.converge()
    assert simulation.login_works()


def test_a_second_database_is_named_and_the_secret_still_heals():
    simulation = converged({"db": rds()})
    before = simulation.published()
    recompose(simulation, other=rds(username="other"))
    assert not any(done.deleted for done in simulation.run())
    assert "there are 2 databases; use one of: db, other" in simulation.conditions()["SpecApplied"].message
    assert simulation.step(Faults(delete_published_secret=True)).secret == before
    assert worlds.details_secret(simulation, "db")


def test_a_misspelled_resource_is_named_and_removes_nothing():
    simulation = converged({"database": rds()})
    before = simulation.resources()
    simulation.edit_input({"resource": "databse"})
    assert "did you mean database?" in simulation.step().conditions["SpecApplied"].message
    assert simulation.resources() == before


def test_a_source_of_a_resource_that_nobody_composes_is_named():
    simulation = converged({"db": rds()}, **source("a", {"resource": "bd", "fieldPath": "x"}))
    assert simulation.login_works()
    assert (
        "Publish.mapping.a[0].resource: no earlier step composes 'bd'" in simulation.conditions()["SpecApplied"].message
    )
