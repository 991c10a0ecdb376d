"""A back end's description of a server, for the XR's status. No decision depends on it."""

from collections.abc import Callable

from function.api.settings import Size
from function.backend_api.observation import Capacity
from function.frozen import Struct


class Description(Struct, frozen=True):
    """Each string is empty if unknown."""

    id: str = ""
    """What the cloud's console and API call the server."""
    machine: str = ""
    """The instance class or pod resources, as the provider names them."""
    is_of_size: Callable[[Size], bool] | None = None
    """Whether it matches an entry of Settings.sizes. Default: whether `machine` is the entry's instance class."""
    final_snapshot: str = ""
    capacity: Capacity | None = None
    """Set this only if the reader reports no running capacity."""
