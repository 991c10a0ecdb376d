"""Settings.monitoring on Cloud SQL, which always sends the server log to Cloud Logging."""

from function.backends.gcp_cloudsql.kinds import GcpInput

_SLOW_QUERIES = {"log_output": "FILE", "slow_query_log": "on"}


def flags(given: GcpInput) -> dict[str, str]:
    is_wanted = given.settings.monitoring.logs and given.spec.engine == "mysql" and not given.spec.adopt
    return _SLOW_QUERIES if is_wanted else {}


def insights(given: GcpInput, key: str) -> dict[str, bool] | None:
    """The provider reads a missing block as "no change", so Query Insights must be turned off explicitly."""
    if given.settings.monitoring.query_insights and not given.spec.adopt:
        return {"queryInsightsEnabled": True}
    instance = given.resources.get(key)
    was_sent = instance and instance.has("spec", "forProvider", "settings", "insightsConfig", "queryInsightsEnabled")
    return {"queryInsightsEnabled": False} if was_sent else None
