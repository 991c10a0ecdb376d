"""One package per provider: a builder that composes its resources, and a reader that interprets their status."""

import importlib
from functools import cache
from pathlib import Path
from typing import Any, get_args

from function.api.settings import BackendName
from function.backend_api.backend import Backend, Reader

# Back ends written against release 0.1.0 import a module that has moved since.
__path__.append(str(Path(__file__).parents[1] / "compat" / "backends"))

NAMES: tuple[str, ...] = get_args(BackendName)


@cache
def load(name: str) -> Backend[Any]:
    """Import a back end on first use: most installations have one."""
    found = importlib.import_module(f"{__name__}.{name.replace('-', '_')}").BACKEND
    # A back end that was written as a class for release 0.1.0 supplies its own declaration.
    backend: Backend[Any] = found if isinstance(found, Backend) else found.declaration()
    return backend


@cache
def readers() -> tuple[Reader, ...]:
    """Return the readers for databases that another step composed. The last one handles all remaining kinds."""
    from function.backends.publish_only import (
        alibaba_upjet,
        aws_contrib,
        aws_contrib_rds,
        azure_single,
        composites,
        gcp_archived,
        helm,
        other_kinds,
        percona,
        variants,
    )

    return (
        *(variants.of(load(name).reader) for name in NAMES),
        aws_contrib.READER,
        aws_contrib_rds.INSTANCE_READER,
        aws_contrib_rds.CLUSTER_READER,
        alibaba_upjet.READER,
        azure_single.READER,
        gcp_archived.READER,
        gcp_archived.jet_reader(load("gcp-cloudsql").reader),
        helm.READER,
        percona.READER,
        composites.READER,
        other_kinds.READER,
    )
