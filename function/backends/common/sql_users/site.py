"""One server's provider-sql resources during one reconcile. Their state is kept in the ProviderConfig's annotations."""

from collections.abc import Iterable
from typing import Any

from function.api import GROUP
from function.backend_api import issues, manifests
from function.backend_api.build import BuildInput
from function.backend_api.objects import Kind, Manifest, Observed
from function.backends.common import managed
from function.backends.common.sql_users import steps
from function.backends.common.sql_users.steps import Step

CONFIG = "sql-config"
TAKES = 20 * issues.MINUTE
"""Longer than the provider's retry interval."""


class Site:
    def __init__(self, given: BuildInput[Any]) -> None:
        self.given = given
        self.listed = frozenset(given.resources.listed("sql-"))
        """The resources that the XR refers to. Crossplane deletes only these when they are left out."""
        self.resources: dict[str, Manifest] = {}
        self.issues: list[issues.Issue] = []
        self.is_working = False
        """A step is starting, or the provider is still working on one."""
        engine = "postgresql" if given.spec.engine == "postgres" else "mysql"
        self.api_version = f"{engine}.sql.{'' if given.legacy else 'm.'}crossplane.io/v1alpha1"
        self._namespace = "" if given.legacy else given.names.namespace
        self._config_name = f"{given.names.object}-sql"
        self._config: Observed | None = None
        self._notes: dict[str, str] = {}
        self._composed: dict[str, Observed] = {}
        self._done: set[str] = set()
        self._obstructed: set[str] = set()
        self._is_watched: dict[str, bool] = {}

    def is_installed(self) -> bool:
        """One unknown kind makes Crossplane fail the whole reconcile, which would also stop the repair of Secrets."""
        self._config = self.given.resources.get(CONFIG)
        if self._config is None and self.has_kind("ProviderConfig", likely=True):
            self._config = self._find(CONFIG, "ProviderConfig", self._config_name)
            return True
        return self._config is not None

    def has_kind(self, kind: str, *, likely: bool) -> bool:
        return self.given.installed.has(Kind(self.api_version, kind), likely=likely)

    def as_it_is(self) -> dict[str, Manifest]:
        observed = ((key, self.given.resources.get(key)) for key in sorted(self.listed))
        return {key: manifests.repeat(each) for key, each in observed if each}

    def recall(self, topic: str) -> list[str]:
        return self._config.annotation(f"{GROUP}/{topic}").split() if self._config else []

    def note(self, topic: str, words: list[str]) -> None:
        if words:
            self._notes[f"{GROUP}/{topic}"] = " ".join(sorted(set(words)))

    def configure(self, admin_secret: str, source: str, connection: dict[str, str]) -> None:
        credentials = {"source": source, "connectionSecretRef": managed.secret_reference(self.given, admin_secret)}
        if CONFIG in self._obstructed:
            return
        self.is_working |= self._config is None
        self.resources[CONFIG] = {
            "apiVersion": self.api_version,
            "kind": "ProviderConfig",
            "metadata": {"name": self._config_name, "namespace": self._namespace or None, "annotations": self._notes},
            "spec": {"credentials": credentials, **connection},
        }

    def find(self, key: str, kind: str) -> Observed | None:
        """Return the resource even if a stale XR hides it, or it is being deleted."""
        return self.given.resources.get(key) or self._find(key, kind, self._name(key))

    def take(self, step: Step, *, may_begin: bool = True) -> Manifest | None:
        """Compose a step that has started or whose dependencies are done. Call this for the dependencies first.

        The provider polls a resource every ten minutes, and backs off on a failing one. So if a step's work was lost
        with its server or its parent, the resource is left out. It is then composed again in order, without its stale
        status.
        """
        found = self.find(step.key, step.kind)
        if found is None:
            is_due = may_begin and self._config is not None and self._done.issuperset(step.after)
            if not is_due or step.key in self._obstructed:
                return None
            self.is_working = True
            return self.add(step, None) if self._may_add_another(step.kind) else None
        if steps.is_leaving(found):
            return None
        if self.is_undone(step, found):
            self.is_working = True
            if step.key not in self.listed:
                self.resources[step.key] = manifests.repeat(found)
            return None
        self._composed[step.key] = found
        if steps.is_done(found):
            self._done.add(step.key)
        elif found.condition("Synced").text("status") == "True":
            self.is_working = True
        return self.add(step, found)

    def _may_add_another(self, kind: str) -> bool:
        """Compose only one resource of a kind that is new.

        Crossplane starts one watch for each resource of a kind that it has not seen before. Until Crossplane restarts,
        every event of that kind then counts once per watch against each XR's circuit breaker.
        """
        if kind not in self._is_watched:
            existing = filter(None, map(self.given.resources.get, self.listed))
            self._is_watched[kind] = any(each.text("kind") == kind for each in existing)
            return True
        return self._is_watched[kind]

    def is_undone(self, step: Step, found: Observed) -> bool:
        parent, noted = self._composed.get(step.parent), found.annotation(steps.PARENT_CREATED)
        has_new_parent = parent is not None and noted not in ("", steps.created_at(parent))
        is_stale = has_new_parent or steps.server_of(found) != self.given.replacements
        return (is_stale or steps.cannot_be_locked(step, found)) and not steps.may_delete(found)

    def composed(self, key: str) -> Observed | None:
        """Return the resource of a step that was taken in this reconcile, if it exists and belongs to this server."""
        return self._composed.get(key)

    def add(self, step: Step, found: Observed | None) -> Manifest:
        name = self._name(step.key)
        manifest = self.resources[step.key] = managed.resource(
            self.given,
            Kind(self.api_version, step.kind),
            name,
            step.parameters,
            # Without an external name, the provider writes one, which causes one more event.
            external_name=step.sql_name or name,
            policies=list(step.policies),
            password=step.password,
            # The provider notices a new password only by comparing it with the one that it wrote there.
            connection_secret=name if step.is_login else None,
        )
        config_kind = None if self.given.legacy else "ProviderConfig"
        manifest["spec"]["providerConfigRef"] = {"name": self._config_name, "kind": config_kind}
        if self.given.replacements:
            manifests.annotate(manifest, {steps.REPLACEMENTS: str(self.given.replacements)})
        if parent := self._composed.get(step.parent):
            manifests.annotate(manifest, {steps.PARENT_CREATED: steps.created_at(parent)})
        elif found and step.parent:
            manifests.annotate(manifest, {steps.PARENT_CREATED: found.annotation(steps.PARENT_CREATED)})
        return manifest

    def permit_deletion(self, step: Step) -> None:
        self.add(step._replace(policies=steps.DELETING), None)

    def remove(self, step: Step) -> bool:
        """Continue deleting what a resource manages. Return whether the resource still exists."""
        found = self.find(step.key, step.kind)
        if found and not steps.is_leaving(found) and not (step.key in self.listed and steps.will_delete(found)):
            self.permit_deletion(step)
        return found is not None

    def report_waiting(self, keys: Iterable[str], field: str, doing: str) -> None:
        """Report steps that are not composed yet. The core reports only on composed resources."""
        if not all(key in self.resources for key in keys):
            self.issues.append(issues.applying(field, f"provider-sql is {doing}", TAKES))

    def report_ending(self, resource: Observed | None, field: str, doing: str) -> None:
        if resource and (error := managed.health(resource).error):
            why = f"{doing} failed and will be retried; provider-sql says: {error}"
            self.issues.append(issues.held_back(field, why))
        else:
            self.issues.append(issues.applying(field, f"provider-sql is {doing}", TAKES))

    def _name(self, key: str) -> str:
        return self.given.names.child("sql", key.removeprefix("sql-"))

    def _find(self, key: str, kind: str, name: str) -> Observed | None:
        owner = self.given.names.owner
        found = self.given.resources.find(key, Kind(self.api_version, kind), name, self._namespace, owner)
        if found.obstacle and key not in self._obstructed:
            self._obstructed.add(key)
            if found.leaving:
                why = f"waits for the {found.obstacle}, left by an earlier resource of this name, to be deleted"
                self.issues.append(issues.applying("spec.users", why))
            else:
                why = (
                    f"the {found.obstacle} already exists and does not belong to this XR, so the function does "
                    "not write it; delete it"
                )
                self.issues.append(issues.held_back("spec.users", why))
        return found.resource
