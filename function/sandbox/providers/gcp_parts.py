"""The users and databases of a Cloud SQL instance.

Follows config/namespaced/sql/config.go of crossplane-contrib/provider-upjet-gcp at 8da2207, and resource_sql_user.go
and resource_sql_database.go in google/services/sql of hashicorp/terraform-provider-google at e40b756 (v7.39.0).
"""

import re

from function.sandbox.providers import upjet_parts
from function.sandbox.providers.cloud import Fields, Record, require
from function.sandbox.providers.fields import within
from function.sandbox.providers.gcp_instance import PROJECT, DatabaseInstance
from function.sandbox.providers.resource import Reference
from function.sandbox.providers.upjet import Login


class _InInstance(upjet_parts.Part):
    group = DatabaseInstance.group
    references = (Reference("instance", "DatabaseInstance"),)
    local = frozenset({"deletionPolicy"})

    def server(self, wanted: Fields) -> Record | None:
        return self.cloud.find(DatabaseInstance.kind, wanted.get("instance", ""), wanted.get("project", PROJECT))


class User(_InInstance):
    kind = "User"
    cluster_version = "v1beta2"
    login = Login("passwordSecretRef", ("password", "attribute.password"))
    computed = frozenset({"host", "passwordPolicy.status", "project"})
    force_new = frozenset({"host", "instance", "project", "type"})
    never_late_initialized = frozenset({"passwordPolicy.status"})

    def find(self, name: str, wanted: Fields) -> Record | None:
        require(self.server(wanted), "Error 404: The Cloud SQL instance does not exist")
        return super().find(name, wanted)

    def is_present(self, server: Record, name: str) -> bool:
        return name in server.data.contents().logins or (name, server.data.sql.engine) == ("postgres", "postgres")

    def check(self, server: Record, name: str, wanted: Fields) -> None:
        postgres = server.data.sql.engine == "postgres"
        reserved = ("cloudsql", "pg_") if postgres else ("cloudsql", "mysql.")
        legal = len(name) <= (63 if postgres else 32) and "/" not in name and (postgres or "@" not in name)
        require(legal and name != "public" and not name.startswith(reserved), "Error 400: the user name is not allowed")
        require(not server.primary, "Error 400: a read replica has its primary's users")
        require(not (postgres and wanted.get("host")), "host is only supported for MySQL instances")
        _check_password(server, wanted)

    def build(self, name: str, wanted: Fields) -> Record:
        record = super().build(name, wanted)
        record.data.set_admin(name, wanted.get("password", ""))
        return record

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        return {
            "id": f"{record.name}/{record.fields.get('host', '')}/{record.server.name}",
            "project": record.server.place,
        }

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        if "password" in changes:
            _check_password(record.server, changes)

    def apply(self, record: Record, changes: Fields, wanted: Fields) -> None:
        # Terraform notices a changed password policy, and leaves it out of its request.
        super().apply(
            record, {path: new for path, new in changes.items() if not within(path, {"passwordPolicy"})}, wanted
        )
        if "password" in changes:
            record.data.set_admin(record.name, changes["password"] or "")

    def check_delete(self, record: Record, wanted: Fields) -> None:
        owns = record.data.sql.engine == "postgres" and record.name in record.data.contents().databases.values()
        abandoned = wanted.get("deletionPolicy") == "ABANDON"
        require(abandoned or not owns, f'role "{record.name}" cannot be dropped because some objects depend on it')

    def destroy(self, record: Record, wanted: Fields) -> None:
        if wanted.get("deletionPolicy") != "ABANDON":
            record.data.drop_login(record.name)
        self.cloud.remove(record)


class Database(_InInstance, upjet_parts.Database):
    kind = "Database"
    computed = frozenset({"charset", "collation", "project"})
    force_new = frozenset({"instance", "project"})
    system_databases = frozenset({"cloudsqladmin", "information_schema"})

    def check(self, server: Record, name: str, wanted: Fields) -> None:
        super().check(server, name, wanted)
        fits = server.data.sql.engine != "postgres" or wanted.get("charset", "UTF8").upper() == "UTF8"
        require(fits, "Error 400: PostgreSQL databases are created as UTF8 only")

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        server = record.server
        return {
            "id": f"projects/{server.place}/instances/{server.name}/databases/{record.name}",
            "project": server.place,
        }


def _check_password(server: Record, fields: Fields) -> None:
    """MySQL accepts an empty password, which is what the provider reads from a missing Secret."""
    if str(fields.get("type")).startswith("CLOUD_IAM_"):
        return
    require(fields.get("password") or server.data.sql.engine != "postgres", "Error 400: Missing user password")
    policy, password = "settings.passwordValidationPolicy", fields.get("password") or ""
    if server.fields.get(f"{policy}.enablePasswordPolicy"):
        needs_all = server.fields.get(f"{policy}.complexity") == "COMPLEXITY_DEFAULT"
        varied = all(re.search(kind, password) for kind in ("[a-z]", "[A-Z]", "[0-9]", "[^a-zA-Z0-9]"))
        fits = (varied or not needs_all) and len(password) >= server.fields.get(f"{policy}.minLength", 0)
        require(fits, "Error 400: the password does not meet the instance's password policy")
