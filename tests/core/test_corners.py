"""Edits, names and objects that are legal but unusual."""

import json

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.backend_api.names import OWNER
from function.core.questions import LoginAnswer, LoginOutcome
from function.core.state.keys import EFFECTIVE_SPEC
from function.fn import FunctionRunner
from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from function.sandbox.objects import secret_bytes
from function.sandbox.simulation import Simulation
from function.sandbox.structs import from_struct
from tests.support import examples
from tests.support.watch import converged, said, watched

OWN_LOGIN = {"credentials": {"secretRef": {"name": "my-login"}}}


def next_request(simulation):
    req = fnv1.RunFunctionRequest()
    req.CopyFrom(simulation.step().reconciliation.calls[-1].request)
    return req


def message_of(rsp, condition_type):
    return next(condition.message for condition in rsp.conditions if condition.type == condition_type)


def test_an_empty_token_is_no_token():
    simulation = converged("aws-rds", spec={"credentials": {"rotation": {"token": "1"}}})

    simulation.edit({"spec": {"credentials": {"rotation": {"token": ""}}}})

    simulation.step()
    simulation.watch.check_quiet(3)
    assert said(simulation, "CredentialsSynced")[0] == "True"


def test_a_namespace_for_the_secret_is_refused_with_the_reason():
    req = next_request(converged("aws-rds"))
    req.observed.composite.resource["spec"]["writeConnectionSecretToRef"]["namespace"] = "team-b"

    assert "always in this resource's own namespace; remove it" in message_of(FunctionRunner().run(req), "SpecApplied")


def test_a_username_that_the_users_secret_overrules_is_reported():
    simulation = converged("aws-rds", spec=OWN_LOGIN, objects=[examples.login_secret()])

    simulation.edit({"spec": {"credentials": {"username": "another"}, "size": "large"}})
    simulation.converge()

    assert "spec.credentials.username: differs from the username in the Secret" in said(simulation, "SpecApplied")[2]
    assert simulation.resources()["server"]["spec"]["forProvider"]["instanceClass"] == "db.m7g.large"


def test_what_is_unsupported_is_said_while_the_users_secret_is_awaited():
    simulation = watched("aws-rds", spec=OWN_LOGIN | {"pooler": {"mode": "session"}})

    simulation.step()

    assert said(simulation, "ConnectionReady")[1] == "WaitingForUserSecret"
    assert "spec.pooler: is not supported" in said(simulation, "SpecApplied")[2]


@pytest.mark.parametrize("key", ["record", "password"])
def test_a_private_secrets_name_is_not_published_under(key):
    simulation = converged("aws-rds")
    name = simulation.resources()[key]["metadata"]["name"]

    simulation.edit({"spec": {"writeConnectionSecretToRef": {"name": name}}})
    simulation.step()

    assert said(simulation, "SpecApplied")[1] == "SecretNameTaken"
    assert "uri" not in simulation.secret(name)
    assert simulation.login_works()


def test_the_status_never_points_at_someone_elses_secret():
    simulation = watched("aws-rds", objects=[examples.login_secret(name=examples.SECRET)])
    simulation.watch.stop()

    simulation.converge()

    assert said(simulation, "ConnectionReady")[1] == "SecretNameTaken"
    assert "secretName" not in simulation.xr()["status"]["connection"]


def test_a_published_secret_that_lost_our_annotation_is_not_deleted():
    simulation = converged("aws-rds")
    simulation.cluster.patch(simulation.published_ref(), {"metadata": {"annotations": {OWNER: None}}})

    assert simulation.step().deleted == []
    assert said(simulation, "SpecApplied")[0] == "True"


def test_a_secret_that_poses_as_the_server_makes_us_read_nothing_elsewhere():
    req = next_request(converged("aws-rds"))
    server = req.observed.resources["server"].resource
    applied = json.loads(server["metadata"]["annotations"][EFFECTIVE_SPEC])
    applied["names"]["namespace"] = "team-b"
    del req.observed.resources["record"]
    server.update({"apiVersion": "v1", "kind": "Secret"})
    server["metadata"]["annotations"][EFFECTIVE_SPEC] = json.dumps(applied)

    rsp = FunctionRunner().run(req)

    assert "team-b" not in {selector.namespace for selector in rsp.requirements.resources.values()}
    assert "cannot take over the Secret" in message_of(rsp, "SpecApplied")


