"""The status fields that the XRD of release 0.1.0 lacks.

Setting a field that the XR's schema lacks fails the whole reconcile. The current XRD has a default for
`status.detailed`, which the API server fills in on every read. So the XR itself shows which XRD is installed, with no
extra call.
"""

import json
from collections.abc import Sequence
from typing import Any

from function.api.scalars import as_time, seconds
from function.api.spec import Rotation
from function.backend_api.description import Description
from function.core.connection.secrets import Secrets
from function.core.credentials.advance import Logins
from function.core.observe.world import World
from function.core.spec.maintenance import Waiting
from function.core.spec.resolve import ResolvedSpec
from function.core.state.keys import ADMINISTRATOR


def with_details(
    status: dict[str, Any],
    world: World,
    spec: ResolvedSpec,
    logins: Logins,
    secrets: Secrets,
    waiting: Sequence[Waiting],
) -> dict[str, Any]:
    if world.request.xr.get("status", "detailed") is not True:
        return status
    in_force = spec.effective.spec
    users = [
        entry | {"rotation": _rotation(user.name, user.rotation, logins, secrets)}
        for user, entry in zip(in_force.users, status["users"] or (), strict=True)
    ]
    # A schedule does not rotate a password from secretRef.
    schedule = Rotation() if spec.supplied else in_force.credentials.rotation
    return status | {
        "server": _server(world, spec),
        "rotation": _rotation(ADMINISTRATOR, schedule, logins, secrets),
        "maintenance": _maintenance(spec.maintenance.opens_at, waiting),
        "users": users or None,
    }


def _server(world: World, spec: ResolvedSpec) -> dict[str, Any] | None:
    if world.server is None or world.observation is None or world.never_made:
        return None
    described = world.backend.describe(world.server, world.resources)
    running = described.capacity or world.observation.running
    # A provider's status can be empty for one reconcile. Keep the last values, to avoid needless writes to the XR.
    last = world.request.xr.at("status", "server")
    known = {
        "id": described.id or last.text("id"),
        "version": running.version or last.text("version"),
        "size": _size_name(described, spec) if described.machine else last.text("size"),
        "machine": described.machine or last.text("machine"),
        "storageGB": running.storage_gb or last.number("storageGB"),
    }
    if not any(known.values()):
        return None
    return {name: value for name, value in (known | {"finalSnapshot": described.final_snapshot}).items() if value}


def _size_name(described: Description, spec: ResolvedSpec) -> str:
    """If several sizes match, prefer the requested one, even if Settings have redefined it since."""
    effective = spec.effective
    is_of_size = described.is_of_size or (lambda size: size.class_for(effective.spec.engine) == described.machine)
    if effective.spec.size and effective.size and is_of_size(effective.size):
        return effective.spec.size
    return next((name for name, size in sorted(spec.settings.sizes.items()) if is_of_size(size)), "")


def _rotation(name: str, schedule: Rotation, logins: Logins, secrets: Secrets) -> dict[str, Any] | None:
    login, last = logins.accounts[name].active, secrets.written[name].account.rotated_at
    # The age of an adopted server's original password is unknown.
    if not (login.confirmed and last > 0) or login.untouched:
        return None
    return {"last": as_time(last), "next": as_time(last + seconds(schedule.every)) if schedule.every else None}


def _maintenance(opens_at: int, waiting: Sequence[Waiting]) -> dict[str, Any] | None:
    if not opens_at:
        return None
    changes = [{"field": field, "from": _shown(old), "to": _shown(new)} for field, old, new in waiting]
    return {"nextWindow": as_time(opens_at), "waiting": changes or None}


def _shown(value: Any) -> str | None:
    """Show only scalars: a list or object may be a pod's whole environment, which not every reader should see."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, str) else json.dumps(value) if isinstance(value, int | float) else None
