"""The server fields that an RDS instance and an Aurora cluster share."""

from collections.abc import Mapping
from typing import Any

from function.backend_api.names import provider_secret_name
from function.backend_api.objects import Manifest
from function.backends.common import adopted
from function.backends.common.aws import backups
from function.backends.common.aws.resources import AwsInput, AwsKind, resource


def manifest(given: AwsInput, kind: AwsKind, fields: dict[str, Any], *, external_name: str) -> Manifest:
    """Add the fields that control later changes and deletion. On their own they change nothing in RDS."""
    steering = {
        # A deferred change would be sent again and again until the maintenance window.
        "applyImmediately": True,
        "allowMajorVersionUpgrade": True,
        "finalSnapshotIdentifier": backups.final_snapshot(given),
        "deleteAutomatedBackups": False,
    }
    return resource(
        given,
        kind,
        "",
        fields | steering,
        external_name=external_name,
        password=given.password,
        connection_secret=provider_secret_name(given.names),
    )


def as_adopted(given: AwsInput, server: Manifest, resettable: tuple[str, ...], asked: Mapping[str, Any]) -> Manifest:
    """Let an update change only what is asked for. See `adopted.leaving_the_rest`."""
    if given.section.managed_password:
        server["spec"]["initProvider"] = {"manageMasterUserPassword": True}
    return adopted.leaving_the_rest(given, server, given.server, resettable, asked)
