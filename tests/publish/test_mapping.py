import pytest

from function.sandbox.faults import Faults
from function.sandbox.objects import controller_reference
from tests.publish import worlds
from tests.publish.worlds import PRIVATE, TEAM, alibaba, converged, recompose, secret, world

SERVER = {
    "apiVersion": "db.example.org/v1",
    "kind": "Server",
    "metadata": {"name": "main"},
    "spec": {"forProvider": {"user": "app", "passwordRef": {"name": "login"}}},
}
MAPPING = {
    "endpoint": [{"fieldPath": "status.atProvider.hosts[0].name"}, {"connectionDetail": "host"}],
    "port": [{"connectionDetail": "port"}, {"value": 5432}],
    "username": [{"fieldPath": "spec.forProvider.user"}],
    "password": [{"connectionDetail": "secret"}],
}
FROM_SECRET = {"password": [{"secretKey": {"nameFrom": "spec.forProvider.passwordRef.name", "key": "password"}}]}


def started(mapping=None, resources=None, **options):
    return converged({"db": SERVER, **(resources or {})}, resource="db", mapping=MAPPING | (mapping or {}), **options)


def report(simulation, details=None, *, server="one", host="one.example.org", ready=True):
    """Play the provider, and return the Secret that follows."""
    status = {
        "atProvider": {"id": server, "hosts": [{"name": host}]},
        "conditions": [{"type": "Ready", "status": str(ready), "reason": "Played"}],
    }
    simulation.cluster.set_status(worlds.ref(simulation, "db"), status)
    if details is not None:
        name, namespace = worlds.details_secret(simulation, "db")
        simulation.set_secret(name, details, namespace)
    simulation.converge()
    return simulation.published()


def why(simulation):
    return simulation.conditions()["ConnectionReady"].message


@pytest.mark.parametrize("claim", [False, True])
def test_values_that_come_once_and_apart_make_one_secret(claim):
    simulation = started(claim=claim)
    assert report(simulation, {"secret": "s3cret"}, host="", ready=False) is None
    assert report(simulation, {"port": "6000"}, host="") is None
    assert "no source of Publish.mapping.endpoint" in why(simulation)
    published = report(simulation, {})
    assert worlds.core(published) == {
        "endpoint": "one.example.org",
        "port": "6000",
        "username": "app",
        "password": "s3cret",
    }
    assert "uri" not in published
    assert len(simulation.step().reconciliation.calls) == 2


def test_the_first_source_with_a_usable_value_wins():
    simulation = started({"port": [{"connectionDetail": "port"}, {"fieldPath": "spec.forProvider.port"}]})
    recompose(simulation, db={"spec": {"forProvider": {"port": 7000}}})
    assert report(simulation, {"secret": "s", "port": "0", "host": "b"})["port"] == "7000"
    published = report(simulation, {"secret": "s", "port": "6000", "host": "b"})
    assert (published["endpoint"], published["port"]) == ("one.example.org", "6000")


def test_an_engine_gives_uris_and_formats():
    mapping = {"database": [{"value": "shop"}]}
    simulation = started(mapping, engine="postgres", sslmode="require", secret={"formats": ["database-url"]})
    url = report(simulation, {"secret": "a/b"})["DATABASE_URL"]
    assert url == "postgresql://app:a%2Fb@one.example.org:5432/shop?sslmode=require"


def test_the_secret_waits_for_required_keys_only():
    mapping = {"token": [{"connectionDetail": "token"}], "note": [{"connectionDetail": "note"}]}
    simulation = started(mapping, required=["token"], secret={"keys": {"AUTH": "Bearer {{ token }}"}})
    assert report(simulation, {"secret": "s"}) is None
    assert "Waiting for token" in why(simulation)
    published = report(simulation, {"token": "t"})
    assert published["AUTH"] == "Bearer t"
    simulation.edit_input({"required": ["token", "note"]})
    simulation.step(Faults(delete_published_secret=True))
    assert simulation.published() == published
    assert "Waiting for note" in why(simulation)


@pytest.mark.parametrize("lost", ["delete_private_secrets", "delete_published_secret"])
@pytest.mark.parametrize("stale", [False, True])
def test_the_record_and_the_secret_rebuild_each_other(lost, stale):
    simulation = started({"token": [{"connectionDetail": "token"}]})
    published = report(simulation, {"secret": "s", "token": "t", "port": "6000"})
    report(simulation, {}, host="")
    assert simulation.step(Faults(stale_xr=stale, **{lost: True})).secret == published
    simulation.converge()
    assert simulation.published() == published
    assert simulation.conditions()["ConnectionReady"].reason == "Published"


