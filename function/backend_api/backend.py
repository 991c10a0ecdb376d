"""What a back end is: declarations, a builder and a reader. Policy stays in the core."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple

from function.api.problems import Problem
from function.api.scalars import Engine
from function.api.settings import Settings, Size
from function.api.spec import DatabaseSpec
from function.api.status import Evidence
from function.backend_api.build import BuildInput, Built, S
from function.backend_api.contents import Contents
from function.backend_api.description import Description
from function.backend_api.extensions import Extension
from function.backend_api.features import Feature
from function.backend_api.issues import HOUR
from function.backend_api.names import Names
from function.backend_api.objects import Kind, Observed, ObservedResources
from function.backend_api.observation import Health, LoginObservation, SecretValue, ServerObservation
from function.backend_api.restarts import Edit, Restart
from function.backend_api.rules import EngineRules, NameRule


@dataclass(frozen=True, kw_only=True)
class Reader:
    """Understands a provider's objects, whoever composed them."""

    name: str
    """Published as the Secret's `provider`."""
    server_kinds: frozenset[tuple[str, str]]
    """The (API group, kind) of each kind of server."""
    evidence: Evidence
    """The level of evidence that it gives when the provider reports the administrator's password."""
    read: Callable[[Observed, ObservedResources], ServerObservation]
    """Read a server and its related resources. Any field may be missing, and another step may have composed them."""
    is_replica: Callable[[Observed], bool] = lambda _: False
    login_secret: Callable[[Observed], tuple[SecretValue, SecretValue] | None] = lambda _: None
    """For Publish, if the provider reports no login: the Secret keys that hold the username and the password."""
    contents: Callable[[Observed, ObservedResources], Contents] | None = None
    """For Publish, if logins and databases are declared apart from the server: list all of them.

    It is also given the desired resources that do not exist yet.
    """
    writes_connection_secret: bool = True
    """Its servers are managed resources, which publish to their spec.writeConnectionSecretToRef."""
    gives_way: bool = False
    """Set for kinds that release 0.1.0 did not know, so that existing Compositions behave as before.

    A database of a kind that 0.1.0 knew is preferred, and a mapping of the endpoint and login replaces this reader.
    """
    recognises: Callable[[Observed], bool] | None = None
    """For a kind that can be anything, such as a Helm release: whether this one is a database that can be read."""

    def owns(self, server: Observed) -> bool:
        is_its_kind = (server.text("apiVersion").partition("/")[0], server.text("kind")) in self.server_kinds
        return is_its_kind and (self.recognises is None or self.recognises(server))


@dataclass(frozen=True, kw_only=True)
class SettingsRules(Generic[S]):
    """What a platform team may write in Settings."""

    section: str
    """The name of the back end's part of Settings."""
    model: type[S]
    size_problem: Callable[[Size], str | None]
    """Say why an entry of Settings.sizes is invalid for this back end."""
    problems: Callable[[Settings, S], Iterable[Problem]] = lambda *_: ()
    rules_out: Callable[[Settings, S], Mapping[Feature, str]] = lambda *_: {}
    """Name the features that these Settings rule out, each with the setting to change."""
    immutable: tuple[str, ...] = ()
    """The attributes of the section that cannot change on an existing database."""
    misplaced: Mapping[str, str] = field(default_factory=dict)
    """Field names that people put in the section or in overrides by mistake, each with where it belongs."""
    tag_key: NameRule | None = None
    """What the key of a tag in Settings.tagsFrom may be."""


@dataclass(frozen=True, kw_only=True)
class SpecRules(Generic[S]):
    """What an app team may write."""

    engines: Mapping[Engine, EngineRules]
    features: Mapping[Feature, str]
    """Every feature: SUPPORTED, or why not and what to do instead."""
    problems: Callable[[DatabaseSpec, S], Iterable[Problem]] = lambda *_: ()
    """Check what `engines` cannot express."""
    refused_edits: Callable[[DatabaseSpec, DatabaseSpec], Mapping[str, str]] = lambda *_: {}
    """Given the old spec and the new, map each attribute that this back end cannot change to the reason.

    The core adds those that no back end can change. A fix other than reverting the field may follow a semicolon.
    """
    fixed_size: str = ""
    """Why a server cannot be resized, if it cannot."""
    snapshots_are_global: bool = False
    """Snapshots are found by name alone, so access to one database must not give access to any snapshot."""

    def __post_init__(self) -> None:
        if undeclared := [feature.name for feature in Feature if feature not in self.features]:
            raise TypeError(f"a back end must say whether it supports {', '.join(undeclared)}")


class SecretLayout(NamedTuple):
    """The name, type and labels that a provider needs on the Secret that it reads a password from."""

    name: str
    type: str = "Opaque"
    labels: Mapping[str, str] | None = None


def plain_password_secret(names: Names, username: str, is_administrator: bool) -> SecretLayout:
    return SecretLayout(f"{names.object}-password" if is_administrator else names.child("password", username))


