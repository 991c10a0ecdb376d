import pytest

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from function.sandbox.objects import merge_patch
from function.sandbox.providers.aws import Aws
from function.sandbox.providers.resource import EXTERNAL_NAME
from tests.publish import worlds
from tests.publish.worlds import CORE, PRIVATE, RECORD, alibaba, contrib, converged, managed, rds, recompose, world
from tests.support import clouds


def named(manifest, name):
    return manifest | {"metadata": {"name": name}}


def operated(api_version, kind, **spec):
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": "orders-db"}, "spec": spec}


LOGIN = clouds.PASSWORD_REF | {"namespace": worlds.TEAM}
NAMESPACED = {
    "rds": {"db": rds()},
    "aurora": {
        "db": named(managed(clouds.RDS, "Cluster", clouds.AURORA_CLUSTER), "db"),
        "member": managed(clouds.RDS, "ClusterInstance", clouds.AURORA_MEMBER),
    },
    "azure-postgres": {
        "db": managed(clouds.AZURE_POSTGRES, "FlexibleServer", clouds.AZURE_SERVER | {"version": "16"}),
    },
    "azure-mysql": {"db": managed(clouds.AZURE_MYSQL, "FlexibleServer", clouds.AZURE_SERVER | {"version": "8.0.21"})},
    "cloud-sql": {
        "db": named(managed(clouds.CLOUD_SQL, "DatabaseInstance", clouds.CLOUD_SQL_INSTANCE), "db"),
        "user": named(
            managed(clouds.CLOUD_SQL, "User", {"instance": "db", "passwordSecretRef": clouds.PASSWORD_REF}), "app"
        ),
    },
    "cloudnative-pg": {"db": operated("postgresql.cnpg.io/v1", "Cluster", instances=1, storage={"size": "1Gi"})},
    "zalando": {
        "db": operated(
            "acid.zalan.do/v1",
            "postgresql",
            teamId="orders",
            numberOfInstances=1,
            volume={"size": "1Gi"},
            postgresql={"version": "16"},
            users={"app": ["createdb"]},
            databases={"app": "app"},
        )
    },
}
CLAIMED = {"alibaba": {"db": alibaba()}, "contrib": {"db": contrib()}}
KINDS = NAMESPACED | CLAIMED


@pytest.mark.parametrize("kind", KINDS)
def test_with_no_input_the_secret_is_absent_until_it_works(kind):
    simulation = world(KINDS[kind], claim=kind in CLAIMED)
    for done in simulation.run():
        assert done.reconciliation.error is None
        assert done.secret is None or simulation.login_works()
        assert done.secret is not None or done.conditions["Ready"].status == "False"
        assert not done.status.keys() - {"conditions", "claimConditionTypes", "connectionDetails"}
    assert simulation.login_works()
    assert simulation.published()["uri"].startswith("mysql://" if "mysql" in kind else "postgresql://")
    for type_ in ("Ready", "ConnectionReady", "DatabaseAvailable", "SpecApplied"):
        assert simulation.conditions()[type_].status == "True"
    reads_a_secret = kind in ("cloudnative-pg", "zalando")
    assert len(simulation.step().reconciliation.calls) == 2 + reads_a_secret  # The earlier step's is among them.


@pytest.mark.parametrize("kind", KINDS)
def test_earlier_steps_gain_at_most_a_secret_reference(kind):
    call = converged(KINDS[kind], claim=kind in CLAIMED).step().reconciliation.calls[-1]
    assert call.response.desired.composite.ready == call.request.desired.composite.ready
    given = set()
    for key, before in call.request.desired.resources.items():
        after = call.response.desired.resources[key]
        if "writeConnectionSecretToRef" in after.resource["spec"]:
            del after.resource["spec"]["writeConnectionSecretToRef"]
            given.add(key)
        assert after == before
    assert given == {"cloudnative-pg": set(), "zalando": set(), "cloud-sql": {"db", "user"}}.get(kind, {"db"})


