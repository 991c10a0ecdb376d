"""Reads AWS access keys from a step's function credentials."""

import configparser
from collections.abc import Mapping
from dataclasses import dataclass, field

_FORMS = (
    "give the keys AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or the key credentials with a shared-credentials file "
    "whose [default] profile has aws_access_key_id and aws_secret_access_key"
)


@dataclass(frozen=True, slots=True)
class Keys:
    access_key_id: str
    secret_access_key: str = field(repr=False)
    session_token: str | None = field(repr=False)


def read(data: Mapping[str, bytes]) -> Keys:
    """Raises ValueError with a text that is safe to show.

    The file is not handed to boto3, which would run a `credential_process` that it names.
    """
    values = _profile(data["credentials"]) if "credentials" in data else _variables(data)
    if "role_arn" in values:
        raise ValueError("role_arn is not supported; give that role's own keys, or use the pod's identity")
    key_id, secret = values.get("aws_access_key_id"), values.get("aws_secret_access_key")
    if not key_id or not secret:
        raise ValueError(f"no access key found; {_FORMS}")
    return Keys(key_id, secret, values.get("aws_session_token") or None)


def _variables(data: Mapping[str, bytes]) -> dict[str, str]:
    return {name.lower(): value.decode(errors="replace").strip() for name, value in data.items()}


def _profile(file: bytes) -> dict[str, str]:
    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_string(file.decode("utf-8-sig"))
    except (configparser.Error, UnicodeDecodeError):
        raise ValueError(f"the key credentials is not an INI file; {_FORMS}") from None
    return dict(parser["default"]) if "default" in parser else {}
