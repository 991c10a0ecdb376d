"""The ConfigMap of a CA bundle is rarely kept with the manifests, so validate uses a placeholder."""

from function.api.ca_bundle import ConfigMapKey
from function.api.problems import InvalidError, parse
from function.cli.validation.compositions import Composition
from function.cli.validation.report import Report
from function.sandbox.kube import Object
from function.sandbox.objects import dig
from function.sandbox.providers.cnpg_secrets import certificate_authority


def config_maps(composition: Composition, report: Report) -> list[Object]:
    try:
        reference = parse(ConfigMapKey, dig(composition.step, "input", "caBundle", "configMapRef") or {}, "")
    except InvalidError:
        return []
    report.skip(
        composition.document, f"the ConfigMap {reference.namespace}/{reference.name}, which is assumed to exist"
    )
    metadata = {"name": reference.name, "namespace": reference.namespace}
    data = {reference.key: certificate_authority("stand-in")["ca.crt"]}
    return [{"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}]
