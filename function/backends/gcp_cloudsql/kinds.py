"""The provider's kinds, and the annotations that the builder puts on an instance for the reader."""

from function.api import GROUP
from function.backend_api.build import BuildInput
from function.backend_api.objects import Kind
from function.backends.gcp_cloudsql.settings import GcpSettings

GcpInput = BuildInput[GcpSettings]

PLUS = "ENTERPRISE_PLUS"

INSTANCE, USER, DATABASE = "DatabaseInstance", "User", "Database"
GROUPS = ("sql.gcp.m.upbound.io", "sql.gcp.upbound.io")
USER_KEY = "user"
ADDRESS_TYPE = f"{GROUP}/address-type"
"""Which of the instance's addresses is published: private, public or psc."""
USERNAME = f"{GROUP}/username"
"""The administrator's username. An instance does not list its users."""
INHERITED_FLAGS = f"{GROUP}/inherited-flags"
"""The flags that a clone inherited, as a JSON object."""


def kind(name: str, *, legacy: bool) -> Kind:
    version = "v1beta2" if legacy and name != DATABASE else "v1beta1"
    return Kind(f"{GROUPS[legacy]}/{version}", name)


def is_clone(given: GcpInput) -> bool:
    restore = given.spec.restore_from
    return restore is not None and not restore.snapshot
