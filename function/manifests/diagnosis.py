"""Explains syntax errors, and finds characters from copy and paste that YAML would silently accept."""

import json
import re
from collections.abc import Sequence

import yaml

from function.manifests import limits
from function.manifests.errors import ContentError

BAD_TAG = "YAML reads a leading ! as a tag, and this one is unknown or does not fit: quote the value, or drop the tag"

_ODD_SPACE = "[\u00a0\u1680\u2000-\u200d\u202f\u205f\u2060\u3000\ufeff]"
_SMART_QUOTE = "[\u2018-\u201f\u00ab\u00bb]"
_ODD_SPACE_MESSAGE = "a non-breaking or invisible space, often from a web page: replace it with a plain space"
_STRAY_MARK_MESSAGE = "a byte order mark inside the file, often from joining files: remove it"
_SMART_QUOTE_MESSAGE = "smart quotes, often from a word processor: replace them with plain \" or '"

# Inside prose these characters are just text; at the edge of a word they stand where syntax was meant.
_DAMAGED_SCALAR = (
    (re.compile("\ufeff"), _STRAY_MARK_MESSAGE),
    (re.compile(f"(?:-|[^ ]*:)?{_ODD_SPACE}|[^ ]* ?{_ODD_SPACE}(?:#|$)"), _ODD_SPACE_MESSAGE),
    (re.compile(f"{_SMART_QUOTE}.*(?:{_SMART_QUOTE}|[\"'])$"), _SMART_QUOTE_MESSAGE),
)
_TAB = (re.compile(r"^ *(?:- *)?\t"), "a tab in the indentation, which YAML forbids: indent with spaces")
_DAMAGED_LINE = (
    (re.compile("^\ufeff"), _STRAY_MARK_MESSAGE),
    (re.compile(_ODD_SPACE), _ODD_SPACE_MESSAGE),
    (re.compile(_SMART_QUOTE), _SMART_QUOTE_MESSAGE),
    (re.compile(r"^(?:<{7}|={7}|>{7})"), "a merge conflict marker: resolve the conflict"),
    (re.compile(r"^```"), "a Markdown code fence: remove the line"),
    (re.compile(r"^\s*/[/*]"), "a // or /* comment, which neither JSON nor YAML has: remove it"),
    (re.compile(r"^\s*\{\{"), "a template that was not filled in: render it first"),
)
# Matched against the parser's message, which is never shown: it may quote the input.
_CAUSES = (
    ("exceeded", limits.TOO_DEEP),
    ("undefined alias", "YAML reads a leading * as an alias, and no anchor above has this name: quote the value"),
    ("escape", "a backslash in double quotes starts an escape: double it, or use single quotes"),
    ("quoted scalar", "a quote is not closed: add the closing quote"),
    ("mapping values", "a ': ' where no key can start: check the indentation, or quote the value"),
    ("simple key", "a key without ': ': add the colon and a space, or check the indentation"),
    ("any token", "a value starts with a character that YAML reserves: quote the value"),
    ("flow", "a [ or { is not closed, or lacks a comma: fix it, or quote the value if it is text"),
    ("block scalar", "text follows | or > on the same line: move it to the next line, or quote the value"),
    ("block", "this does not line up with the lines above: check the indentation and the quotes"),
    ("document start", "more follows the end of the document: check the indentation, or put --- between objects"),
)


def check_unquoted(text: str, line: int) -> None:
    """Reject an unquoted scalar that contains a look-alike of a space or a quote."""
    for pattern, message in _DAMAGED_SCALAR:
        if pattern.match(text):
            raise ContentError(line, f"{message}, or quote the text if this is intended")


def _damage(text: str, signs: Sequence[tuple[re.Pattern[str], str]], *lines: int) -> ContentError | None:
    """Look on these lines for a character that explains why parsing stopped."""
    all_lines = re.split("\r\n?|\n", text, maxsplit=max(lines))
    for pattern, message in signs:
        for line in lines:
            if 0 < line <= len(all_lines) and pattern.search(all_lines[line - 1]):
                return ContentError(line, message)
    return None


def _text(data: bytes) -> str:
    """Decode well enough to look for the cause of an error."""
    return data.decode(json.detect_encoding(data), "replace")


def explain_bytes(data: bytes, position: int, reason: str) -> ContentError:
    """Say why the bytes at this position are not text."""
    line = _text(data[:position]).count("\n") + 1
    if "control" in reason and b"\0" not in data[:4]:
        return ContentError(line, "a control character: remove it, or escape it inside double quotes")
    return ContentError(line, "this is not UTF-8, or UTF-16 with a byte order mark: save the file as UTF-8")


def explain_json(error: json.JSONDecodeError) -> ContentError:
    """Turn the parser's error into a cause and a fix."""
    message = f"this is not valid JSON at column {error.colno}: check the commas, quotes and brackets before it"
    if error.doc[: error.pos + 1].rstrip("]} \t\r\n").endswith(","):
        message = "this is not valid JSON, which has no comma after the last item: remove it, or add what is missing"
    if not error.doc.lstrip().startswith(("{", "[")):
        message = "this is not JSON: if it is YAML, end the file's name with .yaml"
    return _damage(error.doc, _DAMAGED_LINE, error.lineno) or ContentError(error.lineno, message)


def explain_yaml(data: bytes, error: yaml.MarkedYAMLError) -> ContentError:
    """Turn the parser's error into a cause and a fix."""
    line = error.problem_mark.line + 1 if error.problem_mark else 1
    start = error.context_mark.line + 1 if error.context_mark else line
    if found := _damage(_text(data), (_TAB, *_DAMAGED_LINE), line, start, line - 1):
        return found
    words = f"{error.problem} {error.context}"
    for sign, message in _CAUSES:
        if sign in words:
            return ContentError(start if sign in ("quoted scalar", "simple key", "flow") else line, message)
    return ContentError(line, "this is not valid YAML: check the line, and quote a value that starts with punctuation")
