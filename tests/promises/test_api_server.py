"""Whatever an example composes, in any pass, passes the real API server with strict field validation."""

import json

from function.backend_api.features import Feature
from function.sandbox.objects import merge_patch
from tests.support import examples
from tests.support.kubernetes import provider_crds
from tests.support.watch import watched

# Any other back end's CRDs are in the folder that has the first word of its name.
CRD_FOLDERS = {"cloudnative-pg": ["cnpg", "cnpg/plugin-barman-cloud"]}


def test_every_composed_resource_is_accepted(case, kubernetes):
    crds = provider_crds(*CRD_FOLDERS.get(case[0], [case[0].partition("-")[0]]), "crossplane")
    window = (
        {"start": "sun 23:30", "duration": "4h"} if examples.supports(case[0], Feature.MAINTENANCE_WINDOW) else None
    )
    simulation = watched(*case, spec={"deletionProtection": True, "maintenanceWindow": window})
    composed = {}
    for done in simulation.run():
        for each in done.reconciliation.resources.values():
            composed[json.dumps(merge_patch(each, {"metadata": None, "data": None}), sort_keys=True)] = each
    kinds = {(each["apiVersion"].partition("/")[0], each["kind"]) for each in composed.values()}
    kubernetes.install_crds([crd for crd in crds if (crd["spec"]["group"], crd["spec"]["names"]["kind"]) in kinds])
    for namespace in (examples.NAMESPACE, examples.PRIVATE_NAMESPACE):
        kubernetes.kube.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}})

    assert len(composed) >= 3
    for each in composed.values():
        assert kubernetes.kube.dry_run(each)["kind"] == each["kind"]
