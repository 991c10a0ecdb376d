"""Delivery through External Secrets, whose controller is simulated and whose CRD is real."""

import re

import pytest
from click.testing import CliRunner

from function.api.problems import InvalidError, parse
from function.api.push_secret import PushSecret
from function.backend_api.features import Feature
from function.cli.init import init
from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from function.sandbox.providers.external_secrets import ExternalSecrets
from tests.support import examples
from tests.support.kube_client import read_manifests
from tests.support.kubernetes import open_crd, provider_crds
from tests.support.users import installed
from tests.support.watch import converged, said, watched
from tests.support.watch_secrets import check_shape

PATHS = {"administratorPath": "db/{namespace}/{name}/admin", "userPath": "db/{namespace}/{name}/users/{user}"}
PUSH = {"pushSecret": {"storeRef": {"name": "vault"}, **PATHS}}
ADMINISTRATOR, WEB = "db/team-a/orders/admin", "db/team-a/orders/users/web"
USERS = {"users": [{"name": "web", "secretName": "web"}]}
SCOPES = pytest.mark.parametrize("scope", ["namespaced", "claim"])


def pushes(simulation):
    controller = next(each for each in simulation.providers if isinstance(each, ExternalSecrets))
    return [(path, {key: value.decode() for key, value in data.items()}) for _, path, data in controller.pushes]


def vault(simulation):
    return dict(pushes(simulation))


@pytest.mark.parametrize(("backend", "scope"), examples.CASES)
def test_only_complete_secrets_are_delivered(backend, scope):
    has_users = examples.supports(backend, Feature.USERS) and backend != "zalando"
    simulation = watched(backend, scope, settings=PUSH, spec=USERS if has_users else {})
    for _ in simulation.run():
        if "push-secret" in simulation.resources():
            assert simulation.published()

    for _, secret in pushes(simulation):
        check_shape(secret)
    users = {WEB: simulation.secret("web")} if has_users else {}
    assert vault(simulation) == {ADMINISTRATOR: simulation.published(), **users}
    assert said(simulation, "SpecApplied")[0] == "True"
    assert len(simulation.step().reconciliation.calls) == (2 if scope == "claim" else 1)
    simulation.watch.check_quiet(3)


@SCOPES
def test_a_rotation_is_pushed_at_once_and_green_waits_for_it(scope):
    simulation = converged("aws-rds", scope, settings=PUSH, spec=USERS)
    first, pushed = simulation.published()["password"], len(pushes(simulation))
    simulation.watch.changes_allowed += 1
    simulation.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})

    behind = []
    for done in simulation.run():
        if vault(simulation)[ADMINISTRATOR] != simulation.published():
            behind.append(done.response.meta.ttl.seconds)
            assert said(simulation, "SpecApplied")[:2] == ("Unknown", "Applying")
    assert behind[0] == 1
    assert len(behind) <= 2
    assert vault(simulation)[ADMINISTRATOR]["password"] == simulation.published()["password"] != first
    assert [path for path, _ in pushes(simulation)[pushed:]] == [ADMINISTRATOR]


def test_green_waits_for_a_controller_that_is_down():
    simulation = converged("aws-rds", settings=PUSH)
    simulation.edit({"spec": {"secret": {"formats": ["libpq"]}}})
    for _ in range(4):
        simulation.step(providers=False)
        assert said(simulation, "SpecApplied")[:2] == ("Unknown", "Applying")
    simulation.converge()
    assert "PGHOST" in vault(simulation)[ADMINISTRATOR]


def test_a_user_keeps_its_path_through_a_rotation_and_a_new_name():
    simulation = converged("aws-rds", settings=PUSH, spec=USERS)
    simulation.edit({"spec": {"users": [{"name": "web", "secretName": "x", "rotation": {"token": "2"}}]}})
    simulation.converge()

    assert vault(simulation).keys() == {ADMINISTRATOR, WEB}
    assert vault(simulation)[WEB] == simulation.secret("x")
    assert vault(simulation)[WEB]["username"] == "web_b"

    simulation.edit({"spec": {"users": None}})
    simulation.converge()
    assert [key for key in simulation.resources() if key.startswith("push")] == ["push-secret"]


@SCOPES
def test_a_lost_secret_or_a_stale_xr_takes_no_push_secret_away(scope):
    simulation = converged("aws-rds", scope, settings=PUSH, spec=USERS)
    before = {key: each["metadata"]["uid"] for key, each in simulation.resources().items() if key.startswith("push")}
    simulation.delete_secret("web")
    simulation.step()
    simulation.step(Faults(stale_xr=True))
    simulation.converge()

    assert {key: simulation.resources()[key]["metadata"]["uid"] for key in before} == before
    assert vault(simulation)[WEB] == simulation.secret("web")
    assert said(simulation, "SpecApplied")[0] == "True"


