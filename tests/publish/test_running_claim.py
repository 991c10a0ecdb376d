"""Adding the step to a claim whose Secret applications already read."""

import pytest
from click.testing import CliRunner

from function import manifests
from function.cli import offline
from function.main import main
from function.sandbox.kube import Ref
from function.schemas import xrds
from tests.publish import worlds
from tests.publish.worlds import CORE, PRIVATE, RECORD, contrib, converged, world
from tests.support import clouds, examples

NO_PORT = ["endpoint", "username", "password"]
SERVER = contrib(masterPasswordSecretRef=clouds.PASSWORD_REF | {"namespace": worlds.TEAM})
SERVER["spec"]["writeConnectionSecretToRef"] = {"name": "own", "namespace": PRIVATE}


def xrd(keys, plural="xstores"):
    return {
        "apiVersion": "apiextensions.crossplane.io/v1",
        "kind": "CompositeResourceDefinition",
        "metadata": {"name": f"{plural}.platform.example.org"},
        "spec": {
            "group": "platform.example.org",
            "names": {"kind": "XStore", "plural": plural},
            "claimNames": {"kind": "StoreClaim", "plural": "storeclaims"},
            "connectionSecretKeys": keys,
            "versions": [{"name": "v1", "served": True, "referenceable": True}],
        },
    }


def joined(details=None, *, objects=(), server=SERVER, **publish):
    """Run a claim whose `endpoint` is host:port, and then add the step. Also return the Secret as it was."""
    simulation = world({"db": server}, claim=True, objects=objects, **publish)
    composition = simulation.cluster.peek_all("apiextensions.crossplane.io/v1", "Composition")[0]
    earlier, ours = composition["spec"]["pipeline"]
    simulation.edit({"spec": {"pipeline": [earlier]}}, Ref.to(composition))
    simulation.converge()
    told = simulation.secret("own", PRIVATE)
    login = {"endpoint": f"{told['endpoint']}:5432", "username": told["username"], "password": told["password"]}
    earlier = earlier | {"input": earlier["input"] | {"details": login | (details or {})}}
    simulation.edit({"spec": {"pipeline": [earlier]}}, Ref.to(composition))
    simulation.converge()
    before = simulation.published()
    simulation.edit({"spec": {"pipeline": [earlier, ours]}}, Ref.to(composition))
    return simulation, before


def ready(simulation):
    return simulation.conditions()["ConnectionReady"]


@pytest.mark.parametrize(("plural", "says"), [("xstores", "[endpoint, username, password]"), ("odd", "lacks port")])
def test_a_list_that_drops_the_port_is_named_and_the_endpoint_keeps_it(plural, says):
    simulation, before = joined(objects=[xrd(NO_PORT, plural)])
    for done in simulation.run():
        assert done.secret == before
        assert done.conditions["Ready"].status == "True"
    assert (ready(simulation).status, ready(simulation).reason) == ("False", "SecretKeysFiltered")
    for words in ("spec.connectionSecretKeys", says, "add port"):
        assert words in ready(simulation).message

    simulation.apply(xrd([*CORE], plural))
    assert all(done.secret["endpoint"].endswith(":5432") or done.secret["port"] for done in simulation.run())
    assert simulation.login_works()
    assert ready(simulation).reason == "Published"
    assert "inUse" not in simulation.resources()[RECORD]["data"]
    assert len(simulation.step().reconciliation.calls) == 2  # One is the earlier step's.


def settings_claim(keys):
    definition = xrds.legacy()
    definition["spec"]["connectionSecretKeys"] = keys
    given = examples.xr("aws-rds", "claim"), examples.composition("aws-rds", "claim")
    return offline.simulation(*given, objects=[definition]), definition


@pytest.mark.parametrize("kind", ["Publish", "Settings"])
def test_a_new_claim_gets_no_half_secret_through_a_list(kind):
    if kind == "Settings":
        simulation, definition = settings_claim(NO_PORT)
    else:
        simulation = world({"db": SERVER}, claim=True, objects=[definition := xrd(NO_PORT)])
    assert all(done.secret is None for done in simulation.run())
    assert f"XRD {definition['metadata']['name']} is [endpoint, username, password]" in ready(simulation).message
    simulation.edit({"spec": {"connectionSecretKeys": None}}, Ref.to(definition))
    simulation.converge()
    assert simulation.login_works()


def test_a_list_that_comes_later_is_named_once_it_holds_a_password_back():
    simulation, definition = settings_claim([])
    simulation.converge()
    simulation.edit({"spec": {"connectionSecretKeys": ["endpoint", "port", "username"]}}, Ref.to(definition))
    simulation.edit({"spec": {"credentials": {"rotation": {"token": "next"}}}})
    # Crossplane now publishes on every pass, as the Secret has a key that it may not write.
    assert any(simulation.step().conditions["ConnectionReady"].status == "False" for _ in range(20))
    assert "leaves password out" in ready(simulation).message
    assert simulation.conditions()["Ready"].status == "True"


