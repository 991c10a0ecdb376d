"""A program that was written against release 0.1.0 keeps working."""

import enum
import importlib
import inspect
import pkgutil
import sys

import click
import pytest
from function.core.plan import Call
from pydantic import BaseModel

from function import backends, passwords
from function.core.backend import Backend
from function.core.publish import publish
from function.wire import inputs, response
from function.wire.request import RequestObservation
from tests.publish import worlds
from tests.support.users import user
from tests.support.watch import converged, said, watched
from tests.upgrade import released
from tests.upgrade.record import STATES

WHOLE_MODULES = ("main", "fn", "core.backend", "cli.offline")
WITH_A_LIST_OF_NAMES = ("lookups", "manifests", "core.publish", "core.formats")
FURTHER_CLASSES = (
    ("sandbox.simulation", "Simulation"),
    *(("core.backend", name) for name in ("Blueprint", "LoginReading", "Reading", "Stock")),
)


def interface():
    """Return each public name of whichever release is imported, with what a caller relies on."""
    api = [each.name for each in pkgutil.iter_modules(importlib.import_module("function.api").__path__, "api.")]
    found = {}
    for name in (*WHOLE_MODULES, "api", *api, *WITH_A_LIST_OF_NAMES):
        module = importlib.import_module(f"function.{name}")
        own = (key for key, value in vars(module).items() if getattr(value, "__module__", name).endswith(name))
        for key in getattr(module, "__all__", own):
            found |= _described(f"{name}.{key}", getattr(module, key))
    for name, key in FURTHER_CLASSES:
        found |= _described(key, getattr(importlib.import_module(f"function.{name}"), key))
    main = importlib.import_module("function.main")
    for name in main.COMMANDS:
        options = main.main.get_command(click.Context(main.main), name).params
        found |= {f"{name} {flag}": (each.required, each.envvar) for each in options for flag in each.opts}
    return found


def _described(name, value):
    if name.rpartition(".")[2].startswith("_") or inspect.ismodule(value):
        return {}
    if isinstance(value, enum.Enum):
        return {name: value.value}
    value = getattr(value, "__func__", value)
    if not (inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))):
        return {name: None}
    found = {name: None}
    if inspect.isclass(value):
        ours = (each for each in value.__mro__ if each.__module__.startswith("function."))
        for member in {key for each in ours for key in (*vars(each), *inspect.get_annotations(each))}:
            found |= _described(f"{name}.{member}", inspect.getattr_static(value, member, None))
        if issubclass(value, enum.Enum | Exception):
            return found
        if issubclass(value, BaseModel):
            value.model_rebuild()  # Until its first use, a model's signature is that of BaseModel.
    for position, each in enumerate(inspect.signature(value).parameters.values()):
        place = None if each.kind is each.KEYWORD_ONLY else position
        found[f"{name}({each.name})"] = place, each.default is each.empty
    return found


def test_every_name_argument_field_reason_and_flag_is_still_there():
    with released.imported():
        before = interface()

    now = interface()

    assert {"core.publish.publish(call)", "api.status.Reason.PUBLISHED", "serve --insecure"} <= before.keys()
    assert {name: was for name, was in before.items() if now.get(name, "gone") != was} == {}


@pytest.fixture(scope="module")
def released_backends(tmp_path_factory):
    """That release's back ends as a package of someone else's. Only alibaba_rds, the one to copy, is as it was."""
    folder = tmp_path_factory.mktemp("released")
    released.extract(folder)
    package = (folder / "function" / "backends").rename(folder / "theirs")
    for path in package.rglob("*.py"):
        if path.stem != "alibaba_rds":
            path.write_text(path.read_text().replace("from function.backends", "from theirs"))
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"theirs.{name.replace('-', '_')}").BACKEND
    for name in [name for name in sys.modules if name.partition(".")[0] == "theirs"]:
        del sys.modules[name]


@pytest.fixture
def install(released_backends, monkeypatch):
    def forget():
        for cache in (backends.load, backends.readers, inputs._parse):
            cache.cache_clear()

    def put_in_place(name):
        module = importlib.import_module(f"function.backends.{name.replace('-', '_')}")
        monkeypatch.setattr(module, "BACKEND", released_backends(name))
        forget()

    yield put_in_place
    forget()


@pytest.mark.parametrize("name", [name for name in backends.NAMES if (STATES / f"0.1.0/{name}-claim.yaml").exists()])
def test_a_back_end_of_that_release_builds_a_database(name, install):
    install(name)

    # Cloud SQL may refuse that release's default of as many backups as days of logs.
    simulation = converged(name, "claim", spec={"backup": {"retentionDays": 8}} if name == "gcp-cloudsql" else None)

    assert isinstance(backends.load(name).build.__self__, Backend)
    assert {each.type: each for each in simulation.conditions().values() if each.status != "True"} == {}


def test_such_a_back_end_makes_users_and_rotates(install):
    install("azure")
    simulation = converged("azure", spec={"users": [user("web")]})
    before = simulation.secret("db-conn")["password"]

    simulation.watch.changes_allowed += 1
    simulation.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    simulation.converge()

    assert simulation.secret("db-conn")["password"] != before
    assert simulation.login_works()
    web = simulation.secret("web-conn")
    assert simulation.servers.find(web["endpoint"], int(web["port"])).accepts(web["username"], web["password"])


def test_what_such_a_builder_notices_is_said(install):
    install("aws-rds")
    simulation = watched("aws-rds", spec={"backup": {"schedule": "17 3 * * 1"}})

    simulation.converge()

    status, _, message = said(simulation, "SpecApplied")
    assert status == "False"
    assert "spec.backup.schedule" in message


def test_publish_fills_in_the_plan_of_a_call(released_backends):
    plans = []

    def their_function(req):
        observation = RequestObservation(req)
        call = Call(observation, int(simulation.now.timestamp()), passwords.generate, {})
        assert publish(call, inputs.read(req), [released_backends("alibaba-rds")]) is None
        plans.append(call.plan)
        return response.write(req, observation, call.plan)

    simulation = worlds.world({"db": worlds.alibaba()}, claim=True)
    simulation.function = their_function

    simulation.converge()

    assert simulation.login_works()
    assert (plans[0].published, plans[-1].published) == (False, True)
    assert plans[-1].conditions["ConnectionReady"].ok