def test_a_refused_push_is_named_and_holds_no_secret_back():
    simulation = converged("aws-rds", settings=PUSH, faults=["store-refuses"])
    status, _, message = said(simulation, "SpecApplied")
    assert status == "False"
    assert message.endswith("External Secrets says of push-secret: set secret failed: permission denied")

    simulation.switch_fault("store-refuses", on=False)
    simulation.converge()
    assert (said(simulation, "SpecApplied")[0], vault(simulation)) == ("True", {ADMINISTRATOR: simulation.published()})


@pytest.mark.parametrize("capabilities", [True, False])
def test_without_external_secrets_nothing_is_composed_until_it_is_installed(capabilities):
    simulation = converged("aws-rds", settings=PUSH, objects=installed(()), capabilities=capabilities)
    assert "the kind PushSecret is not installed" in said(simulation, "SpecApplied")[2]
    assert "push-secret" not in simulation.resources()

    simulation.apply(open_crd("external-secrets.io/v1alpha1", "PushSecret", "pushsecrets"))
    simulation.converge()
    assert vault(simulation) == {ADMINISTRATOR: simulation.published()}


def test_someone_elses_push_secret_is_not_taken_over():
    ours = converged("aws-rds", settings=PUSH).resources()["push-secret"]
    metadata = {key: ours["metadata"][key] for key in ("name", "namespace")}
    theirs = {key: ours[key] for key in ("apiVersion", "kind")} | {
        "metadata": metadata,
        "spec": {"secretStoreRefs": []},
    }
    simulation = converged("aws-rds", settings=PUSH, objects=[theirs])

    assert "already exists and does not belong to this XR" in said(simulation, "SpecApplied")[2]
    assert simulation.cluster.get(Ref.to(theirs))["spec"] == theirs["spec"]


def test_a_path_that_is_left_out_delivers_nothing_and_a_new_one_is_followed():
    simulation = converged("aws-rds", spec=USERS)
    before = simulation.cluster.get(simulation.published_ref())
    simulation.edit_input({"pushSecret": {"storeRef": {"name": "vault"}, "userPath": PATHS["userPath"]}})
    simulation.converge()
    assert vault(simulation).keys() == {WEB}

    simulation.edit_input({"pushSecret": dict.fromkeys(PATHS, "db-{namespace}-{id}")})
    simulation.converge()
    flat = vault(simulation).keys() - {WEB}
    assert [bool(re.fullmatch("db-team-a-[0-9a-f]{20}", path)) for path in flat] == [True, True]
    assert simulation.cluster.get(simulation.published_ref()) == before


@pytest.mark.parametrize(
    ("paths", "complaint"),
    [
        ({}, "set administratorPath, userPath or both"),
        ({"administratorPath": "db/admin"}, "could be the same for two Secrets"),
        ({"administratorPath": "db/{namespace}-{name}"}, "could be the same for two Secrets"),
        ({"userPath": "db/{namespace}/{name}"}, "could be the same for two Secrets"),
        ({"administratorPath": "{name}/{namespace}"}, "lets an app team choose how the path begins"),
        ({"administratorPath": "db/{name}/{id}"}, "lets an app team choose how the path begins"),
        ({"administratorPath": "{namespace}/{name}/{user}"}, "has an unknown placeholder"),
        ({"userPath": "{id}/{namespace"}, "has an unknown placeholder"),
        (PATHS | {"userPath": "db/{namespace}/{name}/{user}"}, "could collide with an administrator's"),
    ],
)
def test_paths_that_a_team_could_steer_are_refused(paths, complaint):
    with pytest.raises(InvalidError, match=complaint):
        parse(PushSecret, {"storeRef": {"name": "vault"}, **paths}, "Settings.pushSecret")


def test_the_real_crd_takes_it(kubernetes):
    options = {
        "apiVersion": "kubernetes.external-secrets.io/v1alpha1",
        "kind": "PushSecretMetadata",
        "spec": {"a": "b"},
    }
    simulation = converged("aws-rds", settings={"pushSecret": PUSH["pushSecret"] | {"metadata": options}})
    manifest = simulation.step().reconciliation.resources["push-secret"]
    kubernetes.install_crds(provider_crds("external-secrets"))
    identity = {"name": manifest["metadata"]["name"], "namespace": "default"}

    stored = kubernetes.kube.dry_run(
        {key: manifest[key] for key in ("apiVersion", "kind", "spec")} | {"metadata": identity}
    )

    assert stored["spec"]["data"][0]["metadata"] == options
    assert stored["spec"]["secretStoreRefs"] == [{"name": "vault", "kind": "ClusterSecretStore"}]


def test_init_gives_crossplane_the_rights(tmp_path):
    CliRunner().invoke(init, ["aws-rds", "--dir", str(tmp_path)])
    role = read_manifests(tmp_path / "rbac.yaml")[-1]
    assert role["metadata"]["labels"] == {"rbac.crossplane.io/aggregate-to-crossplane": "true"}
    assert role["rules"][0]["resources"] == ["pushsecrets"]
