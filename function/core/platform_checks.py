"""Checks that the back end supports each default and rule in Settings, so that none is silently ignored."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from typing import Any

from function.api.platform_rules import Floors, TagsFrom
from function.api.problems import Problem
from function.api.scalars import Engine
from function.api.settings import Settings
from function.api.status import Evidence
from function.backend_api.backend import Backend
from function.backend_api.features import Feature
from function.core.formats.presets import PRESETS, clash


def problems(settings: Settings, backend: Backend[Any], lacking: Mapping[Feature, str]) -> Iterator[Problem]:
    defaults, floors, engines = settings.defaults, settings.floors or Floors(), backend.spec.engines
    for field, is_set, feature in (
        ("defaults.rotation", defaults.rotation, Feature.ROTATION),
        ("defaults.serverParameters", defaults.server_parameters, Feature.SERVER_PARAMETERS),
        ("defaults.deletionPolicy", defaults.deletion_policy == "Orphan", Feature.ORPHAN),
        ("defaults.maintenanceWindow", defaults.maintenance_window, Feature.MAINTENANCE_WINDOW),
        ("floors.backupRetentionDays", floors.backup_retention_days, Feature.BACKUP),
        ("floors.highAvailability", floors.high_availability, Feature.HIGH_AVAILABILITY),
        ("tagsFrom", settings.tags_from, Feature.TAGS),
        ("monitoring.logs", settings.monitoring.logs, Feature.LOG_EXPORT),
        ("monitoring.queryInsights", settings.monitoring.query_insights, Feature.QUERY_INSIGHTS),
    ):
        if is_set and feature in lacking:
            yield Problem(f"Settings.{field}", f"is not supported on {backend.name}: {lacking[feature]}")

    by_engine: dict[str, Iterable[Engine]] = {
        "defaults.serverParameters": defaults.server_parameters,
        "engineOverrides": settings.engine_overrides,
    }
    for field, entries in by_engine.items():
        for engine in sorted(set(entries).difference(engines)):
            yield Problem(f"Settings.{field}.{engine}", f"{backend.name} does not offer {engine}; remove it")
    for name in dict.fromkeys(defaults.formats):
        if not any(engine in PRESETS[name].engines for engine in engines):
            yield Problem(
                "Settings.defaults.formats", f"{name} does not work with any engine of {backend.name}; remove it"
            )
    for engine, (one, other) in product(engines, combinations(defaults.formats, 2)):
        if key := clash(one, other, engine):
            yield Problem(
                "Settings.defaults.formats", f"{one} and {other} both write the key {key} on {engine}; remove one"
            )
    if defaults.rotation and backend.reader.evidence is Evidence.UNCONFIRMED and not settings.verify_login.enabled:
        why = f"{backend.name} never reports that a password was applied, so the function must log in to confirm it"
        yield Problem("Settings.defaults.rotation", f"{why}; set verifyLogin.enabled too")
    if settings.tags_from:
        yield from _tag_problems(settings.tags_from, backend)


def _tag_problems(tags: TagsFrom, backend: Backend[Any]) -> Iterator[Problem]:
    rule, taken = backend.settings.tag_key, set()
    for field, key in tags.keys().items():
        if rule and (problem := rule.problem(key)):
            yield Problem(f"Settings.tagsFrom.{field}", f"the tag's key {problem}")
        elif key.lower() in taken:
            yield Problem(f"Settings.tagsFrom.{field}", f"the tag {key} is given twice; choose another key")
        taken.add(key.lower())
