"""Which login and database the Secret names where a Composition has several."""

import pytest

from function.sandbox.faults import Faults
from function.sandbox.objects import merge_patch
from tests.publish import worlds
from tests.publish.test_charts_and_operators import percona
from tests.publish.test_kinds_in_use import ALIBABA_INSTANCE, account
from tests.publish.test_known_kinds import NAMESPACED, named
from tests.publish.worlds import converged, managed, recompose, secret, world
from tests.support import clouds
from tests.support.watch import after_a_poll, provider_of
from tests.upgrade import released

INSTANCE = NAMESPACED["cloud-sql"]["db"]
CLUSTER = NAMESPACED["cloudnative-pg"]["db"]
ROOT = {"spec": {"forProvider": {"rootPasswordSecretRef": {"name": "other", "key": "password"}}}}
OTHER = secret("other", password=clouds.NEW_PASSWORD)
SHOP = secret("shop", username="shop", password=clouds.NEW_PASSWORD)


def user(name, password="login", **fields):
    fields = {"instance": "db", "passwordSecretRef": {"name": password, "key": "password"}} | fields
    return named(managed(clouds.CLOUD_SQL, "User", fields), name)


def database(name):
    return named(managed(clouds.CLOUD_SQL, "Database", {"instance": "db"}), name)


def cluster_with_role(name="shop"):
    role = {"name": name, "login": True, "passwordSecret": {"name": "shop"}}
    return merge_patch(CLUSTER, {"spec": {"managed": {"roles": [role]}}})


def declared(name, owner):
    spec = {"name": name, "owner": owner, "cluster": {"name": "orders-db"}}
    return {"apiVersion": "postgresql.cnpg.io/v1", "kind": "Database", "metadata": {"name": name}, "spec": spec}


def ready(simulation):
    return simulation.conditions()["ConnectionReady"]


def chosen(simulation):
    return simulation.published()["username"], simulation.published().get("database")


@pytest.mark.parametrize("record_is_lost", [False, True])
def test_a_choice_stays_when_others_are_added(record_is_lost):
    simulation = converged({"db": INSTANCE, "user": user("app"), "data": database("shop")}, objects=[OTHER])
    before = simulation.published()
    assert chosen(simulation) == ("app", "shop")
    recompose(simulation, a=user("admin", "other"), b=database("audit"))
    simulation.step(Faults(delete_private_secrets=record_is_lost))
    assert all(done.secret == before for done in simulation.run())
    assert ready(simulation).reason == "Published"
    assert "login is app, not admin" in ready(simulation).message
    assert "database is shop, not audit" in ready(simulation).message


def test_the_root_login_stays_until_the_input_names_a_later_user():
    simulation = converged({"db": merge_patch(INSTANCE, ROOT)}, objects=[OTHER])
    recompose(simulation, user=user("app"))
    simulation.converge()
    assert chosen(simulation) == ("postgres", "postgres")
    simulation.edit_input({"user": "app"})
    assert all(simulation.login_works() for _ in simulation.run())
    assert chosen(simulation) == ("app", "postgres")


def test_a_user_whose_reference_is_yet_to_resolve_comes_before_root():
    late = user("app", instance=None, instanceSelector={"matchControllerRef": True})
    simulation = world({"db": merge_patch(INSTANCE, ROOT), "user": late}, objects=[OTHER])
    assert {done.secret["username"] for done in simulation.run() if done.secret} == {"app"}


@pytest.mark.parametrize(
    "answer",
    [
        {"user": "report"},
        {"user": "second"},
        {"mapping": {"username": [{"resource": "second", "fieldPath": "metadata.name"}]}},
    ],
)
def test_two_users_are_a_question(answer):
    simulation = world({"db": INSTANCE, "first": user("app"), "second": user("report", "other")}, objects=[OTHER])
    assert all(done.secret is None for done in simulation.run())
    assert (ready(simulation).status, ready(simulation).reason) == ("False", "LoginNotChosen")
    assert "app (first), report (second)" in ready(simulation).message
    assert "Publish.user" in ready(simulation).message
    simulation.edit_input(answer)
    simulation.converge()
    assert simulation.published()["username"] == "report"
    assert simulation.login_works()


