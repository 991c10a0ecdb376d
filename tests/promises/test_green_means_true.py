"""SpecApplied follows what the server runs, and an edit can be taken back until the server has begun it."""

import re
from datetime import timedelta

import pytest

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.support import examples, existing
from tests.support.watch import converged, provider_of, rotate, said, server_spec, watched

CLOUDS = ["aws-rds", "aws-aurora", "azure", "gcp-cloudsql"]
POSTGRES_16 = {"engine": "postgres", "version": "16"}
LIKE_THE_OLD_SERVER = {
    "aws-rds": {"aws": {"storageEncrypted": False}},
    "aws-aurora": {"aws": {"storageEncrypted": False}},
    "gcp-cloudsql": {"gcp": {"address": "public", "privateNetwork": None}},
}
PAUSED = "crossplane.io/paused"


def run(simulation, passes, **options):
    return [simulation.step(**options) for _ in range(passes)]


def edit(simulation, **spec):
    simulation.edit({"spec": spec})


def test_an_edit_is_unknown_until_the_server_has_it(rotating_case):
    simulation = converged(*rotating_case)

    edit(simulation, size="large")
    waiting = run(simulation, 1, providers=False)
    simulation.converge()

    assert waiting[0].conditions["SpecApplied"][1:3] == ("Unknown", "Applying")
    assert said(simulation, "SpecApplied")[0] == "True"


@pytest.mark.parametrize("backend", CLOUDS)
def test_an_upgrade_that_the_provider_has_not_read_is_taken_back(backend):
    simulation = converged(backend, spec=POSTGRES_16)
    before, updates = server_spec(simulation), len(provider_of(simulation).updates)

    edit(simulation, version="17")
    run(simulation, 1, providers=False)
    edit(simulation, version="16")
    simulation.converge()

    assert (server_spec(simulation), len(provider_of(simulation).updates)) == (before, updates)
    assert said(simulation, "SpecApplied")[0] == "True"


@pytest.mark.parametrize(
    ("backend", "field", "value"),
    [(backend, "version", "17") for backend in CLOUDS]
    + [(backend, "storageGB", 200) for backend in CLOUDS if backend != "aws-aurora"],
)
@pytest.mark.parametrize("way", ["put back", "removed"])
def test_a_refused_change_is_named_and_can_be_taken_back(backend, field, value, way):
    first = POSTGRES_16 | ({} if backend == "aws-aurora" else {"storageGB": 20})
    simulation = converged(backend, spec=first)
    simulation.switch_fault("update-refused")

    edit(simulation, **{field: value})
    run(simulation, 8)
    status, _, message = said(simulation, "SpecApplied")
    assert (status, f"spec.{field}" in message, "the provider says of server" in message) == ("False", True, True), (
        message
    )

    edit(simulation, **{field: first[field] if way == "put back" else None})
    rotate(simulation)
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"
    assert (len(simulation.watch.passwords), simulation.login_works()) == (2, True)


@pytest.mark.parametrize("backend", CLOUDS)
def test_an_upgrade_that_has_begun_cannot_be_taken_back_and_is_reported_once_it_stalls(backend):
    simulation = converged(backend, spec=POSTGRES_16)
    simulation.switch_fault("update-stuck")
    edit(simulation, version="17")
    run(simulation, 8)
    assert said(simulation, "SpecApplied")[:2] == ("Unknown", "Applying")

    edit(simulation, version="16")
    run(simulation, 2)
    assert "spec.version: cannot be lowered, so 17 is kept" in said(simulation, "SpecApplied")[2]

    edit(simulation, version="17")
    run(simulation, 2)
    simulation.advance(timedelta(hours=6))
    first, second = run(simulation, 2)
    assert said(simulation, "SpecApplied")[:2] == ("False", "Stalled")
    assert "spec.version: the server still runs 16" in said(simulation, "SpecApplied")[2]
    assert [len(done.response.results) for done in (first, second)] == [1, 0]

    simulation.switch_fault("update-stuck", on=False)
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"


@pytest.mark.parametrize("backend", CLOUDS)
def test_a_paused_server_is_named(backend):
    simulation = converged(backend)
    server = Ref.to(simulation.resources()["server"])

    simulation.edit({"metadata": {"annotations": {PAUSED: "true"}}}, server)
    simulation.step()
    assert said(simulation, "SpecApplied")[:2] == ("False", "Paused")
    assert server.name in said(simulation, "SpecApplied")[2]

    simulation.edit({"metadata": {"annotations": {PAUSED: None}}}, server)
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"


