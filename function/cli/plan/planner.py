"""Selects the databases that the files affect, and plans each one."""

from datetime import datetime

from function.cli.fleet.compositions import NoCompositionError
from function.cli.fleet.databases import Database, Fleet
from function.cli.fleet.function import Installed
from function.cli.plan import new_database, written
from function.cli.plan.attribution import Attribution
from function.cli.plan.edits import SETTINGS
from function.cli.plan.given import Given, unversioned
from function.cli.plan.live_database import LiveDatabase
from function.cli.plan.model import CannotPlanError, Planned
from function.cli.plan.scene import Scene
from function.sandbox import composed
from function.sandbox.kube import Object, Ref


class Planner:
    def __init__(self, fleet: Fleet, given: Given, now: datetime) -> None:
        self._scene = Scene(fleet, given, Installed(fleet.live), now)
        self._attribution = Attribution()

    def is_concerned(self, database: Database) -> bool:
        fleet, given, step = self._scene.fleet, self._scene.given, database.input
        if given.is_empty or unversioned(database.owner) in given.databases:
            return True
        has = written.of(database.xr) | {SETTINGS: step}
        return (
            fleet.compositions.edited_for(database.xr) is not None
            or given.has_xrd_of(database.xr)
            or bool(given.environment_configs and step.get("fromEnvironment"))
            or any(written.reads(has, ref, database.owner.namespace) for ref in given.objects)
        )

    def plan(self, subject: Database | Object) -> Planned:
        """Plan a live database, or an XR or claim that is new."""
        owner = subject.owner if isinstance(subject, Database) else Ref.to(subject)
        try:
            if not isinstance(subject, Database):
                return new_database.plan(subject, self._scene)
            edited = self._scene.given.databases.get(unversioned(owner))
            if not composed.referenced(subject.xr) and not subject.xr.get("status"):
                return new_database.plan(edited or subject.xr, self._scene)._replace(owner=owner)
            return LiveDatabase(subject, edited, self._scene).plan(self._attribution)
        except (CannotPlanError, NoCompositionError) as error:
            return Planned(owner, error=str(error))
