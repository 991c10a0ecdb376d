"""Generates the files of a migration. Every value from the cluster is shell-quoted before it goes into a script."""

import shlex
from collections.abc import Iterable, Iterator, Mapping
from importlib import resources
from pathlib import PurePosixPath

from function import manifests
from function.cli.migrate import source
from function.cli.migrate.plan import MOVED_FROM, Move, Plan
from function.cli.migrate.secret_keys import KeyOptions
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import merge_patch

_MOVE = """\
#!/usr/bin/env bash
# Moves one database. With no argument it runs every step. You can also name the steps to run, or give "undo".
# The steps are defined in ../../../steps.sh:
#   1. check       Checks that nothing has changed since this script was written.
#   2. pause       Pauses the old claim, XR and managed resources.
#   3. copy-login  Copies the username and password to a new Secret.
#   4. try         Creates the SQLDatabase, and compares its trial Secret with the application's Secret.
#   5. hand-over   Makes the SQLDatabase the owner of the application's Secret. After this, undo is not possible.
#   6. orphan      Sets the old managed resources to keep their cloud resources when they are deleted.
#   7. retire      Deletes the old claim, XR and managed resources.
set -euo pipefail
cd -- "$(dirname -- "${{BASH_SOURCE[0]}}")"

# An object is written as NAMESPACE/KIND/NAME.
{facts}

source ../../../steps.sh
main "$@"
"""

_MOVE_ALL = """\
#!/usr/bin/env bash
# Moves the databases one after another, and stops at the first check that fails. It can be run again.
set -euo pipefail
cd -- "$(dirname -- "${{BASH_SOURCE[0]}}")"

{commands}
"""


def of(plan: Plan, options: KeyOptions) -> Iterator[tuple[PurePosixPath, str]]:
    yield PurePosixPath("steps.sh"), resources.files(__package__).joinpath("steps.sh").read_text(encoding="utf-8")
    commands = (f'bash {shlex.quote(str(_folder(move) / "move.sh"))} "$@"' for move in plan.moves)
    yield PurePosixPath("move-all.sh"), _MOVE_ALL.format(commands="\n".join(commands))
    for composition, moves in plan.compositions:
        name = composition["metadata"]["name"]
        yield PurePosixPath("compositions", f"{name}.yaml"), manifests.dump([composition])
        for move in moves:
            final = _sql_database(move, name)
            trial = {"writeConnectionSecretToRef": {"name": move.trial_secret.name}, "deletionProtection": None}
            yield _folder(move) / "sqldatabase.yaml", manifests.dump([final])
            yield _folder(move) / "trial.yaml", manifests.dump([merge_patch(final, {"spec": trial})])
            yield _folder(move) / "move.sh", _MOVE.format(facts=_assignments(_facts(move, name, options)))


def _folder(move: Move) -> PurePosixPath:
    return PurePosixPath("databases", move.target.namespace, move.target.name)


def _sql_database(move: Move, composition: str) -> Object:
    target, annotations = move.target, {MOVED_FROM: move.source.xr["metadata"]["uid"]}
    return {
        "apiVersion": target.api_version,
        "kind": target.kind,
        "metadata": {"name": target.name, "namespace": target.namespace, "annotations": annotations},
        "spec": move.spec | {"crossplane": {"compositionRef": {"name": composition}}},
    }


def _facts(move: Move, composition: str, options: KeyOptions) -> dict[str, str | list[str]]:
    found, target = move.source, move.target
    return {
        "OLD_CLAIM": _word(Ref.to(found.claim)) if found.claim else "",
        "OLD_CLAIM_UID": found.claim["metadata"]["uid"] if found.claim else "",
        "OLD_XR": _word(Ref.to(found.xr)),
        "OLD_XR_UID": found.xr["metadata"]["uid"],
        "OLD_CONDITIONS": list(source.OWN_CONDITIONS) if found.is_ours else [],
        "COMPOSED": sorted(f"{ref.kind}/{ref.name}" for ref in source.composed_refs(found.xr)),
        "SERVER": _word(Ref.to(found.server)),
        "MANAGED": _words(map(Ref.to, found.managed)),
        "PROTECTIONS": _words(map(Ref.to, found.protections)),
        "KEPT": _words(found.kept),
        "SECRET": _word(found.secret_ref),
        "SECRET_WRITERS": [each["metadata"]["uid"] for each in (found.owner, *found.managed)],
        "ADMINISTRATOR": move.username,
        "PASSWORD_KEY": options.password_key,
        "ADDRESS": move.server.host,
        "MAY_CHANGE": sorted(options.may_change),
        "LOGIN": _word(move.login) if move.login else "",
        "TRIAL_SECRET": _word(move.trial_secret),
        "DATABASE": _word(target),
        "OWNER": f"{target.kind}/{target.namespace}/{target.name}",
        "COMPOSITION": f"../../../compositions/{composition}.yaml",
    }


def _word(ref: Ref) -> str:
    group, _, version = ref.api_version.rpartition("/")
    return f"{ref.namespace}/{f'{ref.kind}.{version}.{group}' if group else ref.kind}/{ref.name}"


def _words(refs: Iterable[Ref]) -> list[str]:
    return sorted(map(_word, refs))


def _assignments(facts: Mapping[str, str | list[str]]) -> str:
    def quoted(value: str | list[str]) -> str:
        if isinstance(value, str):
            return shlex.quote(value)
        return "(" + "".join(f"\n  {shlex.quote(each)}" for each in value) + ("\n)" if value else ")")

    return "\n".join(f"{name}={quoted(value)}" for name, value in facts.items())
