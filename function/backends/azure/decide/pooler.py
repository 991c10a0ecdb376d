"""spec.pooler on Azure: the PgBouncer that is built into PostgreSQL servers, and is set up by their parameters."""

from collections.abc import Iterator

from function.api.problems import Problem
from function.api.spec import DatabaseSpec, Pooler
from function.backend_api.issues import Issue, applying, unsupported
from function.backend_api.objects import ObservedResources
from function.backends.azure.decide import capacity
from function.backends.azure.kinds import PARAMETER, AzureInput
from function.backends.common import cloud_pooler, companions

PORT = 6432

_SWITCH, _MODE, _SIZE = "pgbouncer.enabled", "pgbouncer.pool_mode", "pgbouncer.default_pool_size"
_LARGEST_POOL = 4950


def problems(spec: DatabaseSpec) -> Iterator[Problem]:
    if spec.pooler is None or spec.engine != "postgres":
        return
    if (spec.pooler.max_connections or 0) > _LARGEST_POOL:
        yield Problem("spec.pooler.maxConnections", f"is too many for Azure; use up to {_LARGEST_POOL}")
    for name, value in ({_SWITCH: "true"} | _tuning(spec.pooler)).items():
        if spec.server_parameters.get(name, value).lower() != value:
            yield Problem(f"spec.serverParameters.{name}", "disagrees with spec.pooler; remove the parameter")


def is_on(resources: ObservedResources) -> bool:
    switch = resources.get(PARAMETER + _SWITCH)
    return switch is not None and switch.text("status", "atProvider", "value").lower() in ("true", "on")


def parameters(given: AzureInput) -> dict[str, str]:
    """PgBouncer's other parameters exist only while it is on. So it is turned on before them, and off after them."""
    if given.spec.engine != "postgres":
        return {}
    pooler, resources = given.spec.pooler, given.resources
    if pooler is None:
        is_tuned = any(_is_leaving(given, name) for name in (_MODE, _SIZE))
        return {_SWITCH: "true"} if is_tuned and is_on(resources) else {}
    if capacity.is_burstable(companions.known(given.server, "skuName")):
        return {}
    tuning = _tuning(pooler).items()
    return {_SWITCH: "true"} | {
        name: value for name, value in tuning if is_on(resources) or resources.get(PARAMETER + name)
    }


def issues(given: AzureInput) -> Iterator[Issue]:
    pooler = given.spec.pooler
    if pooler and given.spec.engine != "postgres":
        yield unsupported("spec.pooler", "is not supported on azure for mysql, which has no pooler; remove the field")
    elif pooler:
        yield from cloud_pooler.remarks(pooler)
        if given.was_available and parameters(given) and not is_on(given.resources):
            yield applying("spec.pooler", "PgBouncer is being switched on")
    elif parameters(given):
        yield applying("spec.pooler", "PgBouncer is being switched off")


def _tuning(pooler: Pooler) -> dict[str, str]:
    """Transaction mode is Azure's default, so it needs no parameter."""
    mode = {} if pooler.mode == "transaction" else {_MODE: pooler.mode}
    return mode | ({_SIZE: str(pooler.max_connections)} if pooler.max_connections else {})


def _is_leaving(given: AzureInput, name: str) -> bool:
    return name not in given.spec.server_parameters and given.resources.get(PARAMETER + name) is not None
