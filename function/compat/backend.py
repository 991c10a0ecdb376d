"""The back-end base classes of release 0.1.0, with adapters to the current interface."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic

from function.api.problems import Problem
from function.api.scalars import Engine
from function.api.settings import Settings, Size
from function.api.spec import DatabaseSpec
from function.api.status import Evidence
from function.backend_api import backend as declared
from function.backend_api.backend import SecretLayout
from function.backend_api.build import BuildInput, Built, S
from function.backend_api.features import SUPPORTED, Feature
from function.backend_api.issues import held_back
from function.backend_api.names import Names
from function.backend_api.objects import Kind, Manifest, Observed
from function.backend_api.observation import Health, SecretValue
from function.backend_api.rules import EngineRules
from function.compat.values import Blueprint, LoginReading, Reading, Stock
from function.core.observe.resources import obstacle_condition

_LAST_RELEASED_FEATURE = Feature.LOOKUP


class Reader(ABC):
    """Understands a provider's objects, whoever composed them."""

    name: ClassVar[str]
    """Published as the Secret's `provider`."""
    server_kinds: ClassVar[frozenset[tuple[str, str]]]
    """The (API group, kind) of each kind of server."""
    evidence: ClassVar[Evidence]
    """The level of evidence that it gives when the provider reports the administrator's password."""
    writes_connection_secret: ClassVar[bool] = True
    """Its servers are managed resources, which publish to their spec.writeConnectionSecretToRef."""

    @abstractmethod
    def read(self, server: Observed, stock: Stock) -> Reading:
        """Read a server and its related resources. Any field may be missing, and another step may compose them."""

    def login_secret(self, server: Observed) -> tuple[SecretValue, SecretValue] | None:
        """For Publish, if the provider reports no login: the Secret keys that hold the username and the password."""
        return None

    def is_replica(self, server: Observed) -> bool:
        return False

    def owns(self, server: Observed) -> bool:
        return (server.text("apiVersion").partition("/")[0], server.text("kind")) in self.server_kinds

    def reader_declaration(self) -> declared.Reader:
        return declared.Reader(
            name=self.name,
            server_kinds=self.server_kinds,
            evidence=self.evidence,
            read=lambda server, resources: self.read(server, Stock(resources)).observation(),
            is_replica=self.is_replica,
            login_secret=self.login_secret,
            writes_connection_secret=self.writes_connection_secret,
        )


