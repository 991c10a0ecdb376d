"""PostgreSQL extensions on every back end that has them, against the simulated providers."""

import pytest

from function.api.extensions import HARMLESS_EXTENSIONS
from function.sandbox.providers.catalog import Catalog
from tests.support import existing
from tests.support.tools import REPOSITORY
from tests.support.users import user
from tests.support.watch import converged, said, watched
from tests.support.watch_secrets import is_accepted

SETTINGS = {"zalando": {"zalando": {"providerSql": True}}}
BACKENDS = ("aws-rds", "aws-aurora", "azure", "gcp-cloudsql", "cloudnative-pg", "zalando")
BOTH_WAYS = ("aws-rds", "cloudnative-pg")
SPEC = {
    "engine": "postgres",
    "version": "16",
    "extensions": ["vector", "earthdistance", "cube"],
    "databases": [{"name": "maps", "extensions": ["postgis"]}],
}
CREATED = {("app", "vector"), ("app", "earthdistance"), ("app", "cube"), ("maps", "postgis")}


def catalog(world):
    return Catalog.of(world.servers.running[0])


def step_until(world, check):
    world.step()
    while not check():
        world.step()
        assert world.passes < 80, world.conditions()


def refusing(extension):
    return lambda name: f'extension "{name}" is not available' if name == extension else ""


@pytest.mark.parametrize(("backend", "scope"), [*((each, "namespaced") for each in BACKENDS), ("aws-rds", "claim")])
def test_the_first_secret_waits_for_them_and_removing_them_drops_none(backend, scope):
    world = watched(backend, scope, spec=SPEC, settings=SETTINGS.get(backend))
    step_until(world, world.published)
    assert catalog(world).extensions == CREATED
    world.converge()
    assert said(world, "SpecApplied") == ("True", "Applied", "")
    assert not any(getattr(each, "failures", ()) for each in world.providers)
    world.watch.check_quiet(3)

    world.edit({"spec": {"extensions": None, "databases": [{"name": "maps"}]}})
    world.converge()
    assert catalog(world).extensions == CREATED
    assert said(world, "SpecApplied") == ("True", "Applied", "")


@pytest.mark.parametrize("backend", BOTH_WAYS)
def test_one_that_the_server_refuses_is_named_and_can_be_given_up(backend):
    world = watched(backend, spec={"extensions": ["pg_trgm", "postgis"]})
    start = world.servers.start

    def start_without_postgis(*arguments):
        server = start(*arguments)
        Catalog.of(server).extension_refusal = refusing("postgis")
        return server

    world.servers.start = start_without_postgis
    step_until(world, lambda: 'postgis" is not' in said(world, "ConnectionReady")[2])
    assert said(world, "ConnectionReady")[:2] == ("False", "WaitingForExtensions")
    assert said(world, "SpecApplied")[0] == "False"
    assert world.published() is None

    world.edit({"spec": {"extensions": ["pg_trgm"]}})
    world.converge()
    assert world.login_works()
    assert said(world, "SpecApplied") == ("True", "Applied", "")


def test_a_confirmed_password_that_is_lost_while_its_first_secret_waits_needs_a_token():
    world = converged("cloudnative-pg")
    world.watch.stop()
    catalog(world).extension_refusal = refusing("postgis")
    world.edit({"spec": {"extensions": ["postgis"], "users": [user("late")]}})
    world.converge()
    assert world.secret("late-conn") is None

    for ref in world.cluster.objects():
        if ref.kind == "Secret" and (ref.name.endswith("-record") or "-password-late" in ref.name):
            world.cluster.delete(ref)
    world.edit({"spec": {"extensions": None}})
    world.converge()
    assert said(world, "CredentialsSynced")[1] == "PasswordLost"

    world.edit({"spec": {"users": [user("late", rotation={"token": "2"})]}})
    world.converge()
    assert is_accepted(world.secret("late-conn"), world.servers.logins_by_address())


