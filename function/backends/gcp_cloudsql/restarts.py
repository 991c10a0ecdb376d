"""Which changes restart a Cloud SQL instance. Growing the disk does not."""

from collections.abc import Iterator
from typing import Any

from function.backend_api.manifests import dig
from function.backend_api.objects import Manifest
from function.backend_api.restarts import Edit, Restart
from function.backends.common import static_parameters
from function.backends.gcp_cloudsql.decide import machine, pooler
from function.backends.gcp_cloudsql.present import Present

_SETTINGS = "spec.forProvider.settings"
_FURTHER_MYSQL_FLAGS = ("default_time_zone", "innodb_buffer_pool_size", "performance_schema", "skip_show_database")


def _is_static(flag: str, *, postgres: bool) -> bool:
    if flag.startswith(("cloudsql.", "cloudsql_")):
        # Nearly all of Cloud SQL's own flags load a library.
        return not flag.endswith("iam_authentication")
    if postgres:
        return static_parameters.restarts_postgres(flag)
    return static_parameters.is_static("mysql", flag) or flag.startswith(_FURTHER_MYSQL_FLAGS)


def _is_static_on(flag: str, instance: Manifest) -> bool:
    versions = (
        dig(instance, (*part, "databaseVersion")) for part in (("spec", "forProvider"), ("status", "atProvider"))
    )
    return _is_static(flag, postgres=any("POSTGRES" in str(each) for each in versions))


def _is_upgrade(present: Any, asked: Any) -> bool:
    return bool(asked) and not f"{machine.plain(str(present))}.".startswith(f"{machine.plain(str(asked))}.")


def _moves_standby(present: Any, asked: Any) -> bool:
    return asked is not None and (present == "REGIONAL") != (asked == "REGIONAL")


def _starts_pooler(present: Any, asked: Any) -> bool:
    return pooler.is_on(asked) and not pooler.is_on(present)


INSTANCE = {
    "spec.forProvider.databaseVersion": Restart("spec.version", _is_upgrade),
    "spec.forProvider.maintenanceVersion": Restart(),
    f"{_SETTINGS}.tier": Restart("spec.size"),
    f"{_SETTINGS}.edition": Restart("spec.size"),
    f"{_SETTINGS}.dataCacheConfig.dataCacheEnabled": Restart("spec.size"),
    f"{_SETTINGS}.availabilityType": Restart("spec.highAvailability", _moves_standby),
    f"{_SETTINGS}.databaseFlags": Restart("spec.serverParameters", names=_is_static_on),
    f"{_SETTINGS}.backupConfiguration.pointInTimeRecoveryEnabled": Restart("spec.backup.enabled"),
    f"{_SETTINGS}.backupConfiguration.binaryLogEnabled": Restart("spec.backup.enabled"),
    f"{_SETTINGS}.ipConfiguration.privateNetwork": Restart("Settings.gcp.privateNetwork"),
    f"{_SETTINGS}.activationPolicy": Restart(),
    f"{_SETTINGS}.connectionPoolConfig": Restart("spec.pooler", _starts_pooler),
    f"{_SETTINGS}.insightsConfig.queryStringLength": Restart(),
    f"{_SETTINGS}.locationPreference.zone": Restart(),
}


def edits(edit: Edit) -> Iterator[str]:
    yield from edit.upgrade()
    present, new = Present.of(edit.server), edit.new
    is_known = bool(edit.reported("settings", "tier"))
    yield from edit.other_class(edit.reported("settings", "tier"))
    yield from edit.switches_backups(are_on=present.keeps_logs if is_known else None)
    has_standby = present.text("availabilityType") == "REGIONAL" if is_known else None
    if new.high_availability not in (None, edit.old.high_availability, has_standby):
        yield "highAvailability"
    if new.pooler and not (edit.old.pooler or pooler.is_on(present.settings.get(pooler.BLOCK))):
        yield "pooler"

    def restarts_for(flag: str) -> bool:
        has_it = is_known and present.flags.get(flag) == new.server_parameters.get(flag)
        return not has_it and _is_static(flag, postgres=new.engine == "postgres")

    yield from edit.parameters(restarts_for)
