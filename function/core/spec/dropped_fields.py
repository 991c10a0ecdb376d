"""Finds unknown fields that the API server silently dropped, in kubectl's last-applied annotation."""

import json

from function.api.problems import unknown_fields
from function.api.spec import DatabaseSpec
from function.api.status import Reason
from function.backend_api.issues import Issue
from function.backend_api.objects import Observed
from function.core.observe.world import LAST_APPLIED
from function.core.platform import Platform
from function.core.spec.written import others_fields


def dropped_fields(written: Observed, platform: Platform, *, legacy: bool) -> list[Issue]:
    text = written.annotation(LAST_APPLIED)
    try:
        applied = json.loads(text) if text else None
    except (ValueError, RecursionError):
        return []
    spec = applied.get("spec") if isinstance(applied, dict) else None
    if not isinstance(spec, dict):
        return []
    others = others_fields(platform, legacy=legacy)
    problems = unknown_fields(DatabaseSpec, {name: value for name, value in spec.items() if name not in others}, "spec")
    return [Issue(Reason.UNKNOWN_FIELD, field, f"{message} (the API server dropped it)") for field, message in problems]
