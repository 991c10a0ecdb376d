"""aws-rds and aws-aurora through a database's life, against the simulated provider."""

import pytest

from function.backends.common import static_parameters
from function.backends.common.aws import parameter_groups
from function.cli.offline import simulation
from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from function.sandbox.objects import merge_patch
from function.sandbox.providers.aws import Aws
from tests.support import examples
from tests.support.kubernetes import provider_crds

RDS, AURORA = "aws-rds", "aws-aurora"
KEY = "arn:aws:kms:eu-west-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab"
ACCESS = {
    "access": [
        {
            "namespaces": ["team-a"],
            "allow": ["restore", "adopt"],
            "databases": ["{namespace}/*"],
            "servers": ["legacy"],
            "snapshots": ["legacy-*"],
        }
    ]
}
MANAGED = {"aws": {"managedPassword": True}, "lookup": {"enabled": True}}
UNSET = {"version": None, "size": None, "storageGB": None}
ADOPT = UNSET | {"adopt": {"server": "legacy"}, "credentials": {"secretRef": {"name": "my-login"}}}
OLD_PASSWORD = "Old-password-1"

both = pytest.mark.parametrize("backend", [RDS, AURORA])
scopes = pytest.mark.parametrize("scope", ["namespaced", "claim"])


class World:
    """A simulation, with the simulated AWS at hand."""

    def __init__(self, backend, spec=None, settings=None, scope="namespaced"):
        self.backend, self.scope = backend, scope
        self.simulation = simulation(
            examples.xr(backend, scope, spec),
            examples.composition(backend, scope, ACCESS | (settings or {})),
            objects=[examples.login_secret("boss", OLD_PASSWORD)],
        )
        self.aws = next(each for each in self.providers if isinstance(each, Aws))

    def __getattr__(self, name):
        return getattr(self.simulation, name)

    def settled(self):
        self.converge()
        assert self.login_works()
        assert not self.troubles()
        assert not self.aws.refusals
        assert not [update for update in self.aws.updates if update.error]
        return self

    def troubles(self):
        return " ".join(each.message for each in self.conditions().values() if each.status != "True")

    def change(self, **spec):
        """Edit the spec, and return the fields that were then sent to AWS."""
        self.aws.updates.clear()
        self.edit({"spec": spec})
        self.settled()
        return {field for update in self.aws.updates for field in update.fields}

    def seed(self, engine="postgres", version="15", **fields):
        if self.backend == AURORA:
            engine = {"postgres": "aurora-postgresql", "mysql": "aurora-mysql"}[engine]
        login = {"username": "boss", "password": OLD_PASSWORD, "database": "shop"}
        self.aws.seed("legacy", engine=engine, version=version, snapshot="legacy-1", **login, **fields)
        return self

    def remove(self):
        self.delete()
        self.converge()
        assert self.xr() is None
        assert not [ref for ref in self.cluster.objects() if "aws" in ref.api_version]

    def create(self, spec=None):
        self.apply(examples.xr(self.backend, self.scope, spec))
        return self.settled()

    @property
    def server(self):
        return [record for record in self.aws.records if record.storage][-1]

    def fields(self, kind):
        return [record.fields for record in self.aws.all(kind)]

    def groups(self):
        return self.fields("ParameterGroup") + self.fields("ClusterParameterGroup")

    def shaken(self):
        """Show that no bad view of the cluster makes the function change anything in AWS."""
        before = list(self.aws.records), list(self.aws.updates)
        for faults in (Faults(blank_status=True), Faults(stale_xr=True), Faults(stale_xr=True, blank_status=True)):
            self.step(faults)
            self.step(faults)
            self.settled()
        self.restart_providers()
        self.settled()
        assert (self.aws.records, self.aws.updates) == before
        return self


