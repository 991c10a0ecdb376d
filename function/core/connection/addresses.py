"""What counts as a host, a port and a username."""

import re
from collections.abc import Mapping

from function.backend_api.rules import as_text

_HOST = re.compile(r"[A-Za-z0-9_][A-Za-z0-9._-]{0,252}")
_HOST_AND_PORT = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([A-Za-z0-9_][A-Za-z0-9._-]{0,252}))(?::([0-9]+))?")
_IPV6 = re.compile(r"[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*")
_HIGHEST_PORT = 65535


def clean(values: Mapping[str, str]) -> dict[str, str]:
    """Drop empty and invalid values, and split any port off the endpoint."""
    host, port = _split(values.get("endpoint", "").strip())
    cleaned = {**values, "endpoint": host, "port": _port(values.get("port", "").strip()) or _port(port)}
    cleaned["username"] = as_text(values.get("username", ""))
    return {key: value for key, value in cleaned.items() if value}


def _split(text: str) -> tuple[str, str]:
    """Return the bare host and the port, if any. Both are empty if the text is not an address."""
    if not text or _HOST.fullmatch(text) or _IPV6.fullmatch(text):
        return text, ""
    match = _HOST_AND_PORT.fullmatch(text)
    return (match[1] or match[2], match[3] or "") if match else ("", "")


def _port(text: str) -> str:
    valid = text.isascii() and text.isdigit() and len(text) <= len(str(_HIGHEST_PORT))
    return str(int(text)) if valid and 0 < int(text) <= _HIGHEST_PORT else ""
