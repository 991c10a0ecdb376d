"""What all of provider-upjet-aws's resources have in common."""

import re
from functools import cache
from typing import Any, NamedTuple

from function.backend_api.backend import Carried
from function.backend_api.build import BuildInput
from function.backend_api.objects import Kind, Manifest, Observed
from function.backend_api.observation import Health
from function.backends.common import managed
from function.backends.common.aws.settings import AwsSettings

AwsInput = BuildInput[AwsSettings]

TAGS = {"spec.forProvider.tags": Carried("Settings.aws.tags or tagsFrom", "status.atProvider.tags")}

_REQUEST_ID = re.compile(r"RequestID: [^,\s]*, ")


class AwsKind(NamedTuple):
    service: str
    kind: str
    cluster_scoped_version: str = "v1beta1"

    @cache  # noqa: B019  # Every AwsKind is a constant.
    def in_scope(self, *, legacy: bool) -> Kind:
        version = f"upbound.io/{self.cluster_scoped_version}" if legacy else "m.upbound.io/v1beta1"
        return Kind(f"{self.service}.aws.{version}", self.kind)

    def in_both_scopes(self) -> frozenset[tuple[str, str]]:
        return frozenset((f"{self.service}.aws.{suffix}", self.kind) for suffix in ("upbound.io", "m.upbound.io"))


def resource(given: AwsInput, kind: AwsKind, suffix: str, fields: dict[str, Any], **options: Any) -> Manifest:
    """Build a resource in the platform's region, with its tags. The options are those of `managed.resource`."""
    fields = {"region": given.settings.region, "tags": {**given.section.tags, **given.tags} or None, **fields}
    return managed.resource(given, kind.in_scope(legacy=given.legacy), given.names.object + suffix, fields, **options)


def find(given: AwsInput, key: str, kind: AwsKind, suffix: str) -> Observed | None:
    """Return what `resource` built with this kind and suffix, even if a stale XR hides it."""
    names = given.names
    namespace = "" if given.legacy else names.namespace
    scoped = kind.in_scope(legacy=given.legacy)
    return given.resources.find(key, scoped, names.object + suffix, namespace, names.owner).resource


def immutable(*fields: str) -> tuple[str, ...]:
    """Return the paths of these fields and of the region, which is immutable on every resource."""
    return tuple(f"spec.forProvider.{field}" for field in ("region", *fields))


def health(observed: Observed) -> Health:
    """Do not treat an unresolved reference as an error. Drop the request ID, which differs at each retry."""
    seen = managed.health(observed)
    if not seen.error:
        return seen
    return seen._replace(error="" if "cannot resolve references" in seen.error else _REQUEST_ID.sub("", seen.error))
