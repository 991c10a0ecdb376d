"""A v1-style XR's connection details, which earlier steps may set too, and applications may already read."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from function.api.publish import Publish
from function.api.status import Reason
from function.backend_api.issues import Issue, remark, unsupported
from function.backend_api.objects import Observed
from function.core.connection import key_filter
from function.core.formats import CORE_KEYS, escaping
from function.core.formats.presets import PRESETS
from function.core.publish.checks import ROOT
from function.core.publish.record import PublishRecord
from function.core.request import Request
from function.frozen import Struct

_OUR_MARK = ("password", "host", "sslmode", "provider")
_PRESET_KEYS = frozenset(key for preset in PRESETS.values() for key in preset.keys)
_DECIDED = frozenset({*CORE_KEYS, "database"})
_KEEP = f"{ROOT}.keepKeys"


class Share(Struct, frozen=True):
    details: Mapping[str, str]
    """What this step writes."""
    ours: tuple[str, ...]
    issues: tuple[Issue, ...] = ()
    warnings: tuple[tuple[Reason, str], ...] = ()
    is_deferred: bool = False
    """More keys will be replaced once the added keys are observed in the Secret."""

    def __repr__(self) -> str:
        return f"Share(ours={self.ours})"


class SharedDetails(Struct, frozen=True):
    request: Request
    ours: tuple[str, ...]
    """The keys that this step has written. Earlier steps wrote the rest."""
    in_use: bool
    """Applications have been given the Secret."""
    filter: key_filter.Filter | None

    @classmethod
    def find(cls, request: Request, step: Publish, kept: PublishRecord, claim: Observed | None) -> "SharedDetails":
        ours = our_keys(request, kept)
        was_copied = claim is not None and claim.has("status", "connectionDetails", "lastPublishedTime")
        has_details = len(request.xr.detail_keys()) > 0
        in_use = kept.notes.in_use or (has_details and (was_copied or key_filter.is_ready(request.xr)))
        last_sent = kept.record.secrets.last_published if ours else {}
        return cls(request, ours, in_use, key_filter.find(request, last_sent, left_to_others=step.keep_keys))

    @property
    def is_blocked(self) -> bool:
        """No application has the Secret yet, and the XRD's key filter would make it incomplete."""
        return self.filter is not None and self.filter.is_certain and not self.in_use

    def theirs(self, key: str) -> str:
        return earlier_value(self.request, self.ours, key)

    def other_login(self) -> tuple[str, str] | None:
        """Return the username and password of earlier steps, until this step has replaced them."""
        login = self.theirs("username"), self.theirs("password")
        return login if all(login) and "password" not in self.ours else None

    def share(self, wanted: Mapping[str, str], keep: Collection[str]) -> Share:
        """Decide which keys this step writes, and which it leaves to earlier steps."""
        xr, is_set = self.request.xr, self.request.desired_detail
        standing = {key for key in xr.detail_keys() if key not in self.ours and xr.detail(key)}
        changed = {key for key in standing if wanted.get(key, "") not in ("", xr.detail(key))} if self.in_use else set()
        # `endpoint` may hold the only copy of the port, so replace nothing until all four keys are in the Secret.
        is_unsafe = self.filter is not None or not all(map(xr.detail, CORE_KEYS))
        left = {key for key in keep if self.theirs(key)}
        if "database" not in self.ours and self.theirs("database") == wanted.get("database"):
            left.add("database")
        further = {key for key in changed - left if key not in _DECIDED and is_set(key)}
        left |= further | (changed if is_unsafe else set()) | {key for key in standing if not wanted.get(key)}
        details = {key: text for key, text in wanted.items() if key not in left}
        # Crossplane keeps a key that no step sets, but then republishes the Secret on every reconcile.
        repeated = {key: xr.detail(key) for key in left if not is_set(key)}
        return Share(
            details | repeated,
            tuple(sorted({*self.ours, *details} - left)),
            (*self._unset(keep), *_still_theirs(further)),
            tuple(_replaced(changed - left)),
            is_deferred=is_unsafe and self.filter is None and bool(changed),
        )

    def _unset(self, keep: Collection[str]) -> Iterator[Issue]:
        for key in keep:
            if not self.request.desired_detail(key):
                has = "its last value, which is no longer updated" if self.theirs(key) else "this step's value, if any"
                yield unsupported(
                    _KEEP,
                    f"no earlier step sets {key}, so it has {has}; set it in an earlier step, or remove it from this "
                    "list",
                )


def our_keys(request: Request, kept: PublishRecord) -> tuple[str, ...]:
    return kept.notes.details if kept.record.found else _recognised(request)


def earlier_value(request: Request, ours: Collection[str], key: str) -> str:
    """Return what earlier steps set now or, unless this step has replaced it, what they set last."""
    return request.desired_detail(key) or ("" if key in ours else request.xr.detail(key))


def _still_theirs(keys: Collection[str]) -> Iterator[Issue]:
    if keys:
        message = f"the Secret keeps {', '.join(sorted(keys))} from earlier steps, because applications may read them"
        yield remark(ROOT, f"{message}; to get this step's value for a key, stop setting it in the earlier step")


def _replaced(keys: Collection[str]) -> Iterator[tuple[Reason, str]]:
    if keys:
        message = f"This step has replaced the Secret's {', '.join(sorted(keys))}"
        yield Reason.PUBLISHED, f"{message}; if applications need the value from earlier steps, list the key in {_KEEP}"


def _recognised(request: Request) -> tuple[str, ...]:
    """With the record lost, recognize this step's keys by name and content. Skip values that an earlier step sets."""
    xr = request.xr
    if not all(map(xr.detail, _OUR_MARK)):
        return ()
    spellings = {password := xr.detail("password")}
    for escape in escaping.FILTERS.values():
        with suppress(escaping.UnwritableError):
            spellings.add(escape(password))
    return tuple(
        key
        for key in xr.detail_keys()
        if key in CORE_KEYS or key in _PRESET_KEYS or any(each in xr.detail(key) for each in spellings)
        if xr.detail(key) != request.desired_detail(key)
    )
