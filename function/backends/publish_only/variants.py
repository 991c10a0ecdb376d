"""Ways to be a replica or to supply a password that the providers' CRDs allow but our back ends never use."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from function.backend_api.backend import Reader
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import ServerObservation
from function.frozen import copy_with

_PLACES = (("spec", "forProvider"), ("spec", "initProvider"))
_WRITE_ONLY_SECRETS = ("passwordWoSecretRef", "masterPasswordWoSecretRef")
_OWN_DATA = (
    "masterPasswordSecretRef",
    "masterPasswordWoSecretRef",
    "manageMasterUserPassword",
    "snapshotIdentifier",
    "restoreToPointInTime",
)
_WRITE_ONLY = (
    "a write-only password is never reported, and is sent only when its version changes; if the two always change "
    "together, set Publish.mapping.password to [{}]"
)
_KEPT_BY_RDS = (
    "RDS keeps the password in Secrets Manager (manageMasterUserPassword); copy it, for example with External Secrets, "
    "to the key password of the Secret {}-password in the team's namespace, and set Publish.mapping.password to "
    "[{{secretKey: {{name: '{{name}}-password', key: password}}}}]"
)


def of(reader: Reader) -> Reader:
    """Extend a back end's reader to resources that another step composed."""
    is_other_replica = _REPLICAS.get(reader.name, lambda _: False)

    def read(server: Observed, resources: ObservedResources) -> ServerObservation:
        seen = reader.read(server, resources)
        why_not = _why_no_password(server)
        # The provider's Secret keeps the password from before the change.
        return copy_with(seen, login=copy_with(seen.login, password="", gone=why_not)) if why_not else seen

    return replace(reader, read=read, is_replica=lambda server: reader.is_replica(server) or is_other_replica(server))


def _asked(server: Observed, field: str) -> Any:
    return next((value for place in _PLACES if (value := server.get(*place, field)) not in (None, "", False)), None)


def _asks_any(server: Observed, *fields: str) -> bool:
    return any(_asked(server, field) is not None for field in fields)


def _why_no_password(server: Observed) -> str:
    for place in _PLACES:
        fields, path = server.at(*place), ".".join(place)
        for field in filter(fields.has, _WRITE_ONLY_SECRETS):
            key = fields.text(field, "key")
            return _WRITE_ONLY.format(f"{{secretKey: {{nameFrom: {path}.{field}.name, key: {key}}}}}")
        if fields.text("administratorPasswordWo"):
            return _WRITE_ONLY.format(f"{{fieldPath: {path}.administratorPasswordWo}}")
    return _KEPT_BY_RDS.format(server.metadata.text("name")) if _asked(server, "manageMasterUserPassword") else ""


def _is_aurora_secondary(cluster: Observed) -> bool:
    """A cluster that joins a global database with no login or data of its own copies the primary's."""
    joins = _asks_any(cluster, "globalClusterIdentifier") and not _asks_any(cluster, *_OWN_DATA)
    return joins or _asks_any(cluster, "replicationSourceIdentifier")


def _is_cloud_sql_replica(instance: Observed) -> bool:
    is_reader = _asked(instance, "instanceType") in ("READ_REPLICA_INSTANCE", "READ_POOL_INSTANCE")
    return is_reader or (_asks_any(instance, "masterInstanceName") and not _is_observed(instance))


def _is_rds_replica(instance: Observed) -> bool:
    sources = ("replicateSourceDb", "replicateSourceDbRef", "replicateSourceDbSelector")
    return _asks_any(instance, *sources) and not _is_observed(instance)


def _is_observed(server: Observed) -> bool:
    """Once a server is observed, its status says whether a replica created through initProvider was promoted."""
    return bool(server.text("status", "atProvider", "id"))


_REPLICAS: dict[str, Callable[[Observed], bool]] = {
    "aws-rds": _is_rds_replica,
    "aws-aurora": _is_aurora_secondary,
    "gcp-cloudsql": _is_cloud_sql_replica,
}
