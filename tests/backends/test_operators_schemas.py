"""What the two operators' back ends compose, judged by the real API server with current and older CRDs."""

import pytest

from function.sandbox.objects import merge_patch
from tests.support import operators
from tests.support.kube_client import ApiError, read_manifests
from tests.support.kubernetes import provider_crds
from tests.support.processes import eventually

OLD_VERSIONS = {"cloudnative-pg": "1.22.5", "zalando": "1.11.0"}
NEWER_FIELDS = {"cloudnative-pg": {"enablePDB": True}, "zalando": {"logicalBackupRetention": "3 days"}}


def crds_of(backend, *, old):
    if backend == "zalando":
        return provider_crds("zalando", old=old)
    if old:
        kinds = ("Cluster", "Pooler", "ScheduledBackup")
        return [crd for crd in provider_crds("cnpg", old=True) if crd["spec"]["names"]["kind"] in kinds]
    return provider_crds("cnpg", "cnpg/plugin-barman-cloud")


def accepts(kube, manifest):
    try:
        kube.dry_run(manifest)
    except ApiError:
        return False
    return True


@pytest.mark.parametrize("backend", operators.SECTIONS)
@pytest.mark.parametrize(
    ("old", "told_by", "claim"),
    [
        (True, "schemas", False),
        (True, "crds", True),
        (True, "version", False),
        (False, "crds", False),
        (False, "schemas", True),
    ],
)
def test_everything_composed_passes_the_installed_crds(kubernetes, new_namespace, backend, old, told_by, claim):
    crds, kube = crds_of(backend, old=old), kubernetes.kube
    kubernetes.install_crds(crds)
    world = operators.with_every_feature(
        backend,
        claim=claim,
        settings={"providerVersion": OLD_VERSIONS[backend]} if told_by == "version" else {},
        objects=() if told_by == "version" else crds,
        capabilities=told_by == "schemas",
    )
    assert world.login_works()
    if old and backend == "cloudnative-pg":
        # This operator cannot make the user's database.
        assert world.secret("orders-etl-connection") is None
    else:
        assert operators.asks_for_nothing(world)
    namespace = new_namespace(kube)
    restored = operators.composed(world, namespace)
    fresh = operators.composed(world, namespace, of=world.main._replace(name="earlier"))

    newer = merge_patch(fresh["server"], {"spec": NEWER_FIELDS[backend]})
    eventually(lambda: accepts(kube, newer) != old, "the API server to use these CRDs")
    installed = {crd["spec"]["names"]["kind"] for crd in crds}
    for manifest in (*restored.values(), *fresh.values()):
        assert manifest["kind"] in {"Secret", *installed}
        kube.dry_run(manifest)
    if backend == "cloudnative-pg":
        assert ("no Database kind" in operators.complaint(world)) == old
        assert ("backup-store" in restored) != old


@pytest.mark.parametrize("told_by", ["schemas", "crds", "version"])
def test_a_version_that_zalandos_installed_crd_refuses_is_reported_and_not_sent(told_by):
    def installation(spec, *, old):
        settings = {"providerVersion": OLD_VERSIONS["zalando"] if old else "2.0"} if told_by == "version" else {}
        crds = () if told_by == "version" else crds_of("zalando", old=old)
        return operators.converged("zalando", spec, settings, objects=crds, capabilities=told_by == "schemas")

    assert installation({"version": "18"}, old=False).login_works()
    world = installation({"version": "17"}, old=True)
    assert "spec.version: the installed operator has no PostgreSQL 17" in operators.complaint(world)
    assert "server" not in world.resources()
    world.edit({"spec": {"version": "16"}})
    world.converge()
    assert world.login_works()

    running = operators.server_spec(world)
    world.edit({"spec": {"version": "17", "backup": {"generation": 2}}})
    world.converge()
    assert "so 16 keeps running" in operators.complaint(world)
    assert operators.server_spec(world) == running
    assert operators.asks_for_nothing(world)


def test_the_old_operators_story_reports_what_is_missing_once():
    world = operators.story("cloudnative-pg", "story-old-operator.yaml", "story-old-operator-composition.yaml")
    warnings = [event for done in world.converge() for event in done.reconciliation.events if event.type == "Warning"]
    assert ["spec.databases" in event.message for event in warnings] == [True]
    assert world.login_works()


@pytest.mark.parametrize("backend", operators.SECTIONS)
def test_the_examples_role_covers_every_kind_that_is_composed(backend):
    (role,) = read_manifests(operators.EXAMPLES / backend / "rbac.yaml")
    granted = {(group, plural) for rule in role["rules"] for group in rule["apiGroups"] for plural in rule["resources"]}
    resources = operators.with_every_feature(backend).resources().values()
    used = {(each["apiVersion"].partition("/")[0], each["kind"].lower() + "s") for each in resources}
    assert granted == used - {("v1", "secrets")}
