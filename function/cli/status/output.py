"""Formats reports as a table of all databases, as the details of one, or as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

import click

from function.cli.fleet.databases import name_of
from function.cli.live import group_of
from function.cli.status import support
from function.cli.status.report import DETAILS, Report, State
from function.sandbox.objects import describe, dig

_HEADER = ("NAMESPACE", "NAME", "STATE", "BACKEND", "ENGINE", "SIZE", "DISK", "SUPPORT", "WHY")
_COLOURS = {State.TROUBLED: "red", State.CHANGING: "yellow"}
_LONGEST_WHY = 100


def as_json(reports: Sequence[Report], today: date) -> str:
    databases = [
        {
            **dict(zip(("apiVersion", "kind", "name", "namespace"), each.owner, strict=True)),
            "backend": each.backend or None,
            "engine": each.engine or None,
            "state": each.state,
            "reason": each.why and each.why.reason,
            "message": each.why and each.why.message,
            **{name: each.status.get(name) for name in ("connection", *DETAILS)},
            "support": each.support
            and {"ends": str(each.support.ends), "by": each.support.by, "near": bool(each.support.warning(today))},
            "conditions": [condition._asdict() for condition in each.conditions],
            "unready": [
                {"key": key, "kind": ref.kind, "name": ref.name, "state": state} for key, ref, state in each.unready
            ],
        }
        for each in reports
    ]
    return json.dumps({"databases": databases, "supportAsOf": str(support.AS_OF)}, indent=2)


def as_table(reports: Sequence[Report], today: date) -> str:
    rows = [_HEADER, *(_row(each, today) for each in reports)]
    widths = [max(len(row[column]) for row in rows) for column in range(len(_HEADER))]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    lines[1:] = (click.style(line, fg=_COLOURS.get(each.state)) for line, each in zip(lines[1:], reports, strict=True))
    counts = Counter(each.state for each in reports)
    summary = ", ".join(f"{counts[state]:,} {state}" for state in State if counts[state])
    if near := sum(bool(each.support and each.support.warning(today)) for each in reports):
        summary += f"; {near:,} near or past the end of support (dates as of {support.AS_OF})"
    hint = [f"For details: function-database status {name_of(reports[0].owner)}"] if reports[0].why else []
    return "\n".join([*lines, "", f"{summary}.", *hint])


def at_length(report: Report) -> str:
    lines = [f"{describe(report.owner)} is {click.style(report.state, fg=_COLOURS.get(report.state))}."]
    if report.why:
        lines.append(f"{report.why.reason}: {report.why.message}".removesuffix(": "))
    lines += ["", *(f"{label:<20}{value}" for label, value in _facts(report) if value), ""]
    for each in report.conditions:
        message = "" if each == report.why else each.message
        lines.append(f"{each.type:<20}{each.status:<9}{each.reason}{message and f': {message}'}")
    if report.unready:
        lines.append("")
    for key, ref, state in report.unready:
        kind = f"{ref.kind.lower()}.{group_of(ref.api_version)}".removesuffix(".")
        within = f" -n {ref.namespace}" if ref.namespace else ""
        lines.append(f"{key or ref.kind} {state}: kubectl describe {kind} {ref.name}{within}")
    return "\n".join(lines)


def _row(report: Report, today: date) -> tuple[str, ...]:
    disk, why = dig(report.status, "server", "storageGB"), report.why
    words = " ".join(f"{why.reason}: {why.message}".removesuffix(": ").split()) if why else ""
    cells = (
        *(report.owner.namespace, report.owner.name, report.state, report.backend),
        f"{report.engine} {report.version}".strip(),
        dig(report.status, "server", "size"),
        disk and f"{disk} GB",
        report.support and report.support.warning(today),
    )
    shortened = words if len(words) <= _LONGEST_WHY else f"{words[: _LONGEST_WHY - 3]}..."
    return *(str(cell or "-") for cell in cells), shortened


def _facts(report: Report) -> Iterator[tuple[str, object]]:
    server, connection = (report.status.get(name) or {} for name in ("server", "connection"))
    yield "Back end", report.backend
    yield "Engine", f"{report.engine} {report.version}".strip()
    yield "End of support", report.support and f"{report.support.ends} (the date for {report.support.by})"
    yield "Size", server.get("size")
    yield "Disk", server.get("storageGB") and f"{server['storageGB']} GB"
    yield "Identifier", server.get("id")
    yield "Final snapshot", server.get("finalSnapshot")
    yield "Secret", connection.get("secretName")
    yield "Address", connection.get("endpoint") and f"{connection['endpoint']}:{connection.get('port', '')}"
    yield "Missing keys", ", ".join(connection.get("missing") or ())
    yield "Last rotation", dig(report.status, "rotation", "last")
    yield "Next rotation", dig(report.status, "rotation", "next")
    yield "Next window", dig(report.status, "maintenance", "nextWindow")
    for each in dig(report.status, "maintenance", "waiting") or ():
        yield "Pending change", f"{each.get('field')}: {each.get('from') or '(none)'} -> {each.get('to') or '(none)'}"
