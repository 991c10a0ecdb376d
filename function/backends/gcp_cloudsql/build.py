"""The instance, its replicas, its administrator and its first database."""

import json
from collections.abc import Mapping
from typing import Any

from function.backend_api import manifests
from function.backend_api.build import Built
from function.backend_api.issues import Issue, held_back
from function.backend_api.names import SERVER, provider_secret_name
from function.backend_api.objects import Manifest
from function.backends.common import adopted, companions, managed, promoted, restore_source, sql_users
from function.backends.gcp_cloudsql import contents, kinds, read
from function.backends.gcp_cloudsql.decide import (
    backups,
    flags,
    machine,
    maintenance,
    monitoring,
    network,
    pooler,
    progress,
    restore,
)
from function.backends.gcp_cloudsql.decide.spec import ENGINES
from function.backends.gcp_cloudsql.kinds import GcpInput
from function.backends.gcp_cloudsql.present import Present

_AVAILABILITY = {True: "REGIONAL", False: "ZONAL", None: None}
_OUTPUTS = frozenset(
    {"backupTier", "consumerNetworkStatus", "effectiveAvailabilityType", "ipAddress", "status", "version"}
)


def build(given: GcpInput) -> Built:
    spec, present = given.spec, Present.of(given.server)
    if spec.adopt:
        instances = {SERVER: _adopted(given, present)}
    elif kinds.is_clone(given):
        instances = _clone(given, present)
    else:
        instances = {SERVER: _primary(given, present)}
    found = [
        *machine.held_back(given, present),
        *backups.obstacles(given, present),
        *network.obstacles(given, present),
        *progress.of_primary(given, present),
        *restore.issues(given),
    ]
    if spec.pooler or pooler.BLOCK in present.settings:
        found += pooler.obstacles(given, present, machine.primary(given, present).edition)
    if given.server and (lack := read.lack_of_address(given.server)):
        found.append(held_back("Settings.gcp.address", lack))
    built = Built(instances, found)
    # Observing a user fails while its instance does not exist.
    if not given.was_available and not given.resources.get(kinds.USER_KEY):
        return built

    parts = {kinds.USER_KEY: _user(given)}
    if spec.database and not ENGINES[spec.engine].database.problem(spec.database):
        parts[companions.DATABASE] = _database(given, spec.database)
    # Cloud SQL switches this setting on wherever MySQL has it.
    partial_revokes = not present.version.startswith("MYSQL_5")
    return built | Built(parts) | _replicas(given, present) | sql_users.build(given, partial_revokes=partial_revokes)


def _primary(given: GcpInput, present: Present) -> Manifest:
    spec, section = given.spec, given.section
    cloned = kinds.is_clone(given) and bool(present.settings)
    place = network.clones(given, present) if cloned else network.platforms(given)
    size = machine.primary(given, present)
    inherited = flags.inherited(given, present)
    fields = {
        "project": section.project,
        "region": (present.region or None) if kinds.is_clone(given) else given.settings.region,
        "databaseVersion": size.version,
        # The provider's default is true, which makes deletion fail forever.
        "deletionProtection": False,
        "settings": {
            **_machine_settings(size),
            "diskAutoresize": section.storage_auto_grow,
            "availabilityType": _AVAILABILITY[spec.high_availability],
            "backupConfiguration": _unless_empty(backups.configuration(given, present, size.edition)),
            "maintenanceWindow": maintenance.window(given),
            "finalBackupConfig": backups.final_backup(given, present),
            "databaseFlags": flags.listed(inherited | flags.asked(given, present)),
            "userLabels": flags.labels(given, SERVER),
            "insightsConfig": monitoring.insights(given, SERVER),
            pooler.BLOCK: pooler.configuration(given, present, size.edition),
            "ipConfiguration": _ip_configuration(place),
        },
    }
    manifest = _server(given, fields)
    if spec.restore_from:
        manifest["spec"]["initProvider"] = _restore(given, fields)
    if inherited:
        manifests.annotate(manifest, {kinds.INHERITED_FLAGS: json.dumps(inherited, sort_keys=True)})
    return manifest


def _clone(given: GcpInput, present: Present) -> dict[str, Manifest]:
    """Overridden settings are sent with the clone and replace all of the source's, so the source is read first."""
    is_new, is_overridden = progress.awaits_clone(given, present), progress.overrides_settings(given)
    fields = {"project": given.section.project, "region": given.settings.region, "deletionProtection": False}
    kind = kinds.kind(kinds.INSTANCE, legacy=given.legacy)
    is_needed = is_new and (is_overridden or restore_source.was_refused(given))
    source = restore_source.watching(given, kind, fields, is_needed=is_needed)
    if not is_new:
        return source | {SERVER: _primary(given, present)}
    if not is_overridden:
        return source | {SERVER: _bare_clone(given)}
    if restore_source.is_awaited(given):
        return source
    return source | {SERVER: _primary(given, Present.of(restore_source.reported(given)))}


