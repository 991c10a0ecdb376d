"""What a platform team writes as the step's input. Each back end adds a section of its own."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field

from function.api.base import Model
from function.api.ca_bundle import CaBundle
from function.api.maintenance import MaintenanceWindow
from function.api.platform_rules import Floors, Monitoring, TagsFrom
from function.api.push_secret import PushSecret
from function.api.scalars import CloudId, Duration, Engine, Label, ObjectName, SqlName, SslMode, Text, Version, seconds
from function.api.secret import Format
from function.api.spec import Backup, RotationInterval, StorageGB

BackendName = Literal["alibaba-rds", "aws-rds", "aws-aurora", "azure", "gcp-cloudsql", "cloudnative-pg", "zalando"]
SECTIONS = ("alibaba", "aws", "azure", "gcp", "cloudNativePG", "zalando")
Quantity = Annotated[str, Field(pattern=r"^[0-9]+(\.[0-9]+)?(m|k|M|G|T|Ki|Mi|Gi|Ti)?$")]
_MIN_VERIFY_SECONDS = 60
Timeout = Annotated[float, Field(gt=0, le=30)]


class Input(Model):
    """The fields that every function input has."""

    api_version: Literal["database.fn.crossplane.io/v1alpha1"]
    """The input's API version."""
    metadata: dict[str, Any] | None = None
    """Not used."""


class ProviderConfigRef(Model):
    """The provider's credentials and account."""

    name: ObjectName = "default"
    """The config's name."""
    kind: Literal["ClusterProviderConfig", "ProviderConfig"] = "ClusterProviderConfig"
    """The config's kind, for namespaced XRs. A ProviderConfig lives in the XR's namespace."""


class Size(Model):
    """One entry of sizes. Which fields apply depends on the back end."""

    instance_class: str | dict[Engine, str] | None = None
    """The cloud's instance class, SKU or tier; or one for each engine."""
    cpu: Quantity | None = None
    """CPU for each pod, on an in-cluster back end. Quote it."""
    memory: Quantity | None = None
    """Memory for each pod, on an in-cluster back end."""
    min_capacity: Annotated[float, Field(ge=0, le=256)] | None = None
    """The minimum capacity of a serverless size."""
    max_capacity: Annotated[float, Field(ge=1, le=256)] | None = None
    """The maximum capacity of a serverless size."""

    def class_for(self, engine: Engine) -> str | None:
        return self.instance_class.get(engine) if isinstance(self.instance_class, dict) else self.instance_class


class DefaultRotation(Model):
    """When generated passwords are replaced."""

    every: RotationInterval
    """How often, such as 720h or 30d."""


class Defaults(Model):
    """Defaults for the fields that an XR omits. A change affects new databases only."""

    size: Label | None = None
    """Default: small if sizes has it, otherwise the first in alphabetical order."""
    versions: dict[Engine, Version] = Field(default_factory=dict)
    """The version of each engine. Default: the back end's."""
    storage_gb: StorageGB | None = Field(default=None, alias="storageGB")
    """Default 20, or the back end's minimum."""
    high_availability: bool = False
    """Whether there is a standby."""
    database: SqlName = "app"
    """The first database."""
    username: SqlName = "app"
    """The administrator's username."""
    backup: Backup | None = None
    """Backups. Default: on, if the back end supports them."""
    maintenance_window: MaintenanceWindow | None = None
    """When edits that restart a server are applied.

    On an existing database with no window, edits wait for this one, but the cloud's own window is not changed.
    """
    deletion_protection: bool = False
    """Whether deleting an XR is blocked."""
    deletion_policy: Literal["Delete", "Orphan"] = "Delete"
    """What deleting an XR does to its server. With adopt, the default is always Orphan."""
    rotation: DefaultRotation | None = None
    """When generated passwords are rotated, for the administrator and each user. Default: only on request."""
    server_parameters: dict[Engine, Annotated[dict[str, Text], Field(max_length=50)]] = Field(default_factory=dict)
    """Parameters for each engine. The XR's are added to them. limits.serverParameters does not apply to them."""
    formats: list[Format] = Field(default_factory=list, max_length=16)
    """The Secret's formats if the XR has no secret.formats. A database gets those that suit its engine."""


class Limits(Model):
    """What app teams may ask for. Tightening a limit does not affect existing values."""

    versions: dict[Engine, list[Version]] = Field(default_factory=dict)
    """The allowed major versions of each engine. Default: those that the back end knows."""
    max_storage_gb: StorageGB | None = Field(default=None, alias="maxStorageGB")
    """The maximum disk size."""
    max_read_replicas: Annotated[int, Field(ge=0, le=5)] = 5
    """The maximum number of read replicas."""
    server_parameters: list[str] | None = None
    """The parameters that teams may set; * is a wildcard. Default: a list of harmless tuning parameters."""
    extensions: list[str] | None = None
    """The PostgreSQL extensions that teams may list; * is a wildcard. Default: the common harmless ones."""
    secret_annotations: list[str] = Field(default_factory=list)
    """The annotations that teams may put on their Secrets; * is a wildcard.

    Default: none, because some make other controllers copy the Secret elsewhere.
    """


