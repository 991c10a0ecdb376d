"""What `plan` says of one edit after another."""

import json

import pytest
from click.testing import CliRunner

from function import manifests
from function.cli import offline
from function.cli.plan import providers
from function.main import main
from function.sandbox.objects import merge_patch
from tests.plan import api_server, bench
from tests.plan.bench import composition_file, effects, objects_of, planned, xr_file
from tests.support import examples, manual
from tests.support.tools import REPOSITORY
from tests.upgrade.record import STATES

MEDIUM = {"sizes": {"small": {"instanceClass": "db.t4g.medium"}}}
ROW = "Settings.sizes.small.instanceClass"
TOKEN = {"credentials": {"rotation": {"token": "2"}}}


@pytest.fixture(scope="module")
def rds():
    return bench.running("aws-rds")


@pytest.fixture(scope="module")
def with_users():
    return bench.running("cloudnative-pg", spec={"users": [{"name": "reader"}], "databases": [{"name": "reports"}]})


def changed(objects, kind, patch):
    return [merge_patch(each, patch) if each["kind"] == kind else each for each in objects]


@pytest.mark.parametrize(("backend", "scope"), bench.ONE_OF_EACH)
def test_nothing_edited_is_no_change_and_the_role_may_read_it_all(backend, scope):
    simulation = bench.running(backend, scope)
    files = xr_file(simulation), composition_file(simulation)

    for options in ({}, {"without": ["Secret", "SQLDatabaseClaim"]}, {"managed_fields": True}):
        assert effects(planned(simulation, *files, live=objects_of(simulation, **options))) == {}, options
    rules = api_server.ROLES[0]["rules"]
    for each in simulation.resources().values():
        group, plural = each["apiVersion"].rpartition("/")[0], f"{each['kind'].lower()}s"
        allowed = [name for rule in rules if group in rule["apiGroups"] for name in rule["resources"]]
        assert plural in (*allowed, "secrets") or "*" in allowed


@pytest.mark.parametrize("without", [[], ["Secret"]])
def test_each_edit_is_one_change_with_its_own_effect(rds, without):
    edit = {"size": "large", "storageGB": 50, "database": "another", "highAvailability": False} | TOKEN

    database = planned(rds, xr_file(rds, edit), live=objects_of(rds, without=without))

    assert {
        each["field"]: (each["old"], each["new"], each["effect"], each["when"]) for each in database["changes"]
    } == {
        "spec.size": ("small", "large", "restart", "now"),
        "spec.storageGB": (20, 50, "online", "now"),
        "spec.database": (None, "another", "held-back", "never"),
        "spec.credentials.rotation.token": (None, "2", "new-password", "now"),
    }
    assert bool(database["notes"]) == bool(without)


def test_an_upgrade_is_followed_through_the_passes_that_it_takes(rds):
    [change] = planned(rds, xr_file(rds, {"version": "17"}))["changes"]

    assert (change["field"], change["effect"]) == ("spec.version", "restart")
    touched = [(each["key"], each["path"], bool(each["new"])) for each in change["resources"]]
    assert touched[0] == ("parameters-postgres17", "", True)
    assert ("server", "spec.forProvider.engineVersion", True) in touched
    assert ("parameters-postgres16", "", False) in touched


def test_an_upgrade_that_waits_for_a_stuck_resource_is_still_a_restart(rds, monkeypatch):
    monkeypatch.setattr(providers, "finished", lambda obj, *_: obj)

    database = planned(rds, xr_file(rds, {"version": "17"}))

    assert effects(database) == {"spec.version": "restart"}
    assert database["notes"][0].startswith("a change is still pending at the end of the plan")


