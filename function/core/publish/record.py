"""The record Secret of the Publish input. It is the only state, because Publish does not annotate the server."""

from dataclasses import replace

from function.backend_api import manifests
from function.backend_api.names import OWNER, Names
from function.backend_api.objects import SECRET, Found, Manifest
from function.core.connection.remembered import Remembered
from function.core.observe.resources import Resources
from function.core.state import keys
from function.core.state.record import AccountState, PublishNotes, Record, SecretState
from function.frozen import Struct, copy_with


class PublishRecord(Struct, frozen=True):
    names: Names
    secret: Found
    record: Record
    notes: PublishNotes

    @classmethod
    def find(cls, resources: Resources, names: Names) -> "PublishRecord":
        found = resources.find(
            keys.PUBLISH_RECORD, SECRET, keys.publish_record_name(names), names.namespace, names.owner
        )
        record = Record.read(found.resource)
        return cls(
            names,
            found,
            record,
            PublishNotes.read(found.resource) if found.resource and record.found else PublishNotes(),
        )

    @property
    def account(self) -> AccountState:
        return self.record.state.accounts.get(keys.ADMINISTRATOR) or AccountState()

    def following(self, remembered: Remembered, resource: str, identity_path: str) -> Remembered:
        """A different resource means a different server. A different identityPath only resets the stored IDs."""
        state, moved = remembered.state, self.notes.resource not in ("", resource)
        if moved or identity_path != self.notes.identity_path:
            state = replace(state, identity="", former_identity="", provider_address="", created_at="")
        if moved:
            return Remembered(replace(state, replaced=True, assumed=()), {}, remembered.last_published)
        return copy_with(remembered, state=state)

    def write(self, remembered: Remembered, provider: str, notes: PublishNotes) -> dict[str, Manifest]:
        if self.secret.obstacle:
            return {}
        secrets = SecretState(provider, known=remembered.known, last_published=remembered.last_published)
        data, names = self.record.write(remembered.state, secrets)[0] | notes.write(), self.names
        name = keys.publish_record_name(names)
        return {keys.PUBLISH_RECORD: manifests.secret(name, names.namespace, data, {OWNER: names.owner})}