def test_another_server_gets_nothing_of_the_old_one():
    simulation = started()
    old = report(simulation, {"secret": "old", "port": "6000"})
    assert report(simulation, server="two", host="two.example.org") == old
    assert "previous server's password" in why(simulation)
    new = report(simulation, {"secret": "new"}, server="two", host="two.example.org")
    assert worlds.core(new) == {"endpoint": "two.example.org", "port": "5432", "username": "app", "password": "new"}


def test_the_input_can_say_what_tells_servers_apart():
    simulation = started()
    old = report(simulation, {"secret": "old"})
    simulation.edit_input({"identityPath": "status.atProvider.hosts[0].name"})
    report(simulation, {})
    assert simulation.conditions()["ConnectionReady"].reason == "Published"
    assert report(simulation, host="two.example.org") == old


def test_a_remembered_password_does_not_go_with_a_new_username():
    simulation = started()
    old = report(simulation, {"secret": "old"})
    report(simulation, {})
    recompose(simulation, db={"spec": {"forProvider": {"user": "other"}}})
    assert report(simulation) == old


def test_a_mapping_adds_to_a_known_kind():
    mapping = {"instance-id": [{"fieldPath": "status.atProvider.dbInstanceID"}]}
    simulation = converged({"db": alibaba()}, claim=True, mapping=mapping)
    assert simulation.login_works()
    assert simulation.published()["endpoint"].startswith(simulation.published()["instance-id"] + ".")


@pytest.mark.parametrize(
    "source",
    [
        {"secretKey": {"name": "{name}-app", "key": "password"}},
        {"secretKey": {"key": "password"}, "resource": "composed"},
    ],
)
def test_a_password_from_a_secret_follows_it(source):
    simulation = started({"password": [source]}, {"composed": secret("main-app", password="first")})
    assert report(simulation)["password"] == "first"
    recompose(simulation, composed=secret("main-app", password="second"))
    assert report(simulation)["password"] == "second"


@pytest.mark.parametrize("claim", [False, True])
@pytest.mark.parametrize("namespace", ["team-b", PRIVATE])
def test_a_field_that_the_team_chooses_opens_no_other_namespace(claim, namespace):
    simulation = started(FROM_SECRET, claim=claim, objects=[secret("login", namespace, password="not-yours")])
    recompose(simulation, db={"spec": {"forProvider": {"passwordRef": {"namespace": namespace}}}})
    simulation.step(Faults(delete_private_secrets=True))
    simulation.step(Faults(delete_private_secrets=True))
    assert report(simulation) is None
    assert "outside the team's namespace" in why(simulation)
    asked = {each.namespace for each in simulation.step().response.requirements.resources.values()}
    assert asked - {""} <= ({TEAM, PRIVATE} if claim else {TEAM})


def test_a_private_secret_that_the_resource_owns_is_read():
    simulation = started(FROM_SECRET, claim=True)
    recompose(simulation, db={"spec": {"forProvider": {"passwordRef": {"namespace": PRIVATE}}}})
    owned = secret("login", PRIVATE, password="its-own")
    owned["metadata"]["ownerReferences"] = [controller_reference(simulation.resources()["db"])]
    simulation.apply(owned)
    assert report(simulation)["password"] == "its-own"


def test_a_password_that_is_not_text_is_named():
    binary = secret("binary") | {"data": {"password": "/w=="}}
    simulation = started({"password": [{"secretKey": {"name": "binary", "key": "password"}}]}, objects=[binary])
    assert report(simulation) is None
    assert "not UTF-8" in why(simulation)


def test_a_providers_error_shows_no_password():
    simulation = world({"db": SERVER}, resource="db", mapping=MAPPING | FROM_SECRET)
    simulation.converge()
    failed = {"type": "Synced", "status": "False", "message": "bad password First-password-1"}
    simulation.cluster.set_status(worlds.ref(simulation, "db"), {"conditions": [failed]})
    assert simulation.step().conditions["DatabaseAvailable"].message == "The provider says: bad password (hidden)"


def test_details_that_run_ahead_of_the_status_are_not_mixed_with_the_old_server():
    simulation = started({"endpoint": [{"connectionDetail": "host"}]})
    old = report(simulation, {"host": "one", "secret": "old"})
    name, namespace = worlds.details_secret(simulation, "db")
    simulation.set_secret(name, {"host": "two", "secret": "new"}, namespace)
    assert simulation.step().secret == old
    new = report(simulation, server="two")
    assert (new["endpoint"], new["password"]) == ("two", "new")
