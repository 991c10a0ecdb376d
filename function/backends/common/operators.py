"""What the back ends for the two PostgreSQL operators share: their Settings, sizes, pods and backup locations."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field

from function.api.base import Model
from function.api.problems import Problem
from function.api.scalars import CloudId, Label, ObjectName, SecretKey, text_like
from function.api.settings import Settings, Size
from function.api.spec import DatabaseSpec
from function.backend_api.backend import SettingsRules
from function.backend_api.build import BuildInput
from function.backend_api.features import Feature
from function.backend_api.names import archive_path, digest
from function.backend_api.rules import PasswordRule

PORT = "5432"
VERSIONS = ("14", "15", "16", "17", "18")
DEFAULT_VERSION = "16"
PASSWORD = PasswordRule(
    trimmed=True,
    refused_shapes=(
        (r"^(md5[0-9a-f]{32}$|SCRAM-SHA-256\$)", "looks like a hash, which PostgreSQL would store as one"),
    ),
)
_GOES_WITH_XR = "Kubernetes deletes a composed cluster and its volumes when the XR is deleted"
NO_LOG_EXPORT = "the operator has no log service to export to; remove the field, and collect the logs from the pods"
UNSUPPORTED = {
    Feature.ADOPT: f"{_GOES_WITH_XR}, so adopting one would put its data at risk; use restoreFrom.server",
    Feature.ORPHAN: f"{_GOES_WITH_XR}; use deletionProtection, or use backup, because the archive is kept",
    Feature.LOOKUP: "the address of a Service is known without a look-up",
}

_S3Url = Annotated[
    str,
    *text_like(r"^s3://[a-z0-9][a-z0-9.-]*(/[A-Za-z0-9._=-]+)+/?$|^s3://[a-z0-9][a-z0-9.-]*/?$", 512, "an s3:// URL"),
]
_HttpUrl = Annotated[str, *text_like(r"^https?://[A-Za-z0-9.-]+(:[0-9]+)?$", 255, "a URL such as https://host:9000")]


class StoreCredentials(Model):
    """A Secret with access keys, which you provide in each namespace that has a database."""

    name: ObjectName
    """The Secret's name."""
    access_key_id_key: SecretKey = "AWS_ACCESS_KEY_ID"
    """The key that holds the access key's ID."""
    secret_access_key_key: SecretKey = "AWS_SECRET_ACCESS_KEY"
    """The key that holds the secret access key."""


class BackupStore(Model):
    """A bucket in S3 or in an S3-compatible store."""

    bucket: _S3Url
    """The bucket and any prefix, such as s3://backups/postgres. Each database gets a folder below it."""
    region: Label
    """The bucket's region."""
    endpoint: _HttpUrl | None = None
    """The address of a store other than Amazon S3."""
    credentials_secret_ref: StoreCredentials | None = None
    """Default: the IAM role of the database's pods."""
    servers: dict[CloudId, _S3Url] = Field(default_factory=dict)
    """The archive of each server that restoreFrom.server may name. Default: the folder of that name in the bucket."""

    def url(self, archive: str) -> str:
        return (self.servers.get(archive) or f"{self.bucket.rstrip('/')}/{archive}").rstrip("/")


class OperatorSettings(Model):
    storage_class: ObjectName | None = None
    """The volumes' storage class. Default: the cluster's default. Cannot change for an existing database."""
    node_affinity: dict[str, Annotated[list[str], Field(min_length=1)]] = Field(default_factory=dict)
    """The labels that a database's nodes must have, each with its allowed values."""
    backup: BackupStore | None = None
    """The bucket for backups and restores. Without it, neither is available."""


S = TypeVar("S", bound=OperatorSettings)


def settings_rules(
    name: str,
    model: type[S],
    *,
    problems: Callable[[S], Iterator[Problem]],
    misplaced: Mapping[str, str],
    immutable: tuple[str, ...] = (),
    rules_out: Callable[[S], Mapping[Feature, str]] = lambda _: {},
) -> SettingsRules[S]:
    """Combine one operator's Settings rules with the rules that apply to both."""
    no_bucket = f"the Composition sets no backup bucket; ask your platform team to set Settings.{name}.backup"
    without_bucket = dict.fromkeys((Feature.BACKUP, Feature.RESTORE), no_bucket)
    return SettingsRules(
        section=name,
        model=model,
        size_problem=_size_problem,
        problems=lambda settings, section: (*_store_problems(name, settings, section.backup), *problems(section)),
        rules_out=lambda _, section: {**({} if section.backup else without_bucket), **rules_out(section)},
        immutable=("storage_class", *immutable),
        misplaced=misplaced,
    )


