"""Redacts passwords from the provider messages that conditions quote."""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

from function.backend_api import manifests

_HIDDEN = "(hidden)"
_WORD_LIKE = re.compile(r".{1,7}|[A-Za-z]{1,16}")


def redact(message: str, passwords: Iterable[str], quoted: Iterable[str] | None) -> str:
    """`quoted` lists the parts of the message that came from providers. None means the whole message."""
    for secret in sorted(set(filter(None, passwords)), key=lambda secret: (-len(secret), secret)):
        message = _without(secret, message, [message] if quoted is None else quoted)
    return message


def _without(secret: str, message: str, quoted: Iterable[str]) -> str:
    raw = secret.encode(errors="surrogateescape")
    in_quotes = json.dumps(secret, ensure_ascii=False)[1:-1]
    for spelling in (manifests.encode(secret), in_quotes, quote(raw, safe=""), quote_plus(raw)):
        if spelling != secret:
            message = message.replace(spelling, _HIDDEN)
    if not _WORD_LIKE.fullmatch(secret):
        return message.replace(secret, _HIDDEN)
    # Redacting a short or word-like password in the function's own text would garble it, and reveal the password.
    alone = rf"(?<![A-Za-z0-9]){re.escape(secret)}(?![A-Za-z0-9])"
    for text in quoted:
        message = message.replace(text, re.sub(alone, _HIDDEN, text))
    return re.sub(rf"(?<=[:=]){alone}", _HIDDEN, message)
