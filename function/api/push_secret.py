"""Settings for pushing Secrets to the platform's secret store with External Secrets."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, model_validator

from function.api.base import Model
from function.api.scalars import ObjectName, text_like

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_Path = Annotated[
    str, *text_like(r"^[-A-Za-z0-9/_.+=@{}]+$", 255, "a path such as db/{namespace}/{name}/administrator")
]


def _own_to_each(*parts: str) -> AfterValidator:
    """App teams choose XR and user names, so no choice of names may produce another Secret's path."""
    listed = ", ".join(f"{{{part}}}" for part in parts)

    def check(path: str) -> str:
        used = PLACEHOLDER.findall(path)
        if not {*used} <= {*parts, "id"} or re.search("[{}]", PLACEHOLDER.sub("", path)):
            raise ValueError(f"has an unknown placeholder; use {listed} and {{id}}")
        if [part for part in used if part != "id"][:1] not in ([], ["namespace"]):
            raise ValueError(
                "lets an app team choose how the path begins; put {namespace} before the other placeholders"
            )
        whole = all(f"{{{part}}}" in path.split("/") for part in parts)
        if "id" not in used and not whole:
            raise ValueError(f"could be the same for two Secrets; give each of {listed} between slashes, or add {{id}}")
        return path

    return AfterValidator(check)


class StoreRef(Model):
    """A secret store of External Secrets."""

    name: ObjectName
    """The store's name."""
    kind: Literal["ClusterSecretStore", "SecretStore"] = "ClusterSecretStore"
    """The store's kind. A SecretStore must be in each Secret's namespace."""


class PushSecret(Model):
    """Makes External Secrets copy each complete Secret to a secret store. Set one path or both."""

    store_ref: StoreRef
    """The store to push to."""
    administrator_path: Annotated[_Path, _own_to_each("namespace", "name")] | None = None
    """The remote key for the administrator's Secret. It can use {namespace}, {name} and {id}. Default: not pushed."""
    user_path: Annotated[_Path, _own_to_each("namespace", "name", "user")] | None = None
    """The remote key for each user's Secret. It can also use {user}. Default: not pushed."""
    metadata: dict[str, Any] | None = None
    """Options for the store's provider, as in a PushSecret's data[].metadata."""

    @model_validator(mode="after")
    def _paths_stay_apart(self) -> Self:
        paths = [path for path in (self.administrator_path, self.user_path) if path]
        if not paths:
            raise ValueError("set administratorPath, userPath or both")
        if len(paths) > 1 and _could_meet(*paths):
            fix = "give them different fixed parts, as in {name}/administrator and {name}/users/{user}"
            raise ValueError(f"a user's path could collide with an administrator's; {fix}")
        return self


def _could_meet(one: str, other: str) -> bool:
    ours, theirs = one.split("/"), other.split("/")
    if len(ours) != len(theirs) or ("{id}" in one and "{id}" in other):
        return False
    return all(left == right or "{" in left + right for left, right in zip(ours, theirs, strict=True))