def test_alibabas_accounts_follow_the_same_rules():
    simulation = converged(
        {"db": ALIBABA_INSTANCE, "b": account("app"), "a": account("report", "other")}, objects=[OTHER]
    )
    assert (simulation.published(), ready(simulation).reason) == (None, "LoginNotChosen")
    simulation.edit_input({"user": "b"})
    simulation.converge()
    assert chosen(simulation) == ("app", "postgres")
    assert simulation.published()["password"] == clouds.PASSWORD


def test_no_other_login_takes_the_place_of_one_that_is_removed():
    simulation = converged({"db": merge_patch(INSTANCE, ROOT), "user": user("app")}, objects=[OTHER])
    recompose(simulation, user=None, admin=user("admin", "other"))
    assert all(done.secret["username"] == "app" for done in simulation.run())
    assert (ready(simulation).status, ready(simulation).reason) == ("False", "LoginNotChosen")


@pytest.mark.parametrize("publish", [{}, {"user": "app"}], ids=["chosen", "named"])
@pytest.mark.parametrize(
    ("resources", "removal"),
    [
        ({"db": INSTANCE, "user": user("app")}, {"user": None}),
        ({"db": ALIBABA_INSTANCE, "user": account("app")}, {"user": None}),
        (
            {"db": percona(users=[{"name": "app"}])},
            {"db": {"spec": {"users": [{"name": "app", "options": "NOLOGIN"}]}}},
        ),
    ],
    ids=["cloud-sql", "alibaba", "percona"],
)
def test_the_removal_of_the_only_login_is_reported_until_it_is_back(resources, removal, publish):
    simulation = converged(resources, **publish)
    before = simulation.published()

    recompose(simulation, **removal)
    assert all(done.secret == before for done in simulation.run())
    assert (ready(simulation).status, ready(simulation).reason) == ("False", "LoginNotChosen")
    assert "keeps the login app" in ready(simulation).message

    recompose(simulation, **resources)
    simulation.converge()
    assert ready(simulation).reason == "Published"
    assert simulation.login_works()


@pytest.mark.parametrize(
    "resources",
    [
        {"db": INSTANCE, "user": user("app"), "data": database("shop")},
        {"db": merge_patch(CLUSTER, {"metadata": {"name": "orders-db"}}), "data": declared("shop", "app")},
    ],
    ids=["cloud-sql", "cloudnative-pg"],
)
def test_the_removal_of_the_only_declared_database_is_reported(resources):
    simulation = converged(resources)

    recompose(simulation, data=None)

    assert all(done.secret["database"] == "shop" for done in simulation.run())
    assert ready(simulation).reason == "DatabaseNotChosen"
    assert "keeps the database shop" in ready(simulation).message


def test_a_mapped_database_whose_source_is_empty_is_not_reported_as_removed():
    mapping = {"database": [{"secretKey": {"name": "names", "key": "database"}}]}
    simulation = converged({"db": CLUSTER}, objects=[secret("names", database="shop")], mapping=mapping)

    simulation.delete_secret("names", worlds.TEAM)
    simulation.converge()

    assert (chosen(simulation), ready(simulation).reason) == (("app", "shop"), "Published")


def test_a_login_is_not_reported_as_removed_while_the_servers_status_is_blank():
    simulation = converged({"db": ALIBABA_INSTANCE, "user": account("app")})

    simulation.step(Faults(blank_status=True))

    assert ready(simulation).status == "True"


def test_a_user_whose_password_is_set_elsewhere_is_not_reported_as_removed():
    mapping = {"password": [{"secretKey": {"name": "login", "key": "password"}}]}
    simulation = converged({"db": INSTANCE, "user": user("app")}, mapping=mapping)

    recompose(simulation, user={"spec": {"forProvider": {"passwordSecretRef": None}}})
    simulation.converge()

    assert ready(simulation).reason == "Published"


@pytest.mark.parametrize("kind", ["rds", "cloud-sql", "cloudnative-pg"])
def test_a_user_that_is_not_there_is_named(kind):
    simulation = converged(NAMESPACED[kind], user="nobody")
    assert simulation.published() is None
    assert "Publish.user is nobody" in ready(simulation).message


