"""Reads an instance and its user. No kind publishes an endpoint, a port or a username."""

from collections.abc import Iterator
from typing import NamedTuple

from function.api.scalars import Engine
from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.description import Description
from function.backend_api.names import OWNER
from function.backend_api.objects import Fields, Observed, ObservedResources
from function.backend_api.observation import Capacity, LoginObservation, ServerObservation
from function.backend_api.rules import DEFAULT_PORTS
from function.backends.common import cloud_pooler, companions, managed, promoted
from function.backends.gcp_cloudsql import contents, kinds
from function.backends.gcp_cloudsql.decide import machine, pooler
from function.frozen import copy_with

_ENGINES: dict[str, Engine] = {"POSTGRES": "postgres", "MYSQL": "mysql"}
_STATUS_FIELDS = {"private": "privateIpAddress", "public": "publicIpAddress", "psc": "dnsName"}
_DETAILS = {"private": "privateIP", "public": "publicIP"}
_NO_LOGIN = (
    "no User of this instance has a passwordSecretRef; compose one or, for PostgreSQL, set rootPasswordSecretRef"
)
# The provider creates an instance and then restores into it. It does not retry a restore that failed or never began.
_NOT_RESTORED = (
    "the instance has no user {}, so the restore may have failed and left it empty; run gcloud sql backups restore "
    "on it or, if the data is there, create that user with any password"
)


class _Administrator(NamedTuple):
    login: LoginObservation
    found_name: str = ""
    is_name_unused: bool = False
    """Only the provider's own error shows this, as a User can be out of sight."""


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    status = server.at("status", "atProvider")
    ready, state, error = managed.health(server)
    settings = _block(status, "settings")
    if settings.text("activationPolicy") == "NEVER":
        ready, state = False, "Stopped"
    version = companions.known(server, "databaseVersion") or server.text("spec", "initProvider", "databaseVersion")
    engine = _ENGINES.get(version.partition("_")[0])
    chosen = _address_type(server)
    endpoint = _address(server, chosen)
    databases = list(_inside(server, resources, kinds.DATABASE, companions.DATABASE))
    noted = server.annotation(kinds.USERNAME)
    user = next(_inside(server, resources, kinds.USER, kinds.USER_KEY), None) if noted else None
    login, found, is_name_unused = _administrator(server, user, noted)
    if server.annotation(companions.AWAITS_DATABASE):
        login = companions.awaiting_database(login, databases)
    if state == "Creating":
        # The User may already be on a replacement, while the status still has the previous instance's address.
        login = copy_with(login, usable=False)
    readers = (
        _address(each, chosen)
        for each in companions.of(server, resources, kinds.INSTANCE, companions.REPLICA)
        if _names(each, server, "masterInstanceName") and companions.is_ready(each)
        if not promoted.is_promoted(each, shows_promotion)
    )
    why_no_address = "" if endpoint else lack_of_address(server)
    return ServerObservation(
        engine=engine,
        available=ready,
        state=state,
        error=error,
        # A new instance of the same name has the same connection name, but a new service account.
        identity=status.text("serviceAccountEmailAddress"),
        absent=managed.was_never_made(server),
        running=_capacity(status),
        sent=_capacity(server.at("spec", "forProvider")),
        observed={"endpoint": endpoint, "username": found},
        provider={"endpoint": server.detail(_DETAILS[chosen]) if chosen in _DETAILS else ""},
        requested={"port": str(DEFAULT_PORTS[engine]) if engine else "", "username": noted},
        claims_user=bool(found) or not is_name_unused,
        never={"endpoint": why_no_address} if why_no_address else {},
        database=companions.external_name(databases[0]) if len(databases) == 1 else None,
        extras={
            "ca.crt": server.detail("serverCACertificateCert"),
            "connection-name": status.text("connectionName") or server.detail("connectionName"),
            "reader-endpoint": next(filter(None, readers), ""),
            **(cloud_pooler.keys(endpoint, pooler.PORTS[engine]) if engine and _pools(server, settings) else {}),
        },
        login=login,
    )


def identifiers(server: Observed, _: ObservedResources) -> dict[str, str]:
    status = server.at("status", "atProvider")
    return {
        "project": companions.known(server, "project"),
        "connectionName": status.text("connectionName"),
        "serviceAttachment": status.text("pscServiceAttachmentLink"),
    }