@dataclass(frozen=True, kw_only=True)
class LoginRules:
    """How passwords reach the server."""

    provider_makes_password: bool = False
    """The provider or the cloud generates the administrator's password."""
    sent_with_server: bool = False
    """The administrator's password is a field of the server, so the provider would send it along with other changes."""
    secret: Callable[[Names, str, bool], SecretLayout] = plain_password_secret
    deletes_password_secrets: bool = False
    """When a server is deleted, its provider deletes the Secrets that it read passwords from."""
    read_user: Callable[[Observed, ObservedResources, str], LoginObservation] = lambda *_: LoginObservation(
        usable=False
    )
    """Read a login of spec.users, given the server and the username."""
    user_evidence: Evidence = Evidence.ACKNOWLEDGED
    """The level of evidence that it gives when the provider reports such a login's password."""
    needs_admin_secret: bool = False
    """Additional users and databases are created by a provider that logs in as the administrator."""


class Carried(NamedTuple):
    """A field of a composed resource that implements a field of the XR.

    An override of it is reported as a conflict. If it is a list, the override's entries are added instead.
    """

    field: str
    """The XR's field, such as spec.size."""
    reported_at: str = ""
    """The dotted path, if there is one, that shows the same value once the server has it."""


@dataclass(frozen=True, kw_only=True)
class ResourceRules:
    """One kind of composed resource."""

    serves: str
    """The field of the XR or Settings to name in a condition if this resource is rejected or pending."""
    holds_data: bool = False
    """Once observed it is kept, even if the builder omits it."""
    immutable: tuple[str, ...] = ()
    """The dotted paths whose change would replace the resource."""
    held: Mapping[str, str] = field(default_factory=dict)
    """Dotted paths that must keep their first value for another reason, such as on one engine or in one direction.

    Each maps to the words that follow "changing it" in the message, such as "would overwrite the data".
    """
    carries: Mapping[str, Carried] = field(default_factory=dict)
    """By dotted path, the fields that implement a field of the XR."""
    restarts: Mapping[str, Restart] = field(default_factory=dict)
    """By dotted path, the fields whose change restarts the server."""
    takes: int = HOUR
    """After how many seconds without progress its creation or change counts as stalled."""

    @cached_property
    def reported(self) -> list[tuple[str, list[str], list[str]]]:
        """For each carried field that the status shows: the XR's field, the path, and the path in the status."""
        return [(field, path.split("."), at.split(".")) for path, (field, at) in self.carries.items() if at]

    @property
    def guarded(self) -> Mapping[str, str]:
        """Each path that cannot change on an existing resource, and why."""
        return {**dict.fromkeys(self.immutable, "would replace the resource"), **self.held}


@dataclass(frozen=True, kw_only=True, eq=False)
class Backend(Generic[S]):
    reader: Reader
    settings: SettingsRules[S]
    spec: SpecRules[S]
    logins: Callable[[S | None, Observed | None], LoginRules]
    """Called with the section and the server. The section is None while Settings name another back end."""
    resources: Mapping[str, ResourceRules]
    """By resource key, with * as a wildcard. The first match wins. The server's key is `server`."""
    server_kind: Callable[[Engine, bool], Kind | None]
    """Called with the engine and whether the XR is v1-style. Returns None if the provider has no such kind."""
    build: Callable[[BuildInput[S]], Built]
    health: Callable[[Observed], Health]
    """Read any resource that `build` composes."""
    optional_kinds: Callable[[Engine, bool], Iterable[Kind]] = lambda *_: ()
    """The provider's kinds whose last resource an edit can remove. Called like `server_kind`."""
    read_extension: Callable[[ObservedResources, Extension], Health] = lambda *_: Health(ready=False)
    """Whether a database has that extension, for a back end that supports them."""
    describe: Callable[[Observed, ObservedResources], Description] = lambda *_: Description()
    """Read the server for the XR's status."""
    lookup_service: str = ""
    """The `CloudQuestion.service` of its servers, for a back end that supports look-ups."""
    restarting_edits: Callable[[Edit], Iterable[str]] = lambda _: ()
    """Name the fields of an edit that lead to a change in `ResourceRules.restarts`, for a maintenance window."""
    in_cluster: bool = False
    """An operator runs it: there is no region or provider config, and a restored server gets the requested login."""
    extra_keys: frozenset[str] = frozenset()
    """The keys beyond the standard ones that the Secret has whatever the XR asks for."""
    pooler_keys: frozenset[str] = frozenset({"pooler-endpoint"})
    """The keys that spec.pooler adds."""
    identifiers: Callable[[Observed, ObservedResources], Mapping[str, Any]] = lambda *_: {}
    """Return the server's cloud identifiers, for the pipeline context. Empty values are omitted. Never a password."""

    @property
    def name(self) -> str:
        return self.reader.name
