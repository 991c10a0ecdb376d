"""PostgreSQL: each database has one role per access level, which holds the rights. Every login acts as such a role."""

from collections.abc import Collection

from function.backend_api import manifests
from function.backend_api.objects import Observed
from function.backends.common.sql_users.dialect import Rights, database_key
from function.backends.common.sql_users.postgres_access import ON_OBJECTS, Access, access_key, attributes, group
from function.backends.common.sql_users.site import Site
from function.backends.common.sql_users.steps import Parameters, Step

_LEVELS = ("owner", "readWrite", "readOnly")
_PREDEFINED = {
    "owner": ("pg_read_all_data", "pg_write_all_data"),
    "readWrite": ("pg_read_all_data", "pg_write_all_data"),
    "readOnly": ("pg_read_all_data",),
}
_BY_DEFAULT_PRIVILEGES, _BY_PREDEFINED_ROLES = "default-privileges", "predefined-roles"
_UNPINNED = dict.fromkeys(("tablespace", "encoding", "lcCollate", "lcCType"), "DEFAULT")


class Postgres:
    source = "PostgreSQLConnectionSecret"
    login_kind = "Role"

    def __init__(self, site: Site, admin: str, *, public_schema_is_foreign: bool, pooler_login: str) -> None:
        self._site = site
        self._admin = admin
        self._pooler_login = pooler_login
        self._public_schema_is_foreign = public_schema_is_foreign
        # An adopted server's databases have owners and clients that we know nothing of.
        self._adopted = site.given.spec.adopt is not None
        # Keep the method that was first used to grant table rights: switching would not revoke the earlier grants.
        remembered = site.recall("table-rights")
        self._way = remembered[0] if remembered else ""
        if not self._way and site.given.spec.users:
            installed = site.has_kind("DefaultPrivileges", likely=False)
            self._way = _BY_DEFAULT_PRIVILEGES if installed else _BY_PREDEFINED_ROLES
        site.note("table-rights", self._way.split())

    def connection(self) -> dict[str, str]:
        # The provider cannot be given a certificate authority, and its default would verify the certificate.
        return {"sslMode": "disable" if self._site.given.settings.sslmode == "disable" else "require"}

    def prepare(self, database: str, levels: Collection[str], *, further: bool) -> list[Step]:
        access = Access(database)
        has_owner_role = further and not self._adopted
        if has_owner_role or "owner" in levels:
            access.join(self._admin, "owner", "administrator")
        if further:
            access.create(self._database(database))
        if self._pooler_login and not further:
            access.admit(self._pooler_login)
        if not self._adopted:
            access.close()

        for level in (each for each in _LEVELS if each in levels):
            if level != "owner" or not has_owner_role:
                access.connect(level)
            if self._way == _BY_PREDEFINED_ROLES:
                for predefined in _PREDEFINED[level]:
                    access.lend(predefined, level)
        if "owner" in levels and (not has_owner_role or self._public_schema_is_foreign):
            access.create_in_public("owner")
        if levels and self._way == _BY_DEFAULT_PRIVILEGES:
            self._share_new_tables(access, levels)
        return access.steps

    def _share_new_tables(self, access: Access, levels: Collection[str]) -> None:
        """Default privileges do not cover existing tables, so each access level gets them even before it has a user."""
        for level in ON_OBJECTS:
            # The provider cannot distinguish the default privileges of two creators unless their grantees differ.
            access.share_tables_of_administrator(self._admin, f"{level}-shared", ON_OBJECTS[level])
            if "owner" in levels:
                access.share_tables_of_owner(level, ON_OBJECTS[level])
        for level in (each for each in _LEVELS if each in levels):
            access.inherit(level, "readOnly-shared" if level == "readOnly" else "readWrite-shared")

    def _database(self, name: str) -> Step:
        key = database_key(name)
        step = Step(key, "Database", {} if self._adopted else {"owner": group(name, "owner")}, name)
        observed = self._site.given.resources.get(key)
        if observed is None or observed.text("spec", "forProvider", "tablespace") != "pg_default":
            return step
        # The provider has copied the database's settings into the spec, and only a superuser could create it with
        # those. Setting other values for one reconcile makes us the fields' owner, so they are removed when we stop
        # sending them.
        return step._replace(parameters={"owner": self._admin} | step.parameters | _UNPINNED, policies=("Observe",))

    def login(self, rights: Rights) -> Parameters:
        # Both logins of a user act as the role, so each can use what the other creates.
        acting_as = {"name": "role", "value": group(rights.database, rights.access)}
        return attributes(login=True) | {"configurationParameters": [acting_as]}

    def before_login(self, rights: Rights) -> tuple[str, ...]:
        return (access_key(rights.database, rights.access),)

    def grant(self, rights: Rights) -> Parameters:
        return {"role": rights.login, "memberOf": group(rights.database, rights.access)}

    def locked_login(self) -> Parameters:
        return attributes(login=False)

    def is_locked(self, login: Observed) -> bool:
        return "NOLOGIN" in manifests.as_list(login.get("status", "atProvider", "privilegesAsClauses"), str)

    def outlives_login(self, rights: Rights) -> bool:
        return False