def _pools(server: Observed, settings: Fields) -> bool:
    return pooler.is_on(settings.get(pooler.BLOCK)) and bool(server.annotation(OWNER))


def _capacity(instance: Fields) -> Capacity:
    version = machine.plain(instance.text("databaseVersion"))
    return Capacity(version, _block(instance, "settings").number("diskSize"))


def _is_replica(server: Observed) -> bool:
    return bool(companions.known(server, "masterInstanceName"))


def shows_promotion(replica: Observed) -> bool:
    return replica.text("status", "atProvider", "instanceType") == "CLOUD_SQL_INSTANCE"


def _administrator(server: Observed, user: Observed | None, noted: str) -> _Administrator:
    """Read the User of an instance that we composed."""
    if user is None:
        # A User's reference to its instance is resolved only once that is ready.
        overdue = not noted and companions.is_ready(server)
        return _Administrator(LoginObservation(usable=False, error=_NO_LOGIN if overdue else ""))
    is_absent = managed.is_not_found(user)
    if is_absent and server.has("spec", "initProvider", "restoreBackupContext"):
        return _Administrator(LoginObservation(usable=False, error=_NOT_RESTORED.format(noted)), is_name_unused=True)
    if is_absent and server.has("spec", "initProvider", "clone"):
        # The source had no such user, so there is no inherited password to replace: it can be created.
        return _Administrator(LoginObservation(contents.user_login(user).password, usable=False, to_be_made=True))
    return _Administrator(contents.user_login(user), contents.found_name(user), is_absent)


def _inside(server: Observed, resources: ObservedResources, kind: str, prefix: str) -> Iterator[Observed]:
    return (each for each in companions.of(server, resources, kind, prefix) if _names(each, server, "instance"))


def _names(companion: Observed, server: Observed, field: str) -> bool:
    return companion.text("spec", "forProvider", field).rpartition(":")[2] == companions.external_name(server)


def _address(instance: Observed, chosen: str) -> str:
    return instance.text("status", "atProvider", _STATUS_FIELDS[chosen]).rstrip(".")


def lack_of_address(server: Observed) -> str:
    """Say so if the instance has no address of the type to publish, and is not about to get one."""
    chosen = _address_type(server)
    if _address(server, chosen):
        return ""
    settings = _block(server.at("status", "atProvider"), "settings")
    if not settings.has("ipConfiguration") or chosen in _addresses_to_come(server, settings):
        return ""
    return f"the instance has no {chosen} address; give it one, or publish a type of address that it has"


def _address_type(server: Observed) -> str:
    """Choose by the instance's configuration, not by which address appears first."""
    if (chosen := server.annotation(kinds.ADDRESS_TYPE)) in _STATUS_FIELDS:
        return chosen
    places = (server.at("spec", "forProvider"), server.at("spec", "initProvider"), server.at("status", "atProvider"))
    offered = {each for place in places for each in _address_types(_block(place, "settings"))}
    return next((each for each in ("private", "psc") if each in offered), "public")


def _addresses_to_come(server: Observed, settings: Fields) -> set[str]:
    """A clone gets its settings only once it exists, and they may add any address but a public one."""
    sent = _block(server.at("spec", "forProvider"), "settings")
    unsettled = server.has("spec", "initProvider", "clone") and not sent.has("tier")
    return {*_address_types(settings), *_address_types(sent), *(("private", "psc") if unsettled else ())}


def _address_types(settings: Fields) -> Iterator[str]:
    network = _block(settings, "ipConfiguration")
    if network.text("privateNetwork") or network.has("privateNetworkRef") or network.has("privateNetworkSelector"):
        yield "private"
    if any(each.get("pscEnabled") for each in network.each("pscConfig")):
        yield "psc"
    if network.get("ipv4Enabled"):
        yield "public"


def _block(fields: Fields, name: str) -> Fields:
    """Older API versions wrap each block in a list."""
    return next(iter(fields.each(name)), None) or fields.at(name)


def describe(server: Observed, _: ObservedResources) -> Description:
    """Cloud SQL names a final backup only when it takes it."""
    status = server.at("status", "atProvider")
    return Description(status.text("connectionName"), _block(status, "settings").text("tier"))


READER = Reader(
    name="gcp-cloudsql",
    server_kinds=frozenset((group, kinds.INSTANCE) for group in kinds.GROUPS),
    evidence=Evidence.ECHOED,
    read=_read,
    is_replica=_is_replica,
    contents=contents.read,
)
