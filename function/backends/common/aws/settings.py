"""The section `aws` of Settings, which aws-rds and aws-aurora share."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from function.api.base import Model
from function.api.problems import Problem
from function.api.scalars import text_like
from function.api.settings import Settings
from function.api.spec import StorageGB
from function.backend_api.features import Feature
from function.backend_api.rules import NameRule
from function.backends.common.addresses import IpBlock

VpcId = Annotated[str, *text_like(r"^vpc-[0-9a-z]+$", 32, "a VPC's ID, such as vpc-0a1b2c3d")]
SubnetId = Annotated[str, *text_like(r"^subnet-[0-9a-z]+$", 32, "a subnet's ID, such as subnet-0a1b2c3d")]
GroupId = Annotated[str, *text_like(r"^sg-[0-9a-z]+$", 32, "a security group's ID, such as sg-0a1b2c3d")]
# RDS reports the name in lower case, so any other spelling would look like a change of group.
GroupName = Annotated[str, *text_like(r"^[a-z0-9 ._-]+$", 255, "a DB subnet group's name, in lower case")]
# RDS reports the key's ARN, so an ID or alias would look like a change of key.
KeyArn = Annotated[
    str, *text_like(r"^arn:[a-z-]+:kms:[a-z0-9-]+:[0-9]{12}:key/[A-Za-z0-9-]+$", 255, "a key's ARN (no ID or alias)")
]

IMMUTABLE = ("vpc_id", "storage_encrypted", "kms_key_id", "managed_password")
MISPLACED = {"region": "it goes at the top of Settings", "instanceClass": "it goes in a row of Settings.sizes"}

_MANAGED = "RDS manages the password, as Settings.aws.managedPassword is on; remove the field"
_REGION = re.compile(r"[a-z]+(-[a-z]+)+-[0-9]+")
_TAG_KEY = re.compile(r"(?!aws:|rds:)[\w\s.:/=+@-]{1,128}")
TAG_KEY = NameRule(
    _TAG_KEY.pattern,
    "up to 128 letters, digits, spaces and _.:/=+-@, not starting with aws: or rds:",
    reserved_prefixes=("crossplane-",),
)
_TAG_VALUE = re.compile(r"[\w\s.:/=+@-]{0,256}")


class AwsSettings(Model):
    """For the back ends aws-rds and aws-aurora."""

    vpc_id: VpcId | None = Field(default=None, exclude_if=lambda vpc_id: vpc_id is None)
    """The VPC in which a security group is created for each database. Cannot change for an existing database."""
    subnet_ids: Annotated[list[SubnetId], Field(min_length=2, max_length=20)] | None = None
    """Private subnets in at least two availability zones. A subnet group is created from them for each database."""
    subnet_group_name: GroupName | None = None
    """An existing DB subnet group to use instead of subnetIds. Cannot change for an existing database."""
    security_group_ids: Annotated[list[GroupId], Field(min_length=1, max_length=16)] | None = None
    """Existing security groups that allow the applications to connect.

    Use them instead of vpcId, allowedCIDRs and allowedSecurityGroupIds.
    """
    allowed_cidrs: list[IpBlock] = Field(default_factory=list, alias="allowedCIDRs", max_length=30)
    """The IPv4 and IPv6 CIDR blocks that may connect."""
    allowed_security_group_ids: list[GroupId] = Field(default_factory=list, max_length=30)
    """The security groups whose members may connect, such as the group of the Kubernetes nodes."""
    storage_encrypted: bool = True
    """Whether disks and backups are encrypted. Cannot change for an existing database."""
    kms_key_id: KeyArn | None = None
    """The ARN of the KMS key that encrypts disks and backups. Default: the account's key for RDS.

    Cannot change for an existing database.
    """
    autoscale_storage_to_gb: StorageGB | None = Field(default=None, alias="autoscaleStorageToGB")
    """Lets RDS grow a disk that is filling up, to at most this size. Default: no autoscaling. For aws-rds only."""
    managed_password: bool = False
    """RDS generates the administrator's password and rotates it in Secrets Manager. Requires lookup.enabled.

    Cannot change for an existing database.
    """
    tags: dict[str, str] = Field(default_factory=dict, max_length=40)
    """Tags for every AWS resource that is created."""

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.kms_key_id and not self.storage_encrypted:
            raise ValueError("kmsKeyId needs storageEncrypted; remove one of them")
        return self


def problems(settings: Settings, section: AwsSettings) -> Iterator[Problem]:
    if not _REGION.fullmatch(settings.region or ""):
        yield Problem("Settings.region", "must be an AWS region, such as eu-west-1")
    yield from _network_problems(section)
    if section.managed_password and not settings.lookup.enabled:
        why = "the provider never reports a password that RDS manages"
        yield Problem("Settings.aws.managedPassword", f"{why}; set lookup.enabled too")
    for key, value in section.tags.items():
        if not _TAG_KEY.fullmatch(key) or not _TAG_VALUE.fullmatch(value):
            yield Problem(
                f"Settings.aws.tags.{key}",
                "RDS rejects this tag; use only letters, digits, spaces and _.:/=+-@, a value of at most 256 "
                "characters, and a key of at most 128 that does not start with aws: or rds:",
            )


def _network_problems(section: AwsSettings) -> Iterator[Problem]:
    if section.subnet_group_name and section.subnet_ids:
        yield Problem("Settings.aws.subnetIds", "has no effect with subnetGroupName; remove one of the two")
    elif not (section.subnet_group_name or section.subnet_ids):
        yield Problem("Settings.aws.subnetIds", "is required; add it, or set subnetGroupName to use an existing group")
    of_own_group = {
        "vpcId": section.vpc_id,
        "allowedCIDRs": section.allowed_cidrs,
        "allowedSecurityGroupIds": section.allowed_security_group_ids,
    }
    if section.security_group_ids:
        why = (
            "has no effect with securityGroupIds, because the rules of those groups decide who may connect; remove "
            "one of the two"
        )
        yield from (Problem(f"Settings.aws.{name}", why) for name, value in of_own_group.items() if value)
        return
    if not section.vpc_id:
        yield Problem("Settings.aws.vpcId", "is required; add it, or set securityGroupIds to use existing groups")
    if not (section.allowed_cidrs or section.allowed_security_group_ids):
        fix = "set allowedCIDRs or allowedSecurityGroupIds, or set securityGroupIds to use existing groups"
        yield Problem("Settings.aws", f"nothing could connect; {fix}")


def rules_out(settings: Settings, section: AwsSettings) -> Mapping[Feature, str]:
    return dict.fromkeys((Feature.OWN_PASSWORD, Feature.ROTATION), _MANAGED) if section.managed_password else {}
