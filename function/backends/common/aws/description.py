"""The part of a server's description that RDS instances and Aurora clusters share."""

from function.api.scalars import Engine
from function.backend_api.manifests import allows
from function.backend_api.objects import Observed


def final_snapshot(server: Observed) -> str:
    """Return the name of the snapshot that deleting the resource now would take."""
    spec = server.at("spec")
    stays = not allows(spec.get("managementPolicies"), "Delete") or spec.text("deletionPolicy") == "Orphan"
    skips = spec.get("forProvider", "skipFinalSnapshot") is True
    return "" if stays or skips else spec.text("forProvider", "finalSnapshotIdentifier")


def databases(engine: Engine | None, first: str) -> tuple[str, ...]:
    """RDS reports only the database that a server was created with. PostgreSQL always has `postgres` as well."""
    return tuple(name for name in (first, "postgres" if engine == "postgres" else "") if name)
