"""Writes converged states from the simulation.

python -m tests.upgrade.record examples    # example/*/observed.yaml, after an example changes
python -m tests.upgrade.record release     # tests/upgrade/states/<version>/, once for each release
python -m tests.upgrade.record new NAME    # both of those for a new back end, and for no other
python -m tests.upgrade.record stories     # states/0.1.0/stories/, for a new entry in stories.py
"""

import itertools
import json
import sys
from pathlib import Path
from unittest import mock

from function import __version__, backends, manifests, passwords
from function.backend_api.features import Feature
from function.cli import offline
from function.sandbox.objects import merge_patch
from tests.support import examples
from tests.support.tools import REPOSITORY
from tests.support.watch import converged
from tests.upgrade import released
from tests.upgrade.stories import STORIES

STATES = Path(__file__).parent / "states"
_HEAD = "# The composed resources of xr.yaml once converged, from a simulated provider. The password is made up.\n"
_BOOKKEEPING = dict.fromkeys(("uid", "resourceVersion", "generation", "ownerReferences", "managedFields"))
_IN_USE = {
    Feature.ROTATION: ("credentials", {"rotation": {"token": "1"}}),
    Feature.USERS: ("users", [{"name": "reader", "access": "readOnly"}]),
    Feature.DATABASES: ("databases", [{"name": "reports"}]),
}


def record_examples(*names):
    for backend in names or backends.NAMES:
        folder = REPOSITORY / "example" / backend
        simulation = offline.simulation(*(examples.read(backend, name) for name in ("xr.yaml", "composition.yaml")))
        simulation.converge()
        observed = [merge_patch(each, {"metadata": _BOOKKEEPING}) for _, each in sorted(simulation.resources().items())]
        # `crossplane render` takes a comment before the first separator for an empty resource, and refuses it.
        (folder / "observed.yaml").write_text(_HEAD + manifests.dump(observed).removeprefix("---\n"))


def record_release():
    (STATES / __version__).mkdir(parents=True)
    _record_states(examples.CASES)


def record_new(backend):
    record_examples(backend)
    (STATES / __version__).mkdir(exist_ok=True)
    _record_states(case for case in examples.CASES if case[0] == backend)


def _record_states(cases):
    folder = STATES / __version__
    for backend, scope in cases:
        spec = {name: value for feature, (name, value) in _IN_USE.items() if examples.supports(backend, feature)}
        state = [each for _, each in sorted(converged(backend, scope, spec=spec).cluster.objects().items())]
        (folder / f"{backend}-{scope}.yaml").write_text(manifests.dump(state))


def record_stories():
    """One JSON value a line: the time, and then each object."""
    folder = STATES / "0.1.0" / "stories"
    folder.mkdir(exist_ok=True)
    with mock.patch.object(released.passwords_module(), "generate", passwords.generate):
        for name, story in STORIES.items():
            for passes in story.saved:
                if not (path := folder / f"{name}-{passes}.jsonl").exists():
                    simulation = story.told_by_the_release(passes)
                    lines = [
                        simulation.now.isoformat(),
                        *(obj for _, obj in sorted(simulation.cluster.objects().items())),
                    ]
                    path.write_text("".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines))


if __name__ == "__main__":
    made_up = (f"NotASecret{number:020d}" for number in itertools.count(1))
    with mock.patch.object(passwords, "generate", side_effect=made_up):
        commands = {
            "examples": record_examples,
            "release": record_release,
            "new": record_new,
            "stories": record_stories,
        }
        commands[sys.argv[1]](*sys.argv[2:])
