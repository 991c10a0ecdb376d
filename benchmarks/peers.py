"""Inputs with which other functions compose the same converged resources as we do.

They are written from our own response, so they stay equal to it. Each peer derives the names, reads the spec, the
address and the stored password, and builds the Secrets. What only our function can compute, the record and the
annotations that hold its memory, a peer copies from what is observed, and so it does a CA certificate. So it does less
than we do: it validates nothing, reports no conditions, and can neither create nor rotate a password.
"""

import base64
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks.fleet import names_of, published_by
from benchmarks.workloads import NAME
from function.api import GROUP
from function.sandbox.kube import Object
from function.sandbox.objects import FieldPath, dig
from function.sandbox.structs import from_struct
from tests.support.examples import NAMESPACE, SECRET

_MEMORY = {f"{GROUP}/{name}" for name in ("applied", "memory", "content-version", "password-revision")}
_FROM_SPEC = {"allocatedStorage": "storageGB", "engine": "engine", "engineVersion": "version"}


@dataclass(frozen=True)
class Text:
    """Text in which {name} stands for a variable."""

    pattern: str
    encoded: bool

    @property
    def variables(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.pattern)

    @property
    def printf(self) -> str:
        return re.sub(r"{\w+}", "%s", self.pattern)


@dataclass(frozen=True)
class Copied:
    """The same field of the same resource, as it is observed."""

    key: str
    path: FieldPath


@dataclass(frozen=True)
class FromSpec:
    field: str


Computed = Text | Copied | FromSpec


class Outline(NamedTuple):
    resources: dict[str, Object]
    """Our resources, with a `Computed` for each value that differs between XRs."""
    address_field: str
    """Where the server's status.atProvider has the endpoint. Empty if the endpoint follows from the names."""


def can_imitate(req: fnv1.RunFunctionRequest) -> bool:
    """The inputs cover neither a claim's connection details nor the Publish input."""
    return f"connection-{SECRET}" in req.observed.resources and req.input["kind"] == "Settings"


def desired(rsp: fnv1.RunFunctionResponse) -> dict[str, Object]:
    return {key: from_struct(rsp.desired.resources[key].resource) for key in sorted(rsp.desired.resources)}


def differences(theirs: fnv1.RunFunctionResponse, ours: fnv1.RunFunctionResponse) -> list[str]:
    """Return the keys of the resources that differ, in anything but our digests of a Secret and of a server's name."""
    got, wanted = desired(theirs), desired(ours)
    for resource in (*got.values(), *wanted.values()):
        resource["metadata"]["annotations"].pop(f"{GROUP}/content-version", None)
        resource["metadata"].get("labels", {}).pop(f"{GROUP}/server", None)
    return sorted(key for key in {*got, *wanted} if got.get(key) != wanted.get(key))


def outline(req: fnv1.RunFunctionRequest, rsp: fnv1.RunFunctionResponse) -> Outline:
    names, secret = names_of(NAME), published_by(req)
    spec = from_struct(req.observed.composite.resource)["spec"]
    reported = dig(from_struct(req.observed.resources["server"].resource), "status", "atProvider") or {}
    address_field = next((name for name, value in reported.items() if value == secret["endpoint"]), "")
    variables = {
        **({secret["endpoint"]: "endpoint"} if address_field else {}),
        secret["password"]: "password",
        names.cloud: "cloud",
        names.object: "stem",
        names.owner: "owner",
        NAMESPACE: "namespace",
    }

    def walk(key: str, path: FieldPath, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: walk(key, (*path, name), child) for name, child in value.items()}
        if isinstance(value, list):
            return [walk(key, (*path, str(index)), child) for index, child in enumerate(value)]
        if path[-1] in (*_MEMORY, "ca.crt") or (key, path[0]) == ("record", "data"):
            return Copied(key, path)
        if key == "server" and path[-1] in _FROM_SPEC and spec.get(_FROM_SPEC[path[-1]]) == value:
            return FromSpec(_FROM_SPEC[path[-1]])
        if not isinstance(value, str):
            return value
        text = base64.b64decode(value).decode() if path[0] == "data" else value
        pattern = re.sub("|".join(map(re.escape, variables)), lambda match: f"{{{variables[match[0]]}}}", text)
        return value if pattern == text else Text(pattern, path[0] == "data")

    return Outline({key: walk(key, (), resource) for key, resource in desired(rsp).items()}, address_field)


