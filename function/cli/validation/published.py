"""Which Secrets a database will publish, and with which keys."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from function.api.problems import Problem
from function.api.spec import DatabaseSpec
from function.cli.validation.databases import SECRET_REF, Database, Style
from function.core import formats
from function.core.connection.secret_target import default_secret_name
from function.core.observe.owner import Owner
from function.core.spec import secret_shapes
from function.sandbox.objects import dig
from function.sandbox.simulation import Simulation


class Published(NamedTuple):
    name: str
    namespace: str | None
    """None where the file leaves it to kubectl."""
    keys: frozenset[str]
    publisher: str
    is_of_settings: bool = True


def problems(database: Database, spec: DatabaseSpec) -> Iterator[Problem]:
    """Yield the Secret's problems that do not depend on the back end."""
    if database.style is Style.CLAIM and spec.write_connection_secret_to_ref is None:
        yield Problem(f"spec.{SECRET_REF}", "is missing, and a claim has no default; name the Secret")
    yield from secret_shapes.shape_problems(spec, _possible_extras(spec))


def secrets(database: Database, spec: DatabaseSpec, worlds: Sequence[Simulation]) -> Iterator[Published]:
    """Take the keys from the simulations that got as far as the Secret, or else allow all that a back end may add."""
    body = database.document.body
    reference = dig(body, "spec", SECRET_REF) or {}
    claim = (dig(body, "spec", "claimRef") or {}) if database.style is Style.LEGACY else body["metadata"]
    namespace = dig(claim, "namespace") or reference.get("namespace", "")
    owner = Owner(body["kind"], namespace, dig(claim, "name") or body["metadata"]["name"], namespace, False, None)
    places = [
        (user.secret_name or default_secret_name(owner, user.name), namespace, user.secret) for user in spec.users
    ]
    if reference or database.style is Style.NAMESPACED:
        name = reference.get("name") or default_secret_name(owner)
        places.append((name, reference.get("namespace", namespace), spec.administrator_secret))

    for name, where, own in places:
        possible = formats.key_names(
            formats.overlaid(spec.secret, own, spec.engine), spec.engine, _possible_extras(spec)
        )
        seen = [world.secret(name, where or "default") or possible for world in worlds] or [possible]
        yield Published(name, where, frozenset().union(*seen), f"{body['kind']} {body['metadata']['name']}")


def _possible_extras(spec: DatabaseSpec) -> set[str]:
    return set(formats.EXTRA_KEYS) - (set() if spec.pooler else {"pooler-endpoint", "pooler-port"})