def test_a_reference_that_exists_is_kept_even_once_the_composition_drops_it():
    simulation = converged({"db": alibaba(writeConnectionSecretToRef={"name": "own", "namespace": "ops"})}, claim=True)
    assert worlds.details_secret(simulation, "db") == ("own", "ops")
    recompose(simulation, db={"spec": {"writeConnectionSecretToRef": None}})
    simulation.converge()
    assert worlds.details_secret(simulation, "db") == ("own", "ops")


def test_a_replica_is_passed_over():
    replica = managed(clouds.RDS, "Instance", clouds.RDS_COPY | {"replicateSourceDb": "main"})
    simulation = converged({"a-replica": replica, "db": rds(identifier="main")})
    assert simulation.published()["endpoint"].startswith("main.")


def test_pointing_the_step_at_another_database_and_back_never_mixes_them():
    both = {"a": contrib(masterUsername="alice"), "b": contrib(masterUsername="bob")}
    simulation = converged(both, claim=True, resource="a")
    recompose(simulation, b={"spec": {"writeConnectionSecretToRef": {"name": "b", "namespace": PRIVATE}}})
    simulation.edit_input({"resource": "b"})
    simulation.converge()
    # b reported its password when it had no Secret to write to.
    assert simulation.published()["username"] == "alice"
    assert simulation.conditions()["ConnectionReady"].reason == "PreviousValuesStand"
    simulation.edit_input({"resource": "a"})
    simulation.converge()
    assert simulation.conditions()["ConnectionReady"].reason == "Published"
    assert simulation.login_works()


def test_a_new_password_is_followed():
    simulation = converged({"db": contrib(masterPasswordSecretRef=LOGIN)}, claim=True)
    simulation.set_secret("login", {"password": clouds.NEW_PASSWORD})
    assert all(done.secret["password"] for done in simulation.run())
    assert simulation.login_works()
    assert simulation.published()["password"] == clouds.NEW_PASSWORD


@pytest.mark.parametrize("resource", [alibaba(), contrib(), contrib(masterPasswordSecretRef=LOGIN)])
def test_a_recreated_server_never_mixes_with_the_old_one(resource):
    simulation = converged({"db": resource}, claim=True)
    old = simulation.published()
    simulation.switch_fault("server-recreated")
    for _ in simulation.run():
        assert simulation.published() == old or simulation.login_works()
    assert simulation.login_works()
    assert simulation.conditions()["ConnectionReady"].reason == "Published"


def test_the_port_that_came_with_a_new_address_is_kept_although_it_is_the_old_one():
    simulation = converged(KINDS["alibaba"], claim=True)
    simulation.providers_in_use()[0].trigger("server-recreated")
    simulation.step(poll=True)
    simulation.step()
    simulation.step(Faults(delete_provider_secrets=True))
    simulation.converge()
    assert simulation.login_works()


@pytest.mark.parametrize("published_too", [False, True])
def test_a_recreated_server_does_not_mix_although_the_record_is_lost_meanwhile(published_too):
    simulation = converged(KINDS["alibaba"], claim=True)
    old = simulation.published()
    simulation.switch_fault("ready-before-account")
    simulation.providers_in_use()[0].trigger("server-recreated")
    simulation.step(poll=True)
    simulation.step(Faults(delete_private_secrets=True, delete_published_secret=published_too))
    for _ in simulation.run():
        assert simulation.published() in (None, old) or simulation.login_works()
    assert simulation.login_works()


@pytest.mark.parametrize("kind", ["alibaba", "contrib", "rds"])
@pytest.mark.parametrize("survivor", ["provider_secrets", "private_secrets", "published_secret"])
def test_any_one_copy_rebuilds_the_secret(kind, survivor):
    simulation = converged(KINDS[kind], claim=kind in CLAIMED)
    before = simulation.published()
    lost = {f"delete_{each}": each != survivor for each in ("provider_secrets", "private_secrets", "published_secret")}
    simulation.step(Faults(**lost))
    simulation.converge()
    assert simulation.published() == before


