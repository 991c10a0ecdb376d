"""Tags from the XR, the cloud's monitoring, and overrides for one engine."""

import pytest

from function.sandbox.objects import dig
from tests.support.existing import ADOPT, after, beside_old_server, engine_spec, in_cloud
from tests.support.platforms import MONITORING, TAGS, edit_settings, is_clean, refusal
from tests.support.watch import converged, provider_of, said, server_spec, watched

LABELS = {"example.org/cost-center": "Sales.EU", "not-listed": "x"}
OFF = {"monitoring": None}


@pytest.mark.parametrize(
    ("backend", "scope", "keys", "path", "cost_center"),
    [
        ("aws-rds", "claim", ["server", "replica-1", "subnet-group"], "status.atProvider.tags", "Sales.EU"),
        ("aws-aurora", "namespaced", ["server", "instance-2"], "status.atProvider.tags", "Sales.EU"),
        ("azure", "namespaced", ["server", "replica-1"], "status.atProvider.tags", "Sales.EU"),
        ("gcp-cloudsql", "namespaced", ["server", "replica-1"], "status.atProvider.settings.userLabels", "sales_eu"),
        ("cloudnative-pg", "namespaced", ["server"], "spec.inheritedMetadata.labels", "Sales.EU"),
    ],
)
def test_tags_follow_the_xr(backend, scope, keys, path, cost_center):
    simulation = converged(backend, scope, spec={"readReplicas": 1}, settings=TAGS)

    def tags():
        return [dig(simulation.resources()[key], *path.split(".")) for key in keys]

    whose = {"database": "orders", "team": "team-a"}
    assert tags() == [whose] * len(keys)
    simulation.edit({"metadata": {"labels": LABELS}})
    simulation.converge()
    assert tags() == [whose | {"cost-center": cost_center}] * len(keys)
    assert is_clean(simulation)


def test_a_fixed_tag_stands_in_for_a_label_that_the_xr_lacks():
    simulation = watched("aws-rds", settings=TAGS | {"aws": {"tags": {"cost-center": "shared", "team": "nobody"}}})
    simulation.step()
    tags = server_spec(simulation)["forProvider"]["tags"]
    assert tags == {"cost-center": "shared", "database": "orders", "team": "team-a"}


@pytest.mark.parametrize(
    ("backend", "settings", "words"),
    [
        ("aws-rds", {"tagsFrom": {"name": "aws:name"}}, "tagsFrom.name: the tag's key must be"),
        ("aws-aurora", {"tagsFrom": {"name": "crossplane-name"}}, "tagsFrom.name: the tag's key is reserved"),
        ("azure", {"tagsFrom": {"labels": {"a/b": "a/b"}}}, "tagsFrom.labels.a/b: the tag's key must be"),
        ("azure", {"tagsFrom": {"name": "team", "namespace": "Team"}}, "tagsFrom.namespace: the tag Team is given"),
        ("gcp-cloudsql", {"tagsFrom": {"namespace": "Team"}}, "tagsFrom.namespace: the tag's key must be"),
        ("cloudnative-pg", {"tagsFrom": {"name": "cnpg.io/cluster"}}, "tagsFrom.name: the tag's key is reserved"),
        ("zalando", TAGS, "tagsFrom: is not supported on zalando"),
        ("alibaba-rds", TAGS, "tagsFrom: is not supported on alibaba-rds"),
        ("azure", MONITORING, "monitoring.logs: is not supported on azure"),
        ("cloudnative-pg", MONITORING, "monitoring.logs: is not supported on cloudnative-pg"),
        ("zalando", MONITORING, "monitoring.queryInsights: is not supported on zalando"),
        ("azure", {"engineOverrides": {"mariadb": {}}}, "engineOverrides.mariadb: azure does not offer"),
        (
            "azure",
            {"engineOverrides": {"mysql": {"servr": {}}}},
            "engineOverrides.mysql.servr: azure composes no resource",
        ),
        ("azure", {"engineOverrides": {"mysql": {"server": {"kind": "X"}}}}, "engineOverrides.mysql.server.kind:"),
    ],
)
def test_what_the_back_end_cannot_do_is_refused_by_name(backend, settings, words):
    assert f"Settings.{words}" in refusal(backend, settings)