class Backend(Reader, Generic[S]):
    section: ClassVar[str]
    """The name of its part of Settings."""
    section_model: type[S]
    engines: ClassVar[Mapping[Engine, EngineRules]]
    unsupported: ClassVar[Mapping[Feature, str]]
    """What its provider lacks, each with the reason and what to do instead."""
    legacy_only: ClassVar[bool] = False
    """Its provider has cluster-scoped kinds only."""
    in_cluster: ClassVar[bool] = False
    """An operator runs it: there is no region or provider config, and a restored server gets the requested login."""
    resource_keys: ClassVar[tuple[str, ...]]
    """The keys of what it composes, with * for the variable part. The server's is `server`."""
    stateful_keys: ClassVar[tuple[str, ...]] = ("server",)
    """Those that hold data. Once observed they are kept, even if the builder omits them."""
    immutable_fields: ClassVar[Mapping[str, tuple[str, ...]]]
    """For each key, the dotted paths whose change would replace the resource or block its updates."""
    immutable_settings: ClassVar[tuple[str, ...]] = ()
    """The attributes of its section that cannot change on an existing database."""
    fixed_size: ClassVar[str] = ""
    """Why a server cannot be resized, if it cannot."""
    misplaced: ClassVar[Mapping[str, str]] = {}
    """Field names that people put in its section or in overrides by mistake, each with where it belongs."""
    deletes_password_secrets: ClassVar[bool] = False
    """When a server is deleted, its provider deletes the Secrets that it read passwords from."""
    snapshots_are_global: ClassVar[bool] = False
    """Snapshots are found by name alone, so access to one database must not give access to any snapshot."""

    @abstractmethod
    def server_kind(self, engine: Engine, *, legacy: bool) -> Kind: ...

    @abstractmethod
    def build(self, blueprint: Blueprint[S]) -> dict[str, Manifest]:
        """Return the resources by key. The server is named `names.object`; if it has a connection Secret, that is
        named `provider_secret_name(names)`."""

    @abstractmethod
    def size_problem(self, size: Size) -> str | None:
        """Say why an entry of Settings.sizes is invalid for this back end."""

    def read_login(self, server: Observed, stock: Stock, username: str) -> LoginReading:
        """Read a login of spec.users."""
        return LoginReading(usable=False)

    def user_evidence(self, section: S | None) -> Evidence:
        """The level of evidence that it gives when the provider reports a user's password."""
        return Evidence.ACKNOWLEDGED

    def needs_admin_secret(self, section: S | None) -> bool:
        """Whether additional users and databases are created by a provider that logs in as the administrator."""
        return False

    def password_secret(self, names: Names, section: S | None, username: str | None, *, admin: bool) -> SecretLayout:
        """Lay out a login's Secret. `section` is None while Settings name another back end."""
        return SecretLayout(f"{names.object}-password" if admin else names.child("password", username or ""))

    def makes_password(self, section: S | None, server: Observed | None) -> bool:
        """Whether the provider or the cloud generates the administrator's password."""
        return False

    def unconfigured(self, settings: Settings, section: S) -> Mapping[Feature, str]:
        """Name the features that these Settings rule out, each with the setting to change."""
        return {}

    def settings_problems(self, settings: Settings, section: S) -> Iterable[Problem]:
        return ()

    def spec_problems(self, spec: DatabaseSpec, section: S) -> Iterable[Problem]:
        """Check what `engines` cannot express."""
        return ()

    def refused_edits(self, old: DatabaseSpec, new: DatabaseSpec) -> Mapping[str, str]:
        """Map each attribute of the spec that this back end cannot change to the reason.

        The core adds those that no back end can change. A fix other than reverting the field may follow a semicolon.
        """
        return {}

    def logins_of(self, user: str) -> list[str]:
        """Name the SQL logins of an entry in spec.users."""
        return [user] if Feature.ALTERNATING_LOGINS in self.unsupported else [user, f"{user}_b"]

    def extra_keys(self, spec: DatabaseSpec) -> set[str]:
        """Name the keys beyond the standard ones that the Secret will have."""
        wanted = {"reader-endpoint": spec.read_replicas, "pooler-endpoint": spec.pooler}
        return {key for key, asked in wanted.items() if asked}

    def declaration(self) -> declared.Backend[S]:
        """Adapt this back end to the current interface. Features added after 0.1.0 are unsupported."""
        known = list(Feature)[: list(Feature).index(_LAST_RELEASED_FEATURE) + 1]
        later = "the back end was written before this field existed; remove the field"
        features = dict.fromkeys(Feature, later) | dict.fromkeys(known, SUPPORTED) | dict(self.unsupported)
        return declared.Backend(
            reader=self.reader_declaration(),
            settings=declared.SettingsRules(
                section=self.section,
                model=self.section_model,
                size_problem=self.size_problem,
                problems=self.settings_problems,
                rules_out=self.unconfigured,
                immutable=self.immutable_settings,
                misplaced=self.misplaced,
            ),
            spec=declared.SpecRules(
                engines=self.engines,
                features=features,
                problems=self.spec_problems,
                refused_edits=self.refused_edits,
                fixed_size=self.fixed_size,
                snapshots_are_global=self.snapshots_are_global,
            ),
            logins=self._login_rules,
            resources={
                key: declared.ResourceRules(
                    serves="spec", holds_data=key in self.stateful_keys, immutable=self.immutable_fields.get(key, ())
                )
                for key in (*self.stateful_keys, *self.immutable_fields, *self.resource_keys)
            },
            server_kind=lambda engine, legacy: (
                self.server_kind(engine, legacy=legacy) if legacy or not self.legacy_only else None
            ),
            build=self._built,
            health=_by_ready_condition,
            in_cluster=self.in_cluster,
            extra_keys=frozenset(self.extra_keys(DatabaseSpec(engine=next(iter(self.engines))))),
        )

    def _login_rules(self, section: S | None, server: Observed | None) -> declared.LoginRules:
        return declared.LoginRules(
            provider_makes_password=self.makes_password(section, server),
            secret=lambda names, username, admin: self.password_secret(names, section, username, admin=admin),
            deletes_password_secrets=self.deletes_password_secrets,
            read_user=lambda found, resources, name: self.read_login(found, Stock(resources), name).observation(),
            user_evidence=self.user_evidence(section),
            needs_admin_secret=self.needs_admin_secret(section),
        )

    def _built(self, given: BuildInput[S]) -> Built:
        blueprint = Blueprint.of(given)
        resources = self.build(blueprint)
        taken = (held_back(key, obstacle_condition(each).message) for key, each in blueprint.stock.obstacles.items())
        return Built(resources, [*blueprint.notices, *taken])


def _by_ready_condition(resource: Observed) -> Health:
    ready = resource.condition("Ready")
    return Health(ready.text("status") != "False", ready.text("reason"))