@pytest.mark.parametrize("kind", ["alibaba", "rds", "cloudnative-pg"])
def test_a_stale_xr_changes_nothing(kind):
    simulation = converged(KINDS[kind], claim=kind in CLAIMED)
    before = simulation.published(), simulation.resources()[RECORD]["data"]
    done = simulation.step(Faults(stale_xr=True))
    assert (simulation.published(), simulation.resources()[RECORD]["data"]) == before
    assert done.conditions["ConnectionReady"].reason == "Published"


def test_a_port_that_is_never_told_is_named_and_can_be_assumed():
    simulation = world({"db": alibaba()}, claim=True)
    simulation.switch_fault("port-never")
    simulation.converge()
    assert simulation.published() is None
    assert simulation.conditions()["ConnectionReady"].reason == "KeyNeverReported"
    simulation.edit_input({"fallback": {"port": {"postgres": 3433}}})
    simulation.converge()
    assert simulation.login_works()
    assert simulation.conditions()["ConnectionReady"].reason == "PublishedWithAssumedValue"


def test_the_input_shapes_the_secret():
    shape = {"formats": ["libpq"], "keys": {"ME": "{{ username }}"}, "labels": {"a": "b"}, "annotations": {"c": "d"}}
    simulation = converged({"db": rds()}, secret=shape, sslmode="verify-full", database="other")
    published = simulation.published()
    assert (published["PGDATABASE"], published["PGSSLMODE"], published["ME"]) == ("other", "verify-full", "app")
    metadata = simulation.cluster.peek(simulation.published_ref())["metadata"]
    assert (metadata["labels"]["a"], metadata["annotations"]["c"]) == ("b", "d")


def test_the_name_comes_from_the_input_then_the_xr_then_the_default():
    simulation = converged({"db": rds()})
    assert simulation.published_ref().name == "orders-connection"
    simulation.edit({"spec": {"writeConnectionSecretToRef": {"name": "mine"}}})
    assert all(done.secret for done in simulation.run())
    assert simulation.published_ref().name == "mine"
    simulation.edit_input({"secretName": "fixed"})
    simulation.converge()
    assert [name for name in ("orders-connection", "mine", "fixed") if simulation.secret(name)] == ["fixed"]
    assert "the Composition names the Secret fixed" in simulation.conditions()["SpecApplied"].message


@pytest.mark.parametrize(
    ("name", "why"), [("login", "someone else"), ("theirs", "an earlier step"), ("details", "the provider's own")]
)
def test_nobody_elses_secret_is_taken_over(name, why):
    database = managed(clouds.RDS, "Instance", clouds.RDS_INSTANCE, writeConnectionSecretToRef={"name": "details"})
    resources = {"db": database, "connection-secret": worlds.secret("theirs", a="b")}
    simulation = converged(resources, secretName=name)
    assert "uri" not in simulation.secret(name)
    assert simulation.conditions()["ConnectionReady"].reason == "SecretNameTaken"
    assert why in simulation.conditions()["ConnectionReady"].message
    assert simulation.conditions()["Ready"].status == "False"


def test_a_claim_gets_no_half_secret_from_earlier_steps_and_keeps_their_keys():
    simulation = world({"db": alibaba()}, claim=True, details={"username": "theirs", "region": "one", "once": "x"})
    simulation.switch_fault("ready-before-account")
    for done in simulation.run():
        assert done.secret is None or all(map(done.secret.get, CORE))
    simulation.edit_input({"details": {"region": "two", "once": None}}, step=0)
    simulation.step()
    assert simulation.login_works()
    assert (simulation.published()["region"], simulation.published()["once"]) == ("two", "x")


def test_a_claims_key_that_we_stop_writing_keeps_no_password():
    simulation = converged({"db": alibaba()}, claim=True, secret={"formats": ["libpq"]})
    assert simulation.published()["PGPASSWORD"]
    simulation.edit_input({"secret": None})
    simulation.converge()
    assert simulation.published()["PGPASSWORD"] == ""


