import re

import pytest

from function import backends
from function.api import suggestions
from function.api.problems import _submodels, suggestion, unknown_fields
from function.api.publish import Publish
from function.api.settings import Settings
from function.api.spec import DatabaseSpec
from function.api.suggestions import closest
from function.backends.common import postgres_parameters
from function.cli import scenario
from function.core import formats

SECTIONS = [backends.load(name).settings for name in backends.NAMES]
ROOTS = {"spec": DatabaseSpec, "Settings": Settings, "Publish": Publish}
ROOTS |= {f"Settings.{each.section}": each.model for each in SECTIONS}
ENTRIES = dict.fromkeys(("spec.users", "spec.databases", "Settings.access"), "[]")
ENTRIES |= {"Settings.sizes": ".x", "Settings.azure.privateNetwork": ".x", "Publish.mapping": ".x[]"}


def parents(path, model):
    yield path, [field.alias for field in model.model_fields.values()]
    for name, submodel in _submodels(model):
        below = f"{path}.{name}"
        yield from parents(below + ENTRIES.get(below, ""), submodel)


FIELDS = {path: names for root, model in ROOTS.items() for path, names in parents(root, model)}
PATHS = {f"{parent}.{name}" for parent, names in FIELDS.items() for name in names}


def suggested(path):
    """Write an unknown field at this path, and return the path that the error suggests."""
    root = max((root for root in ROOTS if path.startswith(f"{root}.")), key=len)
    data = 1
    for step in reversed(path.removeprefix(f"{root}.").split(".")):
        data = {step.removesuffix("[]"): [data] if step.endswith("[]") else data}
    (problem,) = unknown_fields(ROOTS[root], data, root)
    hint = re.search(r"did you mean (\S+)\?", problem.message)
    return hint and (hint[1] if "." in hint[1] else f"{path.rpartition('.')[0]}.{hint[1]}")


def test_a_real_field_in_another_place_leads_only_to_a_field_of_the_same_meaning():
    names = {name for each in FIELDS.values() for name in each}
    unknown = {f"{parent}.{name}" for parent in FIELDS for name in names} - PATHS - ROOTS.keys()
    listed = {other for others in suggestions._OTHER_PATHS.values() for other in others.split()}
    found = {(path.split(".")[-1], hint.split(".")[-1]) for path in unknown - listed if (hint := suggested(path))}
    plurals = {(name, f"{name}s") for name in ("key", "database", "namespace", "server", "snapshot", "version")}
    singulars = {(f"{name}s", name) for name in ("key", "namespace", "snapshot", "version")}
    assert len(unknown) > 5000
    assert found == {*plurals, *singulars, ("user", "username")}


def test_a_typing_error_in_any_real_field_leads_to_that_field():
    for parent, names in FIELDS.items():
        for name in (name for name in names if len(name) > 3):
            doubled, dropped, swapped = name[:2] + name[1:], name[0] + name[2:], name[0] + name[2] + name[1] + name[3:]
            snake = re.sub("(?<=[a-z])([A-Z])", r"_\1", name).lower()
            for typed in {doubled, dropped, swapped, snake, name.upper()} - {name}:
                assert closest(typed, names) == name, f"{parent}.{typed}"


def test_each_listed_path_is_unknown_and_leads_to_a_real_field():
    for ours, others in suggestions._OTHER_PATHS.items():
        assert ours in PATHS
        assert {suggested(other) for other in others.split()} == {ours}


@pytest.mark.parametrize(
    "path",
    [
        *(
            f"spec.{name}"
            for name in ("maxStorageGB", "maxAllocatedStorage", "storageType", "storageMb", "storageClass")
        ),
        *(f"spec.{name}" for name in ("storageEncrypted", "iops", "port", "secretRef", "parameters", "instances")),
        *(f"spec.{name}" for name in ("replicas", "maxConnections", "name", "labels", "backupWindow", "engineMode")),
        *("spec.backup.disabled", "spec.pooler.size", "spec.pooler.minConnections", "spec.users[].secretRef"),
        *("spec.users[].password", "spec.users[].databases", "spec.credentials.secretName", "spec.deleteProtection"),
        *("Settings.port", "Settings.floors.storageGB", "Settings.limits.minStorageGB", "Settings.lookup.disabled"),
        *(
            "Settings.aws.storageUnencrypted",
            "Settings.aws.deniedCIDRs",
            "Settings.sqlMode",
            "Settings.aws.subnetGroupId",
        ),
    ],
)
def test_a_field_that_we_lack_gets_no_suggestion(path):
    assert suggested(path) is None


@pytest.mark.parametrize(
    ("word", "choices"),
    [
        ("mssql", "mysql postgres mariadb"),
        ("aurora-mysql", "mysql postgres mariadb"),
        ("postgis", "mysql postgres mariadb"),
        ("xlarge", "small large"),
        ("small-ha", "small large"),
        ("pg15", "pg16"),
        ("replica-2", "replica-1"),
        ("mysql2", "mysql"),
        ("aws", "aws-rds aws-aurora"),
        ("verify", "verify-ca verify-full"),
        ("writeOnly", "owner readWrite readOnly"),
        ("read", "owner readWrite readOnly"),
        ("plperlu", "plperl"),
        ("passwordHash", "password"),
        ("orders", "order borders ordersa"),
    ],
)
def test_a_value_of_another_meaning_gets_the_list(word, choices):
    assert suggestion(word, choices.split()).startswith("use one of: ")


@pytest.mark.parametrize(
    "names",
    [formats.RESERVED_KEYS, backends.NAMES, scenario.fault_names(), postgres_parameters._definitions("16")],
    ids=["Secret keys", "back ends", "faults", "server parameters"],
)
def test_no_real_value_is_taken_for_another(names):
    names = sorted(names)
    neighbours = {name: [each for each in names if each != name and each[0] == name[0]] for name in names}
    assert {name: hint for name in names if (hint := closest(name, neighbours[name]))} == {}
