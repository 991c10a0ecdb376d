"""Turns a file's bytes into text, however an editor or shell saved them."""

import codecs
import re

from function.manifests.errors import ContentError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first. The last two lack a mark: they start with ASCII.
_ENCODINGS = (
    (re.compile(codecs.BOM_UTF32_LE + b"|" + codecs.BOM_UTF32_BE), "utf-32"),
    (re.compile(codecs.BOM_UTF16_LE + b"|" + codecs.BOM_UTF16_BE), "utf-16"),
    (re.compile(b"[^\0]\0[^\0]\0"), "utf-16-le"),
    (re.compile(b"\0[^\0]\0[^\0]"), "utf-16-be"),
)


def decode(data: bytes) -> str:
    """Return the text, with LF for every line ending and no byte order mark."""
    encoding = next((name for start, name in _ENCODINGS if start.match(data)), "utf-8")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise ContentError(line, f"this is not valid {encoding.upper()} text: save the file as UTF-8") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files joined with cat bring their marks along.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n")