@pytest.mark.parametrize(
    ("fault", "change"),
    [("part-refused", {"serverParameters": {"max_connections": 150}}), ("replica-broken", {"readReplicas": 1})],
)
def test_a_refused_companion_is_named_by_the_field_that_it_serves(fault, change):
    simulation = converged("azure", spec={"size": "large"})
    simulation.switch_fault(fault)

    edit(simulation, **change)
    run(simulation, 6)

    status, _, message = said(simulation, "SpecApplied")
    assert status == "False"
    assert message.startswith(f"spec.{next(iter(change))}: is not applied, as the provider says of")


@pytest.mark.parametrize("backend", CLOUDS)
def test_until_a_server_exists_anything_can_be_corrected(backend):
    simulation = watched(backend, spec={"engine": "postgres", "version": "17"}, faults=["create-refused"])
    run(simulation, 10)
    assert said(simulation, "SpecApplied")[0] == "False"

    edit(simulation, version="15", database="orders", size="large", credentials={"username": "keeper"})
    run(simulation, 3)
    simulation.switch_fault("create-refused", on=False)
    simulation.converge()

    assert said(simulation, "SpecApplied")[0] == "True"
    assert (simulation.published()["database"], simulation.published()["username"]) == ("orders", "keeper")
    assert simulation.login_works()


@pytest.mark.parametrize(
    ("spec", "settings"),
    [({"engine": "mysql", "version": "8.0"}, {}), ({}, {"aws": {"storageEncrypted": False, "vpcId": "vpc-0other"}})],
    ids=["engine", "settings"],
)
def test_a_correction_that_needs_other_resources_gets_them(spec, settings):
    simulation = watched("aws-rds" if settings else "azure", spec=POSTGRES_16, faults=["create-refused"])
    simulation.watch.stop()  # It would take a server that was never made for data.
    run(simulation, 10)

    edit(simulation, **spec)
    simulation.edit_input(settings)
    run(simulation, 6)
    simulation.switch_fault("create-refused", on=False)
    simulation.converge()

    assert (said(simulation, "SpecApplied")[0], simulation.login_works()) == ("True", True)
    assert simulation.published()["type"] == ("postgresql" if settings else "mysql")
    assert not settings or simulation.resources()["security-group"]["spec"]["forProvider"]["vpcId"] == "vpc-0other"


@pytest.mark.parametrize("backend", CLOUDS)
@pytest.mark.parametrize("field", ["restoreFrom", "adopt"])
def test_a_source_that_does_not_exist_can_be_corrected(backend, field):
    right = existing.ADOPT if field == "adopt" else existing.RESTORE
    platform = LIKE_THE_OLD_SERVER.get(backend)
    simulation, _ = existing.beside_old_server(
        backend, "postgres", right | {field: {"name": "tpyo"}}, platform=platform
    )
    simulation.converge()
    assert simulation.published() is None

    edit(simulation, **{field: {"name": None, "server": existing.OLD_NAME}})
    simulation.converge()

    assert (said(simulation, "SpecApplied")[0], simulation.login_works()) == ("True", True)


def test_a_password_made_for_a_server_that_never_came_is_not_taken_for_an_adopted_ones():
    simulation, _ = existing.beside_old_server("aws-rds", "postgres", {})
    simulation.switch_fault("create-refused")
    simulation.watch.stop()
    run(simulation, 10)

    edit(simulation, **existing.UNWRITTEN, adopt={"server": existing.OLD_NAME})
    simulation.converge()

    assert (simulation.published(), said(simulation, "CredentialsSynced")[1]) == (None, "PasswordUnknown")


@pytest.mark.parametrize("origin", [existing.ADOPT, existing.RESTORE], ids=["adopted", "restored"])
@pytest.mark.parametrize(("backend", "engine"), [("aws-rds", "postgres"), ("aws-aurora", "mysql")])
def test_a_database_that_rds_does_not_report_is_unconfirmed_until_it_is_corrected(backend, engine, origin):
    simulation, _ = existing.beside_old_server(backend, engine, origin | {"database": "shpo"}, storageEncrypted=True)
    simulation.converge()
    status, reason, message = said(simulation, "SpecApplied")
    assert (status, reason) == ("Unknown", "DatabaseUnconfirmed")
    assert re.match(r"spec\.database: .* shpo.* shop", message)
    simulation.watch.check_quiet(2)

    existing.after(simulation, {"database": "shop"})

    assert (said(simulation, "SpecApplied")[0], simulation.published()["database"]) == ("True", "shop")


def test_a_database_can_be_corrected_on_a_server_that_reports_none():
    simulation, cloud = existing.beside_old_server("aws-rds", "mysql", existing.ADOPT | {"database": "shpo"})
    del cloud.records[0].fields["dbName"]
    simulation.converge()

    existing.after(simulation, {"database": "shop"})

    assert (said(simulation, "SpecApplied")[1], simulation.published()["database"]) == ("DatabaseUnconfirmed", "shop")


