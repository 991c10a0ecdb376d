"""The input that publishes the Secret of a database which earlier steps composed."""

from typing import Literal

from function.api.settings import Input


class Publish(Input):
    """Publishes a complete Secret for the database that earlier steps of this Composition composed."""

    kind: Literal["Publish"]
    """The input's kind."""
