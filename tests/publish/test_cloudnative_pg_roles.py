"""A CloudNativePG login is published as the operator has applied it, wherever the Composition declares its role."""

from datetime import timedelta, timezone

import pytest

from function.sandbox.objects import merge_patch
from tests.publish.test_barred_logins import assert_is_refused
from tests.publish.test_choice import CLUSTER, SHOP, cluster_with_role
from tests.publish.test_kinds_in_use import in_object
from tests.publish.worlds import TEAM, converged, recompose, secret
from tests.support.watch import after_a_poll, delete_secrets

SHOP_ROLE = {"name": "shop", "login": True, "passwordSecret": {"name": "shop"}}
NEW_LOGIN = {"username": "shop", "password": "Another-password-2"}
RELOAD = {"metadata": {"labels": {"cnpg.io/reload": "true"}}}
NAMED_CLUSTER = merge_patch(CLUSTER, {"metadata": {"name": "orders-db"}})


def inline(role):
    return {"db": merge_patch(NAMED_CLUSTER, {"spec": {"managed": {"roles": [role]}}})}


def as_object(role):
    spec = role | {"cluster": {"name": "orders-db"}}
    return {"db": NAMED_CLUSTER, "role": {"apiVersion": CLUSTER["apiVersion"], "kind": "DatabaseRole", "spec": spec}}


def as_owner(role):
    initdb = {"database": "shop", "owner": role["name"], "secret": role["passwordSecret"]}
    return {"db": merge_patch(NAMED_CLUSTER, {"spec": {"bootstrap": {"initdb": initdb}}})}


@pytest.mark.parametrize("declare", [inline, as_object])
@pytest.mark.parametrize(
    ("role", "advice"),
    [
        ({"login": False}, "set login: true"),
        ({"connectionLimit": 50}, "set login: true"),
        ({"login": True, "disablePassword": True}, "remove disablePassword"),
    ],
    ids=["login turned off", "login omitted", "no password"],
)
def test_an_owner_that_is_declared_again_so_that_it_cannot_log_in(declare, role, advice):
    simulation = converged({"db": NAMED_CLUSTER})

    recompose(simulation, **declare({"name": "app", **role}))

    assert_is_refused(simulation, advice)
    assert not simulation.login_works()


@pytest.mark.parametrize("declare", [inline, as_object])
@pytest.mark.parametrize("role", [{"name": "app", "login": True}, SHOP_ROLE], ids=["owner", "another"])
def test_a_role_that_may_open_no_connection_unless_it_is_a_superuser(declare, role):
    simulation = converged(declare(role), objects=[SHOP], user=role["name"])

    recompose(simulation, **declare(role | {"connectionLimit": 0}))
    assert_is_refused(simulation, "raise connectionLimit")

    recompose(simulation, **declare(role | {"connectionLimit": 0, "superuser": True}))
    assert after_a_poll(simulation, "ConnectionReady")[:2] == ("True", "Published")


@pytest.mark.parametrize("declare", [inline, as_object])
@pytest.mark.parametrize("role", [{"name": "app", "login": True}, SHOP_ROLE], ids=["owner", "another"])
def test_a_password_that_expires_until_its_validity_is_extended(declare, role):
    simulation = converged(declare(role), objects=[SHOP], user=role["name"])
    tomorrow = (simulation.now + timedelta(days=1)).astimezone(timezone(timedelta(hours=-5)))
    recompose(simulation, **declare(role | {"validUntil": tomorrow.isoformat()}))

    simulation.advance(timedelta(hours=23))
    assert after_a_poll(simulation, "ConnectionReady")[:2] == ("True", "Published")

    simulation.advance(timedelta(hours=1))
    assert_is_refused(simulation, "extend or remove validUntil")

    recompose(simulation, **declare(role | {"validUntil": (tomorrow + timedelta(days=1)).isoformat()}))
    assert after_a_poll(simulation, "ConnectionReady")[:2] == ("True", "Published")


@pytest.mark.parametrize("declare", [inline, as_object, as_owner])
def test_a_new_password_waits_until_the_operator_notices_its_secret(declare):
    simulation = converged(declare(SHOP_ROLE), objects=[SHOP], user="shop")

    simulation.set_secret("shop", NEW_LOGIN)
    simulation.converge(poll=False)
    assert simulation.login_works()
    assert simulation.conditions()["ConnectionReady"].reason == "PreviousValuesStand"

    simulation.apply(merge_patch(secret("shop", **NEW_LOGIN), RELOAD))
    simulation.converge(poll=False)
    assert simulation.published()["password"] == NEW_LOGIN["password"]
    assert simulation.login_works()


@pytest.mark.parametrize(
    ("resources", "name"), [(as_owner(SHOP_ROLE), "shop"), ({"db": NAMED_CLUSTER}, "orders-db-app")], ids=["own", "app"]
)
def test_an_owners_watched_secret_is_followed_although_an_objects_copy_of_the_status_lags(resources, name):
    cluster = merge_patch(resources["db"], {"metadata": {"namespace": TEAM}})
    simulation = converged({"db": in_object(cluster)}, objects=[merge_patch(SHOP, RELOAD)])

    simulation.set_secret(name, NEW_LOGIN | {"username": simulation.published()["username"]})
    simulation.converge(poll=False)

    assert simulation.published()["password"] == NEW_LOGIN["password"]
    assert simulation.login_works()


def test_a_second_database_role_of_the_same_name_is_ignored_as_the_operator_ignores_it():
    simulation = converged(as_object(SHOP_ROLE), objects=[SHOP], user="shop")

    recompose(simulation, second=as_object({"name": "shop"})["role"])

    assert after_a_poll(simulation, "ConnectionReady")[:2] == ("True", "Published")
    assert "already managed" in simulation.resources()["second"]["status"]["message"]
    assert simulation.login_works()


def test_a_role_in_the_cluster_wins_over_a_database_role_of_the_same_name():
    ignored = as_object(SHOP_ROLE | {"passwordSecret": {"name": "ignored"}})
    objects = [SHOP, secret("ignored", **NEW_LOGIN)]

    simulation = converged(ignored | inline(SHOP_ROLE), objects=objects, user="shop")

    assert simulation.published()["password"] == SHOP["stringData"]["password"]
    assert simulation.login_works()


def test_a_managed_roles_new_password_is_published_only_once_the_operator_has_set_it():
    simulation = converged({"db": cluster_with_role()}, objects=[SHOP], user="shop")
    simulation.switch_fault("password-refused")

    simulation.set_secret("shop", {"username": "shop", "password": "Another-password-2"})
    _, reason, message = after_a_poll(simulation, "ConnectionReady")
    assert reason == "PreviousValuesStand"
    assert "could not alter role shop" in message
    assert simulation.login_works()

    simulation.switch_fault("password-refused", on=False)
    assert after_a_poll(simulation, "ConnectionReady")[1] == "Published"
    assert simulation.published()["password"] == "Another-password-2"
    assert simulation.login_works()


def test_a_managed_roles_first_password_does_not_wait_for_an_edit_of_its_secrets_labels():
    simulation = converged({"db": cluster_with_role()}, objects=[SHOP], user="shop")
    published = simulation.published()

    simulation.apply(merge_patch(SHOP, {"metadata": {"labels": {"team": "a"}}}))
    simulation.delete_secret(simulation.published_ref().name, "team-a")
    delete_secrets(simulation, "record")
    for _ in range(4):
        simulation.step(providers=False)

    assert simulation.published() == published
