"""Gathers a server's address and username from every source, and works out which of them is safe to dial."""

from dataclasses import dataclass

from function.api.settings import Fallback
from function.api.status import Source
from function.core import connection, merge
from function.core.database import Database
from function.core.memory import ADDRESS
from function.core.plan import WAITING_SECONDS
from function.core.questions import CloudAnswer, CloudQuestion
from function.core.reading import Reading

_NOTHING = CloudAnswer()


@dataclass(slots=True)
class Facts:
    values: dict[str, merge.Value]
    cloud: CloudAnswer
    address: str
    """For the server's annotation: the last host and port that no team could have chosen."""


def assumptions(fallback: Fallback, engine: str | None) -> dict[str, str]:
    ports = fallback.port
    port = next((port for name, port in ports.items() if name == engine), None) if isinstance(ports, dict) else ports
    return {"port": str(port)} if port else {}


def gather(database: Database) -> Facts:
    memory, vault, spec = database.memory, database.vault, database.applied.spec
    reading = database.reading or Reading(spec.engine, available=False)
    if merge.follow_identity(reading, memory, vault):
        forget_passwords(database)
    memory.has_served = memory.has_served or reading.available

    address = database.server.annotation(ADDRESS) if database.server and not memory.replaced else ""
    host, _, port = address.rpartition(":")
    guarded = {"endpoint": host, "port": port} if host else {}
    remembered = vault.known or {key: text for key, text in guarded.items() if text != reading.requested.get(key)}
    if any(key not in reading.observed and key not in reading.provider for key in remembered):
        remembered = merge.clean(remembered)  # The record can be edited.
    cloud = _look_up(database, reading)
    looked_up = {"endpoint": cloud.endpoint or "", "port": str(cloud.port or ""), "username": cloud.username or ""}
    assumed = assumptions(database.settings.fallback, spec.engine)
    candidates = merge.Candidates(merge.clean(looked_up) if cloud is not _NOTHING else {}, remembered, assumed)
    values = merge.merge(reading, candidates, memory)

    def is_safe(key: str) -> bool:
        text, source = values.get(key) or ("", None)
        unforgeable = source in (Source.OBSERVED, Source.LOOKUP, Source.REQUESTED)
        vouched = text in (guarded.get(key), reading.requested.get(key), assumed.get(key))
        return bool(text) and (unforgeable or vouched or database.owner.guards_private_secrets)

    if is_safe("endpoint") and is_safe("port"):
        database.dialable = values["endpoint"].text, values["port"].text
        address = ":".join(database.dialable)
    return Facts(values, cloud, address)


def engine(database: Database) -> str:
    """An adopted or restored server runs its own, whatever the spec says."""
    asked, reading = database.applied.spec.engine, database.reading
    if database.applied.origin is None:
        return asked
    runs = (reading and reading.engine) or database.vault.standing.get("engine", asked)
    if runs != asked:
        why = f"the server runs {runs}, not {asked}"
        database.notices.held_back("spec.engine", f"{why}; make a new resource with the right engine")
    return runs


def extras(database: Database, found: Facts) -> dict[str, str]:
    reading = database.reading
    if reading is None:
        return {}
    namespace = database.applied.names.namespace
    if "reader-endpoint" in reading.extras and found.cloud.reader_endpoint:
        reading.extras["reader-endpoint"] = reading.extras["reader-endpoint"] or found.cloud.reader_endpoint
    wanted = database.backend.extra_keys(database.applied.spec)
    reading.extras = {key: reading.extras.get(key, "") for key in sorted(wanted)}
    return connection.read_extras(reading, database.stock, namespace, database.memory, database.vault)


def forget_passwords(database: Database) -> None:
    """A new server has none of the old one's logins until the evidence says so."""
    theirs = database.backend.makes_password(database.section, database.server)
    for user, logins in database.vault.passwords.items():
        for passwords in logins:
            passwords.current, passwords.earlier = "", []
            if theirs and not user:
                passwords.wanted = ""
    for account in database.memory.accounts.values():
        for login in account.logins:
            login.evidence = None


def _look_up(database: Database, reading: Reading) -> CloudAnswer:
    lookup, target, call = database.settings.lookup, reading.cloud, database.call
    if not lookup.enabled or target is None:
        return _NOTHING
    reported = all(key in reading.observed or key in reading.provider for key in ("endpoint", "port"))
    if reported and not target.manages_password:
        return _NOTHING
    question = CloudQuestion(
        target.service,
        target.region,
        target.identifier,
        target.manages_password,
        lookup.credentials,
        lookup.timeout_seconds,
        lookup.cache_seconds,
    )
    call.plan.again_in(max(int(lookup.cache_seconds), WAITING_SECONDS))
    return call.ask(question, CloudAnswer) or _NOTHING