def test_a_parameter_that_is_only_tolerated_still_takes_no_expression():
    simulation = converged("aws-rds", spec={"serverParameters": {"work_mem": "4096"}})
    simulation.edit_input({"limits": {"serverParameters": []}})

    simulation.edit({"spec": {"serverParameters": {"work_mem": "${file(1)}"}}})
    simulation.step()

    assert "which a provider would evaluate" in said(simulation, "SpecApplied")[2]


@pytest.mark.parametrize(
    ("password", "error", "shown"),
    [
        ("e", "the value e is too short", "the value (hidden) is too short"),
        ("provider", "bad: provider", "bad: (hidden)"),
        ('a"b/c d+9Xy', r'"a\"b/c d+9Xy" in //a:a%22b%2Fc%20d%2B9Xy@h', '"(hidden)" in //a:(hidden)@h'),
    ],
)
def test_a_password_is_hidden_in_the_providers_words_and_ours_stay_whole(password, error, shown):
    simulation = watched("cloudnative-pg", spec=OWN_LOGIN, objects=[examples.login_secret(password=password)])
    simulation.watch.stop()  # It would find such a password in any text.
    simulation.converge()
    req = next_request(simulation)
    req.observed.resources["server"].resource["status"].update({"phase": "Unable", "phaseReason": error})

    assert message_of(FunctionRunner().run(req), "DatabaseAvailable") == f"The provider says: Unable: {shown}"


def test_a_persons_password_never_leaves_a_fingerprint():
    simulation = converged("aws-rds", objects=[examples.login_secret(username="app")])
    generated = next_request(simulation).observed.resources["server"].resource["metadata"]["annotations"]
    simulation.watch.changes_allowed = 1
    simulation.edit({"spec": OWN_LOGIN})
    simulation.converge()
    req = next_request(simulation)
    del req.observed.resources["record"]
    req.observed.resources["server"].resource["metadata"]["annotations"].CopyFrom(generated)

    server = from_struct(FunctionRunner().run(req).desired.resources["server"].resource)

    assert "fingerprint" not in json.dumps(server)


def test_a_hand_written_xr_gets_every_key_on_every_pass():
    req = next_request(converged("alibaba-rds", "claim"))
    xr = req.observed.composite.resource
    del xr["status"], xr["metadata"]["finalizers"]

    assert "provider" in FunctionRunner().run(req).desired.composite.connection_details


def test_an_address_that_was_edited_in_the_record_is_not_published_as_it_stands():
    simulation = converged("alibaba-rds", "claim")
    record = simulation.resources()["record"]
    texts = {key: value.decode() for key, value in secret_bytes(record).items()}
    vault = json.loads(texts["vault"])
    vault["known"] |= {"endpoint": "not a host", "port": "none"}
    provider = simulation.resources()["server"]["spec"]["writeConnectionSecretToRef"]
    simulation.set_secret(record["metadata"]["name"], texts | {"vault": json.dumps(vault)}, provider["namespace"])
    simulation.delete_secret(**provider)

    simulation.step()

    assert simulation.login_works()


@pytest.mark.parametrize(
    ("backend", "settings", "message"),
    [
        ("aws-rds", {"lookup": {"credentials": "aws"}}, "Settings.lookup: has no effect without enabled"),
        ("aws-rds", {"verifyLogin": {"timeoutSeconds": 5}}, "Settings.verifyLogin: has no effect without enabled"),
        ("aws-rds", {"overrides": {"server": {"metadata": {"label": {"a": "b"}}}}}, "did you mean labels?"),
        (
            "aws-rds",
            {"overrides": {"server": {"metadata": {"labels": {"a": 1}}}}},
            "labels.a: must be a string; quote it",
        ),
        ("aws-rds", {"overrides": {"server": {"metadata": {"annotations": {OWNER: "x"}}}}}, "cannot be overridden"),
        ("alibaba-rds", {"defaults": {"database": "shop"}}, "Settings.defaults.database: has no effect here"),
    ],
)
def test_a_setting_that_could_never_have_an_effect_is_named(backend, settings, message):
    simulation = watched(backend, "claim", settings=settings)

    simulation.step()
    simulation.step()

    assert message in said(simulation, "SpecApplied")[2]


