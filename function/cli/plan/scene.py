"""The inputs that all databases' plans share: the cluster, the files and the time."""

from datetime import datetime
from typing import NamedTuple

from function.cli.fleet import environment
from function.cli.fleet.compositions import our_step
from function.cli.fleet.databases import Fleet
from function.cli.fleet.function import Installed
from function.cli.live import ForbiddenError
from function.cli.plan import stand_ins
from function.cli.plan.given import Given
from function.cli.plan.rehearsal import Copy
from function.sandbox.definitions import defaulted
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, dig


class Scene(NamedTuple):
    fleet: Fleet
    given: Given
    installed: Installed
    now: datetime

    def as_stored(self, obj: Object) -> Object:
        return defaulted(obj, self.fleet.xrd(obj["apiVersion"], obj["kind"]))

    def context(self, composition: Object, xr: Object, *, edited: bool) -> Object:
        if not dig(our_step(composition), "input", "fromEnvironment"):
            return {}
        configs = self.installed.environment_configs | (self.given.environment_configs if edited else {})
        return environment.context(composition, xr, configs)

    def find(self, ref: Ref, spec: Object, copy: Copy) -> Object | None:
        """Find a live object. If Secrets cannot be read, return a placeholder for the one in secretRef."""
        try:
            found = self.installed.find(ref)
            if found or self.fleet.live.is_whole or ref[:2] != SECRET:
                return found
        except ForbiddenError:
            if ref[:2] != SECRET:
                raise
        return stand_ins.login_secret(ref, spec, copy)
