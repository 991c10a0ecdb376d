"""Describes a live server's network as the back end's section of Settings. Fields that cannot be found are omitted."""

import ipaddress
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from function.backend_api.manifests import as_list
from function.cli.live import Live, group_of
from function.cli.migrate.errors import CannotMoveError
from function.cli.migrate.fields import block, external_name, known
from function.sandbox.kube import Object


def aws(server: Object, live: Live) -> Object:
    """Search the whole cluster for the subnet group and security groups, because XRs often share them.

    The result both names the groups and describes their contents. `one_aws_way` then keeps one of the two forms.
    """
    rds = group_of(server["apiVersion"])
    ec2 = rds.replace("rds.", "ec2.", 1)
    name, region = known(server, "dbSubnetGroupName"), known(server, "region")
    subnet_groups = [
        each
        for each in live.every(rds, "SubnetGroup")
        if (external_name(each), known(each, "region")) == (name, region)
    ]
    ids = as_list(known(server, "vpcSecurityGroupIds"), str)
    groups = [each for each in live.every(ec2, "SecurityGroup") if external_name(each) in ids]
    rules = [rule for each in groups for rule in as_list(known(each, "ingress"), dict)]
    for kind in ("SecurityGroupIngressRule", "SecurityGroupRule"):
        for each in live.every(ec2, kind):
            if known(each, "securityGroupId") in ids and known(each, "type") != "egress":
                rules.append({field: known(each, field) for field in ("fromPort", "toPort", *_BLOCKS, *_GROUPS)})
    rules = [rule for rule in rules if _opens(rule, known(server, "port"))]
    return _present(
        vpcId=next(filter(None, (known(each, "vpcId") for each in (*subnet_groups, *groups))), None),
        subnetIds=_texts(known(each, "subnetIds") for each in subnet_groups[:1]),
        allowedCIDRs=_texts(rule.get(field) for rule in rules for field in _BLOCKS),
        allowedSecurityGroupIds=_texts(rule.get(field) for rule in rules for field in _GROUPS),
        subnetGroupName=name,
        securityGroupIds=sorted(ids),
    )


def one_aws_way(section: Object, stated: Object) -> Object:
    """Keep the form that `stated` uses. Otherwise describe a group if all its details were found, or else name it."""
    has_rules = "vpcId" in section and not section.keys().isdisjoint(_SOURCES)
    dropped: list[str] = []
    for name, description, is_whole in (
        ("subnetGroupName", ("subnetIds",), "subnetIds" in section),
        ("securityGroupIds", ("vpcId", *_SOURCES), has_rules),
    ):
        is_named, is_described = bool(stated.get(name)), any(map(stated.get, description))
        if is_named or not (is_described or is_whole or name not in section):
            dropped += [field for field in description if not stated.get(field)]
        else:
            dropped.append(name)
    return {field: value for field, value in section.items() if field not in dropped}


_SOURCES = ("allowedCIDRs", "allowedSecurityGroupIds")
_BLOCKS = ("cidrIpv4", "cidrIpv6", "cidrBlocks", "ipv6CidrBlocks")
_GROUPS = ("referencedSecurityGroupId", "sourceSecurityGroupId", "securityGroups")


def _opens(rule: Object, port: Any) -> bool:
    """Whether the rule covers the port. A rule for all traffic has no ports, or has 0 or -1."""
    first, last = rule.get("fromPort") or 0, rule.get("toPort") or 0
    return last <= 0 or not port or bool(first <= port <= last)


def azure(server: Object, engine: str, firewall_rules: Sequence[Object]) -> Object:
    _, _, below_subscriptions = str(known(server, "id")).partition("/subscriptions/")
    section = _present(
        subscriptionId=below_subscriptions.partition("/")[0].lower(), resourceGroup=known(server, "resourceGroupName")
    )
    if subnet := known(server, "delegatedSubnetId"):
        network = _present(delegatedSubnetId=subnet, privateDnsZoneId=known(server, "privateDnsZoneId"))
        return section | {"privateNetwork": {engine: network}}
    if known(server, "publicNetworkAccessEnabled") is False:
        return section | {"privateEndpointsOnly": True}
    return section | {"allowedCIDRs": _texts(each for rule in firewall_rules for each in _blocks_of(rule))}


def _blocks_of(rule: Object) -> Iterator[str]:
    try:
        first, last = (ipaddress.IPv4Address(known(rule, field)) for field in ("startIpAddress", "endIpAddress"))
        blocks = list(ipaddress.summarize_address_range(first, last))
    except ValueError:
        name, fix = rule["metadata"]["name"], "correct its startIpAddress and endIpAddress"
        raise CannotMoveError(f"the firewall rule {name} has no valid IPv4 range; {fix}") from None
    # In Azure, the single address 0.0.0.0 means "all Azure services", which no CIDR block can express.
    return map(str, () if last.is_unspecified else blocks)


def gcp(server: Object, address: str) -> Object:
    network = block(block(known(server, "settings")).get("ipConfiguration"))
    allowed = as_list(network.get("authorizedNetworks"), dict) if address == "public" else ()
    projects = block(network.get("pscConfig")).get("allowedConsumerProjects") if address == "psc" else None
    _, start, path = str(network.get("privateNetwork")).partition("projects/")
    return _present(
        project=known(server, "project"),
        address=address,
        privateNetwork=start + path,
        allocatedIPRange=network.get("allocatedIpRange"),
        allowedCIDRs=_texts(each.get("value") for each in allowed),
        pscAllowedProjects=projects,
    )


def _texts(values: Iterable[Any]) -> list[str]:
    """Flatten strings and lists of strings into one sorted list."""
    return sorted({text for value in values for text in as_list(value, str) or as_list([value], str) if text})


def _present(**fields: Any) -> Object:
    return {name: value for name, value in fields.items() if value}