@pytest.mark.parametrize("backend", BOTH_WAYS)
def test_a_later_one_holds_back_only_a_new_users_secret(backend):
    world = converged(backend, spec={"users": [user("web")]})
    catalog(world).extension_refusal = refusing("postgis")
    first = world.secret("web-conn")
    rotating = user("web", rotation={"token": "2"})
    world.edit({"spec": {"extensions": ["postgis"], "users": [rotating, user("late")]}})
    world.delete_secret(world.published_ref().name)
    world.watch.stop()
    step_until(world, lambda: world.secret("web-conn") != first and "not available" in said(world, "SpecApplied")[2])
    for _ in range(10):
        world.step()
    assert world.login_works()
    assert world.secret("late-conn") is None

    catalog(world).extension_refusal = refusing("")
    world.converge()
    assert world.secret("late-conn")


def test_a_replaced_server_gets_them_again():
    world = converged("aws-rds", spec={"extensions": ["pg_trgm"]})
    world.watch.stop()
    cloud = next(each for each in world.providers_in_use() if hasattr(each, "trigger"))
    cloud.trigger("server-recreated")
    world.converge()
    assert world.servers.destroyed
    assert catalog(world).extensions == {("app", "pg_trgm")}


def azure_parameters(world):
    found = (each["spec"]["forProvider"] for key, each in world.resources().items() if key.startswith("parameter-"))
    return {each["name"]: each["value"] for each in found}


def test_azure_allows_and_preloads_them_beside_the_teams_own_and_goes_on_doing_so():
    limits = {"limits": {"extensions": ["*"], "serverParameters": ["azure.extensions"]}}
    spec = {"extensions": ["timescaledb", "vector"], "serverParameters": {"azure.extensions": "HSTORE"}}
    world = converged("azure", spec={"engine": "postgres", "version": "16", **spec}, settings=limits)
    expected = {
        "azure.extensions": "hstore,timescaledb,vector",
        "shared_preload_libraries": "pg_cron,pg_stat_statements,timescaledb",
    }
    assert azure_parameters(world) == expected
    assert not any(getattr(each, "failures", ()) for each in world.providers)
    world.edit({"spec": {"extensions": None}})
    world.converge()
    assert azure_parameters(world) == expected


def test_cloudnative_pg_keeps_the_parameter_without_which_its_operator_would_drop_one():
    world = converged("cloudnative-pg", spec={"extensions": ["pg_stat_statements"]})
    world.edit({"spec": {"extensions": None}})
    world.converge()
    assert world.resources()["server"]["spec"]["postgresql"]["parameters"]["pg_stat_statements.track"] == "top"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"extensions": ["pgvector"]}, "did you mean vector?"),
        ({"extensions": ["PostGIS"]}, "did you mean postgis?"),
        ({"extensions": ["pg_trigm"]}, "did you mean pg_trgm?"),
        ({"extensions": ["file_fdw"]}, "Settings.limits.extensions"),
        ({"extensions": ["citext", "citext"]}, "listed twice"),
        ({"extensions": ['x"; DROP TABLE t']}, "an extension's name"),
        (
            {"databases": [{"name": "b", "extensions": ["earthdistance"]}]},
            "needs cube; add that to the list",
        ),
        ({"engine": "mysql", "version": None, "extensions": ["citext"]}, "only postgres has extensions"),
        ({**existing.ADOPT, "extensions": ["citext"]}, "needs spec.database"),
    ],
)
def test_a_wrong_entry_is_named_with_its_fix(spec, message):
    access = [{"namespaces": ["*"], "allow": ["adopt"], "servers": [existing.OLD_NAME]}]
    done = watched("aws-rds", spec=spec, settings={"access": access}).step()
    assert message in done.reconciliation.fatal


@pytest.mark.parametrize(("backend", "scope"), [("zalando", "namespaced"), ("alibaba-rds", "claim")])
def test_a_back_end_without_them_says_so_and_still_publishes(backend, scope):
    world = converged(backend, scope, spec={"engine": "postgres", "version": "16", "extensions": ["citext"]})
    status, reason, message = said(world, "SpecApplied")
    assert (status, reason) == ("False", "Unsupported")
    assert message.startswith(f"spec.extensions: is not supported on {backend}")


def test_the_manual_lists_the_default():
    manual = (REPOSITORY / "docs" / "extensions.md").read_text()
    assert [name for name in HARMLESS_EXTENSIONS if f"`{name}`" not in manual] == []
