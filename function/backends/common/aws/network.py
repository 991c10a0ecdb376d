"""The subnets and security groups of an RDS server."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from function.backend_api import manifests
from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.issues import Issue, applying, held_back
from function.backend_api.names import SERVER, digest
from function.backend_api.objects import Manifest, Observed
from function.backend_api.rules import DEFAULT_PORTS
from function.backends.common import companions, managed
from function.backends.common.aws.resources import AwsInput, AwsKind, find, immutable, resource
from function.backends.common.companions import PLATFORM_NETWORK

SUBNET_GROUP = "subnet-group"
SECURITY_GROUP = "security-group"
INGRESS = "ingress-"

KEYS = (SUBNET_GROUP, SECURITY_GROUP, INGRESS)
CARRIED = {
    "spec.forProvider.vpcSecurityGroupIds": Carried(
        "Settings.aws.securityGroupIds", "status.atProvider.vpcSecurityGroupIds"
    )
}
RESOURCES = {
    SUBNET_GROUP: ResourceRules(serves="Settings.aws.subnetIds", immutable=immutable()),
    SECURITY_GROUP: ResourceRules(serves="Settings.aws.vpcId", immutable=immutable("name", "description", "vpcId")),
    f"{INGRESS}*": ResourceRules(
        serves="Settings.aws.allowedCIDRs or allowedSecurityGroupIds",
        immutable=immutable("securityGroupId"),
        held={
            f"spec.forProvider.{source}": "can replace the rule (a change to another kind of source does)"
            for source in ("cidrIpv4", "cidrIpv6", "prefixListId", "referencedSecurityGroupId")
        },
    ),
}

_SUBNET_GROUP = AwsKind("rds", "SubnetGroup")
_SECURITY_GROUP = AwsKind("ec2", "SecurityGroup")
_RULE = AwsKind("ec2", "SecurityGroupIngressRule")
_DESCRIPTION = "Made by function-database"
_SOURCES = ("cidrIpv4", "cidrIpv6", "referencedSecurityGroupId")
_PUT_BACK = "revert the change, and use a second Composition for new databases"


class Network(NamedTuple):
    """The subnet group and security groups: either existing ones from Settings, or the inputs for composing them."""

    subnet_group: str | None = None
    subnet_ids: Sequence[str] | None = None
    security_groups: Sequence[str] | None = None
    vpc_id: str | None = None
    sources: Sequence[tuple[str, str]] = ()
    """Each rule's field and value."""
    issues: Sequence[Issue] = ()


def decide(given: AwsInput) -> Network:
    """A server stays in the groups it was created in. Other groups may be in another VPC, or allow other clients."""
    if given.spec.adopt:
        return Network()
    marks = given.server.annotation(PLATFORM_NETWORK).split(",") if given.server else []
    subnets = _subnets(given, was_platforms=SUBNET_GROUP in marks)
    security = _security(given, was_platforms=SECURITY_GROUP in marks)
    return security._replace(
        subnet_group=subnets.subnet_group, subnet_ids=subnets.subnet_ids, issues=(*subnets.issues, *security.issues)
    )


def security_fields(given: AwsInput, network: Network) -> dict[str, Any]:
    if network.security_groups:
        return {"vpcSecurityGroupIds": network.security_groups}
    return {"vpcSecurityGroupIdRefs": [{"name": given.names.object}]}


def server_fields(given: AwsInput, network: Network) -> dict[str, Any]:
    return {"dbSubnetGroupName": network.subnet_group or given.names.cloud, **security_fields(given, network)}


def around(given: AwsInput, network: Network, server: Manifest) -> dict[str, Manifest]:
    """Return the server and the groups composed for it. An annotation says which groups come from Settings."""
    names, resources = given.names, {SERVER: server}
    platforms = {SUBNET_GROUP: network.subnet_group, SECURITY_GROUP: network.security_groups}
    if marks := ",".join(key for key, value in platforms.items() if value):
        manifests.annotate(server, {PLATFORM_NETWORK: marks})
    if network.subnet_ids:
        subnets = {"description": _DESCRIPTION, "subnetIds": network.subnet_ids}
        resources[SUBNET_GROUP] = resource(given, _SUBNET_GROUP, "", subnets, external_name=names.cloud)
    if not network.vpc_id:
        return resources

    # EC2 assigns the external names of these resources, and the provider saves them only with LateInitialize.
    policies = managed.management_policies(given, late_initialize=True)
    group = {"name": _security_group_name(given), "description": _DESCRIPTION, "vpcId": network.vpc_id}
    resources[SECURITY_GROUP] = resource(given, _SECURITY_GROUP, "", group, policies=policies)
    # An override may have changed the port.
    port = (given.server and given.server.number("spec", "forProvider", "port")) or DEFAULT_PORTS[given.spec.engine]
    for field, source in network.sources:
        key = INGRESS + digest(source, 8)
        rule = {
            "securityGroupIdRef": {"name": names.object},
            "ipProtocol": "tcp",
            "fromPort": port,
            "toPort": port,
            field: source,
        }
        resources[key] = resource(given, _RULE, f"-{key}", rule, policies=policies)
    return resources


