"""What a database gets where its XR says nothing, and the least that it may have."""

from datetime import timedelta

import pytest

from tests.support.existing import ADOPT, after, beside_old_server, engine_spec, in_cloud
from tests.support.platforms import edit_settings, is_clean, refusal
from tests.support.watch import converged, provider_of, said, server_spec, watched

DEFAULTS = {
    "rotation": {"every": "30d"},
    "serverParameters": {"postgres": {"log_statement": "ddl", "work_mem": "8192"}, "mysql": {"local_infile": "0"}},
    "formats": ["libpq", "mysql"],
    "deletionPolicy": "Orphan",
}
FLOORS = {"floors": {"backupRetentionDays": 14, "highAvailability": True, "deletionProtection": True}}
SILENT = {"highAvailability": None}


def parameters(simulation):
    [group] = provider_of(simulation).all("ParameterGroup")
    return {each["name"]: each["value"] for each in group.fields.get("parameter") or ()}


def rotates(simulation, *names):
    """Say of each of these Secrets whether a month changes its password."""
    before = [simulation.secret(name)["password"] for name in names]
    simulation.watch.stop()
    simulation.advance(timedelta(days=31))
    simulation.converge()
    return [simulation.secret(name)["password"] != old for name, old in zip(names, before, strict=True)]


def why_refused(backend, spec, settings):
    simulation = watched(backend, spec=spec, settings=settings)
    done = simulation.step()
    assert "server" not in simulation.resources()
    return " ".join(result.message for result in done.response.results)


def test_a_database_gets_the_defaults_of_its_engine_and_keeps_them():
    spec = {"serverParameters": {"work_mem": "4096"}, "users": [{"name": "reader"}]}
    simulation = converged("aws-rds", spec=spec, settings={"defaults": DEFAULTS})
    resources = {key: each.get("spec") for key, each in simulation.resources().items()}
    edit_settings(simulation, {"defaults": None})

    assert is_clean(simulation)
    assert {key: each.get("spec") for key, each in simulation.resources().items()} == resources
    assert parameters(simulation) == {"log_statement": "ddl", "work_mem": "4096"}
    assert ("PGHOST" in simulation.published(), "MYSQL_HOST" in simulation.published()) == (True, False)
    assert "Delete" not in server_spec(simulation)["managementPolicies"]
    assert rotates(simulation, "db-conn", "orders-reader-connection") == [True, True]

    after(simulation, {"serverParameters": None, "secret": {"formats": []}, "deletionPolicy": "Delete"})
    assert parameters(simulation) == {"log_statement": "ddl", "work_mem": "8192"}
    assert "PGHOST" not in simulation.published()
    assert "Delete" in server_spec(simulation)["managementPolicies"]

    after(simulation, {"serverParameters": {"log_statement": "none"}})
    assert "spec.serverParameters.log_statement: is not allowed" in said(simulation, "SpecApplied")[2]
    assert parameters(simulation)["log_statement"] == "ddl"


def test_new_defaults_change_nothing_of_an_existing_database():
    simulation = converged("aws-rds")
    before = simulation.published(), server_spec(simulation)
    edit_settings(simulation, {"defaults": DEFAULTS})
    assert rotates(simulation, "db-conn") == [False]
    assert (simulation.published(), server_spec(simulation), parameters(simulation)) == (*before, {})


def test_an_adopted_server_takes_only_the_default_formats():
    simulation, cloud = beside_old_server("aws-rds", "mysql", ADOPT, platform={"defaults": DEFAULTS})
    simulation.converge()
    assert "MYSQL_HOST" in simulation.published()
    assert (rotates(simulation, "db-conn"), cloud.updates) == ([False], [])


