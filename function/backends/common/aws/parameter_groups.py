"""Parameter groups. A group is for one major version, so an upgrade moves the server to a new group.

A group that is attached to a running server takes effect only at a reboot, but a later change to a dynamic parameter
takes effect at once. So the function attaches such a group first, and then adds the dynamic parameters.
"""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from function.api import GROUP
from function.api.scalars import Engine, is_lower
from function.backend_api import issues, manifests
from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.build import Built
from function.backend_api.issues import Issue
from function.backend_api.names import RELEASED
from function.backend_api.objects import Fields, Manifest, Observed
from function.backend_api.rules import major_version
from function.backends.common import companions, managed, static_parameters
from function.backends.common.aws import resources, versions
from function.backends.common.aws.resources import AwsInput, AwsKind
from function.backends.common.parameter_values import plain_number

PARAMETERS = "parameters-"
AWAITS_REBOOT = f"{GROUP}/awaits-reboot"
"""Annotation on a group: the parameters that were set while the server was running and that need a reboot."""

_FIELD = "spec.serverParameters"
RESOURCES = {
    f"{PARAMETERS}*": ResourceRules(
        serves=_FIELD,
        immutable=resources.immutable("family", "description"),
        carries={"spec.forProvider.parameter": Carried(_FIELD, "status.atProvider.parameter")},
    )
}


class Release(NamedTuple):
    """A version and its parameter group. RDS accepts a new major version only together with a matching group."""

    version: str | None
    group: str | None


class ParameterGroups(NamedTuple):
    kind: AwsKind
    field: str
    """The field by which a server names its group."""
    upgrade_applies_group: bool
    """Whether a group that is attached during a major upgrade takes effect without another reboot."""

    def requested(self, server: Observed | None) -> Release:
        if server is None:
            return Release(None, None)
        wanted = server.at("spec", "forProvider")
        return Release(wanted.text("engineVersion") or None, wanted.text(self.field) or None)

    def build(self, given: AwsInput, engine: str, values: Mapping[str, str]) -> tuple[Built, Release]:
        """Return the groups, and the release that the server can have now. `engine` is RDS's engine name."""
        version, found = versions.reachable(given)
        current, runs = self.requested(given.server), versions.running(given.server)
        if given.spec.adopt and not (values or current.group or self._runs_with_ours(given)):
            return Built(self._may_be_attached(given), found), Release(version, None)
        stem = f"{given.names.cloud}-{engine}"
        # While the status is blank, the name of the server's group is the only evidence of its version.
        grouped = (current.group or "").removeprefix(stem).replace("-", ".")
        floor = runs or (versions.numbers(grouped) if given.was_available or given.origin else "")
        floor = "" if versions.starts_afresh(given) else floor
        major = _highest_major(given.spec.engine, version, floor)
        if major is None or (given.origin and not floor):
            waiting = [issues.applying(_FIELD, "waits until the server's version is known")] if values else []
            return Built(self._may_be_attached(given), waiting), current

        label = major.replace(".", "-")
        key, name, suffix = f"{PARAMETERS}{engine}{label}", stem + label, f"-{engine}{label}"
        observed = given.resources.get(key)
        if observed is None and current.group == name:
            # A stale XR can hide the group, and so the annotation that lists what awaits a reboot.
            observed = resources.find(given, key, self.kind, suffix)
        oldest = major_version(given.spec.engine, floor) if floor else major
        upgrading = major != oldest
        entries, awaiting, notes = self._contents(given, key, observed, name, values, upgrading=upgrading)
        fields = {"family": engine + major, "parameter": entries or None}
        group = resources.resource(given, self.kind, suffix, fields, external_name=name)
        if awaiting:
            manifests.annotate(group, {AWAITS_REBOOT: ",".join(awaiting)})
        groups, found = {key: group} | self._still_needed(given, key, engine, oldest), [*found, *notes]

        if given.server and current.group != name and not _is_usable(observed):
            field = "spec.version" if upgrading else _FIELD
            return Built(groups, [*found, issues.applying(field, f"waits for {key} to be ready")]), current
        return Built(groups, found), Release(version, name)

    def _contents(
        self,
        given: AwsInput,
        key: str,
        group: Observed | None,
        name: str,
        values: Mapping[str, str],
        *,
        upgrading: bool,
    ) -> tuple[list[dict[str, Any]], Sequence[str], Sequence[Issue]]:
        """Return the group's entries, the names of those that await a reboot, and the issues to report."""
        sent = _by_name(group, "spec", "forProvider")
        if not values and not sent and not (group and group.annotation(AWAITS_REBOOT)):
            return [], (), ()
        platforms = _overridden(given, key)
        sent = {each: entry for each, entry in sent.items() if each not in platforms}
        engine, notes = given.spec.engine, []
        wanted = {each: plain_number(engine, each, value) for each, value in sorted(values.items())}
        static = {each for each in wanted.keys() | sent.keys() if static_parameters.is_static(engine, each)}
        awaiting = set(group.annotation(AWAITS_REBOOT).split(",") if group else ()) - {""}

        servers = (each for each in _servers(given) if not each.annotation(RELEASED))
        attached = [each.text("status", "atProvider", self.field) for each in servers]
        comes_late = any(each not in ("", name) for each in attached) and not (upgrading and self.upgrade_applies_group)
        if comes_late:
            awaiting |= wanted.keys() & static | platforms
        if name in attached:
            awaiting |= {each for each in static - platforms if wanted.get(each) != _value(sent.get(each))}
        if sent.keys() - static:
            # An upgrade moves PostgreSQL replicas to RDS's default group. Ours is attached later, with all its
            # parameters.
            if name in attached and any(each.startswith("default.") for each in attached):
                awaiting |= wanted.keys()
        elif wanted.keys() - static and (comes_late or (group and given.was_available and not any(attached))):
            wanted = {each: value for each, value in wanted.items() if each in static}
            notes.append(issues.applying(_FIELD, "waits until the server has its parameter group"))

        if awaiting:
            what = (
                f"{', '.join(sorted(awaiting))}: set while the server was running, so the change takes effect only "
                "after a reboot"
            )
            notes.append(
                issues.remark(
                    _FIELD, f"{what}. Reboot the server yourself; the provider does not report whether you have"
                )
            )
        shown = _by_name(group, "status", "atProvider") or sent
        entries = [
            {"name": each, "value": value, "applyMethod": _apply_method(value, shown.get(each), static=each in static)}
            for each, value in wanted.items()
        ]
        return entries, sorted(awaiting), notes

    def _still_needed(self, given: AwsInput, wanted: str, engine: str, oldest: str) -> dict[str, Manifest]:
        return {
            key: manifests.repeat(group)
            for key, group in _groups(given).items()
            if key != wanted and (self._is_used(given, group) or _may_be_used(group, engine, oldest))
        }

    def _may_be_attached(self, given: AwsInput) -> dict[str, Manifest]:
        """A server may have been moved to any usable group, although neither its spec nor its status shows that now."""
        return {
            key: manifests.repeat(group)
            for key, group in _groups(given).items()
            if self._is_used(given, group) or not resources.health(group).error
        }

    def _runs_with_ours(self, given: AwsInput) -> bool:
        attached = given.server and given.server.text("status", "atProvider", self.field)
        return any(group.annotation(managed.EXTERNAL_NAME) == attached for group in _groups(given).values())

    def _is_used(self, given: AwsInput, group: Observed) -> bool:
        name, server = group.annotation(managed.EXTERNAL_NAME), given.server
        if server is None or not server.text("status", "atProvider", self.field):
            return True
        return any(
            name in (each.text("spec", "forProvider", self.field), each.text("status", "atProvider", self.field))
            for each in _servers(given)
        )


