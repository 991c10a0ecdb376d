"""Drives one simulated cloud provider directly, with no function and no Crossplane."""

from function.sandbox.cluster import Cluster
from function.sandbox.kube import Ref
from function.sandbox.memory_sql import MemoryServers
from function.sandbox.objects import encode_data, secret_bytes, secret_ref

NAMESPACE = "team-a"
PASSWORD = "First-password-1"
NEW_PASSWORD = "Second-password-2"
PASSWORD_REF = {"name": "login", "key": "password"}
NO_LATE_INIT = ["Observe", "Create", "Update", "Delete"]

RDS, EC2 = "rds.aws.m.upbound.io/v1beta1", "ec2.aws.m.upbound.io/v1beta1"
AZURE_POSTGRES, AZURE_MYSQL = "dbforpostgresql.azure.m.upbound.io/v1beta1", "dbformysql.azure.m.upbound.io/v1beta1"
CLOUD_SQL = "sql.gcp.m.upbound.io/v1beta1"
ALIBABA = "database.alibaba.crossplane.io/v1alpha1"

# The smallest `forProvider` of each kind that gives the login `app`.
ALIBABA_INSTANCE = {
    "engine": "PostgreSQL",
    "engineVersion": "16.0",
    "dbInstanceClass": "rds.pg.s1.small",
    "dbInstanceStorageInGB": 20,
    "securityIPList": "10.0.0.0/8",
    "masterUsername": "app",
}
REGION = {"region": "eu-west-1"}
RDS_COPY = REGION | {"instanceClass": "db.t4g.medium", "applyImmediately": True, "skipFinalSnapshot": True}
RDS_INSTANCE = RDS_COPY | {
    "engine": "postgres",
    "engineVersion": "16",
    "allocatedStorage": 20,
    "backupRetentionPeriod": 7,
    "username": "app",
    "dbName": "orders",
    "passwordSecretRef": PASSWORD_REF,
}
AURORA_CLUSTER = REGION | {
    "engine": "aurora-postgresql",
    "masterUsername": "app",
    "masterPasswordSecretRef": PASSWORD_REF,
    "skipFinalSnapshot": True,
}
AURORA_MEMBER = REGION | {"engine": "aurora-postgresql", "instanceClass": "db.t4g.medium", "clusterIdentifier": "db"}
AZURE_PLACE = {"location": "westeurope", "resourceGroupName": "data"}
AZURE_SERVER = AZURE_PLACE | {
    "skuName": "GP_Standard_D2ds_v4",
    "administratorLogin": "app",
    "administratorPasswordSecretRef": PASSWORD_REF,
}
CLOUD_SQL_SETTINGS = {"tier": "db-custom-2-7680", "edition": "ENTERPRISE"}
CLOUD_SQL_INSTANCE = {
    "databaseVersion": "POSTGRES_16",
    "region": "europe-west1",
    "deletionProtection": False,
    "settings": CLOUD_SQL_SETTINGS,
}


class Bench:
    def __init__(self, provider_type, *faults, kube=None, servers=None, namespace=NAMESPACE):
        self.namespace = namespace
        self.kube = kube or Cluster()
        self.servers = servers or MemoryServers()
        self.provider = provider_type(self.kube, self.servers)
        self.provider.faults.update(faults)
        self.said = []
        metadata = {"name": "login", "namespace": self.namespace}
        data = encode_data({"password": PASSWORD})
        self.kube.create({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data})

    def add(self, api_version, kind, name, fields, *, external_name=None, **spec):
        """Create a managed resource whose connection Secret is named after it. A field set to None is left out."""
        namespaced = ".m." in api_version
        elsewhere = {} if namespaced else {"namespace": self.namespace}
        metadata = {"name": name} | ({"namespace": self.namespace} if namespaced else {})
        if external_name:
            metadata["annotations"] = {"crossplane.io/external-name": external_name}
        fields = {
            key: value | elsewhere if key.endswith("SecretRef") else value
            for key, value in fields.items()
            if value is not None
        }
        spec = {"forProvider": fields, "writeConnectionSecretToRef": {"name": f"{name}-details", **elsewhere}} | spec
        return Ref.to(self.kube.create({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}))

    def step(self, *, poll=False):
        self.said += self.provider.step(poll=poll)

    def settle(self, *, poll=False):
        self.step(poll=poll)
        for _ in range(60):
            if not self.provider.busy():
                return
            self.step()
        raise AssertionError(f"still busy: {self.said[-5:]}")

    def edit(self, ref, **fields):
        self.kube.patch(ref, {"spec": {"forProvider": fields}})
        self.settle()

    def delete(self, *refs):
        for ref in refs:
            self.kube.delete(ref)
        self.settle()

    def store_password(self, password):
        self.kube.patch(secret_ref("login", self.namespace), {"data": encode_data({"password": password})})

    def details(self, ref):
        secret = self.kube.get(secret_ref(f"{ref.name}-details", self.namespace))
        return {key: value.decode() for key, value in secret_bytes(secret).items()}

    def observed(self, ref):
        return self.kube.get(ref).get("status", {}).get("atProvider", {})

    def condition(self, ref, kind):
        conditions = self.kube.get(ref).get("status", {}).get("conditions", ())
        return next((condition for condition in conditions if condition["type"] == kind), {})

    def ready(self, ref):
        return self.condition(ref, "Ready").get("status") == "True"

    def error(self, ref):
        return self.condition(ref, "Synced").get("message", "")

    def accepts(self, host, port, username, password):
        server = self.servers.find(host, int(port))
        return server is not None and server.accepts(username, password)

    def assert_quiet(self):
        """Polling writes nothing and sends nothing."""
        self.settle(poll=True)
        before = self.kube.writes, len(self.provider.updates), len(self.provider.refusals)
        self.settle(poll=True)
        assert (self.kube.writes, len(self.provider.updates), len(self.provider.refusals)) == before
