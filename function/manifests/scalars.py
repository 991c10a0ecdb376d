"""What an unquoted scalar means to kubectl, which reads YAML 1.1 with Go's number syntax and turns it into JSON."""

import math
import re
import struct

Scalar = str | int | float | bool | None


def _spellings(*words: str) -> list[str]:
    return [spelling for word in words for spelling in (word, word.capitalize(), word.upper())]


_WORDS: dict[str, Scalar] = {
    **dict.fromkeys(_spellings("y", "yes", "on", "true"), True),
    **dict.fromkeys(_spellings("n", "no", "off", "false"), False),
    **dict.fromkeys(_spellings("", "~", "null")),
    **dict.fromkeys([".nan", ".NaN", ".NAN"], math.nan),
    **{f"{sign}.{word}": math.inf for sign in ("", "+", "-") for word in _spellings("inf")},
}
_INTEGER = re.compile(
    r"[-+]?(?:0[xX]0*[0-9a-fA-F]{1,16}|0[bB]0*[01]{1,64}|0[oO]0*[0-7]{1,22}|(?P<octal>0[0-7]{0,99})|[1-9][0-9]{0,19})"
)
_SIGNED_BINARY = re.compile(r"^0b([-+])")  # Go also takes the sign after the prefix.
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_FRACTION = re.compile(r"\.[0-9]+(?:_[0-9]+)*(?:[eE][-+]?[0-9]+(?:_[0-9]+)*)?")
_INT64 = range(-(2**63), 2**63)


def resolve(text: str) -> Scalar:
    """Return the value of an unquoted scalar. Timestamps and base-60 numbers stay text."""
    if text in _WORDS:
        return _WORDS[text]
    if text[0] not in "+-.0123456789" or (text[0] == "." and not _FRACTION.fullmatch(text)):
        return text
    digits = _SIGNED_BINARY.sub(r"\g<1>0b", text.replace("_", ""))
    if match := _INTEGER.fullmatch(digits):
        integer = int(digits, 8 if match["octal"] else 0)
        if integer in _INT64:
            return integer
        if 0 < integer < 2**64:
            return float(integer)
    if _FLOAT.fullmatch(digits) and math.isfinite(number := float(digits)):
        # JSON has one kind of number, so 16.0 reaches the cluster as 16.
        return int(number) if number.is_integer() and abs(number) <= 2**53 else number
    return text


def as_key(value: str | float | bool) -> str:
    """Spell a mapping's key as it reaches the cluster, where every key is text."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and abs(value) < 1e38:
        # kubectl keeps the fewest digits that tell single-precision numbers apart.
        spellings = (f"{value:.{digits}g}" for digits in range(1, 10))
        single = struct.pack("f", value)
        return next((text for text in spellings if struct.pack("f", float(text)) == single), str(value))
    return str(value)
