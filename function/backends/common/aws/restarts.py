"""The changes that the RDS and Aurora user guides list as causing downtime.

Changing a static parameter is not one of them: RDS leaves that reboot to the user.
"""

from typing import Any

from function.api.scalars import is_lower
from function.backend_api.restarts import Restart
from function.backends.common.aws import versions

SIZE = {"spec.forProvider.instanceClass": Restart("spec.size")}


def overridable(*fields: str) -> dict[str, Restart]:
    return {f"spec.forProvider.{field}": Restart() for field in fields}


def upgrade(group_field: str) -> dict[str, Restart]:
    group = f"spec.forProvider.{group_field}"
    rule = Restart("spec.version", _is_upgrade, "status.atProvider.engineVersionActual", along=(group,))
    return {"spec.forProvider.engineVersion": rule}


def _is_upgrade(present: Any, asked: Any) -> bool:
    return is_lower(versions.numbers(str(present or "")), versions.numbers(str(asked or "")))
