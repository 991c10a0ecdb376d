"""One reconcile with the Publish input."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from function.api.problems import InvalidError, Problem
from function.api.publish import Publish
from function.api.status import ConditionType, Reason
from function.backend_api.backend import Reader
from function.backend_api.issues import Issue
from function.core import formats
from function.core.connection.secrets import shape_issues
from function.core.observe import other_input
from function.core.observe.owner import Owner, names_of
from function.core.observe.resources import obstacle_condition
from function.core.publish import assembly, checks, subject, target, values
from function.core.publish.planned import Planned
from function.core.publish.record import PublishRecord
from function.core.publish.sources import Read, Sources
from function.core.publish.wrapped import OpenedResources
from function.core.request import Request
from function.core.response import NEXT_STEP_SECONDS, USER_SECRET_SECONDS, Condition, Response
from function.core.state import keys
from function.core.state.record import PublishNotes
from function.core.status import connection_ready, priorities
from function.core.status.finish import finish
from function.frozen import copy_with

_TWO_STEPS = Problem("pipeline", "has two steps with a Publish input, but an XR has only one Secret; remove one")


def publish(request: Request, step: Publish, readers: Sequence[Reader]) -> Response:
    """Raises InvalidError for an input that cannot be understood, and Crossplane then applies nothing."""
    _refuse(checks.source_problems(step))
    _refuse([_TWO_STEPS] if keys.PUBLISH_RECORD in request.desired_keys else [])
    owner, resources = Owner.of(request.xr), OpenedResources(request)
    kept = PublishRecord.find(resources, names_of(owner, installation=""))
    other_input.refuse_database_of_settings(request, resources, kept.names, is_new=not kept.notes.resource)

    found = subject.find(request, step, readers)
    sources = None if isinstance(found, Problem) else Sources(request.xr, resources, owner, found)
    standing = target.standing(request, resources, owner, kept)
    moved = sources is not None and kept.notes.resource not in ("", sources.subject.key)
    standing = copy_with(standing, binds=not (moved or kept.record.state.replaced))
    read = sources.read(step, Planned(request, resources), standing) if sources else None
    where = target.find(request, step, resources, owner, kept, _reserved(request, owner, kept, read))
    remembered = values.recall_with_mapping(step, kept.record, where.secret, read.seen.requested if read else {})
    provider = (
        sources.subject.reader.name if sources else kept.record.secrets.backend or where.secret.previous("provider")
    )
    shared = where.shared
    assembled = assembly.assemble(request, step, sources, read, kept, remembered, provider, shared)
    whole, seen = assembled.whole, assembled.seen
    _check_shape(step, sources, read, whole.connection)
    # Keep the login from earlier steps until this step has read the same one, or is told to replace it.
    is_theirs = shared is not None and shared.other_login() is not None and (seen is None or len(whole.missing) > 0)
    connection = None if is_theirs or (shared and shared.is_blocked) else whole.connection
    if connection is None:
        assembled = assembled._replace(whole=copy_with(whole, connection=None))
    written, share = target.write(where, connection, step, kept)
    published = connection is not None and (owner.legacy or written.name != "")
    filtered = shared.filter.condition if shared and shared.filter else None
    in_use = shared is not None and shared.in_use and (filtered is not None or not published)

    about = (sources.subject.key, step.identity_path or "") if sources and seen else kept.notes[:2]
    accounts = (
        whole.remembered.state.accounts if owner.legacy and not connection else {keys.ADMINISTRATOR: written.account}
    )
    state = replace(
        whole.remembered.state, accounts=accounts, claim_secret=where.claim_secret, claim_input=where.claim_input
    )
    is_copied = (kept.notes.from_claim or where.has_only_the_claims_copy) and not assembled.has_read_login
    notes = PublishNotes(*about, share.ours, in_use, is_copied, where.name_left)
    record = kept.write(copy_with(whole.remembered, state=state), provider, notes)

    not_found = (
        Condition(False, Reason.DATABASE_NOT_FOUND, str(found), warn=True) if isinstance(found, Problem) else None
    )
    misnamed = connection_ready.blocked_by(where.trouble) if where.trouble else None
    trouble = not_found or misnamed or (obstacle_condition(kept.secret) if kept.secret.obstacle else None)
    is_blocked = not published or (owner.legacy and trouble is misnamed)
    ready = trouble if trouble and is_blocked else filtered or assembly.condition(assembled, sources)
    issues = [*_issues(request, step, owner, connection), *assembled.issues, *share.issues]
    due_in = min(written.effects.due_in, assembled.due_in)
    response = Response(
        resources={**written.effects.resources, **record},
        patches=subject.details_references(request, step, sources.subject if sources else None, owner, kept.names),
        details=share.details,
        conditions={
            ConditionType.CONNECTION_READY: target.with_name(ready, where),
            ConditionType.DATABASE_AVAILABLE: not_found
            or connection_ready.of_server(seen, was_available=state.was_available),
            ConditionType.SPEC_APPLIED: trouble or priorities.spec_applied(issues, request),
        },
        warnings=share.warnings,
        # If the XR were not Ready, Crossplane would stop updating a Secret that applications already use.
        published=published or in_use,
        # The record is not ready until the Secret is complete, which keeps the XR unready. Other steps decide the rest.
        decides_readiness=not (record or published or in_use),
        # The password is changed elsewhere, and Crossplane does not watch the Secret that holds it.
        ttl_seconds=NEXT_STEP_SECONDS if share.is_deferred else min(due_in, USER_SECRET_SECONDS),
        missing=() if connection else whole.missing,
        rotated=connection is not None and where.secret.previous("password") not in ("", connection.password),
    )
    copies = (whole.remembered.last_published, whole.remembered.known)
    passwords = [*(each.get("password", "") for each in copies), seen.login.password if seen else ""]
    return finish(response, request, passwords=lambda: passwords)


def _reserved(request: Request, owner: Owner, kept: PublishRecord, read: Read | None) -> dict[str, str]:
    reserved = subject.secrets_of_others(request, owner.namespace)
    reserved |= dict.fromkeys(read.secret_names if read else (), "a Secret that this step reads")
    if kept.names.namespace == owner.namespace:
        reserved[keys.publish_record_name(kept.names)] = "this step's own record"
    return reserved


def _check_shape(step: Publish, sources: Sources | None, read: Read | None, whole: formats.Connection | None) -> None:
    """An error stops earlier steps too, so accept anything that the database may still turn out to support."""
    if sources is None or read is None:
        _refuse(checks.problems(step))
        return
    engine = step.engine or read.seen.engine or (whole.engine if whole else None)
    settled = engine or whole or not sources.subject.reader.server_kinds
    available = {*read.seen.extras, *(whole.extras if whole else ())}
    _refuse(checks.shape_problems(step, (engine,) if settled else checks.ENGINES, available))


def _issues(request: Request, step: Publish, owner: Owner, whole: formats.Connection | None) -> list[Issue]:
    return [
        *target.ignored(request, step, owner),
        *(Issue(Reason.UNKNOWN_FIELD, *problem) for problem in subject.absent_resources(request, step)),
        *(shape_issues(whole, step.secret, f"{checks.ROOT}.secret") if whole else ()),
    ]


def _refuse(problems: Iterable[Problem]) -> None:
    if found := list(problems):
        raise InvalidError(*found)