def test_it_keeps_none_either_when_the_record_is_lost_in_the_same_pass():
    shape = {"formats": ["libpq"], "keys": {"LOGIN": "{{ username }}:{{ password | base64 }}"}}
    simulation = converged({"db": alibaba()}, claim=True, secret=shape, details={"once": "x", "PGUSER": "theirs"})
    simulation.edit_input({"details": {"once": None}}, step=0)
    simulation.edit_input({"secret": None})
    simulation.delete(worlds.ref(simulation, worlds.RECORD))
    published = simulation.step().secret
    assert [published[key] for key in ("PGPASSWORD", "PGHOST", "LOGIN")] == ["", "", ""]
    assert (published["once"], published["PGUSER"]) == ("x", "theirs")


def test_what_a_claim_cannot_have_is_reported():
    conditions = converged({"db": alibaba()}, claim=True, spec={}).conditions()
    assert conditions["ConnectionReady"].reason == "ClaimNamesNoSecret"
    simulation = converged({"db": alibaba()}, claim=True, secretName="x", secret={"labels": {"a": "b"}})
    assert simulation.login_works()
    assert "Publish.secretName" in simulation.conditions()["SpecApplied"].message
    assert "Publish.secret.labels" in simulation.conditions()["SpecApplied"].message


def test_added_to_a_running_claim_it_keeps_what_only_the_claim_still_has():
    resource = alibaba(writeConnectionSecretToRef={"name": "own", "namespace": PRIVATE})
    simulation = world({"db": resource}, claim=True)
    composition = simulation.cluster.peek_all("apiextensions.crossplane.io/v1", "Composition")[0]
    earlier, ours = composition["spec"]["pipeline"]
    simulation.edit({"spec": {"pipeline": [earlier]}}, Ref.to(composition))
    simulation.converge()
    simulation.edit_input({"details": simulation.secret("own", PRIVATE)})
    simulation.converge()
    before = simulation.published()
    simulation.delete_secret("own", PRIVATE)

    simulation.edit({"spec": {"pipeline": [earlier, ours]}}, Ref.to(composition))
    for done in simulation.run():
        assert worlds.core(done.secret) == before
        assert done.conditions["Ready"].status == "True"
    assert simulation.published()["uri"]


def test_a_password_that_the_provider_may_never_have_sent_is_said_to_be_so():
    imported = {
        "metadata": {"annotations": {EXTERNAL_NAME: "old"}},
        "spec": {"managementPolicies": clouds.NO_LATE_INIT},
    }
    simulation = world({"db": merge_patch(rds(identifier="old"), imported)})
    cloud = next(each for each in simulation.providers if isinstance(each, Aws))
    cloud.seed("old", engine="postgres", version="16", username="app", password=clouds.PASSWORD, database="orders")
    simulation.converge()
    assert "may report a password that it never set" in simulation.conditions()["ConnectionReady"].message


def test_an_operators_secret_outside_the_claims_namespace_is_read_only_if_its_own():
    cluster = NAMESPACED["cloudnative-pg"]["db"] | {"metadata": {"name": "orders-db", "namespace": "databases"}}
    assert converged({"db": cluster}, claim=True).login_works()

    chosen = merge_patch(cluster, {"spec": {"bootstrap": {"initdb": {"secret": {"name": "neighbours"}}}}})
    neighbours = worlds.secret("neighbours", "databases", username="app", password="not-yours")
    simulation = converged({"db": chosen}, claim=True, objects=[neighbours])
    assert simulation.published() is None
    assert "outside the team's namespace" in simulation.conditions()["ConnectionReady"].message


@pytest.mark.parametrize("kind", ["contrib", "cloudnative-pg"])
def test_a_control_plane_restored_from_backup_has_the_same_secret(kind):
    simulation = converged(KINDS[kind], claim=kind in CLAIMED)
    before = simulation.published()
    simulation.restore()
    simulation.converge()
    assert worlds.core(simulation.published()) == worlds.core(before)
    assert simulation.conditions()["Ready"].status == "True"
