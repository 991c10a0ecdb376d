"""What an earlier release stored gives the same names, cloud names and passwords. Never edit the recorded states."""

from datetime import timedelta

import pytest

from function import backends, manifests
from function.cli import offline
from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from function.sandbox.objects import SECRET, dig, secret_bytes
from tests.upgrade.record import STATES

RECORDED = sorted(STATES.glob("*/*.yaml"))
CLOUD_NAMES = (
    ("metadata", "annotations", "crossplane.io/external-name"),
    ("spec", "forProvider", "identifier"),
    ("spec", "forProvider", "finalSnapshotIdentifier"),
    ("spec", "configuration", "destinationPath"),
)


def what_must_stay(objects):
    kept = {}
    for each in objects:
        ref = Ref.to(each)
        data = secret_bytes(each) if ref[:2] == SECRET else {}
        login = [data.get(key) for key in ("endpoint", "port", "username", "password")]
        kept[ref] = [dig(each, *path) for path in CLOUD_NAMES], login
    return kept


def test_every_back_end_has_a_state():
    assert {path.stem.rpartition("-")[0] for path in RECORDED} == set(backends.NAMES)


@pytest.mark.parametrize("path", RECORDED, ids=lambda path: f"{path.parent.name}-{path.stem}")
@pytest.mark.parametrize("first", [Faults(), Faults(stale_xr=True)], ids=["observed", "stale"])
def test_a_recorded_state_opens_unchanged(path, first):
    state = [document.body for document in manifests.load(path)]
    by_kind = {each["kind"]: each for each in state}
    main = by_kind.get("SQLDatabaseClaim") or by_kind["SQLDatabase"]
    simulation = offline.simulation(main, by_kind["Composition"], providers=[])
    for each in state:
        simulation.cluster.load(each)
    simulation.advance(timedelta(days=365))

    passes = [simulation.step(first), simulation.step(), simulation.step()]

    assert [(done.reconciliation.error, done.deleted) for done in passes] == [(None, [])] * 3
    after = what_must_stay(simulation.cluster.objects().values())
    assert {ref: after.get(ref) for ref in what_must_stay(state)} == what_must_stay(state)
    for condition in ("ConnectionReady", "CredentialsSynced", "Ready"):
        assert simulation.conditions()[condition].status == "True"
