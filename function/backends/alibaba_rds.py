"""ApsaraDB RDS through provider-alibaba.

The provider reports the address and port only in its answer to Create, makes the password itself and shows it once,
ignores every edit, and always asks for a public endpoint.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from pydantic import Field

from function.api.base import Model
from function.api.problems import Problem
from function.api.scalars import Engine
from function.api.settings import Settings, Size
from function.api.spec import DatabaseSpec
from function.api.status import Evidence
from function.backends import managed
from function.core.backend import Backend
from function.core.blueprint import Blueprint
from function.core.features import Feature
from function.core.observed import Observed
from function.core.plan import Manifest
from function.core.reading import LoginReading, Reading
from function.core.rules import EngineRules, NameRule, PasswordRule
from function.core.stock import SERVER, Kind, Stock, provider_secret_name

_KIND = Kind("database.alibaba.crossplane.io/v1alpha1", "RDSInstance")
_STORAGE_STEP = 5
_IGNORES_EDITS = "the provider ignores every edit"
_NO_FIELD = "the provider has no field for it; use the Alibaba Cloud console"
_OWN_PASSWORD = "the provider makes its own password and cannot change it"
_ALWAYS_PUBLIC = "the provider always asks for a public endpoint; limit who reaches it with securityIPList"
_USERNAME = NameRule(
    r"[a-z][a-z0-9_]{0,14}[a-z0-9]",
    "2 to 16 lower-case letters, digits and '_', starting with a letter and not ending with '_'",
    frozenset({"root", "admin", "postgres", "aurora", "replicator", "user", "select", "table"}),
    ("pg_",),
)
_DATABASE = NameRule(".+", "a name")


def _rules(*versions: str, default: str) -> EngineRules:
    return EngineRules(versions, default, _USERNAME, _DATABASE, PasswordRule(), storage_gb=(20, 32000))


class AlibabaSettings(Model):
    """For the back end alibaba-rds. The region is the ProviderConfig's."""

    security_ip_list: list[str] = Field(alias="securityIPList", min_length=1)
    """The addresses and CIDR blocks that may connect. The endpoint is always public."""