@pytest.mark.parametrize(
    ("backend", "engine", "port"),
    [
        (RDS, "postgres", 5432),
        (RDS, "mysql", 3306),
        (RDS, "mariadb", 3306),
        (AURORA, "postgres", 5432),
        (AURORA, "mysql", 3306),
    ],
)
def test_a_new_server_is_private_encrypted_and_backed_up(backend, engine, port):
    world = World(backend, {"engine": engine, "version": None}, {"aws": {"kmsKeyId": KEY}})
    passes = world.converge()
    assert not [event for done in passes for event in done.reconciliation.events if event.type == "Warning"]
    fields, [rule], [group] = world.settled().server.fields, world.fields("SecurityGroupIngressRule"), world.groups()
    assert (fields["storageEncrypted"], fields["kmsKeyId"], fields["backupRetentionPeriod"]) == (True, KEY, 7)
    assert [each["publiclyAccessible"] for each in world.fields("Instance") + world.fields("ClusterInstance")] == [
        False
    ]
    assert fields["vpcSecurityGroupIds"] == [rule["securityGroupId"]]
    assert (rule["cidrIpv4"], rule["fromPort"], rule["toPort"]) == ("10.0.0.0/16", port, port)
    assert engine in group["family"]
    assert (world.published()["endpoint"], world.published()["port"]) == (world.server.host, str(port))
    assert [update.fields for update in world.aws.updates] == ([("engineVersion",)] if backend == AURORA else [])


@both
def test_backups_and_parameters(backend):
    world = World(backend).settled()
    parameters = {"max_connections": 200, "work_mem": "8192"}
    world.change(backup={"schedule": "45 23 * * *", "retentionDays": 30}, serverParameters=parameters)
    fields = world.server.fields
    assert fields.get("backupWindow", fields.get("preferredBackupWindow")) == "23:45-00:15"
    assert fields["backupRetentionPeriod"] == 30
    assert world.groups()[0]["parameter"] == [
        {"name": "max_connections", "value": "200", "applyMethod": "pending-reboot"},
        {"name": "work_mem", "value": "8192", "applyMethod": "immediate"},
    ]


@pytest.mark.parametrize(
    ("backend", "spec", "settings", "complaint"),
    [
        (RDS, {"backup": {"schedule": "0 3 * * 1"}}, {}, "spec.backup.schedule"),
        (RDS, {"backup": {"retentionDays": 36}}, {}, "spec.backup.retentionDays"),
        (RDS, {"backup": {"enabled": False}, "readReplicas": 1}, {}, "spec.readReplicas"),
        (RDS, {"database": "my-db"}, {}, "spec.database"),
        (RDS, {"database": "identity"}, {}, "spec.database: is a word that RDS reserves"),
        (AURORA, {"engine": "mysql", "version": None, "database": "Where"}, {}, "spec.database"),
        (RDS, {"credentials": {"username": "current_user"}}, {}, "spec.credentials.username"),
        (RDS, {}, {"aws": {"tags": {"team": "a,b"}}}, "Settings.aws.tags.team"),
        (AURORA, {}, {"aws": {"tags": {"aws:team": "a"}}}, "Settings.aws.tags.aws:team"),
        (RDS, {"credentials": {"username": "admin"}}, {}, "spec.credentials.username"),
        (RDS, {"restoreFrom": {"name": "a", "snapshot": "theirs"}}, {}, "spec.restoreFrom.snapshot"),
        (
            RDS,
            {"restoreFrom": {"name": "a", "snapshot": "arn:aws:rds:r:1:snapshot:legacy-1"}},
            {"access": [ACCESS["access"][0] | {"snapshots": ["*"]}]},
            "not its ARN",
        ),
        (RDS, {}, {"region": None}, "Settings.region"),
        (RDS, {}, {"aws": {"allowedCIDRs": None}}, "nothing could connect"),
        (RDS, {}, {"aws": {"allowedCIDRs": ["10.0.0.1/16"]}}, "not a CIDR block"),
        (RDS, {}, {"aws": {"kmsKeyId": "alias/rds"}}, "a key's ARN"),
        (RDS, {}, {"aws": {"managedPassword": True}}, "lookup.enabled"),
        (RDS, {"credentials": ADOPT["credentials"]}, MANAGED, "RDS manages the password"),
        (AURORA, {"backup": {"enabled": False}}, {}, "spec.backup.enabled"),
        (AURORA, {}, {"aws": {"autoscaleStorageToGB": 100}}, "Settings.aws.autoscaleStorageToGB"),
        (AURORA, {}, {"sizes": {"small": {"minCapacity": 0.7}}}, "steps of 0.5"),
        (AURORA, {}, {"sizes": {"large": {"instanceClass": "db.serverless"}}}, "minCapacity and maxCapacity"),
    ],
)
def test_what_aws_would_refuse_is_refused_first(backend, spec, settings, complaint):
    world = World(backend, spec, settings)
    world.converge()
    assert complaint in world.troubles()
    assert not world.aws.records