def test_a_restart_waits_for_the_window_unless_it_is_asked_for_now():
    simulation = bench.running(spec={"maintenanceWindow": {"start": "sun 04:00", "duration": "1h"}})
    sunday, now = "2026-01-04T04:00:00Z", {"database.fn.crossplane.io/apply-now": "1"}

    def said(*files):
        changes = planned(simulation, *files)["changes"]
        return {each["field"]: (each["effect"], each["when"], each["edited"]) for each in changes}

    assert said(xr_file(simulation, {"size": "large", "storageGB": 50} | TOKEN)) == {
        "spec.size": ("restart", sunday, True),
        "spec.storageGB": ("online", "now", True),
        "spec.credentials.rotation.token": ("new-password", "now", True),
    }
    simulation.edit({"spec": {"size": "large"}})
    simulation.converge()
    assert said() == {"spec.size": ("restart", sunday, False)}
    assert said(xr_file(simulation, {"storageGB": 50})) == {
        "spec.storageGB": ("online", "now", True),
        "spec.size": ("restart", sunday, False),
    }
    assert said(xr_file(simulation, {"size": "small"})) == {"spec.size": ("online", "now", True)}
    assert said(xr_file(simulation, annotations=now)) == {
        f"metadata.annotations[{next(iter(now))}]": ("restart", "now", True)
    }
    moved = xr_file(simulation, {"maintenanceWindow": {"start": "sat 04:00"}})
    assert said(moved) == {"spec.maintenanceWindow.start": ("restart", "2026-01-03T04:00:00Z", True)}


@pytest.mark.parametrize(("fault", "effect"), [(None, "restart"), ("create-refused", "online")])
def test_an_edit_restarts_a_server_that_is_being_made_and_corrects_one_that_was_refused(fault, effect):
    simulation = offline.simulation(examples.xr("aws-rds"), examples.composition("aws-rds"))
    if fault:
        simulation.switch_fault(fault)
    for _ in range(8 if fault else 4):
        simulation.step()
    assert simulation.published() is None

    assert effects(planned(simulation, xr_file(simulation, {"size": "large"}))) == {"spec.size": effect}


def test_settings_reach_only_the_databases_that_they_change(rds):
    unrelated = {"sizes": {"large": {"instanceClass": "db.m7g.xlarge"}}, "defaults": {"storageGB": 99}}

    assert effects(planned(rds, composition_file(rds, unrelated))) == {}
    assert effects(planned(rds, composition_file(rds, merge_patch(unrelated, MEDIUM)))) == {ROW: "restart"}
    assert effects(planned(rds, composition_file(rds, {"region": "us-east-1"}))) == {"Settings.region": "held-back"}


def test_a_new_size_and_the_move_to_it_are_the_teams_change(rds):
    files = (
        composition_file(rds, {"sizes": {"huge": {"instanceClass": "db.m7g.8xlarge"}}}),
        xr_file(rds, {"size": "huge"}),
    )

    assert effects(planned(rds, *files)) == {"spec.size": "restart"}


def test_one_invalid_field_holds_every_edit_back(rds):
    database = planned(rds, xr_file(rds, {"size": "large", "storageGb": 30}))

    assert effects(database) == {"spec.size": "held-back", "spec.storageGb": "held-back"}
    assert all("did you mean storageGB?" in each["message"] for each in database["changes"])


def test_invalid_settings_are_held_back(rds):
    [change] = planned(rds, composition_file(rds, {"regoin": "x"}))["changes"]

    assert change["effect"] == "held-back"
    assert "did you mean region?" in change["message"]


def test_what_is_already_held_back_is_a_note_until_it_is_put_right():
    simulation = bench.running(spec={"storageGB": 50})
    simulation.edit({"spec": {"storageGB": 30}})
    simulation.converge()

    database = planned(simulation, composition_file(simulation, MEDIUM))

    assert effects(database) == {ROW: "restart"}
    assert database["notes"][0].startswith("already held back: spec.storageGB: cannot shrink")
    assert effects(planned(simulation, xr_file(simulation, {"storageGB": 40}))) == {"spec.storageGB": "held-back"}
    assert effects(planned(simulation, xr_file(simulation, {"storageGB": 50}))) == {"spec.storageGB": "online"}


@pytest.mark.parametrize("backend", ["aws-rds", "cloudnative-pg"])
def test_only_drop_loses_a_database(backend):
    simulation = bench.running(backend, spec={"databases": [{"name": "reports"}]})
    drop = xr_file(simulation, {"databases": [{"name": "reports", "drop": True}]})

    for without in ([], ["Secret"]):
        live = objects_of(simulation, without=without)
        assert effects(planned(simulation, drop, live=live)) == {"spec.databases[reports].drop": "data-loss"}
    assert effects(planned(simulation, xr_file(simulation, {"databases": None}))) == {
        "spec.databases[reports]": "online"
    }


