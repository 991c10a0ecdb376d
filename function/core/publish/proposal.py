"""Proposes a mapping for a database of a kind that no reader knows. It quotes names and paths, never a value."""

import re
from collections.abc import Iterator
from typing import Any

from function.backend_api import composites
from function.backend_api.objects import Observed
from function.core.request import Request

# The best spelling comes first. Each is matched against the end of a name, in lower case and without punctuation.
_SPELLINGS = {
    "endpoint": ("privatehost", "host", "hostname", "fqdn", "endpoint", "address", "connectionstring", "privateip"),
    "port": ("port",),
    "username": ("username", "user", "login"),
    "password": ("password",),
}
_PLAIN_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_PLAIN_TEXT = re.compile(r"[A-Za-z][A-Za-z0-9_.-]*")
_SUPERUSERS_PASSWORD = re.compile(r"(postgres|root)[-_]?[Pp]assword")
_DEEPEST = 6
# Many resources have an address or a port, so one match is not enough to suggest a database.
_FEWEST_KEYS = 2

_Sources = dict[str, str]
"""For each key, the inside of a source in YAML's flow style."""


def advice(request: Request) -> str:
    """Say what to add to the input, for the resource that looks most like a database. Empty if none does."""
    resources = {
        key: each for key in sorted(request.desired_keys) if (each := request.get(key) or request.desired(key))
    }
    seen = {key: _sources(each) for key, each in resources.items()}
    servers = [key for key, each in resources.items() if "." in each.text("apiVersion")]
    best = max(servers, key=lambda key: (len(seen[key]), "endpoint" in seen[key]), default=None)
    if best is None or (len(seen[best]) < _FEWEST_KEYS and "password" not in seen[best]):
        nested = [key for key in servers if composites.is_composite(resources[key])]
        return f"if the nested XR {nested[0]} is the database, add resource: {_quoted(nested[0])}" if nested else ""
    sources = dict(seen[best])
    for name in ("username", "password"):
        holders = [key for key in resources if name in seen[key]]
        if name not in sources and len(holders) == 1:
            sources[name] = f"resource: {_quoted(holders[0])}, {seen[holders[0]][name]}"
    return _worded(best, resources[best], sources)


def advice_for(key: str, resource: Observed) -> str:
    """Like `advice`, for the resource that the input names."""
    sources = _sources(resource)
    return _worded(key, resource, sources) if sources else ""


def _worded(key: str, resource: Observed, sources: _Sources) -> str:
    mapping = ", ".join(f"{name}: [{{{sources[name]}}}]" for name in _SPELLINGS if name in sources)
    text = (
        f"if the {resource.text('kind')} {key} is the database, check this and add it to the input, with its engine: "
        f"{{resource: {_quoted(key)}, mapping: {{{mapping}}}}}"
    )
    if missing := [name for name in _SPELLINGS if name not in sources]:
        lists_details = resource.has("spec", "forProvider", "chart") or resource.has("spec", "forProvider", "manifest")
        how = "an entry in its spec.connectionDetails" if lists_details else "a fieldPath, a secretKey"
        text += f". No source was found for the {' or '.join(missing)}: add {how} or, except for a password, a value"
    return text


def _sources(resource: Observed) -> _Sources:
    candidates = list(_candidates(resource))
    found = {}
    for key, spellings in _SPELLINGS.items():
        matches = [
            (trust, rank, len(name), source)
            for trust, name, source in candidates
            for rank, spelling in enumerate(spellings)
            if re.sub(r"[^a-z]", "", name.lower()).endswith(spelling)
        ]
        if matches:
            found[key] = min(matches)[-1]
    # Helm charts keep the superuser's password next to a different login's username.
    if superuser := _SUPERUSERS_PASSWORD.search(found.get("password", "")):
        found["username"] = f"value: {superuser[1]}"
    port = found.get("port", "")
    if ".values." in port and ".service." not in port:
        del found["port"]  # A chart's values have many ports. Only a Service's is likely to be the database's.
    return found


def _candidates(resource: Observed) -> Iterator[tuple[int, str, str]]:
    """Yield (rank, name, source) for each place that may hold a value. A lower rank is better."""
    if resource.text("apiVersion") == "v1":
        for field in ("data", "stringData") if resource.text("kind") == "Secret" else ():
            yield from ((0, key, f"secretKey: {{key: {_quoted(key)}}}") for key in resource.get(field) or ())
        return
    listed = (each.text("toConnectionSecretKey") for each in resource.each("spec", "connectionDetails"))
    for key in {*resource.detail_keys(), *listed}:
        yield 0, key, f"connectionDetail: {_quoted(key)}"
    for trust, root in ((1, "status"), (2, "spec")):
        for path, name, value in _fields(resource.get(root), root, _DEEPEST):
            if isinstance(value, dict) and "name" in value and isinstance(value.get("key"), str):
                source = f"secretKey: {{nameFrom: {_quoted(path + '.name')}, key: {_quoted(value['key'])}}}"
                yield 1, re.sub(r"(Wo)?Secret(Key)?Ref$", "", name), source
            elif name == "existingSecret" and value and isinstance(value, str):
                yield 1, "password", f"secretKey: {{nameFrom: {_quoted(path)}, key: password}}"
            elif type(value) in (str, int) and value and ".initdb." not in path:
                yield trust, name, f"fieldPath: {_quoted(path)}"


def _fields(value: Any, path: str, depth: int) -> Iterator[tuple[str, str, Any]]:
    if isinstance(value, list) and value:
        yield from _fields(value[0], f"{path}[0]", depth)
    elif isinstance(value, dict) and depth:
        for name in filter(_PLAIN_NAME.fullmatch, value):
            yield f"{path}.{name}", name, value[name]
            yield from _fields(value[name], f"{path}.{name}", depth - 1)


def _quoted(text: str) -> str:
    return text if _PLAIN_TEXT.fullmatch(text) else "'" + text.replace("'", "''") + "'"