def test_a_further_database_may_have_a_name_that_rds_reserves():
    world = World(RDS, {"databases": [{"name": "identity"}]}).settled()
    assert "identity" in world.server.data.sql.databases()


def test_what_postgresql_reads_only_at_its_start_is_deferred(postgres_server):
    known = dict(postgres_server.query("SELECT name, context = 'postmaster' FROM pg_settings"))
    tunable = {name: static for name, static in known.items() if name.startswith(("max_", "autovacuum", "shared_b"))}
    # RDS has this one as static in every version, as PostgreSQL had before 18.
    tunable["autovacuum_max_workers"] = True
    assert {name: static_parameters.is_static("postgres", name) for name in tunable} == tunable


@both
def test_the_remark_about_a_reboot_stays_until_its_annotation_is_removed(backend):
    world = World(backend).settled()
    world.change(serverParameters={"max_connections": 200})
    assert "max_connections: set while the server was running" in world.shaken().conditions()["SpecApplied"].message
    [group] = [obj for key, obj in world.resources().items() if key.startswith("parameters-")]
    world.cluster.patch(Ref.to(group), {"metadata": {"annotations": {parameter_groups.AWAITS_REBOOT: None}}})
    assert not world.settled().conditions()["SpecApplied"].message


def test_a_static_parameter_of_the_platforms_awaits_no_reboot_on_a_new_server():
    entry = {"name": "shared_buffers", "value": "9999", "applyMethod": "pending-reboot"}
    overrides = {"overrides": {"parameters-*": {"spec": {"forProvider": {"parameter": [entry]}}}}}
    world = World(RDS, {"serverParameters": {"work_mem": "8MB"}}, overrides).settled()
    assert [each["value"] for each in world.groups()[0]["parameter"]] == ["8192", "9999"]
    assert not world.conditions()["SpecApplied"].message


def test_a_cluster_that_was_copied_with_no_restore_type_gets_none():
    """It would force a replacement."""
    world = World(AURORA, {"restoreFrom": {"server": "legacy"}}).seed(version="16", storageEncrypted=True).settled()
    ref, untyped = Ref.to(world.resources()["server"]), {"restoreToPointInTime": {"restoreType": None}}
    world.cluster.patch(ref, {"spec": {"forProvider": untyped}})
    world.cluster.set_status(ref, merge_patch(world.cluster.get(ref)["status"], {"atProvider": untyped}))
    world.restart_providers()
    assert (
        "restoreType"
        not in world.settled().shaken().resources()["server"]["spec"]["forProvider"]["restoreToPointInTime"]
    )


@both
def test_settings_that_would_replace_the_server_are_held_back(backend):
    world = World(backend).settled()
    world.aws.updates.clear()
    world.edit_input({"aws": {"kmsKeyId": KEY, "vpcId": "vpc-1", "managedPassword": True}, "lookup": {"enabled": True}})
    world.converge()
    assert all(f"Settings.aws.{name}" in world.troubles() for name in ("kmsKeyId", "vpcId", "managedPassword"))
    assert (world.aws.updates, world.aws.refusals) == ([], [])


@pytest.mark.parametrize("policy", ["Delete", "Orphan"])
def test_a_source_that_is_no_longer_allowed_loses_its_rule(policy):
    world = World(RDS, {"deletionPolicy": policy}).settled()
    world.edit_input({"aws": {"allowedCIDRs": ["2001:db8::/56"], "allowedSecurityGroupIds": ["sg-0abc"]}})
    rules = world.settled().fields("SecurityGroupIngressRule")
    assert {rule.get("cidrIpv6") or rule.get("referencedSecurityGroupId") for rule in rules} == {
        "2001:db8::/56",
        "sg-0abc",
    }


def test_a_group_that_aws_refuses_is_reported():
    world = World(RDS).settled()
    world.edit_input({"aws": {"subnetIds": ["subnet-1", "subnet-1"]}})
    world.converge()
    assert "Settings.aws.subnetIds" in world.troubles()
    assert "DoesNotCoverEnoughAZs" in world.troubles()