def _bare_clone(given: GcpInput) -> Manifest:
    """Request the clone without settings. They would replace the source's settings before we have seen those."""
    fields = {"project": given.section.project, "deletionProtection": False}
    manifest = _server(given, fields)
    manifest["spec"]["initProvider"] = _restore(given, fields)
    return manifest


def _restore(given: GcpInput, sent: Mapping[str, Any]) -> dict[str, Any]:
    """The provider ignores fields that are only in initProvider. If it saw these change, it would restore again."""
    spec, source = given.spec, given.origin and given.origin.cloud
    if snapshot := spec.restore_from and spec.restore_from.snapshot:
        backup = {"backupRunId": int(snapshot), "instanceId": source, "project": given.section.project}
        return {"restoreBackupContext": backup}
    any_version = machine.spelled(spec.engine, ENGINES[spec.engine].default_version)
    return {
        "clone": {"sourceInstanceName": source, "pointInTime": restore.point_in_time(given)},
        # The CRD requires the version and the provider requires the region. A clone gets its source's, whatever is
        # sent.
        "databaseVersion": None if sent.get("databaseVersion") else any_version,
        "region": None if sent.get("region") else given.settings.region,
    }


def _adopted(given: GcpInput, present: Present) -> Manifest:
    """Observe the instance, and allow updates only while it differs from the XR."""
    fields: dict[str, Any] = {
        "project": given.section.project,
        "region": present.region or given.settings.region,
        "deletionProtection": False,
    }
    size = machine.primary(given, present)
    all_flags = present.flags | flags.asked(given, present)
    asked = {
        **_machine_settings(size),
        "availabilityType": _AVAILABILITY[given.spec.high_availability],
        "backupConfiguration": _unless_empty(backups.configuration(given, present, size.edition)),
        "maintenanceWindow": maintenance.window(given),
        "databaseFlags": None if all_flags == present.flags else flags.listed(all_flags),
        pooler.BLOCK: pooler.change_to_adopted(given, present, size.edition),
    }
    is_shown = given.server is not None and given.server.has("status", "atProvider", "settings")
    if is_shown and (machine.is_upgrade(size.version, present) or adopted.differs(asked, present.settings)):
        kind, path = kinds.kind(kinds.INSTANCE, legacy=given.legacy), ("spec", "forProvider", "settings")
        rest = _without_blanks(adopted.writable(present.settings, given.installed, kind, path, _OUTPUTS))
        fields |= {"databaseVersion": size.version or present.version, "settings": adopted.changed(rest, asked)}
        return _server(given, fields, ["Observe", "Update"])
    if "Delete" in adopted.watching(given) and present.version:
        # With any policy beyond Observe, the provider validates the spec. On PostgreSQL that fails without a version.
        return _server(given, fields | {"databaseVersion": present.version}, adopted.watching(given))
    return _server(given, fields, ["Observe"])


def _server(given: GcpInput, fields: dict[str, Any], policies: list[str] | None = None) -> Manifest:
    manifest = managed.resource(
        given,
        kinds.kind(kinds.INSTANCE, legacy=given.legacy),
        given.names.object,
        fields,
        external_name=given.server_name,
        policies=policies,
        connection_secret=provider_secret_name(given.names),
    )
    notes = {kinds.ADDRESS_TYPE: given.section.address, kinds.USERNAME: _administrator(given)}
    manifests.annotate(manifest, notes | companions.awaiting(given.spec))
    return manifest


def _replicas(given: GcpInput, source: Present) -> Built:
    replicas = {}
    found: list[Issue] = []
    for number in range(1, given.spec.read_replicas + 1):
        key = f"{companions.REPLICA}{number}"
        observed = given.resources.get(key)
        if observed is None and (obstacle := progress.new_replica_obstacle(given, source)):
            found.append(obstacle)
            continue
        replicas[key] = _replica(given, key, Present.of(observed), source)
        found += progress.pending(observed)
    built = Built(replicas, list(dict.fromkeys(found))) | companions.retiring(given, replicas, companions.REPLICA)
    return promoted.leave_alone(given, built, read.shows_promotion)


