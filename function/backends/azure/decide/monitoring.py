"""Settings.monitoring on Azure: PostgreSQL's query store, which is switched on by parameters."""

from collections.abc import Iterator

from function.backend_api.issues import Issue, remark
from function.backends.azure.decide import capacity
from function.backends.azure.kinds import AzureInput

_QUERY_STORE = {"pg_qs.query_capture_mode": "top", "pgms_wait_sampling.query_capture_mode": "all"}


def parameters(given: AzureInput) -> dict[str, str]:
    return _QUERY_STORE if _is_wanted(given) and not _obstacle(given) else {}


def remarks(given: AzureInput) -> Iterator[Issue]:
    if _is_wanted(given) and (why := _obstacle(given)):
        yield remark("Settings.monitoring.queryInsights", f"has no effect here; {why}")


def _is_wanted(given: AzureInput) -> bool:
    return given.settings.monitoring.query_insights and not given.spec.adopt


def _obstacle(given: AzureInput) -> str:
    if given.spec.engine != "postgres":
        return "Azure has a query store only for PostgreSQL"
    is_burstable = capacity.is_burstable((given.size and given.size.class_for("postgres")) or "")
    return "the query store would slow down a server of a Burstable size" if is_burstable else ""