@both
@pytest.mark.parametrize("event", ["minor-upgrade", "storage-autoscaled", "failover", "maintenance-window"])
def test_what_aws_changes_by_itself_starts_no_fight(backend, event):
    world = World(backend, {"highAvailability": True, "version": "16.8"}).settled()
    secret = world.published()
    world.aws.trigger(event)
    world.settled().shaken()
    assert (world.aws.updates, world.published()) == ([], secret)


def test_a_disk_grows_in_steps_that_rds_takes_and_never_shrinks():
    world = World(RDS, {"storageGB": 100, "readReplicas": 1}).settled()
    world.change(storageGB=101)
    assert [each["allocatedStorage"] for each in world.fields("Instance")] == [110, 110]
    world.aws.trigger("storage-autoscaled")
    world.settled()
    assert world.change(storageGB=115) == set()
    world.change(storageGB=600)
    assert (world.server.fields["allocatedStorage"], world.server.fields["maxAllocatedStorage"]) == (600, None)


@pytest.mark.parametrize("policy", ["Delete", "Orphan"])
@pytest.mark.parametrize(
    ("backend", "engine", "old", "new"),
    [
        (RDS, "postgres", "16", "17"),
        (RDS, "mysql", "8.0", "8.4"),
        (RDS, "mariadb", "10.11", "11.4"),
        (AURORA, "postgres", "16", "17"),
    ],
)
def test_a_major_upgrade_moves_everything_to_a_second_group(backend, engine, old, new, policy):
    spec = {"engine": engine, "version": old, "readReplicas": 1, "deletionPolicy": policy}
    world = World(backend, spec | {"serverParameters": {"max_connections": 99}}).settled()
    world.change(version=new)
    assert all(each["engineVersion"].startswith(f"{new}.") for each in world.fields(world.server.kind))
    [group] = world.shaken().groups()
    assert group["family"].endswith(new)
    assert group["parameter"][0]["value"] == "99"


upgrades = pytest.mark.parametrize(
    ("backend", "engine", "old", "new"),
    [(RDS, "postgres", "16", "17"), (RDS, "mysql", "8.0", "8.4"), (AURORA, "postgres", "16", "17")],
)


@upgrades
def test_a_refused_upgrade_is_taken_back(backend, engine, old, new):
    world = World(backend, {"engine": engine, "version": old, "readReplicas": 1}).settled()
    world.switch_fault("upgrade-refused")
    world.edit({"spec": {"version": new}})
    world.converge()
    assert "the checks before the upgrade failed" in world.troubles()
    world.change(version=old)
    assert world.change(credentials={"rotation": {"token": "2"}}) == {"password"}
    assert [(group["family"].endswith(old), group["family"].endswith(new)) for group in world.groups()] == [
        (True, False),
        (False, True),
    ]


@upgrades
def test_an_upgrade_that_is_taken_back_too_late_keeps_its_group(backend, engine, old, new):
    """The provider still shows the refusal while its next attempt runs."""
    world = World(backend, {"engine": engine, "version": old}).settled()
    world.switch_fault("upgrade-refused")
    world.edit({"spec": {"version": new}})
    world.converge()
    world.switch_fault("upgrade-refused", on=False)
    world.switch_fault("slow-echo")
    world.step(poll=True)
    world.edit({"spec": {"version": old}})
    world.converge()
    assert f'set it to "{new}"' in world.troubles()

    world.edit({"spec": {"version": new}})
    world.converge()
    assert not world.troubles()
    assert [group["family"].endswith(new) for group in world.groups()] == [True]


@both
@pytest.mark.parametrize("policy", ["Delete", "Orphan"])
def test_replicas_come_and_go(backend, policy):
    world = World(backend, {"readReplicas": 2, "deletionPolicy": policy}).settled().shaken()
    secret, kind = world.published(), "Instance" if backend == RDS else "ClusterInstance"
    assert len(world.fields(kind)) == 3
    assert secret["reader-endpoint"] != secret["endpoint"]
    assert world.servers.find(secret["reader-endpoint"], 5432).accepts("app", secret["password"])
    world.change(readReplicas=0)
    assert len(world.fields(kind)) == 1
    assert ("reader-endpoint" in world.published()) == (backend == AURORA)


