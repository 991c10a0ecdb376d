"""What a simulated server runs, in the words of the XR's spec. It shares nothing with the back ends."""

import re
from typing import NamedTuple

from function.sandbox.kube import Ref
from function.sandbox.objects import dig
from function.sandbox.providers.fields import flatten


class Running(NamedTuple):
    """None is something that the back end has no word for."""

    version: str
    size: str | None
    """An instance class, or a number of CPUs."""
    storage_gb: float | None
    high_availability: bool | None = None
    replicas: int | None = None
    parameters: dict | None = None
    standbys: int | None = None
    """Where high availability and read replicas are the same machines."""


def unmet(spec, settings, running):
    """Return the fields of the spec that the server does not have."""
    written = {name: value for name, value in spec.items() if value is not None}
    if running is None:
        return ["engine"]
    version, size = written.get("version"), dig(settings, "sizes", written.get("size", ""))
    available, replicas = written.get("highAvailability"), written.get("readReplicas")
    met = {
        "version": not version or f"{running.version}.".startswith(f"{version}."),
        "size": not size or running.size == _size_of(size, spec["engine"]),
        "storageGB": running.storage_gb is None or running.storage_gb >= written.get("storageGB", 0),
        "highAvailability": available is None or running.high_availability in (None, available),
        "readReplicas": replicas is None or running.replicas in (None, replicas),
        "serverParameters": all(
            (running.parameters or {}).get(name) == str(value)
            for name, value in written.get("serverParameters", {}).items()
        ),
    }
    if running.standbys is not None:
        asked = bool(available), replicas or 0
        least, most = (max(asked), max(asked)) if settings["backend"] == "aws-aurora" else (sum(asked), sum(asked))
        met["readReplicas"] = least <= running.standbys and (running.standbys <= most or None in (available, replicas))
    return [name for name, holds in met.items() if not holds]


def _size_of(size, engine):
    chosen = size.get("instanceClass") or size.get("cpu") or "db.serverless"
    return chosen[engine] if isinstance(chosen, dict) else chosen


def primaries(cloud):
    """The managed servers, without those that were composed as replicas and then promoted."""
    return [each for each in cloud.records if each.storage and each.manager and "-replica-" not in each.manager.name]


def in_the_cloud(backend, cloud):
    """Return what the managed server runs, or None while there is none."""
    server = next(iter(primaries(cloud)), None)
    if server is None or server.state == "creating":
        return None
    others = [each for each in cloud.records if each is not server and each.state != "creating"]
    parts = [(each.kind, each.name, each.fields) for each in others if each.parent in (None, server)]
    return _CLOUDS[backend](server.fields, parts, sum(each.primary is server for each in others))


def as_reported(backend, resources):
    """Return the same as the composed resources' statuses have it, which is all that the function can know."""
    resources = {key: obj for key, obj in resources.items() if not (key.startswith("replica-") and _stands_alone(obj))}
    seen = {key: flatten(dig(obj, "status", "atProvider") or {}) for key, obj in resources.items()}
    if not seen.get("server"):
        return None
    others = [(obj, seen[key]) for key, obj in resources.items() if key != "server" and seen[key]]
    parts = [(obj["kind"], _cloud_name(obj), fields) for obj, fields in others]
    if backend == "alibaba-rds":  # Its status has none of this, and nothing can change after creation.
        return _alibaba(resources["server"]["spec"]["forProvider"], parts, 0)
    return _CLOUDS[backend](seen["server"], parts, sum(kind == resources["server"]["kind"] for kind, _, _ in parts))


def _stands_alone(replica):
    seen = dig(replica, "status", "atProvider") or {}
    if replica["kind"] == "Instance":
        return bool(seen) and not seen.get("replicateSourceDb")
    return seen.get("instanceType") == "CLOUD_SQL_INSTANCE" or seen.get("replicationRole") == "None"


def _cloud_name(obj):
    return (dig(obj, "metadata", "annotations", "crossplane.io/external-name") or "").rpartition("/")[2]


def _by_name(entries):
    return {each["name"]: str(each["value"]) for each in entries or ()}


def _group(parts, kind, name):
    return _by_name(next((fields.get("parameter") for *which, fields in parts if which == [kind, name]), ()))


def _rds(server, parts, replicas):
    parameters = _group(parts, "ParameterGroup", server.get("parameterGroupName"))
    sizes = server["instanceClass"], server["allocatedStorage"]
    return Running(server["engineVersion"], *sizes, bool(server.get("multiAz")), replicas, parameters)


def _aurora(server, parts, replicas):
    classes = [fields["instanceClass"] for kind, _, fields in parts if kind == "ClusterInstance"]
    parameters = _group(parts, "ClusterParameterGroup", server.get("dbClusterParameterGroupName"))
    size = classes[0] if len(set(classes)) == 1 else None
    return Running(server["engineVersion"], size, None, parameters=parameters, standbys=len(classes) - 1)


def _azure(server, parts, replicas):
    parameters = {name: str(fields.get("value")) for kind, name, fields in parts if kind.endswith("Configuration")}
    storage = server.get("storage.sizeGb") or server["storageMb"] / 1024
    available = bool(server.get("highAvailability.mode"))
    return Running(server["version"], server["skuName"], storage, available, replicas, parameters)


def _cloud_sql(server, parts, replicas):
    version = ".".join(re.findall(r"\d+", server["databaseVersion"]))
    available, flags = server.get("settings.availabilityType") == "REGIONAL", server.get("settings.databaseFlags")
    return Running(version, server["settings.tier"], server["settings.diskSize"], available, replicas, _by_name(flags))


def _alibaba(server, parts, replicas):
    return Running(server["engineVersion"], server["dbInstanceClass"], server["dbInstanceStorageInGB"])


_CLOUDS = {"aws-rds": _rds, "aws-aurora": _aurora, "azure": _azure, "gcp-cloudsql": _cloud_sql, "alibaba-rds": _alibaba}


def of_manifest(spec):
    """Return what an operator's cluster runs once it has rolled out this spec."""
    image = re.search(r":(\d+)[^/:]*$", spec.get("imageName", ""))
    disk = dig(spec, "storage", "size") or dig(spec, "volume", "size")
    return Running(
        version=image[1] if image else dig(spec, "postgresql", "version"),
        size=dig(spec, "resources", "requests", "cpu"),
        storage_gb=int(disk.removesuffix("Gi")),
        parameters=dig(spec, "postgresql", "parameters"),
        standbys=(spec.get("instances") or spec["numberOfInstances"]) - 1,
    )


def shows_healthy(cluster):
    status = cluster.get("status") or {}
    return status.get("phase") == "Cluster in healthy state" or status.get("PostgresClusterStatus") == "Running"


def rolled_out(operator, cluster, earlier):
    """Return what the cluster runs. While the operator is at work that is as it was `earlier`, but for the version."""
    instance = operator.instances.get(Ref.to(cluster))
    done = instance and instance.postgres and shows_healthy(cluster) and not getattr(instance, "operation", None)
    runs = of_manifest(instance.spec) if done else earlier
    return runs and instance and runs._replace(version=str(instance.major))