def test_a_new_user_changes_no_password_and_its_token_does(with_users):
    users = [{"name": "writer"}, {"name": "reader", "rotation": {"token": "2"}}]

    assert effects(planned(with_users, xr_file(with_users, {"users": users}))) == {
        "spec.users[writer]": "online",
        "spec.users[reader].rotation.token": "new-password",
    }


def test_a_composition_without_our_step_loses_the_server(rds):
    composition = composition_file(rds)
    composition["spec"]["pipeline"] = [{"step": "other", "functionRef": {"name": "function-other"}}]

    assert effects(planned(rds, composition)) == {"Composition.spec.pipeline": "data-loss"}


def test_this_version_of_the_function_is_planned_with_no_file(rds):
    """The server is as an earlier release might have sent it."""
    earlier = {
        "spec": {"forProvider": {"instanceClass": "db.t3.small"}},
        "status": {"atProvider": {"instanceClass": "db.t3.small"}},
    }

    [change] = planned(rds, live=changed(objects_of(rds), "Instance", earlier))["changes"]

    assert [change[key] for key in ("field", "old", "new", "effect", "edited")] == [
        "spec.size",
        "db.t3.small",
        "db.t4g.small",
        "restart",
        False,
    ]


@pytest.mark.parametrize("path", sorted(STATES.glob("0.1.0/*-namespaced.yaml")), ids=lambda path: path.stem)
def test_the_upgrade_from_the_last_release_is_planned_as_harmless(path):
    gate = "restart,new-password,data-loss"

    result = CliRunner().invoke(main, ["plan", "--live", str(path), "--fail-on", gate], catch_exceptions=False)

    assert result.exit_code == 0, result.output
    assert ("online        spec.version: 16 -> 16.8" in result.output) == ("aurora" in path.name)


def test_a_webhooks_spelling_is_no_change(with_users):
    respelled = {"spec": {"resources": {"requests": {"cpu": "0.5", "memory": "1024Mi"}}}}

    assert effects(planned(with_users, live=changed(objects_of(with_users), "Cluster", respelled))) == {}


def revision(simulation, name, number, settings=None, **labels):
    composition = composition_file(simulation, settings)
    labels["crossplane.io/composition-name"] = composition["metadata"]["name"]
    patch = {"kind": "CompositionRevision", "metadata": {"name": name, "labels": labels}, "spec": {"revision": number}}
    return merge_patch(composition, patch)


def test_a_pinned_revision_is_honoured(rds):
    pin = {"crossplane": {"compositionUpdatePolicy": "Manual", "compositionRevisionRef": {"name": "first"}}}
    without_revisions = changed(objects_of(rds), "SQLDatabase", {"spec": pin})
    live = [*without_revisions, revision(rds, "first", 1), revision(rds, "second", 2, MEDIUM)]
    edited = composition_file(rds, MEDIUM)

    pinned = planned(rds, edited, live=live)

    assert effects(pinned) == {}
    assert "it is pinned to first" in pinned["notes"][0]
    moved = xr_file(rds, {"crossplane": {"compositionRevisionRef": {"name": "second"}}})
    assert effects(planned(rds, moved, live=live)) == {ROW: "restart"}
    unpinned = xr_file(rds, {"crossplane": {"compositionUpdatePolicy": "Automatic"}})
    assert effects(planned(rds, unpinned, edited, live=live)) == {ROW: "restart"}
    assert "add the CompositionRevisions" in planned(rds, edited, live=without_revisions)["error"]


def test_a_revision_selector_is_honoured(rds):
    choice = {
        "compositionRevisionSelector": {"matchLabels": {"channel": "stable"}},
        "compositionRevisionRef": {"name": "first"},
    }
    live = [
        *changed(objects_of(rds), "SQLDatabase", {"spec": {"crossplane": choice}}),
        revision(rds, "first", 1, channel="stable"),
    ]

    for channel, expected in (("canary", {}), ("stable", {ROW: "restart"})):
        edited = merge_patch(composition_file(rds, MEDIUM), {"metadata": {"labels": {"channel": channel}}})
        assert effects(planned(rds, edited, live=live)) == expected