def unless_copied_again(given: AwsInput, release: Release) -> Release:
    """The provider restores a deleted copy again, at its source's version. RDS rejects that with a later version."""
    is_copied_again = given.spec.restore_from and given.was_available and versions.creation_is_failing(given.server)
    return Release(None, None) if is_copied_again else release


def _groups(given: AwsInput) -> dict[str, Observed]:
    return {key: group for key in given.resources.listed(PARAMETERS) if (group := given.resources.get(key))}


def _servers(given: AwsInput) -> list[Observed]:
    """Return the server and its replicas, which share its group."""
    replicas = map(given.resources.get, given.resources.listed(companions.REPLICA))
    return [each for each in (given.server, *replicas) if each]


def _overridden(given: AwsInput, key: str) -> set[str]:
    """Return the names of the parameters that overrides in Settings add to a group after it is built."""
    patches = (patch for _, pattern, patch in given.overrides if fnmatchcase(key, pattern))
    lists = (manifests.dig(patch, ("spec", "forProvider", "parameter")) for patch in patches)
    return {str(entry.get("name")) for entries in lists for entry in manifests.as_list(entries, dict)}


def _is_usable(group: Observed | None) -> bool:
    """A group whose parameters RDS rejected is also Ready, but empty."""
    health = group and resources.health(group)
    return bool(health and health.ready and not health.error)


def _may_be_used(group: Observed, engine: str, oldest: str) -> bool:
    """RDS does not delete a group in use, and the server may have any from its running version up, unreported.

    A stale read can hide that it was attached, and an upgrade that was taken back may still be running.
    """
    family = group.text("spec", "forProvider", "family")
    return _is_usable(group) and not is_lower(versions.numbers(family.removeprefix(engine)), oldest)


def _highest_major(engine: Engine, wanted: str | None, floor: str) -> str | None:
    highest = floor if not wanted or is_lower(wanted, floor) else wanted
    return major_version(engine, highest) if highest else None


def _by_name(group: Observed | None, *place: str) -> dict[str, Fields]:
    return {each.text("name"): each for each in group.each(*place, "parameter")} if group else {}


def _value(entry: Fields | None) -> str | None:
    return entry.text("value") if entry else None


def _apply_method(value: str, shown: Fields | None, *, static: bool) -> str:
    """RDS keeps the apply method of an unchanged value, such as a default. The provider would resend ours forever."""
    deferred = static or (shown and shown.text("value") == value and shown.text("applyMethod") == "pending-reboot")
    return "pending-reboot" if deferred else "immediate"
