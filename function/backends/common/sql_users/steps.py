"""A step is one provider-sql resource and its dependencies. The functions here read the state of such a resource."""

from typing import Any, NamedTuple

from function.api import GROUP
from function.backend_api import manifests
from function.backend_api.build import PasswordSecret
from function.backend_api.objects import Observed
from function.backends.common import managed

Parameters = dict[str, Any]
"""A resource's spec.forProvider."""

KEEPING = ("Observe", "Create", "Update")
DELETING = ("Observe", "Delete")

REPLACEMENTS = f"{GROUP}/server-replacements"
"""Annotation: which server the resource was composed for. Resources of the first server do not have it."""
PARENT_CREATED = f"{GROUP}/parent-created"
"""Annotation: when the provider last created the step's parent."""


class Step(NamedTuple):
    key: str
    kind: str
    parameters: Parameters
    sql_name: str | None = None
    after: tuple[str, ...] = ()
    """The keys of the steps that must be done first."""
    parent: str = ""
    """The key of the database or login that this step's work would be dropped with."""
    closes_database: bool = False
    policies: tuple[str, ...] = KEEPING
    password: PasswordSecret | None = None
    is_login: bool = False


def is_done(resource: Observed) -> bool:
    """Ready stays True after an edit or a failure, so the last reconcile must also have succeeded on this spec."""
    synced = resource.condition("Synced")
    is_current = synced.number("observedGeneration") in (0, resource.metadata.number("generation"))
    return is_current and synced.text("status") == "True" and managed.health(resource).ready


def cannot_be_locked(step: Step, resource: Observed) -> bool:
    """Whether a login that was told to lock still names its password. Only a new resource is rid of that.

    Crossplane can remove only fields that it has applied, and after a restore it owns none of the old ones.
    """
    sent = resource.at("spec", "forProvider")
    if not step.is_login or step.password or not sent.has("passwordSecretRef"):
        return False
    return all(sent.get(name) == value for name, value in step.parameters.items())


def is_leaving(resource: Observed) -> bool:
    return resource.metadata.has("deletionTimestamp")


def server_of(resource: Observed) -> int:
    return resource.metadata.number("annotations", REPLACEMENTS)


def created_at(resource: Observed) -> str:
    return resource.annotation("crossplane.io/external-create-succeeded") or "never"


def may_delete(resource: Observed) -> bool:
    return not {"Delete", "*"}.isdisjoint(_policies(resource))


def will_delete(resource: Observed) -> bool:
    """Whether deleting the resource now would make the provider delete what it manages."""
    return _policies(resource) == DELETING and bool(resource.metadata.get("finalizers"))


def _policies(resource: Observed) -> tuple[str, ...]:
    return tuple(manifests.as_list(resource.get("spec", "managementPolicies"), str))