@both
def test_a_broken_replica_is_reported_and_holds_nothing_back(backend):
    world = World(backend, {"readReplicas": 1})
    world.switch_fault("replica-broken")
    world.converge()
    first = world.published()["password"]
    world.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    world.converge()
    assert world.login_works()
    assert world.published()["password"] != first
    assert "spec.readReplicas" in world.troubles()
    world.switch_fault("replica-broken", on=False)
    assert world.settled().published()["reader-endpoint"]


def test_a_replica_of_an_unencrypted_server_takes_updates():
    world = World(RDS, {"readReplicas": 1}, {"aws": {"storageEncrypted": False}}).settled()
    world.change(size="large")
    assert [each["instanceClass"] for each in world.fields("Instance")] == ["db.m7g.large"] * 2


@pytest.mark.parametrize("settings", [{}, MANAGED])
def test_aurora_is_published_only_once_an_instance_can_serve(settings):
    world = World(AURORA, settings=settings)
    for _ in world.run():
        assert world.published() is None or world.login_works()
    assert world.login_works()


def test_aurora_moves_between_provisioned_and_serverless_with_its_standby():
    world = World(AURORA, {"size": "large", "highAvailability": True}).settled()
    for size, instance_class in (("small", "db.serverless"), ("large", "db.r7g.large")):
        world.change(size=size)
        assert [each["instanceClass"] for each in world.shaken().fields("ClusterInstance")] == [instance_class] * 2
    assert world.server.fields["serverlessv2ScalingConfiguration.maxCapacity"] == 4


def test_a_capacity_range_that_someone_adds_to_a_provisioned_cluster_blocks_no_edit():
    world = World(AURORA, {"size": "large"}).settled()
    added = {"serverlessv2ScalingConfiguration.minCapacity": 0.5, "serverlessv2ScalingConfiguration.maxCapacity": 8}
    world.server.fields |= added
    world.step(poll=True)

    world.change(backup={"retentionDays": 12})

    assert world.server.fields.items() >= (added | {"backupRetentionPeriod": 12}).items()
    assert world.conditions()["SpecApplied"].status == "True"


@both
@pytest.mark.parametrize("moment", [{"snapshot": "legacy-1"}, {"time": "2026-01-01T00:00:00Z"}, {}])
def test_a_restore_keeps_its_sources_username_and_gets_a_password_of_its_own(backend, moment):
    spec = {"version": None, "restoreFrom": {"server": "legacy", **moment}, "serverParameters": {"work_mem": 64}}
    world = World(backend, spec).seed(storageEncrypted=True, **({"allocatedStorage": 50} if backend == RDS else {}))
    for _ in world.run():
        assert world.published() is None or world.login_works()
    secret = world.settled().shaken().published()
    assert (secret["username"], secret["database"]) == ("boss", "shop")
    assert secret["password"] != OLD_PASSWORD
    assert world.aws.cloud_servers()["legacy"].accepts("boss", OLD_PASSWORD)
    assert world.groups()[0]["family"].endswith("15")
    world.change(version="16")
    assert world.server.fields["engineVersion"].startswith("16.")


@both
def test_a_restore_of_an_unencrypted_source_works_and_says_so(backend):
    world = World(backend, {"restoreFrom": {"server": "legacy"}}).seed()
    world.converge()
    assert world.login_works()
    assert "the source is not encrypted" in world.troubles()
    assert not world.aws.refusals


def test_a_restore_that_keeps_another_key_says_so():
    world = World(RDS, {"restoreFrom": {"server": "legacy"}}, {"aws": {"kmsKeyId": KEY}})
    world.seed(storageEncrypted=True, kmsKeyId=f"{KEY}0").converge()
    assert world.login_works()
    assert "Settings.aws.kmsKeyId" in world.troubles()


def test_an_external_name_that_the_provider_rewrites_is_repeated():
    overrides = {"overrides": {"server": {"spec": {"managementPolicies": ["*"]}}}}
    world = World(RDS, settings=overrides).settled()
    desired = world.step().reconciliation.resources["server"]
    assert desired["metadata"]["annotations"]["crossplane.io/external-name"].startswith("db-000")


