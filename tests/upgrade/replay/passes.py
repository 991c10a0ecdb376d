"""A recorded pass: all that one step of a pipeline could have read, and what it answered."""

import gzip
import pickle
import random
import string
from typing import NamedTuple


class RecordedPass(NamedTuple):
    """Messages are protobuf's bytes, and objects JSON. Equal parts are shared, which keeps a recording small."""

    test: str
    number: int
    """Counts the passes of one simulation."""
    seconds: int
    request: bytes
    """The first call, without its observed resources."""
    observed: dict[str, bytes]
    objects: tuple[str, ...]
    """Every object as Crossplane would have delivered it, whether or not the function asked for it."""
    answers: dict[tuple, dict]
    """The look-ups that were made, by `lookup_key`."""
    logins: dict[tuple[str, int], dict[str, str]] | None
    """What each address accepted, for look-ups that were not made. None if look-ups failed."""
    capabilities: bool
    response: bytes
    calls: int


def lookup_key(lookup):
    if hasattr(lookup, "host"):
        return "login", lookup.host, lookup.port, lookup.username, lookup.password
    with_backups = getattr(lookup, "with_backups", False)  # 0.1.0 lacks the field.
    return "cloud", lookup.service, lookup.region, lookup.identifier, lookup.with_password, with_backups


def password_source(number, seconds):
    """Stands in for `passwords.generate`. Within a pass it does not matter how often or in which order it is called."""

    def generate(username):
        rng = random.Random(f"{number}/{seconds}/{username}")
        return "Zq7" + "".join(rng.choices(string.ascii_letters + string.digits, k=27))

    return generate


def save(path, passes):
    path.write_bytes(gzip.compress(pickle.dumps([tuple(each) for each in passes]), compresslevel=3))


def load(path):
    return [RecordedPass(*each) for each in pickle.loads(gzip.decompress(path.read_bytes()))]
