"""The extensions that must exist before the Secret is first published, so that an app's first migration finds them."""

from collections.abc import Mapping

from function.api.spec import DatabaseSpec
from function.backend_api import extensions
from function.backend_api.observation import Health
from function.core.observe.world import World

Awaited = Mapping[extensions.Extension, Health]


def missing_extensions(world: World, spec: DatabaseSpec) -> Awaited:
    seen = {each: world.backend.read_extension(world.resources, each) for each in extensions.listed(spec)}
    return {each: health for each, health in seen.items() if not health.ready}
