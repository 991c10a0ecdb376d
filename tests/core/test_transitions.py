"""A login's life, row by row, with no cluster."""

import pytest

from function.api.status import Evidence
from function.backend_api.names import digest
from function.backend_api.observation import LoginObservation
from function.core.credentials import transitions as on
from function.core.credentials.confirm import Witnesses, confirm
from function.core.credentials.login import Login, Phase, Seen
from function.core.credentials.recovery import recover
from function.core.credentials.transitions import TRANSITIONS, step
from function.core.questions import LoginAnswer, LoginOutcome
from function.core.state.record import Doubt
from function.frozen import copy_with

OLD, NEW, NEWER, TEMPORARY = "old", "new", "newer", "temporary"
WORKING = {"confirmed": OLD, "evidence": Evidence.ECHOED, "ever_published": True, "given": True}
IN = {
    Phase.NONE: Login("app"),
    Phase.ADOPTED: Login("app", untouched=True),
    Phase.LOST: Login("app", ever_published=True),
    Phase.STORING: Login("app", Seen((OLD,), OLD), NEW, **WORKING),
    Phase.WITHHELD: Login("app", Seen((NEW,), OLD), NEW, **WORKING),
    Phase.APPLYING: Login("app", Seen((NEW,), NEW), NEW, **WORKING),
    Phase.RESENDING: Login("app", Seen((NEW, OLD), OLD), NEW, temporary=OLD, resends=1, **WORKING),
    Phase.ACTIVE: Login("app", Seen((OLD,), OLD), OLD, **WORKING),
}
ECHOED = on.Proven(NEW, Evidence.ECHOED)
ROWS = [
    # The phase, the events, the next phase, and the password that may be published.
    (Phase.NONE, [on.Generated(NEW, 1)], Phase.STORING, ""),
    (Phase.NONE, [on.Supplied(NEW, 1)], Phase.STORING, ""),
    (Phase.NONE, [ECHOED], Phase.NONE, ""),
    (Phase.ADOPTED, [on.Generated(NEW, 1)], Phase.ADOPTED, ""),
    (Phase.ADOPTED, [on.Supplied(OLD, 1)], Phase.ADOPTED, ""),
    (Phase.ADOPTED, [on.Supplied(OLD, 1), on.Proven(OLD, Evidence.UNCONFIRMED)], Phase.ACTIVE, OLD),
    (Phase.ADOPTED, [on.Supplied(OLD, 1), on.Disbelieved(TEMPORARY)], Phase.ADOPTED, ""),
    (Phase.ADOPTED, [on.TakenOver(), on.Generated(NEW, 1)], Phase.STORING, ""),
    (Phase.LOST, [on.Generated(NEW, 1)], Phase.STORING, ""),
    (Phase.LOST, [on.ServerReplaced()], Phase.LOST, ""),
    (Phase.LOST, [on.ControlPlaneRestored()], Phase.LOST, ""),
    (Phase.STORING, [on.Supplied(OLD, 1)], Phase.ACTIVE, OLD),
    (Phase.WITHHELD, [on.Refused()], Phase.WITHHELD, OLD),
    (Phase.APPLYING, [ECHOED], Phase.ACTIVE, NEW),
    (Phase.APPLYING, [on.Waited(1)], Phase.APPLYING, OLD),
    (Phase.APPLYING, [on.Refused()], Phase.APPLYING, OLD),
    (Phase.APPLYING, [on.Supplied(NEWER, 1)], Phase.STORING, OLD),
    (Phase.APPLYING, [on.Supplied(NEWER, 1), ECHOED], Phase.STORING, NEW),
    (Phase.APPLYING, [on.Supplied(NEWER, 1), on.Overtaken(), ECHOED], Phase.STORING, NEW),
    (Phase.APPLYING, [on.Disbelieved(OLD)], Phase.RESENDING, OLD),
    (Phase.APPLYING, [on.Disbelieved(OLD), on.TemporaryApplied()] * 3 + [on.Disbelieved(OLD)], Phase.APPLYING, OLD),
    (Phase.APPLYING, [on.ServerReplaced()], Phase.APPLYING, ""),
    (Phase.APPLYING, [on.Withdrawn()], Phase.ACTIVE, OLD),
    (Phase.APPLYING, [on.Withdrawn(), ECHOED], Phase.STORING, NEW),
    (Phase.APPLYING, [on.ServerReplaced(), on.Withdrawn()], Phase.APPLYING, ""),
    (Phase.RESENDING, [on.TemporaryApplied()], Phase.WITHHELD, OLD),
    (Phase.RESENDING, [on.Refused()], Phase.RESENDING, OLD),
    (Phase.RESENDING, [on.Generated(NEWER, 1)], Phase.STORING, OLD),
    (Phase.RESENDING, [on.ServerReplaced()], Phase.WITHHELD, ""),
    (Phase.ACTIVE, [on.Generated(NEW, 1)], Phase.STORING, OLD),
    (Phase.ACTIVE, [on.Supplied(OLD, 1)], Phase.ACTIVE, OLD),
    (Phase.ACTIVE, [on.Disbelieved(TEMPORARY)], Phase.ACTIVE, OLD),
    (Phase.ACTIVE, [on.ServerReplaced()], Phase.APPLYING, ""),
    (Phase.ACTIVE, [on.ControlPlaneRestored()], Phase.ACTIVE, OLD),
    (Phase.ACTIVE, [on.ManagedByCloud()], Phase.ACTIVE, OLD),
    (Phase.ACTIVE, [on.Rejected(1)], Phase.APPLYING, OLD),
    (Phase.ACTIVE, [on.Rejected(1), on.Disbelieved(TEMPORARY)], Phase.RESENDING, OLD),
    (Phase.ACTIVE, [on.Rejected(1), on.Proven(OLD, Evidence.VERIFIED)], Phase.ACTIVE, OLD),
]