@pytest.mark.parametrize(
    ("backend", "settings", "field"),
    [
        ("alibaba-rds", {"defaults": {"rotation": {"every": "30d"}}}, "defaults.rotation: is not supported"),
        ("alibaba-rds", {"defaults": {"serverParameters": {"mysql": {"a": "b"}}}}, "defaults.serverParameters: is not"),
        ("alibaba-rds", FLOORS, "floors.highAvailability: is not supported"),
        ("cloudnative-pg", {"defaults": {"deletionPolicy": "Orphan"}}, "defaults.deletionPolicy: is not supported"),
        ("cloudnative-pg", FLOORS | {"cloudNativePG": {"backup": None}}, "floors.backupRetentionDays: is not"),
        (
            "zalando",
            {"defaults": {"formats": ["go-mysql"]}},
            "defaults.formats: go-mysql does not work with any engine",
        ),
        ("zalando", {"defaults": {"rotation": {"every": "30d"}}}, "defaults.rotation: zalando never reports"),
        ("azure", {"defaults": {"formats": ["mysql2", "django"]}}, "defaults.formats: mysql2 and django both write"),
        ("azure", {"defaults": {"serverParameters": {"mariadb": {}}}}, "defaults.serverParameters.mariadb: azure does"),
        ("azure", {"defaults": {"rotation": {"every": "1m"}}}, "defaults.rotation.every: 1m is too short"),
    ],
)
def test_a_rule_that_the_back_end_cannot_follow_is_refused(backend, settings, field):
    assert f"Settings.{field}" in refusal(backend, settings)


def test_one_xr_is_clean_in_production_and_in_development():
    production = converged("aws-rds", spec=SILENT, settings=FLOORS)
    development = converged("cloudnative-pg", spec=production.xr()["spec"] | {"crossplane": None} | SILENT)

    assert (is_clean(production), is_clean(development)) == (True, True)
    server = in_cloud(production)
    assert (server["backupRetentionPeriod"], server["multiAz"], server["deletionProtection"]) == (14, True, True)
    assert server_spec(development)["instances"] == 1
    assert ("protection" in production.resources(), "protection" in development.resources()) == (True, False)


@pytest.mark.parametrize(
    ("spec", "field"),
    [
        ({"highAvailability": False}, "spec.highAvailability: is false"),
        ({"deletionProtection": False}, "spec.deletionProtection: is false"),
        ({"backup": {"enabled": False}}, "spec.backup.enabled: is false"),
        ({"backup": {"retentionDays": 13}}, "spec.backup.retentionDays: is 13"),
    ],
)
def test_a_new_database_below_a_floor_is_not_made(spec, field):
    assert f"{field}, which is below the minimum in Settings.floors" in why_refused("aws-rds", SILENT | spec, FLOORS)


def test_an_edit_goes_below_a_floor_only_once_the_database_is_exempt():
    simulation = converged("gcp-cloudsql", "claim", spec=engine_spec("mysql", **SILENT), settings=FLOORS)
    assert after(simulation, {"highAvailability": False, "deletionProtection": False}) == []
    assert said(simulation, "SpecApplied")[:2] == ("False", "InvalidSpec")
    assert "protection" in simulation.resources()

    edit_settings(simulation, {"floors": {"exempt": ["team-a/ord*"]}})
    assert is_clean(simulation)
    assert "protection" not in simulation.resources()


def test_a_new_floor_names_an_existing_database_and_changes_nothing():
    simulation = converged("aws-rds", spec=SILENT)
    edit_settings(simulation, FLOORS)
    status, _, message = said(simulation, "SpecApplied")
    assert (status, message.count("below the minimum in Settings.floors"), provider_of(simulation).updates) == (
        "False",
        3,
        [],
    )

    assert after(simulation, {"storageGB": 40}) == [("allocatedStorage",)]
    assert after(simulation, {"backup": {"retentionDays": 3}}) == []
    after(simulation, {"backup": {"retentionDays": 14}, "highAvailability": True, "deletionProtection": True})
    assert is_clean(simulation)


def test_an_xr_that_adopts_has_to_write_what_the_floors_ask_for():
    simulation, _ = beside_old_server("aws-rds", "postgres", ADOPT | SILENT, platform=FLOORS)
    message = simulation.step().response.results[0].message
    assert "spec.highAvailability: is unset" in message
    assert "spec.backup.retentionDays: is unset" in message
