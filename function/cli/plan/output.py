"""Formats a plan as text, JSON or Markdown."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import click

from function.cli.fleet.databases import name_of
from function.cli.masking import MASK
from function.cli.plan.consequences import IN_FORCE, NEW_VALUE, OLD_VALUE
from function.cli.plan.model import Change, Effect, Planned
from function.sandbox.objects import timestamp

_COLOURS = {
    Effect.DATA_LOSS: "red",
    Effect.NEW_PASSWORD: "yellow",
    Effect.RESTART: "yellow",
    Effect.HELD_BACK: "magenta",
}
_SECRET_NAME = re.compile(
    r"pass(word|wd|phrase)(?!_|.*(ref|key|selector)$)|secret_?(access_?)?key$|^Secret ", re.IGNORECASE
)
_LOGIN_IN_URI = re.compile(r"(://[^/:@\s]*:)[^@\s]+@")
_LONGEST_VALUE = 60
_MOST_NAMES = 8


def as_json(plans: Sequence[Planned]) -> str:
    databases = [
        {
            **dict(zip(("apiVersion", "kind", "name", "namespace"), each.owner, strict=True)),
            "backend": each.backend,
            "changes": [_change(change) for change in each.changes],
            "notes": list(each.notes),
            "error": each.error or None,
        }
        for each in plans
    ]
    return json.dumps({"databases": databases, "summary": _counts(plans)}, indent=2)


def as_text(plans: Sequence[Planned]) -> str:
    """Print each change once, with the databases that it affects, so that a fleet fits on a screen."""
    lines = []
    for (effect, field, values, when, message), names in _grouped(plans):
        label = click.style(f"{effect:<12}", fg=_COLOURS.get(effect), bold=effect in _COLOURS)
        lines.append(f"{label}  {field}{values and f': {values}'}  ({when})")
        lines += [f"{'':14}{line}" for line in (_some(names), message) if line]
    lines += [f"{label}: {_some(names)}: {words}" for (label, words), names in _remarks(plans)]
    return "\n".join([*lines, *([""] if lines else []), _summary(plans)])


def as_markdown(plans: Sequence[Planned]) -> str:
    lines = [f"**{_summary(plans)}**"]
    if groups := _grouped(plans):
        lines += ["", "| Effect | Databases | Field | Change | When | |", "|---|---|---|---|---|---|"]
    for (effect, field, values, when, message), names in groups:
        label = effect if effect is Effect.ONLINE else f"**{effect}**"
        cells = label, _escaped(_some(names)), _code(field), _code(values), when, _escaped(message)
        lines.append(f"| {' | '.join(cells)} |")
    remarks = [f"- {label}: {_escaped(f'{_some(names)}: {words}')}" for (label, words), names in _remarks(plans)]
    return "\n".join([*lines, *([""] if remarks else []), *remarks])


def _change(change: Change) -> dict[str, Any]:
    composed = [
        each for each in change.consequences if each.effect is Effect.ONLINE and each.resource not in ("", IN_FORCE)
    ]
    return {
        "field": change.field,
        "old": _masked(change.field, change.old),
        "new": _masked(change.field, change.new),
        "effect": change.effect,
        "effects": change.effects,
        "when": _when(change),
        "edited": change.is_edit,
        "message": change.message,
        "resources": [
            {
                "key": each.resource,
                "path": each.path,
                "old": _masked(each.path, each.old),
                "new": _masked(each.path, each.new),
            }
            for each in composed
        ],
    }


def _when(change: Change) -> str:
    return "never" if change.effect is Effect.HELD_BACK else timestamp(change.at) if change.at else "now"


def _masked(name: str, value: Any) -> Any:
    """Mask the data of an edited Secret, and any password that someone wrote into a spec or an override."""
    if isinstance(value, bool | None) or value in (OLD_VALUE, NEW_VALUE):
        return value
    if _SECRET_NAME.search(name if name.startswith("Secret ") else name.rpartition(".")[2]):
        return MASK
    if isinstance(value, dict):
        return {
            key: _masked(str(value.get("name", key)) if key == "value" else key, each) for key, each in value.items()
        }
    if isinstance(value, list):
        return [_masked("", each) for each in value]
    return _LOGIN_IN_URI.sub(rf"\1{MASK}@", value) if isinstance(value, str) else value


def _grouped(plans: Sequence[Planned]) -> list[tuple[tuple[Effect, str, str, str, str], list[str]]]:
    groups: dict[tuple[Effect, str, str, str, str], list[str]] = {}
    for planned in plans:
        for change in planned.changes:
            values = [_shown(_masked(change.field, each)) for each in (change.old, change.new)]
            when = _when(change) + ("" if change.is_edit else ", with no edit")
            shown = "" if change.old is None and change.new is None else " -> ".join(values)
            groups.setdefault((change.effect, change.field, shown, when, change.message), []).append(
                name_of(planned.owner)
            )
    return sorted(groups.items(), key=lambda group: list(Effect).index(group[0][0]))


def _remarks(plans: Sequence[Planned]) -> Iterator[tuple[tuple[str, str], list[str]]]:
    groups: dict[tuple[str, str], list[str]] = {}
    for planned in plans:
        for remark in [("cannot plan", planned.error)] if planned.error else [("note", each) for each in planned.notes]:
            groups.setdefault(remark, []).append(name_of(planned.owner))
    yield from sorted(groups.items(), key=lambda group: group[0][0])


def _counts(plans: Sequence[Planned]) -> dict[str, int]:
    """Count databases. A database whose changes have different effects is counted under each of them."""
    counts = Counter(effect for each in plans for effect in {change.effect for change in each.changes})
    return {
        "databases": len(plans),
        "changed": sum(bool(each.changes) for each in plans),
        "errors": sum(bool(each.error) for each in plans),
        **{effect.value: counts[effect] for effect in Effect},
    }


def _summary(plans: Sequence[Planned]) -> str:
    counts = _counts(plans)
    total = f"{counts['databases']:,} database{'' if counts['databases'] == 1 else 's'}"
    effects = ", ".join(f"{counts[effect]:,} {effect}" for effect in Effect if counts[effect])
    summary = f"Changes to {counts['changed']:,} of {total}: {effects}." if effects else f"No changes to {total}."
    if counts["errors"] == counts["databases"] > 0:
        summary = ""
    return f"{summary} {counts['errors']:,} could not be planned.".lstrip() if counts["errors"] else summary


def _shown(value: Any) -> str:
    is_plain = isinstance(value, str) and value.isprintable() and value
    text = "(none)" if value is None else value if is_plain else json.dumps(value, separators=(", ", ": "))
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 3]}..."


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")


def _escaped(text: str) -> str:
    """Escape users' text, so that it cannot end a table cell or become a link or a mention."""
    return re.sub(r"[\\`*_\[\]|@~\r\n]", lambda match: f"&#{ord(match[0])};", html.escape(text, quote=False))


def _code(text: str) -> str:
    return f"<code>{_escaped(text)}</code>" if re.search(r"[`|\r\n]", text) else text and f"`{text}`"
