"""MySQL and MariaDB: objects have no owner, and each login gets one grant on its whole database."""

from collections.abc import Collection

from function.backend_api.objects import Observed
from function.backends.common.sql_users.dialect import Rights, database_key
from function.backends.common.sql_users.site import Site
from function.backends.common.sql_users.steps import Parameters, Step

_READ_ONLY = ["SELECT", "SHOW VIEW"]
_READ_WRITE = [*_READ_ONLY, "INSERT", "UPDATE", "DELETE", "EXECUTE", "CREATE TEMPORARY TABLES", "LOCK TABLES"]
_DEFINING = ["CREATE", "ALTER", "DROP", "INDEX", "REFERENCES", "CREATE VIEW", "CREATE ROUTINE", "ALTER ROUTINE"]
# MySQL reports the full list as ALL, so the provider must be given ALL. On MariaDB, ALL includes privileges that the
# administrator may lack.
_OWNER = {"mysql": ["ALL"], "mariadb": [*_READ_WRITE, *_DEFINING, "EVENT", "TRIGGER"]}

# The provider cannot lock an account, so it is given a well-formed hash that matches no known password.
_NATIVE_LOCK = {"name": "mysql_native_password", "authString": "*" + "0" * 40}
_SHA2_LOCK = {"name": "caching_sha2_password", "authString": "$A$005$" + "0" * 63}


class MySql:
    source = "MySQLConnectionSecret"
    login_kind = "User"

    def __init__(self, site: Site, *, partial_revokes: bool) -> None:
        self._site = site
        spec = site.given.spec
        self._privileges = {"owner": _OWNER[spec.engine], "readWrite": _READ_WRITE, "readOnly": _READ_ONLY}
        self._lock = _NATIVE_LOCK if spec.engine == "mariadb" or (spec.version or "").startswith("5") else _SHA2_LOCK
        asked = spec.server_parameters.get("partial_revokes")
        self._has_wildcards = not (asked.lower() in ("on", "1", "true") if asked else partial_revokes)

    def connection(self) -> dict[str, str]:
        # The provider accepts a certificate authority only together with a client certificate.
        return {"tls": "preferred" if self._site.given.settings.sslmode == "disable" else "skip-verify"}

    def prepare(self, database: str, levels: Collection[str], *, further: bool) -> list[Step]:
        return [Step(database_key(database), "Database", {}, database)] if further else []

    def login(self, rights: Rights) -> Parameters:
        return {}

    def before_login(self, rights: Rights) -> tuple[str, ...]:
        return ()

    def grant(self, rights: Rights) -> Parameters:
        # With partial_revokes on, `_` is not a wildcard, and an escaped name matches nothing.
        pattern = rights.database.replace("_", r"\_") if self._has_wildcards else rights.database
        return {"user": rights.login, "database": pattern, "privileges": self._privileges[rights.access]}

    def locked_login(self) -> Parameters:
        return {"authenticationPlugin": self._lock}

    def is_locked(self, login: Observed) -> bool:
        return login.text("status", "atProvider", "authenticationPlugin", "authString") == self._lock["authString"]

    def outlives_login(self, rights: Rights) -> bool:
        """Views, triggers and routines run with the rights of the login that defined them."""
        return rights.access == "owner"