def test_a_replaced_key_is_reported_and_can_get_its_old_meaning_back():
    simulation, before = joined()
    events = [event.message for done in simulation.run() for event in done.reconciliation.events]
    assert sum("replaced the Secret's endpoint" in message for message in events) == 1
    assert simulation.login_works()
    simulation.edit_input({"keepKeys": ["endpoint"]})
    simulation.converge()
    assert simulation.published()["endpoint"] == before["endpoint"]


def test_a_kept_key_has_its_old_meaning_beside_the_new_keys():
    simulation, before = joined(keepKeys=["endpoint"])
    assert all(done.secret["endpoint"] == before["endpoint"] for done in simulation.run())
    assert "{host}:{port}".format(**simulation.published()) == before["endpoint"]
    assert len(simulation.step().reconciliation.calls) == 2
    simulation.edit_input({"details": {"endpoint": None}}, step=0)
    simulation.converge()
    assert "no earlier step sets endpoint" in simulation.conditions()["SpecApplied"].message
    simulation.edit_input({"keepKeys": None})
    simulation.converge()
    assert simulation.login_works()


def test_their_further_keys_stay_for_as_long_as_they_set_them():
    simulation, _ = joined({"uri": "postgres://theirs", "database": "shop"})
    simulation.converge()
    assert (simulation.published()["uri"], simulation.published()["database"]) == ("postgres://theirs", "shop")
    assert "keeps uri from earlier steps" in simulation.conditions()["SpecApplied"].message
    simulation.edit_input({"details": {"uri": None, "database": None}}, step=0)
    simulation.converge()
    assert "/shop?" in simulation.published()["uri"]


@pytest.mark.parametrize("login", [{"username": "reader", "password": "theirs"}, {"password": "theirs"}])
def test_their_login_is_replaced_only_when_the_input_says_so(login):
    simulation, before = joined(login)
    for done in simulation.run():
        assert done.secret == before
        assert done.conditions["Ready"].status == "True"
    assert (ready(simulation).status, ready(simulation).reason) == ("False", "LoginNotChosen")
    assert "set Publish.user to app" in ready(simulation).message
    simulation.edit_input({"user": "app"})
    simulation.converge()
    assert simulation.login_works()


def test_a_claim_stays_ready_while_the_step_cannot_publish():
    simulation, before = joined({"endpoint": "bare.example.org"}, resource="typo")
    assert all(done.conditions["Ready"].status == "True" for done in simulation.run())
    assert ready(simulation).status == "False"
    simulation.edit_input({"details": {"password": "rotated"}}, step=0)
    simulation.converge()
    assert simulation.published() == before | {"password": "rotated"}


def test_a_namespaced_xr_has_no_keys_to_keep():
    simulation = converged({"db": worlds.rds()}, keepKeys=["endpoint"])
    assert "Publish.keepKeys" in simulation.conditions()["SpecApplied"].message


@pytest.mark.parametrize("command", ["validate", "simulate"])
@pytest.mark.parametrize(("keys", "code"), [(NO_PORT, 1), ([*CORE], 0)])
def test_the_commands_name_the_list(tmp_path, command, keys, code):
    folder = worlds.EXAMPLES / "publish" / "claim"
    claim, composition = worlds.load(folder / "claim.yaml"), worlds.load(folder / "composition.yaml")
    definition = xrd(keys)
    kind, group = composition["spec"]["compositeTypeRef"]["kind"], claim["apiVersion"].partition("/")[0]
    plural = f"{kind.lower()}{'es' if kind.endswith('s') else 's'}"
    definition["metadata"]["name"] = f"{plural}.{group}"
    definition["spec"] |= {"group": group, "names": {"kind": kind, "plural": plural}}
    definition["spec"]["claimNames"]["kind"] = claim["kind"]
    given = tmp_path / "claim.yaml"
    given.write_text(f"{(folder / 'claim.yaml').read_text()}\n---\n{manifests.dump([definition])}")
    more = ["--desired-resources", str(folder / "desired.yaml")] if command == "simulate" else []
    result = CliRunner().invoke(main, [command, str(given), str(folder / "composition.yaml"), *more])
    assert result.exit_code == code, result.output
    assert ("leaves port out of the Secret" in result.output) == bool(code)
    assert ("spec.connectionSecretKeys" in result.output) == bool(code)


def test_a_secret_of_theirs_that_the_step_cannot_complete_is_not_called_ready():
    simulation, before = joined(mapping={"ca.crt": [{"connectionDetail": "none"}]}, required=["ca.crt"])
    assert all(done.secret == before for done in simulation.run())
    assert (ready(simulation).status, simulation.conditions()["Ready"].status) == ("False", "True")
