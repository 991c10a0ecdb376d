"""spec.databases, spec.users and extensions on a cloud server, through provider-sql.

Each resource is composed only once its dependencies are ready, because the provider backs off after each failure. No
resource here has the Delete policy, so that deleting the XR does not need a server to log in to. To delete something
while the XR exists, the function first adds that policy, and leaves the resource out of the response once it has
observed the policy.
"""

from collections.abc import Callable
from typing import Any

from function.backend_api import issues
from function.backend_api.backend import LoginRules, ResourceRules
from function.backend_api.build import BuildInput, Built
from function.backends.common.sql_users import databases, extensions, logins
from function.backends.common.sql_users.dialect import Dialect
from function.backends.common.sql_users.mysql import MySql
from function.backends.common.sql_users.postgres import Postgres
from function.backends.common.sql_users.site import CONFIG, TAKES, Site

RESOURCES = {
    CONFIG: ResourceRules(serves="spec.users", takes=TAKES),
    "sql-database-*": ResourceRules(serves="spec.databases", takes=TAKES),
    f"{extensions.PREFIX}*": ResourceRules(serves="spec.extensions", takes=TAKES),
    "sql-access-*": ResourceRules(serves="spec.users", takes=TAKES),
    "sql-login-*": ResourceRules(serves="spec.users", takes=TAKES),
    "sql-rights-*": ResourceRules(serves="spec.users", takes=TAKES),
}
LOGINS = LoginRules(read_user=lambda _, resources, username: logins.read(resources, username), needs_admin_secret=True)


def build(
    given: BuildInput[Any],
    *,
    public_schema_is_foreign: bool = False,
    partial_revokes: bool = False,
    pooler_login: str = "",
    allows_extension: Callable[[str], bool] = lambda _: True,
) -> Built:
    """Return provider-sql's resources by key.

    `public_schema_is_foreign` says that PostgreSQL's schema `public` does not belong to the database's owner.
    `partial_revokes` says that MySQL's setting of that name is on unless spec.serverParameters turns it off.
    `pooler_login` is a role that must still be able to connect to the first database. `allows_extension` says whether
    the server is ready to create a given extension.
    """
    spec = given.spec
    asked = {"spec.users": spec.users, "spec.databases": spec.databases, "spec.extensions": spec.extensions}
    if not (any(asked.values()) or given.ended_logins):
        return Built({})
    site, field = Site(given), next((name for name, entries in asked.items() if entries), "spec.databases")
    if not site.is_installed():
        why = f"needs provider-sql, whose CRDs for {site.api_version} are not installed; ask your platform team"
        return Built({}, [issues.unsupported(field, why)])
    if not (given.admin_secret and given.admin_username):
        waiting = issues.applying(field, "waits for the administrator's login")
        return Built(site.as_it_is(), [waiting] if any(asked.values()) else [])

    dialect: Dialect
    if spec.engine == "postgres":
        dialect = Postgres(
            site, given.admin_username, public_schema_is_foreign=public_schema_is_foreign, pooler_login=pooler_login
        )
    else:
        dialect = MySql(site, partial_revokes=partial_revokes)
    logins.build(site, dialect, databases.build(site, dialect))
    extensions.build(site, allows_extension)
    site.configure(given.admin_secret, dialect.source, dialect.connection())
    return Built(site.resources, site.issues, site.is_working)