@both
@pytest.mark.parametrize("engine", ["postgres", "mysql"])
def test_further_users_get_logins_that_work(backend, engine):
    user = {"name": "reports", "database": "sales", "secretName": "reports"}
    world = World(backend, {"engine": engine, "version": None, "databases": [{"name": "sales"}], "users": [user]})
    secret = world.settled().secret("reports")
    assert (secret["endpoint"], secret["database"]) == (world.server.host, "sales")
    assert world.server.data.sql.accepts(secret["username"], secret["password"])


@both
def test_a_converged_database_takes_one_call(backend):
    world = World(backend, {"readReplicas": 1}).settled()
    assert len(world.step().reconciliation.calls) == 1


@both
@scopes
def test_deletion_leaves_a_snapshot_that_restores_and_works_a_second_time(backend, scope):
    world = World(backend, {"readReplicas": 1}, scope=scope).settled()
    name = world.server.name
    world.remove()
    [snapshot] = world.aws.snapshots
    assert snapshot.startswith(f"{name}-final-2026")
    world.create({"restoreFrom": {"name": "orders", "snapshot": snapshot}}).remove()
    assert (len(world.aws.snapshots), world.aws.records) == (2, [])


@both
def test_lifting_the_protection_lets_the_deletion_finish(backend):
    world = World(backend, {"deletionProtection": True}).settled()
    assert world.server.fields["deletionProtection"] is True
    world.change(deletionProtection=False)
    world.remove()
    assert not world.aws.records


@both
@scopes
@pytest.mark.parametrize(
    "again",
    [{}, UNSET | {"adopt": {"name": "orders"}}],
    ids=["same", "adopt"],
)
def test_an_orphan_keeps_its_groups_and_is_taken_up_again(backend, scope, again):
    world = World(backend, {"deletionPolicy": "Orphan", "readReplicas": 1}, scope=scope).settled()
    records, server = list(world.aws.records), world.server
    world.remove()
    assert world.aws.records == records
    world.apply(examples.xr(backend, scope, again | {"readReplicas": 1}))
    world.converge()
    if again:
        assert world.published() is None
        world.edit({"spec": {"credentials": {"rotation": {"token": "reset"}}}})
    assert world.settled().server is server
    assert not world.aws.destroyed


def adopted(backend, spec=None, scope="namespaced"):
    """A server with settings that Terraform would reset if a spec left them out."""
    fields = {"storageEncrypted": True, "iamDatabaseAuthenticationEnabled": True, "tags": {"team": "shop"}}
    fields |= {"enabledCloudwatchLogsExports": ["postgresql"], "copyTagsToSnapshot": True}
    if backend == RDS:
        fields |= {"autoMinorVersionUpgrade": False, "maxAllocatedStorage": 90, "publiclyAccessible": True}
    return World(backend, ADOPT | (spec or {}), scope=scope).seed(**fields).settled()


@both
@scopes
def test_adoption_changes_nothing_and_leaves_the_server(backend, scope):
    world = adopted(backend, scope=scope).shaken()
    assert (world.published()["password"], world.published()["database"]) == (OLD_PASSWORD, "shop")
    policies = [each["spec"]["managementPolicies"] for each in world.resources().values() if "spec" in each]
    assert policies == [["Observe"]] * len(world.aws.records)
    world.remove()
    assert (world.aws.updates, world.aws.destroyed) == ([], [])


@pytest.mark.parametrize(
    ("backend", "edit", "sent"),
    [
        (RDS, {"size": "large"}, {"instanceClass"}),
        (RDS, {"storageGB": 30}, {"allocatedStorage"}),
        (RDS, {"highAvailability": True}, {"multiAz"}),
        (RDS, {"serverParameters": {"jit": "0"}}, {"parameterGroupName", "parameter"}),
        (RDS, {"readReplicas": 1}, set()),
        (AURORA, {"size": "large"}, {"instanceClass"}),
        (
            AURORA,
            {"size": "small"},
            {"instanceClass", *(f"serverlessv2ScalingConfiguration.{each}Capacity" for each in ("min", "max"))},
        ),
        (AURORA, {"highAvailability": True}, set()),
        *((backend, {"version": "16"}, {"engineVersion"}) for backend in (RDS, AURORA)),
        *((backend, {"backup": {"retentionDays": 9}}, {"backupRetentionPeriod"}) for backend in (RDS, AURORA)),
        *(
            (backend, {"credentials": {"secretRef": None, "rotation": {"token": "1"}}}, {"password"})
            for backend in (RDS, AURORA)
        ),
    ],
)
def test_an_edit_to_an_adopted_server_changes_that_alone(backend, edit, sent):
    world = adopted(backend)
    before = len(world.aws.records)
    assert world.change(**edit) == sent
    assert sent or len(world.aws.records) == before + 1
    world.shaken()