def name_of(value):
    return "+".join(type(each).__name__ for each in value) if isinstance(value, list) else getattr(value, "name", value)


def test_every_phase_and_event_has_a_row():
    assert {phase: login.phase for phase, login in IN.items()} == {phase: phase for phase in Phase}
    assert {row[0] for row in ROWS} == set(Phase)
    assert {type(event) for row in ROWS for event in row[1]} == TRANSITIONS.keys()


@pytest.mark.parametrize(("phase", "events", "then", "shown"), ROWS, ids=name_of)
def test_a_row(phase, events, then, shown):
    login = step(IN[phase], *events)

    assert (login.phase, login.confirmed) == (then, shown)


@pytest.mark.parametrize(("ever_published", "shown"), [(False, ""), (True, NEW)])
def test_an_overtaken_password_is_confirmed_only_if_it_is_not_the_first(ever_published, shown):
    login = Login("web", Seen((NEW,), NEW, report=LoginObservation(NEW)), NEW, ever_published=ever_published)

    login = step(login, on.Generated(NEWER, 1), on.Overtaken())

    assert confirm(login, Witnesses(1, ready=True, worth=Evidence.ECHOED)).login.confirmed == shown


def test_a_login_is_stored_whole():
    login = Login("app", Seen(), *range(len(Login.__struct_fields__) - 2))

    assert Login.from_stored("app", Seen(), *login.to_stored()) == login


def test_no_password_shows_in_a_repr():
    login = Login("app", Seen(("s3cret",), "s3cret", "s3cret", LoginObservation("s3cret")), "s3cret", "s3cret")

    assert "s3cret" not in repr((login, login.seen, login.to_stored()))


def accepting(*passwords):
    return lambda password: LoginAnswer(LoginOutcome.ACCEPTED if password in passwords else LoginOutcome.REFUSED)


