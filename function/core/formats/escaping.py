"""Escaping for each syntax that a Secret's keys use."""

import base64
import json
import re
import shlex
from collections.abc import Callable, Mapping
from urllib.parse import quote

_DOTNET_PLAIN = re.compile(r"[A-Za-z0-9._:-]+")
# JSON allows these raw; YAML and TOML, which otherwise read JSON's strings, do not.
_UNPRINTABLE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_PROPERTIES_SPECIAL = re.compile(r"[^!-~]|[\\=:#!]")
_SPRING_OPENING = re.compile(r"(\\*\$)\{")
_XML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"} | {c: f"&#{ord(c)};" for c in "\"'\t\n\r"})
_OPTION_FILE = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b"})
_PGPASS = str.maketrans({"\\": "\\\\", ":": "\\:", "*": "\\*"})


class UnwritableError(Exception):
    """A key cannot be written for this connection. The message says why, and holds no value."""


def utf8(text: str) -> bytes:
    """Encode without ever failing."""
    return text.encode("utf-8", "surrogatepass")


def url(text: str) -> str:
    """Percent-encode all but the unreserved characters, which suits every part of a URL."""
    return text if text.isascii() and text.isalnum() else quote(utf8(text), safe="")


def brackets(host: str) -> str:
    """Put an IPv6 address in brackets, so that a port can follow it."""
    return f"[{host}]" if ":" in host else host


def dotnet(text: str) -> str:
    """Quote a value of an ADO.NET connection string."""
    return text if _DOTNET_PLAIN.fullmatch(text) else '"' + text.replace('"', '""') + '"'


def option_file(text: str) -> str:
    """Quote a value of a MySQL or MariaDB option file."""
    return f'"{text.translate(_OPTION_FILE)}"'


def pgpass(text: str) -> str:
    """Escape a field of libpq's password file."""
    if "\n" in text or "\r" in text:
        raise UnwritableError("a password file cannot hold a line break; use the libpq format")
    return text.translate(_PGPASS)


def spring(text: str) -> str:
    """Keep Spring from expanding ${...}, by giving its $ as the default of a property that nobody sets.

    Spring's own escape, a backslash, exists only from Spring Boot 3.4 on.
    """
    return _SPRING_OPENING.sub(r"${function-database.unset:\1}{", text)


def _libpq(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _utf16_escapes(match: re.Match[str]) -> str:
    digits = match[0].encode("utf-16-be", "surrogatepass").hex()
    return "".join(f"\\u{digits[start : start + 4]}" for start in range(0, len(digits), 4))


FILTERS: Mapping[str, Callable[[str], str]] = {
    "base64": lambda text: base64.b64encode(utf8(text)).decode(),
    "brackets": brackets,
    "dotnet": dotnet,
    "json": lambda text: _UNPRINTABLE.sub(_utf16_escapes, json.dumps(text, ensure_ascii=False)),
    "libpq": _libpq,
    "properties": lambda text: _PROPERTIES_SPECIAL.sub(_utf16_escapes, text),
    "shell": shlex.quote,
    "url": url,
    "xml": lambda text: text.translate(_XML),
}
