"""Azure's own maintenance window, which always lasts an hour."""

from collections.abc import Iterator

from function.api.maintenance import DAY_MINUTES
from function.backend_api.issues import Issue, remark
from function.backends.azure.decide.capacity import is_burstable
from function.backends.azure.kinds import AzureInput


def window(given: AzureInput, sku: str | None) -> dict[str, int] | None:
    asked = given.spec.maintenance_window
    if asked is None or _is_left_to_azure(given, sku):
        return None
    day, minute = divmod(asked.first_minute, DAY_MINUTES)
    # Azure's week begins on Sunday.
    return {"dayOfWeek": (day + 1) % 7, "startHour": minute // 60, "startMinute": minute % 60}


def remarks(given: AzureInput, sku: str | None) -> Iterator[Issue]:
    if given.spec.maintenance_window and _is_left_to_azure(given, sku):
        yield remark(
            "spec.maintenanceWindow",
            "applies only to edits, because Azure chooses when to patch a Burstable MySQL server",
        )


def _is_left_to_azure(given: AzureInput, sku: str | None) -> bool:
    reported = given.server.text("status", "atProvider", "skuName") if given.server else ""
    return given.spec.engine == "mysql" and is_burstable(sku or reported)