@pytest.mark.parametrize(
    ("backend", "engine", "logs", "parameters"),
    [
        ("aws-rds", "postgres", ["postgresql", "upgrade"], []),
        ("aws-rds", "mysql", ["error", "slowquery"], ["log_output", "slow_query_log"]),
        ("aws-aurora", "postgres", ["postgresql"], []),
        ("aws-aurora", "mysql", ["error", "slowquery"], ["slow_query_log"]),
    ],
)
def test_rds_exports_each_engines_logs_and_has_performance_insights(backend, engine, logs, parameters):
    simulation = converged(backend, spec=engine_spec(engine, size="large", readReplicas=1), settings=MONITORING)
    instances = ("server", "replica-1") if backend == "aws-rds" else ("instance-1", "instance-2")

    def monitored():
        group = next(in_cloud(simulation, key) for key in simulation.resources() if key.startswith("parameters-"))
        return (
            in_cloud(simulation).get("enabledCloudwatchLogsExports") or [],
            [each["name"] for each in group.get("parameter") or ()],
            [bool(in_cloud(simulation, key).get("performanceInsightsEnabled")) for key in instances],
        )

    assert is_clean(simulation)
    assert monitored() == (logs, parameters, [True, True])
    edit_settings(simulation, OFF)
    assert monitored() == ([], [], [False, False])
    assert not simulation.restarts()


def test_a_class_without_performance_insights_goes_without_and_says_so():
    simulation = converged("aws-rds", spec=engine_spec("mysql"), settings=MONITORING)
    status, _, message = said(simulation, "SpecApplied")
    assert (status, "no Performance Insights for mysql on db.t4g.small" in message) == ("True", True)

    assert after(simulation, {"size": "large"}) == [("instanceClass",), ("performanceInsightsEnabled",)]
    after(simulation, {"size": "small"})
    assert said(simulation, "SpecApplied")[::2] == ("True", message)


def test_cloud_sql_has_query_insights_and_exports_slow_queries():
    simulation = converged("gcp-cloudsql", spec=engine_spec("mysql"), settings=MONITORING)

    def monitored():
        settings = in_cloud(simulation)["settings"]
        flags = {each["name"]: each["value"] for each in settings.get("databaseFlags") or ()}
        return bool(dig(settings, "insightsConfig", "queryInsightsEnabled")), flags

    assert monitored() == (True, {"log_output": "FILE", "slow_query_log": "on"})
    edit_settings(simulation, OFF)
    assert monitored() == (False, {})
    assert is_clean(simulation)


def test_query_insights_are_the_query_store_on_azure_and_pg_stat_statements_in_the_cluster():
    settings = {"monitoring": {"queryInsights": True}}
    postgres = converged("azure", spec=engine_spec("postgres"), settings=settings)
    assert in_cloud(postgres, "parameter-pg_qs.query_capture_mode")["value"] == "top"
    mysql = converged("azure", spec=engine_spec("mysql"), settings=settings)
    assert "a query store only for PostgreSQL" in said(mysql, "SpecApplied")[2]
    assert not provider_of(mysql).all("FlexibleServerConfiguration")
    cluster = converged("cloudnative-pg", settings=settings)
    assert server_spec(cluster)["postgresql"]["parameters"]["pg_stat_statements.track"] == "top"
    assert (is_clean(postgres), is_clean(cluster)) == (True, True)


@pytest.mark.parametrize("backend", ["aws-rds", "gcp-cloudsql"])
def test_an_adopted_server_keeps_its_own_tags_and_monitoring(backend):
    network = {"settings": {"ipConfiguration": {"privateNetwork": "projects/example/global/networks/main"}}}
    seeded = network if backend == "gcp-cloudsql" else {}
    simulation, cloud = beside_old_server(backend, "mysql", ADOPT, platform=TAGS | MONITORING, **seeded)
    simulation.converge()
    assert is_clean(simulation)
    assert not cloud.updates


@pytest.mark.parametrize(("engine", "interval"), [("postgres", 60), ("mysql", 5)])
def test_an_override_for_one_engine_comes_after_those_for_all(engine, interval):
    def server(**fields):
        return {"server": {"spec": {"forProvider": fields}}}

    settings = {
        "overrides": server(monitoringInterval=5, copyTagsToSnapshot=False),
        "engineOverrides": {"postgres": server(monitoringInterval=60)},
    }
    simulation = watched("aws-rds", spec=engine_spec(engine), settings=settings)
    simulation.step()
    fields = server_spec(simulation)["forProvider"]
    assert (fields["monitoringInterval"], fields["copyTagsToSnapshot"]) == (interval, False)


def test_a_conflict_with_the_xr_names_the_engines_override():
    settings = {"engineOverrides": {"postgres": {"server": {"spec": {"forProvider": {"multiAz": False}}}}}}
    simulation = converged("aws-rds", spec={"highAvailability": True}, settings=settings)
    assert "Settings.engineOverrides.postgres.server.spec.forProvider.multiAz" in said(simulation, "SpecApplied")[2]