class Access(Model):
    """Lets namespaces restore from, or adopt, certain databases."""

    namespaces: list[str] = Field(min_length=1)
    """The namespaces that this rule is for; * is a wildcard."""
    allow: list[Literal["restore", "adopt"]] = Field(min_length=1)
    """What they may do."""
    databases: list[Annotated[str, Field(pattern=r"^[^/]+/[^/]+$")]] = Field(default_factory=list)
    """Databases that this function created, as namespace/name. * is a wildcard; {namespace} is the requester's."""
    servers: list[CloudId] = Field(default_factory=list)
    """Other servers, each by its exact name in the cloud or the backup store."""
    snapshots: list[str] = Field(default_factory=list)
    """Snapshots whose names do not identify their database; * is a wildcard."""


class Fallback(Model):
    """Values to assume, with a warning, if the database is ready and nothing has reported them."""

    port: Annotated[int, Field(ge=1, le=65535)] | dict[Engine, Annotated[int, Field(ge=1, le=65535)]] | None = None
    """The port; or one for each engine."""


def _at_least_a_minute(every: str) -> str:
    if seconds(every) < _MIN_VERIFY_SECONDS:
        raise ValueError(f"{every} is too short; use 1m or more")
    return every


class VerifyLogin(Model):
    """Log in before a password is published. The function's pod must be able to reach the servers."""

    enabled: bool = False
    """Whether the function logs in."""
    timeout_seconds: Timeout = 3
    """How long one attempt may take."""
    every: Annotated[Duration, AfterValidator(_at_least_a_minute)] | None = None
    """Also test each published password this often, such as 1h, and resend one that no longer works."""


class Lookup(Model):
    """Ask the cloud's own API for what the provider does not report."""

    enabled: bool = False
    """Whether look-ups are on."""
    credentials: str | None = None
    """The name of one of the step's credentials. Default: the identity of the function's pod."""
    timeout_seconds: Timeout = 3
    """How long one call may take."""
    cache_seconds: Annotated[float, Field(ge=1, le=3600)] = 60
    """How long an answer is reused."""


class Override(NamedTuple):
    field: str
    """Its field path in Settings."""
    pattern: str
    """A pattern for the keys of the composed resources that it applies to."""
    patch: dict[str, Any]


class Settings(Input):
    """Builds a database for the XR and publishes its Secret."""

    kind: Literal["Settings"]
    """The input's kind."""
    backend: BackendName
    """The service that runs the database. An existing database keeps its back end."""
    installation: Label
    """This control plane's name. It goes into cloud names, so that two control planes can share an account."""
    provider_config_ref: ProviderConfigRef = ProviderConfigRef()
    """The provider's credentials and account. An existing database keeps its own."""
    region: str | None = None
    """The cloud's region or location. An existing database keeps its own."""
    sizes: dict[Label, Size] = Field(min_length=1)
    """The sizes that teams choose from. Editing one resizes every database of that size."""
    defaults: Defaults = Defaults()
    """Defaults for the fields that an XR omits."""
    limits: Limits = Limits()
    """What app teams may ask for."""
    floors: Floors | None = None
    """Minimums for every database, such as backups and a standby in production."""
    tags_from: TagsFrom | None = None
    """Tags from the XR's name, namespace and labels."""
    monitoring: Monitoring = Monitoring()
    """Log exports and query insights."""
    access: list[Access] = Field(default_factory=list)
    """Which databases restoreFrom and adopt may use. Default: none."""
    fallback: Fallback = Fallback()
    """Values to assume when a provider never reports them."""
    sslmode: SslMode | None = None
    """The sslmode to publish. Default: the strictest that works on the back end without a CA file."""
    ca_bundle: CaBundle | None = None
    """The CAs to publish as ca.crt, on a back end whose provider reports none."""
    push_secret: PushSecret | None = None
    """Push Secrets to the platform's secret store with External Secrets."""
    verify_login: VerifyLogin = VerifyLogin()
    """Log in before a password is published."""
    lookup: Lookup = Lookup()
    """Ask the cloud's own API for what the provider does not report."""
    provider_version: Version | None = None
    """The operator's or provider's version. Used only if Crossplane cannot supply its CRDs."""
    overrides: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """Patches for composed resources, by resource key, such as server. null removes a field.

    A list is replaced, unless the XR also fills it, as with parameters: then the entries are added.
    """
    engine_overrides: dict[Engine, dict[str, dict[str, Any]]] = Field(default_factory=dict)
    """Overrides for the databases of one engine only. They are merged after the others."""
    extra_spec_fields: list[str] = Field(default_factory=list)
    """Fields that you added to the XR's spec for other steps."""
    from_environment: dict[str, str] = Field(default_factory=dict)
    """Fills fields of these Settings from the pipeline's environment, as in aws.subnetIds: network.privateSubnets."""

    def overrides_for(self, *engines: Engine) -> list[Override]:
        """Return the overrides that apply to these engines, in the order in which they are merged."""
        if not (self.overrides or self.engine_overrides):
            return []
        groups = {"overrides": self.overrides}
        groups |= {f"engineOverrides.{engine}": self.engine_overrides.get(engine, {}) for engine in engines}
        return [
            Override(f"Settings.{field}.{pattern}", pattern, patch)
            for field, patches in groups.items()
            for pattern, patch in sorted(patches.items())
        ]
