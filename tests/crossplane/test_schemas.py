"""The function learns what is installed: from required schemas, or on Crossplane v2.0 from the CRDs themselves."""

from function.sandbox.objects import dig


def test_backups_use_the_plugin_only_where_its_kind_is_installed(prepare, install_crds):
    without = prepare("cloudnative-pg").create()
    without.converge()
    spec = without.composed()["server"]["spec"]
    assert (bool(dig(spec, "backup", "barmanObjectStore")), spec.get("plugins")) == (True, None)
    without.delete()

    install_crds("cnpg/plugin-barman-cloud")
    with_plugin = prepare("cloudnative-pg").create()
    assert with_plugin.logs_in(with_plugin.converge())
    composed = with_plugin.composed()
    assert "ObjectStore" in {obj["kind"] for obj in composed.values()}
    assert [plugin["isWALArchiver"] for plugin in composed["server"]["spec"]["plugins"]] == [True]
    assert dig(composed["server"], "spec", "backup", "barmanObjectStore") is None
