"""Simulations of the two operators' examples, for the tests of their back ends."""

from function.cli import offline
from function.sandbox.objects import merge_patch
from tests.support import examples
from tests.support.kube_client import read_manifests
from tests.support.tools import REPOSITORY

EXAMPLES = REPOSITORY / "example"
SECTIONS = {"cloudnative-pg": "cloudNativePG", "zalando": "zalando"}
OWN_ARCHIVES = "s3://example-backups/postgres/example/team-a/sqldatabase"
MAY_RESTORE = {"access": [{"namespaces": ["*"], "allow": ["restore"], "databases": ["{namespace}/*"]}]}
EVERY_FEATURE = {
    "highAvailability": True,
    "readReplicas": 1,
    "serverParameters": {"max_connections": 200, "shared_buffers": "256MB"},
    "backup": {"schedule": "30 00 * * *", "retentionDays": 14, "generation": 2},
    "pooler": {"mode": "session", "maxConnections": 40},
    "databases": [{"name": "reports"}],
    "users": [{"name": "read_only", "access": "readOnly"}, {"name": "etl", "access": "owner", "database": "reports"}],
    "restoreFrom": {"name": "earlier", "time": "2026-01-01T02:00:00+01:00"},
}
EVERY_SETTING = {
    "storageClass": "fast",
    "nodeAffinity": {"example.com/pool": ["databases"]},
    "backup": {"endpoint": "https://store.example.com:9000", "credentialsSecretRef": {"name": "bucket-keys"}},
}
# Parameters of a cluster with a replica, and whether CloudNativePG's webhook refuses them.
WEBHOOK_VERDICTS = [
    ({"wal_level": "minimal"}, True),
    ({"wal_level": "minimal", "max_wal_senders": "0"}, True),
    ({"wal_level": "Replica"}, True),
    ({"wal_level": "replica"}, False),
    ({"wal_log_hints": "off"}, True),
    ({"wal_log_hints": "true"}, False),
    ({"my-extension.setting": "1"}, True),
    ({"a.b.c": "1"}, True),
    ({"auto_explain.log_min_duration": "1s"}, False),
    ({"pg_failover_slots.drop_extra_slots": "on"}, True),
    ({"pg_failover_slots.drop_extra_slots": "on", "hot_standby_feedback": "on"}, False),
    ({"ssl": "off"}, True),
]
BUCKET_KEYS = {"AWS_ACCESS_KEY_ID": "dummy", "AWS_SECRET_ACCESS_KEY": "dummy"}


def example(backend, spec=None, settings=None, *, section=None, claim=False, name="orders", **options):
    """Return the plain example's simulation, with merge patches for the spec, Settings and the back end's section."""
    scope = "claim" if claim else "namespaced"
    composition = examples.composition(backend, scope, {**(settings or {}), SECTIONS[backend]: section or {}})
    return offline.simulation(examples.xr(backend, scope, spec, name), composition, **options)


def converged(*arguments, **options):
    world = example(*arguments, **options)
    world.converge()
    return world


def story(backend, xr, composition, *, objects=(), **options):
    first, *others = read_manifests(EXAMPLES / backend / xr)
    (composition,) = read_manifests(EXAMPLES / backend / composition)
    return offline.simulation(first, composition, objects=[*others, *objects], **options)


def with_every_feature(backend, *, claim=False, settings=None, section=None, **options):
    """Return a converged simulation whose main database is a restore of another, and uses all that there is."""
    section = EVERY_SETTING | (section or {})
    world = example(backend, EVERY_FEATURE, MAY_RESTORE | (settings or {}), section=section, claim=claim, **options)
    for namespace in ("team-a", "crossplane-system"):
        world.set_secret("bucket-keys", BUCKET_KEYS, namespace)
    add_database(world, "earlier")
    world.converge()
    return world


def add_database(world, name, namespace="team-a", **spec):
    metadata = {"name": name, "namespace": namespace}
    spec = {"engine": "postgres", "writeConnectionSecretToRef": {"name": f"{name}-conn"}, **spec}
    head = {"apiVersion": world.main.api_version, "kind": world.main.kind}
    return world.apply({**head, "metadata": metadata, "spec": spec})


def composed(world, namespace, of=None):
    """Return what one more pass asks for, by key, moved to a namespace and without its simulated owner."""
    done = world.step()
    resources = (done.others[world.xr_ref(of)] if of else done.reconciliation).resources
    moved = {"metadata": {"namespace": namespace, "ownerReferences": None}}
    return {key: merge_patch(each, moved) for key, each in resources.items()}


def asks_for_nothing(world):
    requirements = world.step().response.requirements
    return not (requirements.resources or requirements.schemas)


def operator(world):
    (provider,) = world.providers_in_use()
    return provider


def server_spec(world, of=None):
    return world.resources(of)["server"]["spec"]


def sql_server(world, of=None):
    return world.servers.find(world.published(of)["endpoint"], 5432)


def complaint(world, of=None):
    """Return SpecApplied's message, which is empty while the whole spec is applied."""
    condition = world.conditions(of)["SpecApplied"]
    assert (condition.status == "True") == (not condition.message)
    return condition.message
