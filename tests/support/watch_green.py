"""Green means true: a condition is held against the simulated server, as it was when the function was called."""

from typing import NamedTuple

from function.sandbox.conditions import conditions_of
from function.sandbox.objects import dig
from tests.support import console, running
from tests.support.promise import promise
from tests.support.watch_secrets import is_accepted

_OPERATORS = ("cloudnative-pg", "zalando")


class Moment(NamedTuple):
    resources: dict
    runs: running.Running | None
    logins: dict
    updates: int


class Green:
    def __init__(self, watch, settings, provider):
        self.watch, self.settings, self.provider = watch, settings, provider
        self.backend = settings["backend"]
        self.blind = False
        """Something has happened to the server that its provider has not looked at yet."""
        self.may_share_an_update = set()
        """A documented limit: passwords that may be sent together with an edit."""
        self.an_upgrade_was_hidden = False
        """A documented limit: the provider may ask for an older version than runs, with a new password."""
        self._rolled_out = None
        self._being_made = False

    def look(self):
        simulation = self.watch.simulation
        resources = simulation.resources()
        self._being_made |= _is_creating(resources)
        return Moment(
            resources, self._runs(resources), simulation.servers.logins_by_address(), len(self.provider.updates)
        )

    def _runs(self, resources):
        if self.backend not in _OPERATORS:
            return running.in_the_cloud(self.backend, self.provider)
        if "server" in resources:
            self._rolled_out = running.rolled_out(self.provider, resources["server"], self._rolled_out)
        return self._rolled_out

    def _reported(self, before):
        if self.backend not in _OPERATORS:
            return running.as_reported(self.backend, before.resources)
        # Neither operator says which generation its status is about.
        cluster = before.resources.get("server")
        return running.of_manifest(cluster["spec"]) if cluster and running.shows_healthy(cluster) else before.runs

    def check(self, before, done, faults):
        """Judge a pass in which the function saw the cluster as it was."""
        holds = {name for name, condition in done.conditions.items() if condition.status == "True"}
        if "SpecApplied" in holds:
            self._check_spec(before)
        # A blank status does not show that the new server has appeared.
        self._being_made = _is_creating(before.resources) or (faults.blank_status and self._being_made)
        if "CredentialsSynced" in holds and not self.blind and not self._being_made:
            self._check_logins(before, done, faults)
        # The previous server's values work on a new one only by chance.
        is_left_over = getattr(done.conditions.get("ConnectionReady"), "reason", "") == "PreviousValuesStand"
        if done.secret and is_accepted(done.secret, before.logins) and not (self.watch.restored or is_left_over):
            self._check_for_a_lockout(before, done.secret)

    def _check_for_a_lockout(self, before, secret):
        """An update that fails half way may have set the password, and nothing will report that."""
        if any(ref.name.endswith("-password") for ref in self.watch.copies(secret["password"])):
            return  # The provider sends the published password.
        for update in self.provider.updates[before.updates :]:
            shared = update.error and "password" in update.fields and len(update.fields) > 1
            shared = shared and not (self.an_upgrade_was_hidden and "version" in update.fields)
            works = not shared or self.watch.simulation.login_works() or self._has_an_excused_password(secret)
            promise(8, works, f"applications are locked out by a refused update of {update.fields}")

    def _has_an_excused_password(self, secret):
        logins = self.watch.simulation.servers.logins_by_address()
        return any(is_accepted(secret | {"password": each}, logins) for each in self.may_share_an_update)

    def _check_spec(self, before):
        spec = self.watch.simulation.xr()["spec"]
        # A provider's status stands still while it works, so only what is untrue there too can be known.
        if untrue := running.unmet(spec, self.settings, before.runs):
            knowable = set(untrue).intersection(running.unmet(spec, self.settings, self._reported(before)))
            promise(8, not knowable, f"SpecApplied is true, and the server lacks {', '.join(sorted(knowable))}")
        for key, obj in before.resources.items():
            synced = _said(obj, "Synced")
            paused = synced.get("reason") == "ReconcilePaused" and dig(obj, "metadata", "annotations", "paused-by")
            promise(8, not paused, f"SpecApplied is true, and {key} is paused")

    def _check_logins(self, before, done, faults):
        watch = self.watch
        evidence = {each["name"]: each.get("evidence") for each in done.status.get("users", ())}
        published = {name: (history.secret, evidence.get(name)) for name, history in watch.users.listed.items()}
        published["the administrator"] = done.secret, dig(done.status, "connection", "evidence")
        for name, (secret, evidence) in published.items():
            if secret and not is_accepted(secret, before.logins):
                excused = watch.may_be_a_false_echo(secret) or (watch.restored and evidence == "unconfirmed")
                # Cloud SQL's provider gives MySQL an empty password while its Secret is gone: a documented limit.
                excused |= self.backend == "gcp-cloudsql" and is_accepted(secret | {"password": ""}, before.logins)
                # Another: verifyLogin.every waits until the provider reports that the server is ready.
                by_hand = is_accepted(secret | {"password": console.TYPED_PASSWORD}, before.logins)
                excused |= by_hand and faults.blank_status
                promise(8, excused, f"CredentialsSynced is true, and the login of {name} fails")


def _is_creating(resources):
    return _said(resources.get("server"), "Ready").get("reason") == "Creating"


def _said(obj, condition_type):
    condition = conditions_of(obj).get(condition_type)
    return condition._asdict() if condition else {}
