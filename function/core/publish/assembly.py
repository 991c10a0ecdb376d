"""Builds a complete set of values from what was read and remembered, or says why it cannot be published."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from function.api.publish import Publish
from function.api.status import Evidence, Reason, Source
from function.backend_api.issues import Issue, unsupported
from function.backend_api.observation import LoginObservation, ServerObservation
from function.core import formats
from function.core.connection import extras, tls, whole_set
from function.core.connection.identity import identify
from function.core.connection.merge import Value
from function.core.connection.remembered import Remembered
from function.core.connection.whole_set import WholeSet
from function.core.publish import choice, values
from function.core.publish.checks import ROOT
from function.core.publish.record import PublishRecord
from function.core.publish.shared_details import SharedDetails
from function.core.publish.sources import Read, Sources
from function.core.request import Request
from function.core.response import CONVERGED_SECONDS, Condition
from function.core.status import connection_ready

_NEVER_SENT = "This login already existed, so the provider may report a password that it never set on the server"


class Assembled(NamedTuple):
    whole: WholeSet
    seen: ServerObservation | None = None
    hold: Condition | None = None
    """Why what was read is not published."""
    remark: Condition | None = None
    issues: Sequence[Issue] = ()
    due_in: int = CONVERGED_SECONDS
    doubted: bool = False
    obstacle: str = ""
    """Why the published login does not work."""

    @property
    def has_read_login(self) -> bool:
        return not self.whole.missing and self.whole.values["username"].source is not Source.REMEMBERED


def assemble(
    request: Request,
    step: Publish,
    sources: Sources | None,
    read: Read | None,
    kept: PublishRecord,
    remembered: Remembered,
    provider: str,
    shared: SharedDetails | None,
) -> Assembled:
    required = tuple(dict.fromkeys((*formats.CORE_KEYS, *step.required)))
    if not (sources and read and sources.subject.observed):
        return Assembled(whole_set.assemble(values.last_published(remembered), {}, provider, remembered, required))
    found = sources.subject
    server = identify(read.seen, kept.following(remembered, found.key, step.identity_path or ""), request.now)
    merged, seen, remembered = values.gather(step, server, read.details_first, found.reader.evidence)
    hold = read.choice.hold or _doubt_login(step, read, merged, shared)
    withheld = {*read.refused, *(("password",) if hold else ())}
    merged = {key: value for key, value in merged.items() if key not in withheld}
    required = tuple(dict.fromkeys((*required, *sorted(read.refused))))
    namespace = found.manifest.metadata.text("namespace") or sources.owner.namespace
    further, remembered = extras.read(seen.extras, sources.resources, namespace, remembered)
    last = {} if server.replaced else remembered.last_published
    authority, issues = _bundle(request, step, seen, remembered)
    descriptive = {
        **further,
        **authority,
        "engine": step.engine or seen.engine or last.get("engine"),
        "database": seen.database,
        "sslmode": step.sslmode or seen.sslmode,
    }
    whole = whole_set.assemble(merged, descriptive, provider, remembered, required)
    if connection := whole.connection:
        has_ca = step.ca_bundle is not None or formats.CA_KEY in connection.extras
        issues += tls.mode_issues(connection.sslmode, connection.endpoint, ROOT, has_ca=has_ca)
    # With a value missing, the Secret keeps its previous ones, which may be another server's.
    obstacle = ""
    if connection and not whole.missing:
        obstacle = seen.login.obstacle(request.now) or _superseded(step, seen.login, connection.password)
    remark = read.choice.remark
    if read.unapplied and connection and connection.password != read.unapplied.text:
        remark = Condition(True, Reason.PREVIOUS_VALUES_STAND, read.unapplied.why_not, warn=True)
    return Assembled(whole, seen, hold, remark, issues, server.due_in, server.doubted, obstacle)


def _superseded(step: Publish, login: LoginObservation, password: str) -> str:
    if not login.superseded:
        return ""
    if "password" in step.mapping and password != login.password:
        return ""  # It may be a copy of the one that the cloud manages.
    return f"{login.superseded}. Or keep a copy of that password in a Secret, and set {ROOT}.mapping.password"


def _bundle(
    request: Request, step: Publish, seen: ServerObservation, remembered: Remembered
) -> tuple[dict[str, str], list[Issue]]:
    if step.ca_bundle and seen.extras.get(formats.CA_KEY):
        why = "the Secret already has the server's own CA as ca.crt; remove the field"
        return {}, [unsupported(f"{ROOT}.caBundle", f"is not supported for this kind of database: {why}")]
    return tls.read_bundle(step.ca_bundle, request, remembered, ROOT)


def _doubt_login(
    step: Publish, read: Read, merged: Mapping[str, Value], shared: SharedDetails | None
) -> Condition | None:
    """Check the login that was found against Publish.user or, without that, against what earlier steps set."""
    if "username" not in merged:
        return None
    username, password = merged["username"].text, merged.get("password")
    if step.user:
        return None if read.choice.login or step.user == username else choice.other_than_asked(step.user, username)
    if shared is None or "username" in step.mapping or (theirs := shared.other_login()) is None:
        return None
    # One provider reports login@server.
    if username not in (theirs[0], theirs[0].rpartition("@")[0]):
        return choice.other_than_theirs(theirs[0], username)
    differs = password is not None and password.text != theirs[1] and "password" not in step.mapping
    return choice.other_than_theirs(username, username) if differs and shared.in_use else None


def condition(assembled: Assembled, sources: Sources | None) -> Condition:
    whole, seen, hold, remark, *_ = assembled
    if hold and (hold.warn or (seen and seen.available)):
        return hold
    if assembled.obstacle:
        return Condition(False, Reason.LOGIN_REFUSED, assembled.obstacle, warn=True)
    ready = connection_ready.of_secret(whole, seen, None, doubted=assembled.doubted)
    if ready.reason is not Reason.PUBLISHED:
        return ready._replace(message=f"{ready.message}. {remark.message}") if remark and not whole.missing else ready
    ready = remark or ready
    is_echo = sources is not None and sources.subject.reader.evidence is Evidence.ECHOED
    if is_echo and seen is not None and seen.login.found_existing:
        return ready._replace(message=f"{_NEVER_SENT}. {ready.message}".removesuffix(". "))
    return ready
