"""The real API server, and the client that lets simulated providers act on it."""

import psutil
import pytest

from function.sandbox.kube import Ref
from tests.support.kube_client import ApiError
from tests.support.kubernetes import provider_crds
from tests.support.processes import eventually

CNPG = "postgresql.cnpg.io/v1"


@pytest.fixture
def kube(kubernetes):
    kubernetes.install_crds(provider_crds("cnpg"))
    return kubernetes.kube


@pytest.fixture
def namespace(kube, new_namespace):
    return new_namespace(kube)


def database(namespace, **spec):
    return {
        "apiVersion": CNPG,
        "kind": "Database",
        "metadata": {"name": "orders", "namespace": namespace},
        "spec": {"name": "orders", "owner": "app", "cluster": {"name": "orders"}, **spec},
    }


def secret(namespace, password):
    metadata = {"name": "login", "namespace": namespace}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {"password": password}}


def test_a_dry_run_applies_defaults_and_stores_nothing(kube, namespace):
    assert kube.dry_run(database(namespace))["spec"]["ensure"] == "present"
    assert kube.get(Ref.to(database(namespace))) is None


@pytest.mark.parametrize(
    ("spec", "reason"), [({"ownr": "app"}, "ownr: field not declared"), ({"name": "postgres"}, "is reserved")]
)
def test_a_dry_run_refuses_unknown_fields_and_broken_rules(kube, namespace, spec, reason):
    with pytest.raises(ApiError, match=reason):
        kube.dry_run(database(namespace, **spec))


def test_a_field_that_is_no_longer_applied_is_removed(kube, namespace):
    assert kube.apply(database(namespace, connectionLimit=5))["spec"]["connectionLimit"] == 5
    assert "connectionLimit" not in kube.apply(database(namespace))["spec"]


def test_a_controller_can_see_an_object_through_its_life(kube, namespace):
    ref = Ref.to(kube.create(database(namespace)))
    assert ref in map(Ref.to, kube.list(CNPG, "Database"))

    kube.set_status(ref, {"applied": False, "message": "waiting"})
    kube.set_status(ref, {"applied": True})
    assert kube.get(ref)["status"] == {"applied": True}

    kube.patch(ref, {"metadata": {"finalizers": ["test.invalid/hold"]}})
    kube.delete(ref)
    assert "deletionTimestamp" in kube.get(ref)["metadata"]

    kube.patch(ref, {"metadata": {"finalizers": None}})
    assert kube.get(ref) is None
    assert kube.patch(ref, {"spec": {"owner": "other"}}) is None


@pytest.mark.parametrize("api_version", [CNPG, "absent.invalid/v1"])
def test_a_kind_that_is_not_installed_has_no_objects(kube, api_version):
    assert kube.list(api_version, "Absent") == []
    assert kube.get(Ref(api_version, "Absent", "orders")) is None


def test_old_crds_replace_only_what_has_an_earlier_release():
    current, old = (provider_crds("cnpg", old=old) for old in (False, True))
    assert len(old) == len(current)
    assert [crd["spec"]["names"]["kind"] for crd in old if crd not in current] == ["Cluster"]


def test_the_audit_log_tells_changes_from_writes_that_change_nothing(kubernetes, namespace):
    provider, mark = kubernetes.client("provider"), kubernetes.audit.mark()
    for password in ("one", "one", "two"):
        provider.apply(secret(namespace, password))
    provider.dry_run(secret(namespace, "three"))
    assert provider.secret("login", namespace) == {"password": "two"}
    provider.delete(Ref("v1", "Secret", "login", namespace))

    eventually(lambda: kubernetes.audit.writes(since=mark, verb="delete"), "the deletion to be logged")
    writes = kubernetes.audit.writes(since=mark, user="provider", resource="secrets")
    assert [write.changed for write in writes] == [True, False, True, True]


def test_every_listener_is_on_loopback(kubernetes):
    sockets = [s for process in kubernetes.processes.values() for s in psutil.Process(process.pid).net_connections()]
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