def _subnets(given: AwsInput, *, was_platforms: bool) -> Network:
    wanted, server = given.section.subnet_group_name, given.server
    present = companions.kept(server, "dbSubnetGroupName") if wanted or was_platforms else None
    if server is None or wanted == present:
        return Network(subnet_group=wanted, subnet_ids=given.section.subnet_ids)
    why = f"cannot change on an existing database, so it stays in the subnet group {present}"
    issues = [held_back("Settings.aws.subnetGroupName", f"{why}; {_PUT_BACK}")]
    if was_platforms:
        return Network(subnet_group=present, issues=issues)
    own = find(given, SUBNET_GROUP, _SUBNET_GROUP, "")
    return Network(subnet_ids=own.get("spec", "forProvider", "subnetIds") if own else None, issues=issues)


def _security(given: AwsInput, *, was_platforms: bool) -> Network:
    section, server, field = given.section, given.server, "Settings.aws.securityGroupIds"
    wanted = section.security_group_ids
    if not (wanted or was_platforms):
        sources = [("cidrIpv6" if ":" in cidr else "cidrIpv4", cidr) for cidr in section.allowed_cidrs]
        sources += [("referencedSecurityGroupId", each) for each in section.allowed_security_group_ids]
        return Network(vpc_id=section.vpc_id, sources=sources)
    sent = _groups(server, "spec", "forProvider")
    # Overrides may have put the server into the platform's groups already.
    if wanted and (server is None or was_platforms or set(wanted) == set(sent)):
        late = [applying(field, "RDS has not applied the change yet")] if _has_further_groups(given, wanted) else []
        return Network(security_groups=sorted(set(wanted)), issues=late)
    kept = "the platform's security groups" if was_platforms else "its own security group and rules"
    issues = [held_back(field, f"cannot be added or removed for an existing database, so it keeps {kept}; {_PUT_BACK}")]
    if was_platforms:
        return Network(security_groups=sent, issues=issues)
    own = find(given, SECURITY_GROUP, _SECURITY_GROUP, "")
    rules = (
        each.at("spec", "forProvider") for each in map(given.resources.get, given.resources.listed(INGRESS)) if each
    )
    sources = [(name, rule.text(name)) for rule in rules for name in _SOURCES if rule.text(name)]
    return Network(vpc_id=companions.known(own, "vpcId"), sources=sources, issues=issues)


def _groups(server: Observed | None, *place: str) -> list[str]:
    return manifests.as_list(server and server.get(*place, "vpcSecurityGroupIds"), str)


def _has_further_groups(given: AwsInput, wanted: Sequence[str]) -> bool:
    """The core notices a group that is not added yet, but not a group that is not removed yet."""
    servers = (given.server, *companions.replicas(given).values())
    further = {group for each in servers for group in _groups(each, "status", "atProvider")}.difference(wanted)
    path = ("spec", "forProvider", "vpcSecurityGroupIds")
    overridden = (manifests.as_list(manifests.dig(patch, path), str) for _, _, patch in given.overrides)
    return bool(further.difference(*overridden))


def _security_group_name(given: AwsInput) -> str:
    # A security group cannot be imported by name, so the name must differ from that of an orphaned group.
    stem = f"{given.names.cloud}-"
    # EC2 rejects a name that starts like an ID, as this one would in a namespace such as sg-prod.
    stem = f"db-{stem}" if stem.startswith("sg-") else stem
    # A server that is missing from a restored backup gets a new incarnation, but its group cannot be renamed.
    group = find(given, SECURITY_GROUP, _SECURITY_GROUP, "")
    present = group.text("spec", "forProvider", "name") if group else ""
    return present if present.startswith(stem) and present[len(stem) :].isdecimal() else stem + given.incarnation
