"""The real API server, with provider-sql's own CRDs, accepts all that is composed for it."""

import pytest

from tests.support.kubernetes import provider_crds
from tests.support.users import SCOPES, World, user


@pytest.mark.parametrize("scope", SCOPES)
@pytest.mark.parametrize("engine", ["postgres", "mysql", "mariadb"])
def test_every_step_of_a_life_passes_a_strict_dry_run(kubernetes, new_namespace, engine, scope):
    kubernetes.install_crds(provider_crds("provider-sql"))
    kube = kubernetes.client("admin")
    namespace = new_namespace(kube)
    long_name = "Q_" + "x" * 58
    users = [user("Boss_1", "owner"), user("web", database=long_name), user("reader", "readOnly")]
    world = World(users, engine=engine, scope=scope, spec={"databases": [{"name": long_name}, {"name": "old"}]})
    passes = world.converge()
    assert world.troubles() == {}
    world.rotate("web")
    passes += world.converge()
    world.set_users()
    world.set_databases({"name": "old", "drop": True})
    passes += world.converge()
    assert world.troubles() == {}

    composed = {
        repr(manifest): manifest
        for done in passes
        for key, manifest in done.reconciliation.resources.items()
        if key.startswith("sql-")
    }
    for manifest in composed.values():
        placed = {} if scope == "claim" else {"namespace": namespace}
        kube.dry_run(manifest | {"metadata": manifest["metadata"] | placed})
    login = "Role" if engine == "postgres" else "User"
    assert {each["kind"] for each in composed.values()} == {"ProviderConfig", "Database", "Grant", login}