def test_two_databases_are_a_question_that_holds_no_login_back():
    simulation = converged({"db": INSTANCE, "user": user("app"), "a": database("audit"), "b": database("shop")})
    assert chosen(simulation) == ("app", None)
    assert ready(simulation).reason == "DatabaseNotChosen"
    assert "audit, shop; set Publish.database" in ready(simulation).message
    simulation.edit_input({"database": "shop"})
    simulation.converge()
    assert chosen(simulation) == ("app", "shop")


@pytest.mark.parametrize(
    ("resources", "name"),
    [
        (NAMESPACED["cloud-sql"], "postgres"),
        (NAMESPACED["azure-postgres"], "postgres"),
        ({"db": worlds.rds(dbName=None)}, "postgres"),
        (NAMESPACED["azure-mysql"], None),
    ],
)
def test_postgresql_with_no_declared_database_names_its_own(resources, name):
    simulation = converged(resources)
    assert simulation.published().get("database") == name
    assert name is None or f"/{name}?" in simulation.published()["uri"]
    assert ready(simulation)[1:4] == ("True", "Published", "")


def test_a_declared_database_and_its_owner_come_before_the_operators_own():
    simulation = world({"db": cluster_with_role(), "data": declared("sales", "shop")}, objects=[SHOP])
    assert all(done.secret is None or simulation.login_works() for done in simulation.run())
    assert chosen(simulation) == ("shop", "sales")
    assert "login is shop, not app" in ready(simulation).message


def test_a_role_that_owns_nothing_is_named_and_not_chosen():
    simulation = converged({"db": cluster_with_role()}, objects=[SHOP])
    assert chosen(simulation) == ("app", "app")
    assert "login is app, not shop" in ready(simulation).message


def test_another_login_brings_its_own_database():
    simulation = converged({"db": CLUSTER}, objects=[SHOP])
    recompose(simulation, db=cluster_with_role(), data=declared("sales", "shop"))
    simulation.converge()
    assert chosen(simulation) == ("app", "app")
    simulation.edit_input({"user": "shop"})
    assert {(done.secret["username"], done.secret["database"]) for done in simulation.run()} == {("shop", "sales")}
    assert simulation.login_works()


def test_the_secret_waits_for_a_declared_database():
    simulation = converged({"db": CLUSTER, "data": declared("sales", "nobody")}, user="app", database="sales")
    assert simulation.published() is None
    assert "Waiting for the database sales: " in ready(simulation).message
    assert "nobody" in ready(simulation).message


def test_a_newly_chosen_database_that_cannot_be_created_is_reported_while_the_secret_keeps_the_old_one():
    simulation = converged({"db": CLUSTER}, user="app")

    recompose(simulation, data=declared("sales", "nobody"))
    simulation.edit_input({"database": "sales"})
    simulation.converge()

    assert chosen(simulation) == ("app", "app")
    assert (ready(simulation).status, ready(simulation).reason) == ("True", "PreviousValuesStand")
    assert "nobody" in ready(simulation).message


@pytest.mark.parametrize(
    ("databases", "why"),
    [({"my-shop": "app"}, "letters, digits and '_'"), ({"shop": "admin"}, "its owner admin")],
    ids=["name", "owner"],
)
def test_a_database_that_zalandos_operator_skips_in_silence_is_not_published(databases, why):
    spec = {"users": {"admin": []}, "databases": {"app": None, **databases}}
    simulation = converged({"db": merge_patch(NAMESPACED["zalando"]["db"], {"spec": spec})})

    [server] = provider_of(simulation, "db").cloud_servers().values()
    assert not databases.keys() & set(server.databases())
    assert simulation.published() is None
    assert why in ready(simulation).message


def test_a_published_database_that_zalandos_operator_skips_is_reported():
    spec = {"databases": {"app": None, "my-shop": "app"}}
    simulation = converged(NAMESPACED["zalando"], database="my-shop")

    recompose(simulation, db={"spec": spec})

    assert simulation.published()["database"] == "my-shop"
    assert "rename it" in after_a_poll(simulation, "ConnectionReady")[2]


def test_an_owner_that_only_zalandos_configuration_can_define_is_pointed_out():
    simulation = converged({"db": merge_patch(NAMESPACED["zalando"]["db"], {"spec": {"databases": {"app": "apq"}}})})

    [server] = provider_of(simulation, "db").cloud_servers().values()
    assert "app" not in server.databases()
    assert "its owner apq" in ready(simulation).message

    recompose(simulation, db={"spec": {"databases": {"app": "app"}}})
    assert "owner" not in after_a_poll(simulation, "ConnectionReady")[2]
    assert "app" in server.databases()