def _size_problem(size: Size) -> str | None:
    if size.model_fields_set != {"cpu", "memory"} or not (size.cpu and size.memory):
        return 'needs cpu and memory and nothing else, as in {cpu: "1", memory: 2Gi}'
    if not re.fullmatch(r"[0-9]+m|[0-9]+(\.[0-9]{1,3})?", size.cpu):
        return f'the cpu {size.cpu} must be cores or millicores, such as "2" or 500m'
    if not re.fullmatch(r"[0-9.]+[MGT]i?", size.memory):
        return f"the memory {size.memory} must be in M, Mi, G, Gi, T or Ti, such as 2Gi"
    return None


def _store_problems(section_name: str, settings: Settings, store: BackupStore | None) -> Iterator[Problem]:
    if store is None:
        return
    for name, url in sorted(store.servers.items()):
        if f"{url}/".startswith(f"{store.bucket.rstrip('/')}/{settings.installation}/"):
            fix = (
                "points to where this installation stores the backups of its own databases; use restoreFrom.name to "
                "restore those"
            )
            yield Problem(f"Settings.{section_name}.backup.servers.{name}", fix)


def refused_edits(old: DatabaseSpec, new: DatabaseSpec) -> dict[str, str]:
    before, after = (spec.backup.generation or 1 if spec.backup else 1 for spec in (old, new))
    refused = {}
    if after < before and new.backup:
        refused["backup"] = f"a lower generation would write into an earlier archive; keep generation: {before}"
    # Backups that are now turned off may have left an archive.
    if new.version != old.version and old.backup and new.backup and after <= before:
        why = "an upgraded server must not write into the old version's archive"
        refused["version"] = f"{why}; set spec.backup.generation to {before + 1} in the same edit"
    return refused


def archive_url(given: BuildInput[S]) -> str | None:
    """Where the server's backups go, if it takes any."""
    store, backup = given.section.backup, given.spec.backup
    if store and backup and backup.enabled:
        return store.url(archive_path(given.names.archive, backup.generation))
    return None


def source_url(given: BuildInput[S]) -> str | None:
    """Where the server is restored from, as long as Settings have a bucket."""
    store, origin = given.section.backup, given.origin
    return store.url(origin.archive) if store and origin else None


def schedule(given: BuildInput[S]) -> str:
    """Return five cron fields that both operators read the same way. The default spreads databases over the night."""
    backup = given.spec.backup
    if backup is None or backup.schedule is None:
        hour, minute = divmod(int(digest(given.names.owner), 16) % (5 * 60), 60)
        return f"{minute} {hour} * * *"
    # Spilo's cron accepts a step only after a range.
    fields = zip(backup.schedule.split(), (59, 23, 31, 12, 6), strict=True)
    return " ".join(re.sub(r"(^|,)([0-9]+)/", rf"\1\2-{highest}/", field) for field, highest in fields)


def instances(spec: DatabaseSpec) -> int:
    return 1 + bool(spec.high_availability) + spec.read_replicas


def pooler_instances(spec: DatabaseSpec) -> int:
    return (spec.pooler and spec.pooler.instances) or (2 if spec.high_availability else 1)


def pooler_problems(spec: DatabaseSpec, *, least_for_each: int) -> Iterator[Problem]:
    least = least_for_each * pooler_instances(spec)
    if spec.pooler and spec.pooler.max_connections and spec.pooler.max_connections < least:
        yield Problem("spec.pooler.maxConnections", f"is shared between the pooler's pods; use {least} or more")


def resources(size: Size | None) -> dict[str, Any] | None:
    """Equal requests and limits make the pods the last to be evicted."""
    amounts = size and {"cpu": size.cpu, "memory": size.memory}
    return {"requests": amounts, "limits": amounts} if amounts else None


def node_affinity(section: OperatorSettings) -> dict[str, Any] | None:
    if not section.node_affinity:
        return None
    labels = [{"key": key, "operator": "In", "values": values} for key, values in sorted(section.node_affinity.items())]
    return {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [{"matchExpressions": labels}]}}


def gibibytes(size: str) -> int:
    """Parse a volume size in the form that we write, such as 20Gi. Any other form gives 0."""
    return int(match[1]) if (match := re.fullmatch(r"([0-9]{1,9})Gi", size)) else 0


def host(service: str, namespace: str) -> str:
    return f"{service}.{namespace}.svc" if service and namespace else ""