def _replica(given: GcpInput, key: str, present: Present, source: Present) -> Manifest:
    size = machine.replica(given, present, source)
    starts_like = present if present.settings else source
    kept_flags = starts_like.kept("databaseFlags").flags if given.spec.adopt else flags.inherited(given, source)
    fields = {
        "project": given.section.project,
        "region": starts_like.region or given.settings.region,
        "masterInstanceName": given.server_name,
        "databaseVersion": size.version,
        "deletionProtection": False,
        "settings": {
            **_machine_settings(size),
            "diskAutoresize": given.section.storage_auto_grow,
            "databaseFlags": flags.listed(kept_flags | flags.asked(given, starts_like)),
            "userLabels": flags.labels(given, key),
            "insightsConfig": monitoring.insights(given, key),
            "ipConfiguration": _ip_configuration(network.replicas(given, present, source)),
        },
    }
    kind, names = kinds.kind(kinds.INSTANCE, legacy=given.legacy), given.names
    return managed.resource(given, kind, f"{names.object}-{key}", fields, external_name=f"{names.cloud}-{key}")


def _machine_settings(size: machine.Machine) -> dict[str, Any]:
    return {
        "tier": size.tier,
        "edition": size.edition,
        "diskSize": size.disk_gb,
        "diskType": size.disk_type,
        "autoUpgradeEnabled": size.auto_upgrade,
        "dataCacheConfig": _unless_empty({"dataCacheEnabled": size.data_cache}),
    }


def _ip_configuration(place: network.Network) -> dict[str, Any]:
    return {
        "sslMode": place.ssl_mode,
        "ipv4Enabled": place.public,
        "authorizedNetworks": place.authorized,
        "privateNetwork": place.private_network,
        "allocatedIpRange": place.allocated_range,
        "pscConfig": place.psc,
        "serverCaPool": place.ca_pool,
    }


def _unless_empty(block: Mapping[str, Any]) -> Mapping[str, Any] | None:
    return block if any(value is not None for value in block.values()) else None


def _without_blanks(value: Any) -> Any:
    """Drop the zeros and *_UNSPECIFIED values that the status uses for unset fields. The provider rejects them."""
    if isinstance(value, list):
        return [_without_blanks(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: child if name in ("userLabels", "databaseFlags") else _without_blanks(child)
        for name, child in value.items()
        if child is False or (child not in ("", 0) and not str(child).endswith("_UNSPECIFIED"))
    }


def _administrator(given: GcpInput) -> str:
    """Return the username. A restore without one keeps the default that Settings had when it was created."""
    noted = given.server.annotation(kinds.USERNAME) if given.server else ""
    asked = given.spec.credentials.username
    if given.origin and (found := contents.found_name(given.resources.get(kinds.USER_KEY))):
        return found
    if given.origin and asked and not given.admin_username:
        return asked  # Until a user of that name is found, a mistyped one can be corrected.
    return noted or asked or given.settings.defaults.username


def _user(given: GcpInput) -> Manifest:
    """Build the administrator's User. The instance's root password is no use, as the provider deletes MySQL's root."""
    reference = managed.password_reference(given, given.password)
    # Without a password, the provider would create a MySQL user that can log in without one.
    policies = ["Observe"]
    if reference:
        policies += ["Update"] if given.spec.adopt else ["Create", "Update"]
    name = f"{given.names.object}-{kinds.USER_KEY}"
    manifest = managed.resource(
        given,
        kinds.kind(kinds.USER, legacy=given.legacy),
        name,
        {
            "project": given.section.project,
            "instance": given.server_name,
            "host": "%" if given.spec.engine == "mysql" else None,
            "passwordSecretRef": reference,
            "passwordPolicy": _password_policy(given),
        },
        external_name=_administrator(given),
        policies=policies,
        password=given.password,
        connection_secret=f"{name}-provider",
    )
    if "Update" not in manifest["spec"]["managementPolicies"]:
        manifest["spec"]["managementPolicies"] = ["Observe"]
    return manifest


def _password_policy(given: GcpInput) -> dict[str, Any] | None:
    """Copy a password policy that someone set on the user. Otherwise the provider tries forever to remove it."""
    user = given.resources.get(kinds.USER_KEY)
    if user is None:
        return None
    place = ("status", "atProvider") if user.has("status", "atProvider", "id") else ("spec", "forProvider")
    policy = user.get(*place, "passwordPolicy")
    return {name: value for name, value in policy.items() if name != "status"} if isinstance(policy, dict) else None


def _database(given: GcpInput, name: str) -> Manifest:
    return managed.resource(
        given,
        kinds.kind(kinds.DATABASE, legacy=given.legacy),
        f"{given.names.object}-{companions.DATABASE}",
        {"project": given.section.project, "instance": given.server_name},
        external_name=name,
        policies=["Observe", "Create"],
    )
