"""Validates the Settings input, once for each distinct input."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from function.api import GROUP
from function.api.problems import InvalidError, Problem, parse, suggestion
from function.api.settings import SECTIONS, Settings
from function.backend_api.backend import Backend
from function.backend_api.features import Feature
from function.backend_api.issues import Issue, held_back
from function.backend_api.manifests import dig
from function.backend_api.names import digest
from function.core import platform_checks

Backends = Callable[[str], Backend[Any]]

_METADATA = ("annotations", "finalizers", "labels")
_IDENTITY = (
    ("apiVersion",),
    ("kind",),
    ("metadata", "name"),
    ("metadata", "namespace"),
    ("metadata", "annotations", "crossplane.io/external-name"),
    ("spec", "writeConnectionSecretToRef"),
)


@dataclass(frozen=True, slots=True)
class Platform:
    """Validated Settings, and everything that can be derived from them without an XR."""

    backend: Backend[Any]
    settings: Settings
    section: Any
    digest: str
    lacking: Mapping[Feature, str]
    pinned: Mapping[str, Any] = field(repr=False)
    """The Settings fields that cannot change on an existing database, as JSON by path."""


def load(raw: dict[str, Any], backends: Backends) -> Platform:
    settings = parse(Settings, {key: value for key, value in raw.items() if key not in SECTIONS}, "Settings")
    backend = backends(settings.backend)
    root = f"Settings.{backend.settings.section}"
    own = raw.get(backend.settings.section, {})
    misplaced = [
        Problem(
            f"Settings.{name}",
            f"is not used by the back end {backend.name}; put its settings in {backend.settings.section}",
        )
        for name in SECTIONS
        if name in raw and name != backend.settings.section
    ]
    misplaced += [
        Problem(f"{root}.{name}", f"unknown field; {hint}")
        for name, hint in backend.settings.misplaced.items()
        if isinstance(own, dict) and name in own and name not in _field_names(backend)
    ]
    if misplaced:
        raise InvalidError(*misplaced)
    section = parse(backend.settings.model, own, root)
    if problems := [*_problems(settings, backend), *backend.settings.problems(settings, section)]:
        raise InvalidError(*problems)

    platform = _platform(backend, settings, section, digest(json.dumps(raw, sort_keys=True)))
    if problems := list(platform_checks.problems(settings, backend, platform.lacking)):
        raise InvalidError(*problems)
    return platform


def as_pinned(platform: Platform, pinned: Mapping[str, Any]) -> tuple[Platform, list[Issue]]:
    """Restore the old value of each Settings field whose change would replace or disconnect an existing database."""
    changed = {path: old for path, old in pinned.items() if platform.pinned.get(path, old) != old}
    if not changed:
        return platform, []
    settings, section = platform.settings.model_dump(), platform.section.model_dump()
    fix = "restore that value, and use a second Composition for new databases"
    issues = []
    for path, old in changed.items():
        why = f"cannot change on an existing database, which keeps {json.dumps(old)}"
        issues.append(held_back(f"Settings.{path}", f"{why}; {fix}"))
        _, in_section, name = path.rpartition(".")
        (section if in_section else settings)[name] = old
    backend = platform.backend
    old_settings = parse(Settings, settings, "Settings")
    old_section = parse(backend.settings.model, section, f"Settings.{backend.settings.section}")
    return _platform(backend, old_settings, old_section, platform.digest), issues


def _platform(backend: Backend[Any], settings: Settings, section: Any, input_digest: str) -> Platform:
    ruled_out = backend.settings.rules_out(settings, section)
    lacking = {feature: why for feature in Feature if (why := backend.spec.features[feature] or ruled_out.get(feature))}
    return Platform(backend, settings, section, input_digest, lacking, _pinned(settings, section, backend))


def _field_names(backend: Backend[Any]) -> set[str]:
    return {each.alias or name for name, each in backend.settings.model.model_fields.items()}


def _pinned(settings: Settings, section: Any, backend: Backend[Any]) -> dict[str, Any]:
    own = section.model_dump(mode="json", include=set(backend.settings.immutable))
    common = {"installation"} if backend.in_cluster else {"installation", "region", "provider_config_ref"}
    return settings.model_dump(mode="json", include=common) | {
        f"{backend.settings.section}.{k}": v for k, v in own.items()
    }


def _problems(settings: Settings, backend: Backend[Any]) -> Iterator[Problem]:
    for name, size in sorted(settings.sizes.items()):
        if problem := backend.settings.size_problem(size):
            yield Problem(f"Settings.sizes.{name}", problem)
    if (default := settings.defaults.size) and default not in settings.sizes:
        yield Problem("Settings.defaults.size", f"{default!r} is not in sizes; {suggestion(default, settings.sizes)}")
    if settings.lookup.enabled and (reason := backend.spec.features[Feature.LOOKUP]):
        yield Problem("Settings.lookup", f"is not supported on {backend.name}: {reason}")
    if settings.ca_bundle and "ca.crt" in backend.extra_keys:
        why = "the Secret already has the server's own CA as ca.crt; remove the field"
        yield Problem("Settings.caBundle", f"is not supported on {backend.name}: {why}")
    for name, switch in (("lookup", settings.lookup), ("verifyLogin", settings.verify_login)):
        if switch.model_fields_set and "enabled" not in switch.model_fields_set:
            yield Problem(f"Settings.{name}", "has no effect without enabled; set enabled to true or false")
    if backend.in_cluster:
        for attribute, name in (("region", "region"), ("provider_config_ref", "providerConfigRef")):
            if attribute in settings.model_fields_set:
                yield Problem(f"Settings.{name}", f"is not used by the back end {backend.name}; remove it")
    for root, key, patch in settings.overrides_for(*sorted(settings.engine_overrides)):
        if not any(fnmatchcase(key, known) for known in backend.resources):
            fix = suggestion(key, backend.resources)
            yield Problem(root, f"{backend.name} composes no resource with that key; {fix}")
        yield from _override_problems(root, patch)


def _override_problems(root: str, patch: dict[str, Any]) -> Iterator[Problem]:
    for name in sorted(patch.keys() - {"metadata", "spec", "apiVersion", "kind"}):
        yield Problem(f"{root}.{name}", "is not a field of a Kubernetes object; put it below spec or metadata")
    for path in (("spec",), ("metadata",), ("metadata", "annotations"), ("metadata", "labels")):
        if _sets(patch, path) and not isinstance(dig(patch, path), dict):
            yield Problem(f"{root}.{'.'.join(path)}", "must be a mapping")
    if isinstance(metadata := patch.get("metadata"), dict):
        yield from _metadata_problems(f"{root}.metadata", metadata)
    for identity in _IDENTITY:
        if _sets(patch, identity):
            yield Problem(
                f"{root}.{'.'.join(identity)}",
                "cannot be overridden, because the function finds resources by it; remove it",
            )


def _metadata_problems(root: str, metadata: dict[str, Any]) -> Iterator[Problem]:
    for name in sorted(metadata.keys() - {*_METADATA, "name", "namespace"}):
        yield Problem(f"{root}.{name}", f"cannot be set; {suggestion(name, _METADATA)}")
    for part in ("annotations", "labels"):
        entries = metadata.get(part)
        for name, value in entries.items() if isinstance(entries, dict) else ():
            if name.startswith(f"{GROUP}/"):
                yield Problem(f"{root}.{part}.{name}", "cannot be overridden, because the function sets it; remove it")
            elif not isinstance(value, str | None):
                yield Problem(f"{root}.{part}.{name}", "must be a string; quote it")


def _sets(patch: dict[str, Any], path: tuple[str, ...]) -> bool:
    parent = dig(patch, path[:-1])
    return isinstance(parent, dict) and path[-1] in parent