@pytest.mark.parametrize(
    ("reported", "refusal", "doubt", "probe", "then", "evidence"),
    [
        (OLD, "", None, None, Phase.APPLYING, Evidence.ECHOED),
        ("", "", None, None, Phase.APPLYING, Evidence.ECHOED),
        (NEW, "", None, None, Phase.ACTIVE, Evidence.ECHOED),
        (NEW, "too weak", None, None, Phase.RESENDING, Evidence.ECHOED),
        (NEW, "", Doubt.REFUSED, None, Phase.RESENDING, Evidence.ECHOED),
        (NEW, "", Doubt.REPLACED, None, Phase.RESENDING, Evidence.ECHOED),
        (NEW, "", Doubt.RESTORED, None, Phase.RESENDING, Evidence.ECHOED),
        (NEW, "", None, accepting(OLD), Phase.RESENDING, Evidence.ECHOED),
        (OLD, "", None, accepting(OLD), Phase.APPLYING, Evidence.ECHOED),
        (OLD, "", None, accepting(NEW), Phase.ACTIVE, Evidence.VERIFIED),
        (NEW, "", Doubt.REFUSED, accepting(NEW), Phase.ACTIVE, Evidence.VERIFIED),
    ],
)
def test_what_counts_as_evidence_for_a_new_password(reported, refusal, doubt, probe, then, evidence):
    login = IN[Phase.APPLYING]
    login = copy_with(
        login, doubt=doubt, seen=copy_with(login.seen, report=LoginObservation(reported), refusal=refusal)
    )

    login = confirm(login, Witnesses(1, True, Evidence.ECHOED, probe, new_password=lambda: TEMPORARY)).login

    assert (login.phase, login.evidence, login.confirmed) == (then, evidence, NEW if then is Phase.ACTIVE else OLD)


def test_an_error_is_held_against_every_pending_password_once_the_providers_secret_is_gone():
    login = step(Login("app", Seen((NEWER,)), NEWER, superseded=(NEW,), **WORKING), on.Refused())

    assert (login.doubt, login.superseded) == (Doubt.REFUSED, ())


@pytest.mark.parametrize(("revision", "desired"), [(3, NEWER), (4, OLD)], ids=["given back", "newer than the record"])
def test_the_published_password_ends_a_rotation_only_if_the_record_is_outdated(revision, desired):
    seen = Seen((NEWER,), handed=OLD, published=OLD, revision=revision)
    login = Login("app", seen, NEWER, revision=3, **WORKING | {"confirmed": NEW})

    assert recover(login, lambda: None).login.desired == desired


@pytest.mark.parametrize(
    ("recorded", "published", "shown"),
    [(OLD, NEW, NEW), (NEW, NEWER, NEWER), (NEWER, NEW, NEWER), ("newest", NEWER, "newest")],
)
def test_the_later_of_the_recorded_and_the_published_password_is_confirmed(recorded, published, shown):
    seen = Seen(("newest",), handed="newest", published=published)
    login = Login("app", seen, "newest", superseded=(NEWER, NEW), **WORKING | {"confirmed": recorded})

    login = recover(login, lambda: None).login

    assert (login.desired, login.confirmed) == ("newest", shown)


def test_evidence_does_not_pass_to_a_published_password_that_the_state_does_not_know():
    login = Login("app", Seen(published=OLD), evidence=Evidence.VERIFIED, fingerprint=digest(NEW))

    login = recover(login, lambda: None).login

    assert (login.confirmed, login.evidence) == (OLD, None)


@pytest.mark.parametrize(
    "event", [on.ControlPlaneRestored(), on.ManagedByCloud()], ids=lambda each: type(each).__name__
)
def test_a_lost_password_that_comes_back_is_doubted_for_what_happened_meanwhile(event):
    lost = step(copy_with(IN[Phase.LOST], evidence=Evidence.VERIFIED, fingerprint=digest(OLD)), event)

    login = recover(copy_with(lost, seen=Seen(published=OLD)), lambda: None).login

    assert (login.confirmed, login.evidence, login.doubt) == (OLD, Evidence.UNCONFIRMED, Doubt.RESTORED)


def test_a_restore_does_not_bring_back_an_earlier_password_that_the_provider_still_reports():
    lost = Login("app", Seen(report=LoginObservation(OLD)), ever_published=True, evidence=Evidence.VERIFIED)

    login = step(copy_with(lost, fingerprint=digest(NEW)), on.ControlPlaneRestored())

    assert recover(login, lambda: None).login.phase is Phase.LOST


def test_a_published_secret_that_is_restored_late_does_not_end_the_doubt():
    login = step(Login("web", Seen((OLD,), OLD, published=OLD), OLD), on.ControlPlaneRestored())

    login = recover(login, lambda: None).login

    assert (login.confirmed, login.evidence, login.doubt) == (OLD, Evidence.UNCONFIRMED, Doubt.RESTORED)
