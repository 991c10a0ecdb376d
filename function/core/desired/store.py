"""Stores the state for the next reconcile, in the record Secret and in the server resource's annotations."""

from collections.abc import Mapping
from dataclasses import replace

from function.backend_api import manifests
from function.backend_api.names import OWNER, SERVER
from function.backend_api.objects import Manifest
from function.core.connection.address import Address
from function.core.connection.secrets import Secrets
from function.core.connection.targets import Targets
from function.core.credentials.advance import Logins
from function.core.desired.build import Desired
from function.core.observe.world import World
from function.core.response import Effects
from function.core.spec import other_xrs
from function.core.spec.resolve import ResolvedSpec
from function.core.state import effective_spec, keys
from function.core.state.codec import changed
from function.core.state.record import SecretState


def store(
    world: World,
    spec: ResolvedSpec,
    targets: Targets,
    address: Address,
    logins: Logins,
    secrets: Secrets,
    desired: Desired,
) -> Effects:
    accounts, passwords = {}, {}
    for name, account in logins.accounts.items():
        final = (
            [desired.administrator.login] if name == keys.ADMINISTRATOR and desired.administrator else account.logins
        )
        passwords[name], states = zip(*(login.to_stored() for login in final), strict=True)
        written = secrets.written[name].account
        accounts[name] = changed(written, logins=states)

    remembered, effective, claim = secrets.whole.remembered, spec.effective, targets.claim
    state = changed(
        remembered.state,
        accounts=accounts,
        installed_fields=desired.installed_fields[0],
        fields_checked_at=desired.installed_fields[1],
        input_digest=world.record.state.input_digest if spec.section is None else world.input_digest,
        claim_secret=claim.secret_name if claim else "",
        claim_input=claim.checked_input if claim else "",
        restored_at=logins.restored_at,
        verified_database=logins.first_database.verified,
    )
    secret_state = SecretState(
        effective.backend, effective.spec.engine, passwords, remembered.known, remembered.last_published
    )
    data, spare = world.record.write(state, secret_state)
    names = world.names
    resources = {keys.RECORD: manifests.secret(keys.record_name(names), names.namespace, data, {OWNER: names.owner})}
    if server := desired.effects.resources.get(SERVER):
        effective = changed(effective, overridden=desired.overridden, settings_sent=desired.settings_sent)
        if effective.clean_input and not (world.effective and world.effective.value is effective):
            effective = replace(effective, clean_input="")
        annotations = {
            keys.EFFECTIVE_SPEC: effective_spec.CODEC.write(effective, world.effective),
            keys.STATE: spare,
            keys.TRUSTED_ADDRESS: address.last_trusted or None,
        }
        resources[SERVER] = _marked(server, annotations, {keys.SERVER_LABEL: other_xrs.server_label(effective)})
    return Effects(resources)


def _marked(server: Manifest, annotations: Mapping[str, str | None], labels: Mapping[str, str]) -> Manifest:
    metadata = server["metadata"]
    marks = {
        "annotations": {**metadata["annotations"], **annotations},
        "labels": {**(metadata.get("labels") or {}), **labels},
    }
    return server | {"metadata": metadata | marks}
