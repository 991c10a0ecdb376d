"""The AWS identifiers of an instance or a cluster, for later pipeline steps."""

from typing import Any

from function.backend_api.objects import Observed, ObservedResources
from function.backends.common import companions


def of(server: Observed, _: ObservedResources) -> dict[str, Any]:
    status = server.at("status", "atProvider")
    return {
        "id": status.text("arn"),
        "resourceId": status.text("resourceId") or status.text("clusterResourceId"),
        "subnetGroupName": companions.known(server, "dbSubnetGroupName"),
        "securityGroupIds": status.get("vpcSecurityGroupIds")
        or server.get("spec", "forProvider", "vpcSecurityGroupIds"),
        "managedSecretArn": next((each.text("secretArn") for each in status.each("masterUserSecret")), ""),
    }