def test_an_edited_xrd_is_planned_by_itself(rds):
    [xrd] = (each.body for each in manifests.load(REPOSITORY / "package/apis/sqldatabase.yaml"))
    other = merge_patch(composition_file(rds, MEDIUM), {"metadata": {"name": "other"}})
    live = [*objects_of(rds), other]
    assert effects(planned(rds, xrd, live=live)) == {}

    enforcing = merge_patch(xrd, {"spec": {"enforcedCompositionRef": {"name": "other"}}})
    assert effects(planned(rds, enforcing, live=live)) == {ROW: "restart"}

    fields = xrd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"]
    fields["readReplicas"]["default"] = 1
    unset = changed(live, "SQLDatabase", {"spec": {"readReplicas": None}})
    assert effects(planned(rds, xrd, live=unset)) == {"spec.readReplicas": "online"}


def test_a_providers_error_is_not_reported_as_held_back_by_the_function():
    simulation = bench.running()
    simulation.switch_fault("update-refused")
    simulation.edit({"spec": {"size": "large"}})
    for _ in range(8):
        simulation.step()
    assert simulation.conditions()["SpecApplied"].reason == "EditHeldBack"

    database = planned(simulation)

    assert "held-back" not in effects(database).values()
    assert database["notes"] == []


def test_settings_from_the_environment(rds):
    composition = composition_file(rds, {"fromEnvironment": {"sizes.small.instanceClass": "small"}})
    sources = [
        {"type": "Selector", "selector": {"matchLabels": [{"key": "for", "valueFromFieldPath": "metadata.namespace"}]}}
    ]
    step = {"apiVersion": "environmentconfigs.fn.crossplane.io/v1beta1", "spec": {"environmentConfigs": sources}}
    composition["spec"]["pipeline"].insert(0, {"step": "environment", "functionRef": {"name": "f"}, "input": step})
    metadata = {"name": "sizes", "labels": {"for": "team-a"}}
    old, new = (
        {
            "apiVersion": "apiextensions.crossplane.io/v1beta1",
            "kind": "EnvironmentConfig",
            "metadata": metadata,
            "data": {"small": each},
        }
        for each in ("db.t4g.small", "db.t4g.medium")
    )
    live = [*objects_of(rds, without=["Composition"]), composition]

    assert effects(planned(rds, live=[*live, old])) == {}
    assert effects(planned(rds, new, live=[*live, old])) == {"environment.small": "restart"}
    assert "the environment has no small" in planned(rds, live=live)["error"]


@pytest.mark.parametrize("scope", ["namespaced", "claim"])
def test_a_new_database(scope, tmp_path):
    live = [examples.composition("aws-rds", scope)]
    files = [examples.xr("aws-rds", scope, name="good"), examples.xr("aws-rds", scope, {"size": "smal"}, name="bad")]

    result = bench.invoke(tmp_path, "plan", "-o", "json", live=live, files=files)

    good, bad = json.loads(result.stdout)["databases"]
    assert (effects(good), effects(bad)) == ({"spec": "online"}, {"spec": "held-back"})
    assert "did you mean small?" in bad["changes"][0]["message"]


def test_a_folder_is_read_with_those_below_it(rds, tmp_path):
    (folder := tmp_path / "apps" / "orders").mkdir(parents=True)
    unrelated = {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "orders"}}
    unplaced = merge_patch(xr_file(rds, {"size": "large"}), {"metadata": {"namespace": None}})
    (folder / "all.yaml").write_text(manifests.dump([unrelated, unplaced]))
    (folder / "kustomization.yaml").write_text("resources: [all.yaml]")

    result = bench.invoke(tmp_path, "plan", folder.parent, "-n", "team-a", live=objects_of(rds))

    assert result.output.startswith("restart       spec.size: small -> large  (now)")