def _replaced(value: Any, spell: Callable[[FieldPath, Computed], Any], path: FieldPath = ()) -> Any:
    if isinstance(value, dict):
        return {name: _replaced(child, spell, (*path, name)) for name, child in value.items()}
    if isinstance(value, list):
        return [_replaced(child, spell, (*path, str(index))) for index, child in enumerate(value)]
    return spell(path, value) if isinstance(value, Computed) else value


def _source(value: Any, dump: Callable[[Any], str], expression: Callable[[Computed], str], quote: str = "") -> str:
    """Dump the value as text, with an expression in the place of each `Computed`."""
    found: list[str] = []

    def mark(_: FieldPath, computed: Computed) -> str:
        found.append(expression(computed))
        return f"MARK{len(found) - 1}"

    return re.sub(rf"{quote}MARK(\d+){quote}", lambda match: found[int(match[1])], dump(_replaced(value, mark)))


_GO_VARIABLES = """\
{{- $xr := .observed.composite.resource }}
{{- $namespace := $xr.metadata.namespace }}
{{- $owner := printf "%s/%s/%s" $xr.kind $namespace $xr.metadata.name }}
{{- $stem := printf "%s-%s" $xr.metadata.name (sha256sum $owner | trunc 8) }}
{{- $cloud := printf "%s-%s-%s" $namespace $xr.metadata.name (printf "example/%s" $owner | sha256sum | trunc 16) }}
{{- $password := .observed.resources.password.resource.data.password | b64dec }}
"""
_GO_ENDPOINT = "{{- $endpoint := .observed.resources.server.resource.status.atProvider.%s }}\n"


def go_templating(given: Outline) -> Object:
    resources, address_field = given

    def expression(computed: Computed) -> str:
        match computed:
            case FromSpec(field):
                code = f"$xr.spec.{field} | toJson"
            case Copied(key, path):
                code = f"index $.observed.resources {' '.join(map(json.dumps, (key, 'resource', *path)))} | quote"
            case Text():
                arguments = " ".join(f"${name}" for name in computed.variables)
                code = f"printf {json.dumps(computed.printf)} {arguments}{' | b64enc' * computed.encoded} | quote"
        return f"{{{{ {code} }}}}"

    variables, documents = _GO_VARIABLES + (address_field and _GO_ENDPOINT % address_field), []
    for key, resource in resources.items():
        named = {"gotemplating.fn.crossplane.io/composition-resource-name": key}
        metadata = resource["metadata"] | {"annotations": resource["metadata"]["annotations"] | named}
        documents.append(_source(resource | {"metadata": metadata}, yaml.safe_dump, expression))
    return {
        "apiVersion": "gotemplating.fn.crossplane.io/v1beta1",
        "kind": "GoTemplate",
        "source": "Inline",
        "inline": {"template": "---\n".join([variables, *documents])},
    }


_PYTHON_VARIABLES = """\
import base64, hashlib

class Database(BaseComposite):
    def compose(self):
        name, namespace = str(self.metadata.name), str(self.metadata.namespace)
        owner = f"{self.kind}/{namespace}/{name}"
        stem = f"{name}-{hashlib.sha256(owner.encode()).hexdigest()[:8]}"
        cloud = f"{namespace}-{name}-{hashlib.sha256(f'example/{owner}'.encode()).hexdigest()[:16]}"
        endpoint = str(self.resources.server.observed.status.atProvider.%s)
        password = base64.b64decode(str(self.resources.password.observed.data.password)).decode()
"""