@both
@pytest.mark.parametrize("spec", [{}, {"size": "large"}])
def test_an_adopted_server_is_deleted_on_request_with_a_snapshot(backend, spec):
    world = adopted(backend, spec | {"deletionPolicy": "Delete"})
    world.remove()
    assert not world.aws.records
    assert "-final-" in world.aws.destroyed[-1].snapshot


@both
def test_adopting_what_is_not_there_creates_nothing(backend):
    world = World(backend, ADOPT | {"size": "large", "deletionPolicy": "Delete"})
    world.converge()
    assert (world.aws.records, world.published()) == ([], None)
    assert world.resources()["server"]["spec"]["managementPolicies"] == ["Observe", "Delete"]


def test_an_adopted_server_is_not_changed_before_a_slow_provider_has_reported_it():
    world = World(RDS, ADOPT | {"size": "large"}).seed(deletionProtection=True, storageEncrypted=True)
    for _ in range(3):
        world.step(providers=False)
    world.settled()
    assert (world.server.fields["instanceClass"], world.server.fields["deletionProtection"]) == ("db.m7g.large", True)


@both
def test_a_server_of_another_engine_is_reported(backend):
    world = World(backend, ADOPT).seed("mysql", "8.0")
    world.converge()
    assert "spec.engine" in world.troubles()


@both
def test_an_adopted_server_whose_password_rds_manages(backend):
    world = World(backend, ADOPT | {"credentials": None}, MANAGED).seed(manageMasterUserPassword=True).settled()
    world.aws.trigger("managed-password-rotated")
    assert world.settled().published()["password"] != OLD_PASSWORD
    assert not world.aws.updates


@both
@scopes
def test_the_real_api_server_accepts_everything(backend, scope, kubernetes):
    kubernetes.install_crds(provider_crds("aws"))
    kube = kubernetes.kube
    for namespace in (examples.NAMESPACE, examples.PRIVATE_NAMESPACE):
        kube.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})
    features = {
        "highAvailability": True,
        "readReplicas": 2,
        "serverParameters": {"max_connections": 200},
        "backup": {"schedule": "30 0 * * *"},
    }
    aws = {
        "kmsKeyId": KEY,
        "tags": {"a": "b"},
        "allowedCIDRs": ["10.0.0.0/8", "::/0"],
        "allowedSecurityGroupIds": ["sg-1"],
    }
    worlds = [
        World(backend, features | {"deletionProtection": True}, {"aws": aws}, scope),
        World(backend, features | {"engine": "mysql", "version": "8.0", "deletionPolicy": "Orphan"}, {}, scope),
        World(backend, {"size": "large"}, MANAGED, scope),
        World(backend, {"restoreFrom": {"server": "legacy", "snapshot": "legacy-1"}}, {}, scope).seed(),
        World(backend, {"restoreFrom": {"server": "legacy", "time": "2026-01-01T00:00:00Z"}}, {}, scope).seed(),
        World(backend, {"restoreFrom": {"server": "legacy"}}, {}, scope).seed(),
        World(backend, ADOPT | {"credentials": None}, MANAGED, scope).seed(),
        World(backend, ADOPT | features | {"size": "small", "deletionPolicy": "Delete"}, {}, scope).seed(),
    ]
    composed = {
        repr((each["kind"], each["spec"])): each
        for world in worlds
        for done in world.converge()
        for each in done.reconciliation.resources.values()
        if "aws" in each["apiVersion"]
    }
    assert len({each["kind"] for each in composed.values()}) == (6 if backend == RDS else 7)
    for each in composed.values():
        kube.dry_run(each)