def test_a_login_confirms_each_database_that_rds_does_not_report():
    spec, verified = existing.ADOPT | {"database": "reports"}, {"verifyLogin": {"enabled": True}}
    simulation, _ = existing.beside_old_server("aws-rds", "postgres", spec, platform=verified)
    simulation.servers.running[0].create_database("reports", None)
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"

    existing.after(simulation, {"database": "reprots"})

    status, _, message = said(simulation, "SpecApplied")
    assert status == "Unknown"
    assert "the database does not exist" in message


def test_the_username_of_an_adopted_server_can_be_corrected_until_it_is_found():
    private = {"ipConfiguration": {"ipv4Enabled": False, "privateNetwork": "projects/p/global/networks/n"}}
    simulation, _ = existing.beside_old_server("gcp-cloudsql", "postgres", existing.ADOPT, settings=private)
    simulation.watch.stop()

    for username in ("keepr", existing.OLD_USER):
        simulation.set_secret("my-login", {"username": username, "password": existing.OLD_PASSWORD})
        simulation.converge()
    assert (said(simulation, "SpecApplied")[0], simulation.login_works()) == ("True", True)

    simulation.set_secret("my-login", {"username": "another", "password": existing.OLD_PASSWORD})
    simulation.converge()
    assert (said(simulation, "SpecApplied")[0], simulation.published()["username"]) == ("False", existing.OLD_USER)


def test_a_blank_status_is_no_evidence_that_there_is_no_server():
    simulation = watched("aws-rds")
    next(done for done in simulation.run() if provider_of(simulation).cloud_servers())

    edit(simulation, database="another")
    simulation.step(Faults(blank_status=True))

    assert server_spec(simulation)["forProvider"]["dbName"] == "app"


def test_a_username_that_is_edited_before_zalando_has_a_server_works():
    simulation = watched("zalando")
    simulation.step()

    edit(simulation, credentials={"username": "keeper"})
    simulation.converge()

    assert (simulation.published()["username"], simulation.login_works()) == ("keeper", True)


@pytest.mark.parametrize(
    ("backend", "key", "path"),
    [("aws-rds", "parameters-*", ["parameter"]), ("gcp-cloudsql", "server", ["settings", "databaseFlags"])],
)
def test_an_override_adds_to_the_teams_parameters_and_a_clash_is_named(backend, key, path):
    def override(name, value):
        patch = [{"name": name, "value": value}]
        for step in reversed(path):
            patch = {step: patch}
        return {"overrides": {key: {"spec": {"forProvider": patch}}}}

    spec = POSTGRES_16 | {"serverParameters": {"work_mem": "8192"}}
    simulation = converged(backend, spec=spec, settings=override("log_statement", "ddl"))
    [entries] = (
        each["spec"]["forProvider"] for name, each in simulation.resources().items() if name.startswith(key.rstrip("*"))
    )
    for step in path:
        entries = entries[step]
    assert {each["name"]: each["value"] for each in entries} == {"work_mem": "8192", "log_statement": "ddl"}
    assert said(simulation, "SpecApplied")[0] == "True"

    simulation.edit_input(override("work_mem", "4096"))
    simulation.converge()
    assert said(simulation, "SpecApplied")[2].startswith(
        "spec.serverParameters: is not applied, because Settings.overrides"
    )


def test_an_override_of_what_the_xr_left_to_the_default_is_no_clash():
    overrides = {"server": {"spec": {"forProvider": {"multiAz": True}}}}
    simulation = converged("aws-rds", spec={"highAvailability": None}, settings={"overrides": overrides})
    assert said(simulation, "SpecApplied")[0] == "True"

    edit(simulation, highAvailability=False)
    simulation.step()

    assert said(simulation, "SpecApplied")[2].startswith("spec.highAvailability: is not applied")


@pytest.mark.parametrize("backend", CLOUDS)
def test_a_user_of_a_restored_database_works_in_its_first_database(backend):
    source = POSTGRES_16 | {"database": "shop"}
    simulation = converged(backend, spec=source, settings=existing.ACCESS)
    spec = POSTGRES_16 | {"database": None, "restoreFrom": {"name": "orders"}, "users": [{"name": "web"}]}
    spec["writeConnectionSecretToRef"] = {"name": "copy-conn"}

    simulation.watch.stop()
    copy = simulation.apply(examples.xr(backend, spec=spec, name="copy"))
    simulation.converge(max_passes=200)

    assert simulation.conditions(copy)["SpecApplied"].status == "True"
    assert simulation.secret("copy-web-connection")["database"] == "shop"