def pythonic(given: Outline) -> Object:
    def expression(computed: Computed) -> str:
        match computed:
            case FromSpec(field):
                return f"self.spec.{field}"
            case Copied(key, path):
                return f"self.resources[{key!r}].observed{''.join(f'[{step!r}]' for step in path)}"
            case Text(pattern, encoded):
                return f"base64.b64encode(f{pattern!r}.encode()).decode()" if encoded else f"f{pattern!r}"

    lines = [
        f"        self.resources[{key!r}].desired[{name!r}] = {_source(value, repr, expression, chr(39))}\n"
        for key, resource in given.resources.items()
        for name, value in resource.items()
    ]
    script = _PYTHON_VARIABLES % given.address_field + "".join(lines)
    return {"apiVersion": "pythonic.fn.crossplane.io/v1alpha1", "kind": "Composite", "composite": script}


def patch_and_transform(given: Outline) -> Object:
    resources, address_field = given

    def copy(type_: str, source: str, to: str, *transforms: Object) -> Object:
        return {"type": type_, "fromFieldPath": source, "toFieldPath": to, "transforms": list(transforms)}

    def combine(type_: str, printf: str, sources: list[str], to: str, *transforms: Object) -> Object:
        variables = [{"fromFieldPath": source} for source in sources]
        how = {"strategy": "string", "string": {"fmt": printf}, "variables": variables}
        return {"type": type_, "combine": how, "toFieldPath": to, "transforms": list(transforms)}

    def convert(how: str) -> Object:
        return {"type": "string", "string": {"type": "Convert", "convert": how}}

    def hashed(digits: int) -> list[Object]:
        return [
            convert("ToSha256"),
            {"type": "string", "string": {"type": "Regexp", "regexp": {"match": "." * digits}}},
        ]

    identity = ["kind", "metadata.namespace", "metadata.name"]
    environment = [
        copy("FromCompositeFieldPath", "metadata.namespace", "namespace"),
        copy("FromCompositeFieldPath", "metadata.name", "name"),
        combine("CombineFromComposite", "%s/%s/%s", identity, "owner"),
        combine("CombineFromComposite", "%s/%s/%s", identity, "stemHash", *hashed(8)),
        combine("CombineFromComposite", "example/%s/%s/%s", identity, "cloudHash", *hashed(16)),
    ]
    spelled_out = {"{stem}": "{name}-{stemHash}", "{cloud}": "{namespace}-{name}-{cloudHash}"}
    shared = {
        "server": [copy("ToEnvironmentFieldPath", f"status.atProvider.{address_field}", "endpoint")]
        if address_field
        else [],
        "password": [copy("ToEnvironmentFieldPath", "data.password", "password", convert("FromBase64"))],
    }

    def template(key: str) -> Object:
        patches = list(shared.get(key, ()))

        def patch(path: FieldPath, computed: Computed) -> None:
            to = "".join(f"[{step}]" if step.isdigit() or "." in step else f".{step}" for step in path)[1:]
            match computed:
                case FromSpec(field):
                    patches.append(copy("FromCompositeFieldPath", f"spec.{field}", to))
                case Copied():
                    patches.append(copy("ToEnvironmentFieldPath", to, "copied"))
                    patches.append(copy("FromEnvironmentFieldPath", "copied", to))
                case Text(pattern, encoded):
                    text = Text(re.sub("{stem}|{cloud}", lambda match: spelled_out[match[0]], pattern), encoded)
                    transforms = [convert("ToBase64")] if encoded else []
                    patches.append(combine("CombineFromEnvironment", text.printf, text.variables, to, *transforms))

        return {"name": key, "base": _replaced(resources[key], patch), "patches": patches}

    return {
        "apiVersion": "pt.fn.crossplane.io/v1beta1",
        "kind": "Resources",
        "environment": {"patches": environment},
        "resources": [template(key) for key in sorted(resources, key=lambda key: key not in shared)],
    }