def test_a_role_of_zalandos_prepared_database_is_a_known_owner():
    spec = {"preparedDatabases": {"shop": {}}, "databases": {"app": "shop_owner"}}

    simulation = converged({"db": merge_patch(NAMESPACED["zalando"]["db"], {"spec": spec})}, database="app")

    [server] = provider_of(simulation, "db").cloud_servers().values()
    assert "app" in server.databases()
    assert "owner" not in ready(simulation).message


def test_a_database_that_zalandos_operator_need_not_create_is_published_whoever_owns_it():
    spec = {"users": None, "databases": {"app": None, "postgres": "postgres"}}

    simulation = converged({"db": merge_patch(NAMESPACED["zalando"]["db"], {"spec": spec})})

    assert chosen(simulation) == ("postgres", "postgres")


def test_zalandos_databases_with_different_owners_are_a_question():
    more = {"spec": {"users": {"audit": []}, "databases": {"audit": "audit"}}}
    simulation = converged({"db": merge_patch(NAMESPACED["zalando"]["db"], more)})
    assert (simulation.published(), ready(simulation).reason) == (None, "LoginNotChosen")
    simulation.edit_input({"database": "app"})
    simulation.converge()
    assert chosen(simulation) == ("app", "app")
    assert simulation.login_works()


@pytest.mark.parametrize(
    ("login", "why"),
    [
        ({"username": "shop", "password": "s3cret\n"}, "the password ends with a newline"),
        ({"username": "shop", "password": "s3\0cret"}, "the password contains a control character"),
        ({"username": "shop\n", "password": "s3cret"}, "the username in the Secret shop ends with a newline"),
        ({"username": "boss", "password": "s3cret"}, "the username in the Secret shop is not shop"),
    ],
)
def test_a_login_that_is_read_is_checked_like_one_that_is_supplied(login, why):
    initdb = {"spec": {"bootstrap": {"initdb": {"database": "shop", "secret": {"name": "shop"}}}}}
    simulation = converged({"db": merge_patch(CLUSTER, initdb)}, objects=[SHOP])
    before = simulation.published()
    simulation.set_secret("shop", login)
    done = simulation.step(providers=False)
    assert done.secret == before
    assert why in ready(simulation).message
    assert "s3" not in ready(simulation).message


@pytest.mark.parametrize(
    "resources",
    [
        {"db": INSTANCE, "a": user("report", "other"), "b": user("app")},
        {"db": cluster_with_role(), "data": declared("sales", "shop")},
        NAMESPACED["azure-postgres"],
    ],
)
def test_an_upgrade_keeps_what_the_last_release_chose(resources):
    simulation = world(resources, objects=[OTHER, SHOP])
    present, simulation.function = simulation.function, released.function_for(simulation)
    simulation.converge()
    before, simulation.function = simulation.published(), present
    assert before
    assert all(done.secret == before for done in simulation.run())
    assert ready(simulation).status == "True"
    assert "Publish." in ready(simulation).message


def test_a_claims_own_secret_chooses_no_login():
    def cluster_scoped(resource):
        resource = resource | {"apiVersion": "sql.gcp.upbound.io/v1beta2"}
        reference = {"passwordSecretRef": {"namespace": worlds.TEAM}} if resource["kind"] == "User" else {}
        return merge_patch(resource, {"spec": {"forProvider": reference}})

    simulation = converged({"db": cluster_scoped(INSTANCE), "user": cluster_scoped(user("app"))}, claim=True)
    simulation.apply(OTHER)
    recompose(simulation, admin=cluster_scoped(user("admin", "other")))
    simulation.converge()
    simulation.set_secret("db-conn", simulation.published() | {"username": "admin"})
    reference = simulation.xr()["spec"]["writeConnectionSecretToRef"]
    simulation.delete_secret(reference["name"], reference["namespace"])
    simulation.delete(worlds.ref(simulation, worlds.RECORD))
    assert all(done.secret["password"] != clouds.NEW_PASSWORD for done in simulation.run())
    assert ready(simulation).reason == "LoginNotChosen"
