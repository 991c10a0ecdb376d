"""XRs at the limits of the API. Every count is at its maximum, and every name and value has an ordinary length."""

from datetime import timedelta

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import workloads
from function.api.extensions import HARMLESS_EXTENSIONS, MAX_FOR_ONE_SERVER
from function.api.spec import MAX_DATABASES, MAX_USERS
from function.sandbox.kube import Object
from function.sandbox.objects import merge_patch
from tests.support.kubernetes import open_crd
from tests.support.users import installed

MOST_USERS = min(MAX_USERS, MAX_DATABASES)
_EXTENSIONS = HARMLESS_EXTENSIONS[: MAX_FOR_ONE_SERVER // MAX_DATABASES]
_MOST_REPLICAS, _MOST_PARAMETERS, _MOST_FIREWALL_RULES = 5, 100, 32
# The other formats are for MySQL, or write a key that one of these writes.
_FORMATS = ("libpq", "database-url", "spring", "dotnet", "pgpass", "service-binding", "sqlalchemy", "django", "asyncpg")


def with_users(count: int) -> fnv1.RunFunctionRequest:
    """The aws-rds example, with this many users and as many databases."""
    return _after_a_rotation("aws-rds", count, {}, {})


def at_every_limit(users: int = MOST_USERS) -> fnv1.RunFunctionRequest:
    """Azure is largest: each parameter and firewall rule is a resource, on the server and again on each replica."""

    def share(most: int) -> int:
        return max(most * users // MOST_USERS, 1)

    spec = {
        "highAvailability": True,
        "pooler": {},
        "readReplicas": share(_MOST_REPLICAS),
        "serverParameters": {f"app.setting_{number}": "on" for number in range(share(_MOST_PARAMETERS))},
        "secret": {"formats": list(_FORMATS)},
        "deletionProtection": True,
    }
    settings = {
        "limits": {"serverParameters": ["*"]},
        "azure": {"allowedCIDRs": [f"203.0.{number}.0/24" for number in range(share(_MOST_FIREWALL_RULES))]},
        "pushSecret": {
            "storeRef": {"name": "vault"},
            "administratorPath": "db/{namespace}/{name}/administrator",
            "userPath": "db/{namespace}/{name}/users/{user}",
        },
    }
    return _after_a_rotation("azure", users, spec, settings)


def _after_a_rotation(backend: str, count: int, further: Object, settings: Object) -> fnv1.RunFunctionRequest:
    """An owner of its own database needs the most grants, and a user's first rotation adds its second login."""
    databases = [{"name": f"db{number}", "extensions": list(_EXTENSIONS)} for number in range(count)]
    users = [{"name": f"user{number}", "database": f"db{number}", "access": "owner"} for number in range(count)]
    spec = {"engine": "postgres", "version": "16", "databases": databases, "users": users} | further
    crds = [*installed(backend=backend), open_crd("external-secrets.io/v1alpha1", "PushSecret", "pushsecrets")]
    world = workloads.start(spec, settings, backend=backend, objects=crds)
    workloads.until_green(world)
    world.edit({"spec": {"users": [merge_patch(user, {"rotation": {"token": "2"}}) for user in users]}})
    workloads.until_green(world)
    # The grace period of the first logins ends.
    world.advance(timedelta(hours=2))
    return workloads.last_request(world)