@pytest.mark.parametrize("style", ["text", "json", "markdown"])
def test_no_password_is_printed_and_nothing_is_dialled(style, tmp_path, monkeypatch):
    old, new, stray = "Correct-Horse-7-Battery", "Another-Horse-8-Staple", "Stray-Horse-9"
    simulation = bench.running(
        spec={"credentials": {"secretRef": {"name": "my-login"}}},
        settings={"verifyLogin": {"enabled": True}, "lookup": {"enabled": True}},
        objects=[examples.login_secret(password=old)],
    )
    monkeypatch.setattr("function.lookups.Lookups", None)
    overrides = {"server": {"spec": {"forProvider": {"tags": {"adminPassword": stray, "dsn": f"pg://a:{stray}@b"}}}}}
    files = examples.login_secret(password=new), composition_file(simulation, {"overrides": overrides})

    result = bench.invoke(tmp_path, "plan", "-o", style, live=objects_of(simulation), files=files)

    assert result.exit_code == 0
    assert "new-password" in result.output
    assert "Secret team-a/my-login" in result.output
    assert not any(word in result.output for word in ("Horse", "Q29ycmVjdC", "QW5vdGhlci"))


@pytest.mark.parametrize(
    ("gate", "code"),
    [
        ([], 0),
        (["data-loss"], 0),
        (["restart"], 1),
        (["held-back", "restart"], 1),
        (["new-password,restart"], 1),
        (["reboot"], 2),
    ],
)
def test_fail_on(rds, tmp_path, gate, code):
    flags = [word for effect in gate for word in ("--fail-on", effect)]

    result = bench.invoke(tmp_path, "plan", *flags, live=objects_of(rds), files=[composition_file(rds, MEDIUM)])

    assert result.exit_code == code


def test_the_summary_and_the_markdown_are_as_the_manual_shows(tmp_path):
    others = [
        examples.xr("aws-rds", spec={"writeConnectionSecretToRef": None}, name=name) for name in ("billing", "stock")
    ]
    simulation = bench.running(objects=others)
    files = composition_file(simulation, MEDIUM), xr_file(simulation, {"storageGB": 50, "database": "shop"} | TOKEN)

    text = bench.invoke(tmp_path, "plan", live=objects_of(simulation), files=files).output
    markdown = bench.invoke(tmp_path, "plan", "-o", "markdown", live=objects_of(simulation), files=files).output

    assert text == manual.block("plan.md", "Changes to 3 of 3")
    names = "team-a/billing, team-a/orders, team-a/stock"
    assert f"| **restart** | {names} | `{ROW}` | `db.t4g.small -> db.t4g.medium` | now |  |" in markdown


def test_a_teams_text_stays_text_in_markdown(rds, tmp_path):
    edit = xr_file(rds, {"size": "a|b`\n<img> @everyone"})

    output = bench.invoke(tmp_path, "plan", "-o", "markdown", live=objects_of(rds), files=[edit]).output

    assert [line.count("|") for line in output.splitlines()[2:]] == [7, 7, 7]
    assert "<img>" not in output
    assert "@" not in output


def test_what_cannot_be_planned_says_what_to_add(rds, tmp_path):
    def failure(live, *files):
        result = bench.invoke(tmp_path, "plan", live=live, files=files)
        assert result.exit_code == 1
        return result.output

    assert "Instance team-a/orders-f08d5f41 is not in --live; add it" in failure(objects_of(rds, without=["Instance"]))
    assert "is not in --live; give it as a file" in failure(objects_of(rds, without=["Composition"]))
    assert "--live has no database of this function" in failure([])
    assert "has no metadata.namespace" in failure(
        objects_of(rds), merge_patch(xr_file(rds), {"metadata": {"namespace": None}})
    )
    assert "did you mean Composition?" in failure(objects_of(rds), composition_file(rds) | {"kind": "COMPOSITION"})
    assert "metadata.name: " in failure(objects_of(rds), xr_file(rds, name="Örders"))
    assert "is given twice" in failure(objects_of(rds), xr_file(rds), xr_file(rds, TOKEN))
    assert "has no such kind" in failure(objects_of(rds), xr_file(rds) | {"kind": "SqlDatabase"})
