"""One published Secret: who owns its name, what it held, and how it is renamed without a gap."""

from collections.abc import Mapping

from function.api.secret import SecretShape
from function.api.status import ConditionType
from function.backend_api import manifests
from function.backend_api.names import OWNER
from function.backend_api.objects import SECRET, Found, Observed
from function.core import formats
from function.core.observe.owner import Owner
from function.core.observe.resources import Resources
from function.core.response import CONVERGED_SECONDS, EMPTY, NEXT_STEP_SECONDS, NO_EFFECTS, Effects
from function.core.state import content_version
from function.core.state.codec import changed
from function.core.state.keys import CONNECTION_PREFIX, CONTENT_VERSION
from function.core.state.record import AccountState
from function.frozen import Struct


class Written(Struct, frozen=True):
    name: str
    """The name that applications use. Empty if nothing new was written."""
    account: AccountState
    effects: Effects = NO_EFFECTS
    details: Mapping[str, str] = EMPTY

    def __repr__(self) -> str:
        return f"Written({self.name!r})"


def default_secret_name(owner: Owner, user: str = "") -> str:
    stem = f"{owner.name}-{user.lower().replace('_', '-')}" if user else owner.name
    return f"{stem[:242].rstrip('.-')}-connection"


def observed_by_owner(resources: Resources) -> dict[str, dict[str, Observed]]:
    """Group the observed published Secrets by owner, and then by name."""
    groups: dict[str, dict[str, Observed]] = {}
    for key in resources.listed(CONNECTION_PREFIX):
        if secret := resources.any(key):
            groups.setdefault(secret.annotation(OWNER), {})[key.removeprefix(CONNECTION_PREFIX)] = secret
    return groups


class ComposedSecret(Struct, frozen=True):
    """A composed Secret. Crossplane ignores a rename, so each name has its own resource key."""

    resources: Resources
    name: str
    namespace: str
    owner: str
    existing: Mapping[str, Observed]
    last_name: str
    """The name that it was last published under, if that is still available."""
    obstacle: str
    """Why `name` cannot be used."""

    @classmethod
    def find(
        cls,
        resources: Resources,
        name: str,
        namespace: str,
        owner: str,
        observed: Mapping[str, Observed],
        account: AccountState,
        reserved: Mapping[str, str],
    ) -> "ComposedSecret":
        """`reserved` maps each name that is already in use to a description of that use."""
        obstacle = f"it is {reserved[name]}" if name in reserved else ""
        existing, last_name = dict(observed), account.secret_name
        for each in dict.fromkeys((last_name, *account.former_secret_names, "" if obstacle else name)):
            if not each or each in existing:
                continue
            key = CONNECTION_PREFIX + each
            # A composed Secret that lost the owner annotation is still this XR's, and would be deleted if omitted.
            listed = resources.any(key)
            is_anothers = listed is not None and listed.annotation(OWNER) != ""
            found = Found() if is_anothers else resources.find(key, SECRET, each, namespace, owner)
            is_taken = is_anothers or found.obstacle
            if found.resource:
                existing[each] = found.resource
            elif each == name and found.leaving:
                obstacle = "it belongs to an earlier XR of the same name, and will be deleted with that XR"
            elif each == name and is_taken:
                obstacle = "it exists and belongs to someone else"
            if each == last_name and not found.resource and (is_taken or each in reserved):
                last_name = ""
        return cls(resources, name, namespace, owner, existing, last_name, obstacle)

    @property
    def _present(self) -> Observed | None:
        return self.existing.get(self.name) or next(iter(self.existing.values()), None)

    def previous(self, key: str) -> str:
        secret = self._present
        return secret.data(key) if secret else ""

    def write(self, connection: formats.Connection, shape: SecretShape, account: AccountState) -> Written:
        # The password counter is in the Secret's annotation. The record has a copy in case the Secret is deleted.
        generation = account.generation
        if secret := self._present:
            generation = content_version.generation(secret.annotation(CONTENT_VERSION))
            generation += secret.data("password") != connection.password
        data = formats.secret_data(connection, shape)
        ours = {OWNER: self.owner, CONTENT_VERSION: content_version.write(connection, shape, generation)}
        annotations = formats.secret_annotations(shape) | ours if shape.annotations else ours
        labels = formats.secret_labels(shape) if shape.labels else None
        names = self._names()
        secrets = {
            CONNECTION_PREFIX + name: manifests.secret(
                name, self.namespace, data, annotations, type_=self._type_of(name), labels=labels
            )
            for name in names
        }
        name = names[0] if names else ""
        former = tuple(sorted(self.existing.keys() - {name}))
        account = changed(account, generation=generation, secret_name=name, former_secret_names=former)
        is_moving = not self.obstacle and (len(names) > 1 or self.name not in self.existing)
        return Written(name, account, Effects(secrets, due_in=NEXT_STEP_SECONDS if is_moving else CONVERGED_SECONDS))

    def keep(self, account: AccountState) -> Written:
        """Leave what is published as it is."""
        secrets = {CONNECTION_PREFIX + name: manifests.repeat(secret) for name, secret in self.existing.items()}
        return Written("", changed(account, secret_name=self.last_name), Effects(secrets))

    def _type_of(self, name: str) -> str:
        """A Secret's type is immutable, and one that was handed over to the function may be Opaque."""
        secret = self.existing.get(name)
        return "Opaque" if secret and secret.text("type") == "Opaque" else manifests.CONNECTION_TYPE

    def _names(self) -> list[str]:
        """Return the name to publish under, followed by the old names that cannot be deleted yet."""
        if self.obstacle:
            return [name for name in dict.fromkeys((self.last_name, *self.existing)) if name]
        moved = self.name in self.existing
        # Crossplane deletes only what it observes, so a Secret that a stale XR does not list is composed again first.
        old = (name for name in self.existing if name != self.name)
        return [self.name, *(name for name in old if not (moved and self.resources.any(CONNECTION_PREFIX + name)))]


class CompositeDetails(Struct, frozen=True):
    """A v1-style XR's connection details, which Crossplane writes to its Secret and copies to its claim's."""

    xr: Observed
    name: str = ""
    copy: Observed | None = None
    """The claim's Secret, when no other copy is left."""
    obstacle: str = ""

    def previous(self, key: str) -> str:
        return self.copy.data(key) if self.copy else self.xr.detail(key)

    def write(self, connection: formats.Connection, shape: SecretShape, account: AccountState) -> Written:
        # Crossplane never removes a key, so empty the ones no longer written: they could hold an old password.
        xr = self.xr
        details = dict.fromkeys(xr.detail_keys(), "") | formats.secret_data(connection, shape)
        # A Secret that was restored from a backup has no owner, so it is not copied to the claim. Crossplane sets the
        # owner only when the keys differ. Omitting a stored key once triggers that, and changes no data.
        published_at = xr.text("status", "connectionDetails", "lastPublishedTime")
        restored = published_at < xr.metadata.text("creationTimestamp") and xr.detail("provider") == details["provider"]
        # An XR with no finalizer was written by hand, and has no owner to regain.
        live = restored and xr.metadata.has("finalizers")
        if live and xr.condition(ConditionType.CONNECTION_READY).text("status") != "True":
            del details["provider"]
        return Written(self.name, account, details=details)

    def keep(self, account: AccountState) -> Written:
        return Written("", account, details={key: self.xr.detail(key) for key in self.xr.detail_keys()})


SecretTarget = ComposedSecret | CompositeDetails
