"""Reads a live server's name, address and login, and derives Settings for it, on each back end that can adopt."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from function.api.scalars import Engine
from function.backend_api.manifests import as_dict
from function.backend_api.names import RELEASED
from function.backend_api.rules import DEFAULT_PORTS
from function.backends.common.aws.spec import ENGINES as RDS_ENGINES
from function.backends.gcp_cloudsql.kinds import ADDRESS_TYPE
from function.cli.live import Live, group_of
from function.cli.migrate import networks
from function.cli.migrate.errors import CannotMoveError
from function.cli.migrate.fields import block, external_name, known
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig

_AURORA_ENGINES: dict[str, Engine] = {"aurora-postgresql": "postgres", "aurora-mysql": "mysql"}
_CLOUD_SQL_ENGINES: dict[str, Engine] = {"POSTGRES": "postgres", "MYSQL": "mysql"}
_CLOUD_SQL_ADDRESSES = {"private": "privateIpAddress", "psc": "dnsName", "public": "publicIpAddress"}


class Server(NamedTuple):
    name: str
    """The server's name in the cloud."""
    engine: Engine
    host: str
    port: str
    username: str
    settings: Object
    takes_any_user: bool = False
    """Whether a login other than `username` can be adopted."""
    database: str | None = None
    """None if the cloud reports the first database. Otherwise the only composed database, or empty."""


class Surroundings(NamedTuple):
    live: Live
    composed: Sequence[Object]
    published: Sequence[str]
    """The values in the application's Secret."""

    def of_kind(self, *kinds: str) -> list[Object]:
        return [each for each in self.composed if each["kind"] in kinds and dig(each, "spec", "forProvider")]

    def only_name(self, *kinds: str) -> str:
        found = self.of_kind(*kinds)
        return external_name(found[0]) if len(found) == 1 else ""


def can_be_adopted(ref: Ref) -> bool:
    return _kind(ref) in _READERS


def is_server(resource: Object) -> bool:
    """Whether this is a primary server that a back end can adopt."""
    is_replica = (
        known(resource, "replicateSourceDb")
        or known(resource, "masterInstanceName")
        or (known(resource, "createMode") == "Replica" and known(resource, "replicationRole") != "None")
    )
    is_released = dig(resource, "metadata", "annotations", RELEASED)
    return can_be_adopted(Ref.to(resource)) and not (is_replica or is_released)


def read(resource: Object, around: Surroundings) -> Server:
    server = _READERS[_kind(Ref.to(resource))](resource, around)
    if not (server.name and server.host):
        raise CannotMoveError("its provider reports no name or address for the server; wait until it is Ready")
    config = as_dict(dig(resource, "spec", "providerConfigRef")) or {"name": "default"}
    server.settings["providerConfigRef"] = {key: config[key] for key in ("name", "kind") if key in config}
    return server


def _kind(ref: Ref) -> tuple[str, str]:
    return group_of(ref.api_version).replace(".m.", "."), ref.kind


def _engine(names: dict[str, Engine], spelled: Any) -> Engine:
    if (engine := names.get(str(spelled))) is None:
        raise CannotMoveError(f"its engine is {spelled}, which no back end supports for this kind; use kind: Publish")
    return engine


def _settings(backend: str, region: Any, size: Object, **section: Object) -> Object:
    return {"backend": backend, "region": region, "sizes": {"small": size}, **section}


def _aws(resource: Object, around: Surroundings, backend: str, size: Object) -> Object:
    if known(resource, "manageMasterUserPassword") or known(resource, "masterUserSecret"):
        raise CannotMoveError("RDS rotates its password, so a copy would expire; turn off manageMasterUserPassword")
    return _settings(backend, known(resource, "region"), size, aws=networks.aws(resource, around.live))


def _rds(resource: Object, around: Surroundings) -> Server:
    return Server(
        name=known(resource, "identifier") or "",
        engine=_engine(dict(RDS_ENGINES), known(resource, "engine")),
        host=known(resource, "address") or "",
        port=str(known(resource, "port") or ""),
        username=known(resource, "username") or "",
        settings=_aws(resource, around, "aws-rds", {"instanceClass": known(resource, "instanceClass")}),
    )


def _aurora(resource: Object, around: Surroundings) -> Server:
    scaling = block(known(resource, "serverlessv2ScalingConfiguration"))
    classes = [known(member, "instanceClass") for member in around.of_kind("ClusterInstance")]
    size = {"instanceClass": next(iter(classes), None)}
    if scaling.get("maxCapacity"):
        size = {key: scaling.get(key) for key in ("minCapacity", "maxCapacity")}
    return Server(
        name=external_name(resource),
        engine=_engine(_AURORA_ENGINES, known(resource, "engine")),
        host=known(resource, "endpoint") or "",
        port=str(known(resource, "port") or ""),
        username=known(resource, "masterUsername") or "",
        settings=_aws(resource, around, "aws-aurora", size),
    )


def _azure(resource: Object, around: Surroundings) -> Server:
    engine: Engine = "mysql" if resource["apiVersion"].startswith("dbformysql.") else "postgres"
    section = networks.azure(resource, engine, around.of_kind("FlexibleServerFirewallRule"))
    size = {"instanceClass": known(resource, "skuName")}
    return Server(
        name=external_name(resource),
        engine=engine,
        host=known(resource, "fqdn") or "",
        port=str(DEFAULT_PORTS[engine]),
        username=known(resource, "administratorLogin") or "",
        settings=_settings("azure", known(resource, "location"), size, azure=section),
        database=around.only_name("FlexibleDatabase", "FlexibleServerDatabase"),
    )


def _cloud_sql(resource: Object, around: Surroundings) -> Server:
    engine = _engine(_CLOUD_SQL_ENGINES, str(known(resource, "databaseVersion")).partition("_")[0])
    addresses = {name: (known(resource, field) or "").rstrip(".") for name, field in _CLOUD_SQL_ADDRESSES.items()}
    offered = [name for name, host in addresses.items() if host]
    # An instance can have several addresses. Choose the one that the applications already use.
    in_use = [name for name in offered if addresses[name] in {each.partition(":")[0] for each in around.published}]
    chosen = next(iter(in_use), None) or dig(resource, "metadata", "annotations", ADDRESS_TYPE)
    address = chosen if chosen in offered else next(iter(offered), "public")
    size = {"instanceClass": block(known(resource, "settings")).get("tier")}
    return Server(
        name=external_name(resource),
        engine=engine,
        host=addresses[address],
        port=str(DEFAULT_PORTS[engine]),
        username=around.only_name("User"),
        settings=_settings("gcp-cloudsql", known(resource, "region"), size, gcp=networks.gcp(resource, address)),
        takes_any_user=True,
        database=around.only_name("Database"),
    )


_READERS: dict[tuple[str, str], Callable[[Object, Surroundings], Server]] = {
    ("rds.aws.upbound.io", "Instance"): _rds,
    ("rds.aws.upbound.io", "Cluster"): _aurora,
    ("dbforpostgresql.azure.upbound.io", "FlexibleServer"): _azure,
    ("dbformysql.azure.upbound.io", "FlexibleServer"): _azure,
    ("sql.gcp.upbound.io", "DatabaseInstance"): _cloud_sql,
}