def test_an_override_for_what_this_database_lacks_is_mentioned_without_alarm():
    overrides = {"replica-*": {"spec": {"forProvider": {"multiAz": True}}}}
    simulation = converged("aws-rds", settings={"overrides": overrides})
    status, _, message = said(simulation, "SpecApplied")
    assert (status, message.partition(";")[0]) == ("True", "Settings.overrides.replica-*: has no effect here")
    simulation.watch.check_quiet(2)

    simulation.edit({"spec": {"readReplicas": 1}})
    simulation.converge()

    assert not said(simulation, "SpecApplied")[2]


@pytest.mark.parametrize("policies", [["*"], None])
def test_a_resource_whose_policies_include_delete_by_default_leaves_at_once(policies):
    simulation = converged("aws-rds", spec={"readReplicas": 1})
    simulation.edit({"spec": {"readReplicas": 0}})
    simulation.cluster.patch(Ref.to(simulation.resources()["replica-1"]), {"spec": {"managementPolicies": policies}})

    assert "replica-1" not in simulation.step().response.desired.resources


@pytest.mark.parametrize("first", [Faults(function_down=True), Faults(apply_only=["server"])], ids=["new", "half"])
def test_a_forged_claims_secret_gives_no_address_to_dial(first):
    dialled = []

    async def ask(question, credentials):
        dialled.append(question.host)
        return LoginAnswer(LoginOutcome.UNREACHABLE)

    composition = examples.composition("aws-rds", "claim", {"verifyLogin": {"enabled": True}})
    simulation = Simulation(FunctionRunner(ask=ask).run, examples.xr("aws-rds", "claim"), composition)
    simulation.step(first, providers=False)
    claim = simulation.cluster.get(simulation.main)
    forged = examples.login_secret("app", name=examples.SECRET)
    forged["stringData"] |= {"endpoint": "chosen.example", "port": "22"}
    owner = {"apiVersion": claim["apiVersion"], "kind": claim["kind"], "name": "orders", "controller": True}
    forged["metadata"]["ownerReferences"] = [owner | {"uid": claim["metadata"]["uid"]}]
    simulation.apply(forged)

    simulation.step(providers=False)
    simulation.edit({"spec": {"credentials": {"rotation": {"token": "1"}}}})
    for _ in range(5):
        simulation.step(providers=False)

    assert "chosen.example" not in dialled


def test_a_claims_secret_that_is_the_last_copy_gives_the_password_but_not_the_address():
    simulation = converged("alibaba-rds", "claim")
    published = simulation.published()
    for ref in simulation.watch.copies(published["password"]):
        if ref != simulation.published_ref():
            simulation.delete_secret(ref.name, ref.namespace)
    simulation.set_secret(examples.SECRET, published | {"endpoint": "chosen.example"})

    simulation.step()

    assert simulation.published() == published


def test_a_forged_record_switches_none_of_the_platforms_overrides_off():
    overrides = {"server": {"spec": {"forProvider": {"iamDatabaseAuthenticationEnabled": True}}}}
    simulation = converged("aws-rds", settings={"overrides": overrides})
    record = simulation.resources()["record"]
    texts = {key: value.decode() for key, value in secret_bytes(record).items()}
    memory = json.loads(texts["memory"])
    memory |= {"fields": dict.fromkeys(memory["fields"], False), "fields_checked_at": 2**40}
    simulation.set_secret(record["metadata"]["name"], texts | {"memory": json.dumps(memory)})

    simulation.step()

    assert simulation.resources()["server"]["spec"]["forProvider"].get("iamDatabaseAuthenticationEnabled") is True
