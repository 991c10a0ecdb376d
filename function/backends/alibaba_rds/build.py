"""The RDSInstance."""

from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.build import BuildInput, Built
from function.backend_api.names import SERVER, provider_secret_name
from function.backend_api.objects import Kind
from function.backends.alibaba_rds.settings import AlibabaSettings
from function.backends.common import managed

INSTANCE = Kind("database.alibaba.crossplane.io/v1alpha1", "RDSInstance")

_FIELDS = ("engine", "engineVersion", "dbInstanceClass", "dbInstanceStorageInGB", "securityIPList", "masterUsername")
RESOURCES = {
    SERVER: ResourceRules(
        serves="spec",
        holds_data=True,
        held={f"spec.forProvider.{field}": "would do nothing (the provider never updates)" for field in _FIELDS},
        carries={
            "spec.forProvider.engineVersion": Carried("spec.version"),
            "spec.forProvider.dbInstanceClass": Carried("spec.size"),
            "spec.forProvider.dbInstanceStorageInGB": Carried("spec.storageGB"),
        },
    )
}


def build(given: BuildInput[AlibabaSettings]) -> Built:
    spec, names = given.spec, given.names
    postgres = spec.engine == "postgres"
    # The external name is also Create's idempotency token, so a later database of the same name needs a new one.
    external_name = f"{names.cloud}-{given.incarnation}"
    server = {
        "apiVersion": INSTANCE.api_version,
        "kind": INSTANCE.kind,
        "metadata": {"name": names.object, "annotations": {managed.EXTERNAL_NAME: external_name}},
        "spec": {
            "forProvider": {
                "engine": "PostgreSQL" if postgres else "MySQL",
                "engineVersion": f"{spec.version}.0" if postgres else spec.version,
                "dbInstanceClass": given.size and given.size.class_for(spec.engine),
                "dbInstanceStorageInGB": spec.storage_gb,
                "securityIPList": ",".join(given.section.security_ip_list),
                "masterUsername": spec.credentials.username,
            },
            "deletionPolicy": spec.deletion_policy,
            "providerConfigRef": {"name": given.settings.provider_config_ref.name},
            "writeConnectionSecretToRef": managed.secret_reference(given, provider_secret_name(names)),
        },
    }
    return Built({SERVER: server})
