"""Examples that start from a server which the cloud already has."""

from function.sandbox.providers.aws import Aws
from function.sandbox.providers.azure import Azure
from function.sandbox.providers.gcp import Gcp
from tests.support import examples, watch

CLOUDS = {"aws-rds": Aws, "aws-aurora": Aws, "azure": Azure, "gcp-cloudsql": Gcp}
OLD_NAME, OLD_USER, OLD_PASSWORD = "legacy", "keeper", "Old-password-0"
VERSIONS = {"postgres": "16", "mysql": "8.0"}
ACCESS = {
    "access": [
        {"namespaces": ["team-a"], "allow": ["restore", "adopt"], "servers": [OLD_NAME], "databases": ["team-a/*"]}
    ]
}
UNWRITTEN = {"version": None, "size": None, "storageGB": None}
ADOPT = UNWRITTEN | {"adopt": {"server": OLD_NAME}, "credentials": {"secretRef": {"name": "my-login"}}}
RESTORE = {"version": None, "storageGB": None, "restoreFrom": {"server": OLD_NAME}}
PRIVATE_NETWORK = {"settings": {"ipConfiguration": {"privateNetwork": "projects/example/global/networks/main"}}}
"""What a seeded Cloud SQL instance needs to have the address that the examples publish."""


def engine_spec(engine, **spec):
    return {"engine": engine, "version": VERSIONS[engine], **spec}


def beside_old_server(backend, engine, spec, scope="namespaced", platform=None, **seeded):
    """Return a watched simulation that has not run yet, and its provider. The Secret my-login has the old login."""
    simulation = watch.watched(
        backend,
        scope,
        spec={"engine": engine, **spec},
        settings=ACCESS | (platform or {}),
        objects=[examples.login_secret(OLD_USER, OLD_PASSWORD)],
    )
    cloud = next(provider for provider in simulation.providers if isinstance(provider, CLOUDS[backend]))
    login = {"username": OLD_USER, "password": OLD_PASSWORD}
    spelled = f"aurora-{engine.replace('postgres', 'postgresql')}" if backend == "aws-aurora" else engine
    cloud.seed(OLD_NAME, engine=spelled, version=VERSIONS[engine], database="shop", **login, **seeded)
    return simulation, cloud


def after(simulation, spec):
    """Edit the spec, converge, and return what the provider sent: each update's fields, or its error."""
    cloud = watch.provider_of(simulation)
    before = len(cloud.updates)
    simulation.edit({"spec": spec})
    simulation.converge()
    return [update.error or update.fields for update in cloud.updates[before:]]


def rotate(simulation, token="2"):
    old = simulation.published()["password"]
    simulation.watch.changes_allowed += 1
    sent = after(simulation, {"credentials": {"rotation": {"token": token}}})
    assert simulation.published()["password"] != old
    assert simulation.login_works()
    return sent


def in_cloud(simulation, key="server"):
    """The resource as its cloud has it."""
    return simulation.resources()[key]["status"]["atProvider"]