class AlibabaRds(Backend[AlibabaSettings]):
    name = "alibaba-rds"
    section = "alibaba"
    section_model = AlibabaSettings
    server_kinds = frozenset({("database.alibaba.crossplane.io", "RDSInstance")})
    evidence = Evidence.ACKNOWLEDGED
    legacy_only = True
    engines: ClassVar = {
        "postgres": _rules("10", "11", "12", "13", "14", "15", "16", "17", "18", default="16"),
        "mysql": _rules("5.6", "5.7", "8.0", default="8.0"),
    }
    unsupported: ClassVar = {
        Feature.FIRST_DATABASE: "the provider creates no database; PostgreSQL has the database postgres",
        Feature.HIGH_AVAILABILITY: "the provider has no field for it; choose a size whose class has a standby",
        Feature.SERVER_PARAMETERS: _NO_FIELD,
        Feature.OWN_PASSWORD: f"{_OWN_PASSWORD}; remove the field",
        Feature.ROTATION: f"{_OWN_PASSWORD}; delete the account in the console, and it makes a new one",
        Feature.BACKUP: _NO_FIELD,
        Feature.BACKUP_SCHEDULE: _NO_FIELD,
        Feature.BACKUP_GENERATION: _NO_FIELD,
        Feature.POOLER: _NO_FIELD,
        Feature.READ_REPLICAS: _NO_FIELD,
        Feature.RESTORE: _NO_FIELD,
        Feature.RESTORE_SNAPSHOT: _NO_FIELD,
        Feature.ADOPT: "the provider cannot import an instance; remove the field",
        Feature.DATABASES: "the provider's account may not create databases; use the Alibaba Cloud console",
        Feature.USERS: "the provider's account may not create users; use the Alibaba Cloud console",
        Feature.ALTERNATING_LOGINS: "there are no further users",
        Feature.LOOKUP: "look-ups exist for AWS only; use fallback.port",
    }
    resource_keys = (SERVER,)
    immutable_fields: ClassVar = {
        SERVER: tuple(
            f"spec.forProvider.{field}"
            for field in (
                "engine",
                "engineVersion",
                "dbInstanceClass",
                "dbInstanceStorageInGB",
                "securityIPList",
                "masterUsername",
            )
        )
    }
    immutable_settings = ("security_ip_list",)
    fixed_size = _IGNORES_EDITS
    misplaced: ClassVar = dict.fromkeys(("vpcId", "vSwitchId", "private", "publiclyAccessible"), _ALWAYS_PUBLIC)

    def server_kind(self, engine: Engine, *, legacy: bool) -> Kind:
        return _KIND

    def makes_password(self, section: AlibabaSettings | None, server: Observed | None) -> bool:
        return True

    def size_problem(self, size: Size) -> str | None:
        return managed.class_only(size, "rds.pg.s1.small")

    def settings_problems(self, settings: Settings, section: AlibabaSettings) -> Iterator[Problem]:
        if settings.region:
            yield Problem("Settings.region", "the provider takes the region from its ProviderConfig; set it there")

    def spec_problems(self, spec: DatabaseSpec, section: AlibabaSettings) -> Iterator[Problem]:
        if spec.storage_gb and (over := spec.storage_gb % _STORAGE_STEP):
            fix = f"use {spec.storage_gb - over + _STORAGE_STEP}"
            yield Problem("spec.storageGB", f"must be a multiple of {_STORAGE_STEP} on {self.name}; {fix}")

    def refused_edits(self, old: DatabaseSpec, new: DatabaseSpec) -> Mapping[str, str]:
        edited = (name for name in ("version", "size", "storage_gb") if getattr(old, name) != getattr(new, name))
        return dict.fromkeys(edited, _IGNORES_EDITS)

    def build(self, blueprint: Blueprint[AlibabaSettings]) -> dict[str, Manifest]:
        spec, names = blueprint.spec, blueprint.names
        postgres = spec.engine == "postgres"
        # The external name is also Create's idempotency token, so a second database of this name needs another.
        external_name = f"{names.cloud}-{blueprint.incarnation}"
        server = {
            "apiVersion": _KIND.api_version,
            "kind": _KIND.kind,
            "metadata": {"name": names.object, "annotations": {managed.EXTERNAL_NAME: external_name}},
            "spec": {
                "forProvider": {
                    "engine": "PostgreSQL" if postgres else "MySQL",
                    "engineVersion": f"{spec.version}.0" if postgres else spec.version,
                    "dbInstanceClass": blueprint.size and blueprint.size.class_for(spec.engine),
                    "dbInstanceStorageInGB": spec.storage_gb,
                    "securityIPList": ",".join(blueprint.section.security_ip_list),
                    "masterUsername": spec.credentials.username,
                },
                "deletionPolicy": spec.deletion_policy,
                "providerConfigRef": {"name": blueprint.settings.provider_config_ref.name},
                "writeConnectionSecretToRef": managed.secret_reference(blueprint, provider_secret_name(names)),
            },
        }
        return {SERVER: server}

    def read(self, server: Observed, stock: Stock) -> Reading:
        status, wanted = server.at("status", "atProvider"), server.at("spec", "forProvider")
        ready, reason, error = managed.health(server)
        engine: Engine = "mysql" if wanted.text("engine").lower() == "mysql" else "postgres"
        made = status.get("accountReady")
        gone = "delete the account in the Alibaba Cloud console, and the provider makes a new one"
        return Reading(
            engine=engine,
            available=ready,
            state=status.text("dbInstanceStatus") or reason,
            error=error,
            identity=status.text("dbInstanceID"),
            provider={key: server.detail(key) for key in ("endpoint", "port", "username")},
            requested={"username": wanted.text("masterUsername")},
            never={
                "endpoint": "the provider reports the address only once, at creation; add the key endpoint, from the "
                "Alibaba Cloud console, to the provider's connection Secret",
                "port": "the provider reports the port only at creation, and did not; look it up in the Alibaba Cloud "
                "console and set fallback.port in the Composition's input",
            },
            database="postgres" if engine == "postgres" else None,
            # TLS is off until it is switched on in the console.
            sslmode="prefer",
            login=LoginReading(server.detail("password"), to_be_made=made is False, gone=gone if made is True else ""),
        )


BACKEND = AlibabaRds()
