"""Presents JSON as YAML events. A YAML parser alone fails on concatenated objects and on surrogate pairs."""

import json
import re
from collections.abc import Iterator

import yaml

from function.manifests import diagnosis, limits, tree
from function.manifests.errors import ContentError

_SPACE = re.compile(r"[ \t\n]*")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}]|[^\s\[\]{},:"]+')
_SURROGATE = re.compile("[\ud800-\udfff]")


def syntax_error(text: str) -> ContentError | None:
    """Say why the text is not a series of JSON values, if so."""
    if text.count("[") + text.count("{") > limits.MAX_NODES:
        return ContentError(None, limits.TOO_MANY)
    decoder = json.JSONDecoder(parse_int=len, parse_float=len, object_pairs_hook=len)  # Keeps no values.
    position = 0
    try:
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            position = decoder.raw_decode(text, space.end())[1]
    except RecursionError:
        return ContentError(text.count("\n", 0, position) + 1, limits.TOO_DEEP)
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON at column {error.colno}: check the commas, quotes and brackets before it"
        return diagnosis.damage(text, error.lineno) or ContentError(error.lineno, message)
    return None


def events(text: str) -> Iterator[yaml.Event]:
    """Yield the events of a text in which syntax_error found nothing."""
    line = position = 0
    for match in _TOKEN.finditer(text):
        line += text.count("\n", position, match.start())
        token, position = match[0], match.start()
        mark = yaml.Mark("", position, line, 0, None, 0)
        if token == "{":
            yield yaml.MappingStartEvent(None, None, True, mark)
        elif token == "[":
            yield yaml.SequenceStartEvent(None, None, True, mark)
        elif token == "}":
            yield yaml.MappingEndEvent()
        elif token == "]":
            yield yaml.SequenceEndEvent()
        elif token in ("NaN", "Infinity", "-Infinity"):
            raise ContentError(line + 1, tree.NOT_FINITE)
        elif token[0] == '"':
            value = _SURROGATE.sub("\ufffd", json.loads(token))  # As Go reads half a pair.
            yield yaml.ScalarEvent(None, None, (False, True), value, mark, style='"')
        else:
            yield yaml.ScalarEvent(None, None, (True, False), token, mark)
