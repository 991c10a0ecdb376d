"""What every upjet provider does with a password, on each kind that holds one."""

import pytest

from function.sandbox.objects import secret_ref
from function.sandbox.providers.aws import Aws
from function.sandbox.providers.azure import Azure
from function.sandbox.providers.cloud import Refusal
from function.sandbox.providers.gcp import Gcp
from tests.support import clouds
from tests.support.clouds import NEW_PASSWORD, NO_LATE_INIT, PASSWORD, PASSWORD_REF, Bench

POLICY = {"managementPolicies": NO_LATE_INIT}


class Holder:
    """The resource that holds the login `app`, on a server named `db1`."""

    def __init__(self, flavour, *faults, existing_password=None):
        provider, engine, self.echo_key, self.immutable = {
            "rds": (Aws, "postgres", "attribute.password", {"username": "other"}),
            "aurora": (Aws, "aurora-postgresql", "attribute.master_password", {"masterUsername": "other"}),
            "azure": (Azure, "mysql", "attribute.administrator_password", {"administratorLogin": "other"}),
            "gcp": (Gcp, "postgres", "attribute.password", {"type": "CLOUD_IAM_USER"}),
        }[flavour]
        self.bench = bench = Bench(provider, *faults)
        self.provider = bench.provider
        if existing_password:
            version = "8.0" if engine == "mysql" else "16"
            login = {"username": "app", "password": existing_password}
            bench.provider.seed("db1", engine=engine, version=version, database="orders", **login)
        if flavour == "rds":
            fields = clouds.RDS_INSTANCE | {"identifier": "db1"}
            self.ref = bench.add(clouds.RDS, "Instance", "db1", fields, external_name="db1", **POLICY)
        elif flavour == "aurora":
            self.ref = bench.add(clouds.RDS, "Cluster", "db1", clouds.AURORA_CLUSTER, **POLICY)
            bench.add(clouds.RDS, "ClusterInstance", "db1-1", clouds.AURORA_MEMBER | {"clusterIdentifier": "db1"})
        elif flavour == "azure":
            self.ref = bench.add(clouds.AZURE_MYSQL, "FlexibleServer", "db1", clouds.AZURE_SERVER, **POLICY)
        else:
            bench.add(clouds.CLOUD_SQL, "DatabaseInstance", "db1", clouds.CLOUD_SQL_INSTANCE, **POLICY)
            self.ref = bench.add(
                clouds.CLOUD_SQL, "User", "app", {"instance": "db1", "passwordSecretRef": PASSWORD_REF}
            )
        bench.settle()

    def passwords(self):
        """Return the password that the server accepts and the one that the provider publishes."""
        return self.provider.cloud_servers()["db1"].logins()["app"], self.bench.details(self.ref)[self.echo_key]

    def rotate(self, password=NEW_PASSWORD):
        """Change the Secret, poll, and return the passwords after each step."""
        self.bench.store_password(password)
        self.bench.step(poll=True)
        history = [self.passwords()]
        while self.provider.busy():
            self.bench.step()
            history.append(self.passwords())
        return history


pytestmark = pytest.mark.parametrize("flavour", ["rds", "aurora", "azure", "gcp"])
OLD, TAKEN, DONE = (PASSWORD, PASSWORD), (NEW_PASSWORD, PASSWORD), (NEW_PASSWORD, NEW_PASSWORD)
FALSE_ECHO = (PASSWORD, NEW_PASSWORD)


@pytest.mark.parametrize(
    ("faults", "history"),
    [
        ((), [OLD, TAKEN, DONE]),
        (("slow-password",), [OLD] * 6 + [TAKEN, DONE]),
        (("slow-echo",), [OLD, *[TAKEN] * 6, DONE]),
    ],
)
def test_the_server_takes_a_password_before_it_is_echoed(flavour, faults, history):
    holder = Holder(flavour, *faults)
    assert holder.rotate() == history
    assert [update.fields for update in holder.provider.updates] == [("password",)]
    assert NEW_PASSWORD not in repr((holder.bench.said, holder.bench.kube.get(holder.ref), holder.provider.updates))
    holder.bench.assert_quiet()


