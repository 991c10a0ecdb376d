"""The manual's page that compares the back ends, from what each declares."""

from collections.abc import Callable
from typing import Any, get_args

from function import backends
from function.api.scalars import Engine
from function.backend_api.backend import Backend
from function.backend_api.features import Feature
from function.schemas import markdown


def page() -> str:
    everyone = [backends.load(name) for name in backends.NAMES]

    def row(title: str, cell: Callable[[Backend[Any]], str]) -> list[str]:
        return [title, *map(cell, everyone)]

    def feature_row(feature: Feature) -> list[str]:
        return row(feature.value, lambda backend: "no" if backend.spec.features[feature] else "yes")

    def engine_row(engine: Engine) -> list[str]:
        return row(f"`engine: {engine}`", lambda backend: _versions(backend, engine))

    rows = [
        row("Section of `Settings`", lambda backend: f"`{backend.settings.section}`"),
        row("Namespaced XR", lambda backend: "yes" if backend.server_kind("postgres", False) else "no"),
        row("Claim or v1-style XR", lambda backend: "yes"),
        *map(engine_row, get_args(Engine)),
        row("Evidence for the password", lambda backend: f"`{backend.reader.evidence}`"),
        row("Change of `size`", lambda backend: "no" if backend.spec.fixed_size else "yes"),
        *map(feature_row, Feature),
    ]
    return markdown.page(
        "# Back ends",
        "`Settings.backend` chooses the service that runs the database. Each back end's page has its settings, its "
        "limits and what to install. None has been tested with a real cloud account: see [what was "
        "tested](tested.md).",
        markdown.table(["", *(f"[{each.name}](backends/{each.name}.md)" for each in everyone)], rows),
        "The default version is in bold; `Settings.limits.versions` offers others. With `Settings.verifyLogin`, the "
        "evidence is `verified` everywhere.",
        'A "yes" may need a setting, such as a bucket for backups. If an XR uses a feature marked "no", the '
        "condition `SpecApplied` and [`validate`](validate.md) say why it is unsupported and what to do instead.",
    )


def _versions(backend: Backend[Any], engine: Engine) -> str:
    if (rules := backend.spec.engines.get(engine)) is None:
        return "no"
    return ", ".join(f"**{version}**" if version == rules.default_version else version for version in rules.versions)
