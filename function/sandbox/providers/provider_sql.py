"""crossplane-contrib's provider-sql 0.16: roles, users, databases, grants and extensions inside a server."""

from typing import ClassVar

from function.sandbox.kube import Kube, Ref
from function.sandbox.providers import provider_sql_mysql as mysql
from function.sandbox.providers import provider_sql_postgres as postgres
from function.sandbox.providers.managed import ManagedProvider
from function.sandbox.providers.provider_sql_client import Ledger, SqlClient, config_of
from function.sandbox.sql import SqlServers

_IN_USE = "in-use.crossplane.io"
_CLIENTS: dict[str, dict[str, type[SqlClient]]] = {
    "postgresql": {
        "Role": postgres.RoleClient,
        "Grant": postgres.GrantClient,
        "Database": postgres.DatabaseClient,
        "Extension": postgres.ExtensionClient,
        "DefaultPrivileges": postgres.DefaultPrivilegesClient,
    },
    "mysql": {"User": mysql.UserClient, "Grant": mysql.GrantClient, "Database": mysql.DatabaseClient},
}


class ProviderSql(ManagedProvider):
    """Reconciles the PostgreSQL and MySQL kinds of both scopes. A ProviderConfig never gets a Ready condition."""

    groups = tuple(f"{engine}.sql.{scope}crossplane.io" for engine in _CLIENTS for scope in ("m.", ""))
    known_faults: ClassVar[dict[str, str]] = {
        "slow-password": "A new password reaches the server several steps late, while Ready and Synced stay true",
        "password-refused": "The server refuses to change a password",
        "grant-late": "A Grant is created several steps after its login works",
    }

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self._ledger = Ledger()
        self.destroyed = self._ledger.destroyed
        self.failures = self._ledger.failures
        for group in self.groups:
            for kind, client in _CLIENTS[group.partition(".")[0]].items():
                self.clients[f"{group}/v1alpha1", kind] = client(self, self._ledger)

    def advance(self) -> None:
        """Keep each ProviderConfig for as long as a resource uses it."""
        self._ledger.rows_in_use.clear()
        for group in self.groups:
            api_version = f"{group}/v1alpha1"
            for kind in ("ProviderConfig", "ClusterProviderConfig") if ".m." in group else ("ProviderConfig",):
                for config in self.kube.peek_all(api_version, kind):
                    ref, finalizers = Ref.to(config), config["metadata"].get("finalizers") or []
                    if not config["metadata"].get("deletionTimestamp"):
                        if _IN_USE not in finalizers:
                            self.kube.patch(ref, {"metadata": {"finalizers": [*finalizers, _IN_USE]}})
                    elif _IN_USE in finalizers and not self._in_use(ref):
                        kept = [each for each in finalizers if each != _IN_USE]
                        self.kube.patch(ref, {"metadata": {"finalizers": kept}})
                        self.say(f"{kind}/{ref.name}: deleted")

    def _in_use(self, config: Ref) -> bool:
        kinds = [kind for api_version, kind in self.clients if api_version == config.api_version]
        return any(config_of(obj) == config for kind in kinds for obj in self.kube.list(config.api_version, kind))