@pytest.mark.parametrize(("fault", "synced"), [("password-refused", "False"), ("update-stuck", "True")])
def test_a_change_that_does_not_go_through_keeps_the_old_echo(flavour, fault, synced):
    holder = Holder(flavour, fault)
    assert holder.rotate()[-1] == OLD
    assert holder.bench.condition(holder.ref, "Synced")["status"] == synced
    assert holder.bench.ready(holder.ref)
    holder.bench.assert_quiet()
    holder.provider.faults.clear()
    holder.bench.settle()
    assert holder.passwords() == DONE


def test_a_restart_in_mid_change_echoes_a_password_that_was_never_sent(flavour):
    holder = Holder(flavour, "restart-mid-change")
    assert holder.rotate()[-1] == FALSE_ECHO
    holder.bench.assert_quiet()
    assert holder.provider.updates == []
    assert holder.rotate("Third-password-3")[-1] == ("Third-password-3", "Third-password-3")


def test_a_restart_at_rest_changes_nothing(flavour):
    holder = Holder(flavour)
    holder.bench.settle(poll=True)
    writes = holder.bench.kube.writes
    holder.provider.restart()
    holder.bench.settle()
    assert (holder.bench.kube.writes, holder.provider.updates) == (writes, [])


def test_adoption_echoes_the_spec_and_sends_nothing(flavour):
    holder = Holder(flavour, existing_password="Old-password-0")
    assert holder.passwords() == ("Old-password-0", PASSWORD)
    assert (holder.provider.updates, holder.provider.refusals, len(holder.bench.servers.running)) == ([], [], 1)


def test_an_immutable_difference_blocks_the_password_too(flavour):
    holder = Holder(flavour)
    holder.bench.edit(holder.ref, **holder.immutable)
    assert holder.rotate()[-1] == OLD
    assert "requires replacing it" in holder.bench.error(holder.ref)
    assert holder.provider.refusals == [Refusal(holder.ref, *holder.immutable)]


def test_a_missing_secret_reads_as_an_empty_password(flavour):
    holder = Holder(flavour)
    holder.bench.kube.delete(secret_ref("login", clouds.NAMESPACE))
    holder.bench.settle(poll=True)
    on_aws = isinstance(holder.provider, Aws)
    assert holder.passwords() == (PASSWORD, "" if on_aws else PASSWORD)
    assert bool(holder.bench.error(holder.ref)) != on_aws


def test_a_server_deleted_in_the_cloud_comes_back_empty(flavour):
    holder = Holder(flavour)
    holder.provider.cloud_servers()["db1"].create_database("precious", None)
    holder.provider.faults.add("server-recreated")
    holder.bench.settle()
    assert "precious" not in holder.provider.cloud_servers()["db1"].databases()
    assert holder.passwords() == OLD
    assert holder.provider.destroyed == []


def test_every_fault_settles_and_only_the_declared_ones_block_a_login(flavour):
    provider = Holder(flavour).provider
    for fault in provider.known_faults.keys() - provider.blocking_faults:
        holder = Holder(flavour, fault)
        assert holder.passwords() == OLD, fault
        assert not holder.bench.error(holder.ref), fault
    assert Holder(flavour, "create-refused").provider.cloud_servers() == {}


def test_an_update_that_times_out_is_applied_but_not_echoed_until_it_is_sent_again(flavour):
    holder = Holder(flavour, "update-times-out")
    assert holder.rotate() == [OLD, TAKEN, TAKEN, TAKEN, DONE]
    assert [update.fields for update in holder.provider.updates] == [("password",)] * 2


def test_synced_has_the_generation_until_a_background_operation_fails(flavour):
    holder = Holder(flavour)
    bench, ref = holder.bench, holder.ref
    bench.kube.patch(ref, {"spec": {"providerConfigRef": {"name": "another"}}})
    bench.settle()
    assert bench.condition(ref, "Synced")["observedGeneration"] == bench.kube.get(ref)["metadata"]["generation"] > 1
    assert "observedGeneration" not in bench.condition(ref, "Ready")

    holder.provider.faults.add("password-refused")
    holder.rotate()
    holder.rotate(PASSWORD)
    assert bench.condition(ref, "Synced")["status"] == "True"
    assert "observedGeneration" not in bench.condition(ref, "Synced")


def test_a_refused_creation_is_noted_as_a_success_too(flavour):
    bench = Holder(flavour, "create-refused").bench
    [server] = [each for each in bench.kube.objects().values() if each["metadata"]["name"] == "db1"]
    noted = {name.rpartition("-")[2] for name in server["metadata"]["annotations"] if "external-create" in name}
    assert noted == {"pending", "succeeded", "failed"}
