"""Once the faults have stopped all comes right, or a condition says what a person must do, and that works."""

import re
from datetime import timedelta

from function.sandbox.kube import Ref
from function.sandbox.objects import dig, encode_data, secret_ref, timestamp
from tests.promises.machine.beginnings import CLOUDS
from tests.support import running
from tests.support.promise import promise
from tests.support.watch import said
from tests.support.watch_secrets import is_accepted


def check(life):
    _delete_the_operators_secret_again(life)
    synced = life.simulation.conditions(life.simulation.xr_ref())["Synced"]
    promise(1, synced.status == "True", f"Crossplane cannot reconcile in the end: {synced.message}")
    _start_a_failed_restore_again(life)
    _end_a_restored_pause(life)
    _enter_a_forgotten_address(life)
    if not life.simulation.published():
        _ask_for_the_forgotten_disk(life)
        _ask_for_the_forgotten_version(life)
        _repeat_a_forgotten_takeover(life)
        _mend_the_administrator(life)  # With its password lost, a server is sent no edit.
    _repeat_a_forgotten_takeover(life)
    _remove_a_forgotten_replica(life)
    _undo_a_renaming(life)
    _ask_for_a_forgotten_upgrade(life)
    _mend_the_spec(life)
    _confirm_a_forgotten_upgrade(life)
    _mend_the_logins(life)
    _confirm_a_forgotten_upgrade(life)  # A lost password may have hidden the remedy until now.
    if life.users():
        life.story.append("every grace period ends")
        life.watch.changes_allowed += life.beginning.scheduled
        for _ in range(2):  # A rotation may have waited for one.
            life.settle(after=timedelta(hours=2))
    _check_logins(life)
    if life.beginning.scheduled:
        _check_the_schedule(life)
    conditions = life.simulation.conditions().values()
    troubles = [f"{each.type} is {each.reason}: {each.message}" for each in conditions if each.status != "True"]
    promise(8, not troubles, f"all is well, yet {troubles}")
    servers = 1 + (life.beginning.origin == "restored")
    promise(4, len(life.provider.cloud_servers()) == servers, "there is a server too many or too few")


def _delete_the_operators_secret_again(life):
    """While a password is lost, Zalando's operator wins the race for its Secret: a documented limit, with a remedy."""
    simulation = life.simulation
    message = simulation.conditions(simulation.xr_ref())["Synced"].message
    if life.some_are_lost and (found := re.search(r"Secret (\S+)/(\S+\.acid\.zalan\.do) is composed but", message)):
        life.story.append("a person deletes the operator's Secret again")
        simulation.cluster.delete(secret_ref(found[2], found[1]))
        life.after_deletion()
        life.settle()


def _start_a_failed_restore_again(life):
    """CloudNativePG gives up on a restore whose source has no backup for too long. The condition has the remedy."""
    simulation = life.simulation
    asks = "No data exists yet: fix the cause, then delete the Cluster" in said(simulation, "DatabaseAvailable")[2]
    if asks and life.beginning.origin == "restored" and not life.watch.passwords:
        life.story.append("a person deletes the Cluster")
        simulation.cluster.delete(Ref.to(simulation.resources()["server"]))
        life.settle()


def _end_a_restored_pause(life):
    """A backup without managedFields keeps a pause that the function was about to end: a documented limit."""
    simulation = life.simulation
    if not (life.watch.restored and (names := re.findall(r"(\S+) is paused;", said(simulation, "SpecApplied")[2]))):
        return
    life.story.append("a person removes the pause")
    for each in simulation.resources().values():
        if each["metadata"]["name"] in names:
            simulation.cluster.patch(Ref.to(each), {"metadata": {"annotations": {"crossplane.io/paused": None}}})
    life.settle()


def _faults(life):
    return [entry[1] for entry in life.story if not isinstance(entry, str)]


def _enter_a_forgotten_address(life):
    """A stale read can drop the last copy of Alibaba's address that no team can edit: a documented limit."""
    simulation = life.simulation
    asks = "add the key endpoint to the provider's connection Secret" in said(simulation, "ConnectionReady")[2]
    is_blocked = said(simulation, "CredentialsSynced")[1] == "ServerUnreachable"
    if asks and is_blocked and any(each.stale_observations for each in _faults(life)):
        life.story.append("a person enters the address")
        [ref] = (each for each in life.secrets() if each.name.endswith("-provider"))
        simulation.cluster.patch(ref, {"data": encode_data({"endpoint": simulation.published()["endpoint"]})})
        life.settle()


def _may_have_asked_for_less(life, message):
    """An old backup, or an outdated read of the server's resource, hides a larger disk: documented limits."""
    was_outdated = "can't shrink" in message and any(each.stale_observations for each in _faults(life))
    return life.watch.restored or was_outdated


def _ask_for_the_forgotten_disk(life):
    """CloudNativePG sets no password while it is asked to shrink a disk."""
    message = said(life.simulation, "ConnectionReady")[2]
    if "can't shrink" in message and _may_have_asked_for_less(life, message):
        life.story.append("a person writes the size of the disk")
        life.edit(storageGB=life.largest_disk)
        life.settle()


def _ask_for_the_forgotten_version(life):
    """Nor does it while an old backup asks for an older version: a documented limit, with this remedy."""
    is_refused = "can't downgrade" in said(life.simulation, "ConnectionReady")[2]
    asked = re.search(r'set it to "([0-9]+)"', said(life.simulation, "SpecApplied")[2])
    if life.watch.restored and is_refused and asked:
        life.story.append("a person writes the version that runs")
        life.edit(version=asked[1], backup={"generation": 100})
        life.settle()


def _repeat_a_forgotten_takeover(life):
    """An old backup may lack the leave to set an adopted server's password: a documented limit, with this remedy."""
    asks = "change rotation.token to set that password" in said(life.simulation, "CredentialsSynced")[2]
    if asks and life.watch.restored and life.beginning.origin == "adopted":
        life.story.append("a person has the supplied password sent")
        life.edit(credentials={"rotation": {"token": "again"}})
        life.settle()


def _remove_a_forgotten_replica(life):
    """An old backup or a stale read may lack a replica, which then stays: a documented limit, with this remedy."""
    spec = life.spec()
    may_be_forgotten = life.watch.restored or life.a_replica_was_hidden
    if not (may_be_forgotten and life.beginning.backend in CLOUDS and (runs := life.green.look().runs)):
        return
    wanted = spec.get("readReplicas") or 0
    # A forgotten reader of Aurora also misses every change of size.
    has_odd_reader = runs.size is None and (runs.standbys or 0) > max(wanted, bool(spec.get("highAvailability")))
    has_extra_replica = (runs.replicas or 0) > wanted
    if has_odd_reader or has_extra_replica or "readReplicas" in running.unmet(spec, life.green.settings, runs):
        life.story.append("a person asks for the forgotten replica, and removes it again")
        for count in (life.most_replicas, wanted):
            life.edit(readReplicas=count)
            life.settle()


def _undo_a_renaming(life):
    """Requests that name an adopted instance fail once it is renamed: a documented limit, with a remedy."""
    message = said(life.simulation, "SpecApplied")[2]
    is_missed = re.search('DBInstanceNotFound|resource does not exist|from "" to', message)
    if is_missed and life.renamed and life.beginning.origin == "adopted":
        life.story.append("a person gives the server its name back")
        [server] = [each for each in life.provider.records if each.storage and each.manager and not each.primary]
        life.provider._instances.change(server, {"identifier": life.spec()["adopt"]["server"]})
        life.settle()


def _may_have_forgotten_an_upgrade(life):
    """Zalando reports an upgrade once, which a restore or a stalled upgrade's revert can miss: documented limits."""
    runs = life.green.look().runs
    if not (life.beginning.backend == "zalando" and runs and runs.version == "17"):
        return False
    return life.watch.restored or _stalled_before_the_faults_stopped(life)


def _stalled_before_the_faults_stopped(life):
    applied = filter(None, (each.conditions.get("SpecApplied") for each in life.passes(until="the faults stop")))
    return any(each.reason == "Stalled" and "spec.version" in each.message for each in applied)


def _ask_for_a_forgotten_upgrade(life):
    if _may_have_forgotten_an_upgrade(life) and life.spec()["version"] != "17":
        life.story.append("a person asks for the forgotten upgrade")
        life.edit(version="17", backup={"generation": 100})
        life.settle()


def _confirm_a_forgotten_upgrade(life):
    simulation = life.simulation
    if _may_have_forgotten_an_upgrade(life) and "only set that annotation" in said(simulation, "SpecApplied")[2]:
        life.story.append("a person confirms the upgrade")
        annotations = {"last-major-upgrade-success": timestamp(simulation.now + timedelta(minutes=1))}
        simulation.cluster.patch(Ref.to(simulation.resources()["server"]), {"metadata": {"annotations": annotations}})
        life.settle()


def _mend_the_spec(life):
    """If an edit is held back, write what the server runs. That must be the end of it."""
    simulation, settings = life.simulation, life.green.settings
    runs = life.green.look().runs
    promise(8, runs, f"there is no server in the end: {said(simulation, 'DatabaseAvailable')}")
    unmet, (status, _, message) = running.unmet(life.spec(), settings, runs), said(simulation, "SpecApplied")
    promise(8, not unmet or status == "False", f"the server lacks {unmet} for good, and SpecApplied is {status}")
    for field, value in (life.corrected or {}).items():
        taken = status == "True" or not re.search(rf"spec\.{field}\b", message) or life.spec().get(field) != value
        promise(8, taken or field == "version", f"a correction before creation is held back: {message}")
    if status == "True":
        return

    if life.beginning.origin == "adopted" and "rotation.token" in message:
        life.story.append("a person lets the provider hold the password")
        life.rotate()
        life.settle()
        unmet, message = (
            running.unmet(life.spec(), settings, life.green.look().runs),
            said(simulation, "SpecApplied")[2],
        )

    # An adopted server's disk is always reported, and it may never have been sent the largest size.
    fields, may_have_grown = {}, _may_have_asked_for_less(life, message) and life.beginning.origin != "adopted"
    if "version" in unmet:
        fields["version"] = ".".join(runs.version.split(".")[: 1 if life.beginning.engine == "postgres" else 2])
    elif ahead := re.search(r'set spec.version to "([0-9.]+)"', message):
        fields["version"] = ahead[1]
    if "highAvailability" in unmet:
        fields["highAvailability"] = runs.high_availability
    if "spec.storageGB" in message and runs.storage_gb and runs.storage_gb > life.spec().get("storageGB", 0):
        fields["storageGB"] = int(runs.storage_gb)
    elif may_have_grown and life.largest_disk > life.spec().get("storageGB", 20):
        fields["storageGB"] = life.largest_disk
    if "spec.credentials.username" in message:
        fields["credentials"] = {"username": None}
    if ("spec.backup.generation" in message or "version" in unmet) and life.beginning.backend not in CLOUDS:
        fields["backup"] = {"generation": 100}
    if life.beginning.origin != "new" and ("].database" in message or "does not exist" in message):
        fields["database"] = "shop"  # Not every cloud says which database a server has.
    if life.beginning.overridden and "serverParameters" in message:
        fields["serverParameters"] = None
    if fields:
        life.story.append("a person writes what the server runs")
        life.edit(**fields)
        life.settle()
        _remove_a_forgotten_replica(life)  # No replica is composed while the server's upgrade is refused.
    unmet = running.unmet(life.spec(), settings, life.green.look().runs)
    promise(8, not unmet, f"the server lacks {unmet} for good: {said(simulation, 'SpecApplied')}")


def _mend_the_logins(life):
    """A new password is the cure for a lost one, and for one that was published on a false echo or from a backup."""
    _mend_the_administrator(life)
    _replace_previous_logins(life)
    _mend_the_users(life)


def _may_be_from_a_backup(life):
    """Only a login shows that a restored Secret's password is outdated: a documented limit."""
    return life.watch.restored and not life.verified


def _was_emptied(life, secret, logins):
    """Cloud SQL's provider forgets that it sent an empty password if that update times out: a documented limit."""
    may_have_timed_out = life.beginning.backend == "gcp-cloudsql" and "   update-times-out is on" in life.story
    return may_have_timed_out and is_accepted(secret | {"password": ""}, logins)


def _mend_the_administrator(life):
    watch, simulation = life.watch, life.simulation
    logins, secret = simulation.servers.logins_by_address(), simulation.published()
    if secret is None:
        lost = life.some_are_lost and said(simulation, "CredentialsSynced")[1] == "PasswordLost"
        promise(1, lost, f"no Secret in the end: {said(simulation, 'ConnectionReady')}")
    elif not is_accepted(secret, logins):
        excused = _may_be_from_a_backup(life) or watch.may_be_a_false_echo(secret) or _was_emptied(life, secret, logins)
        promise(2, excused, "the login fails in the end")
    if not secret or not is_accepted(secret, logins):
        life.story.append("a person asks for a new password")
        life.rotate()
        life.settle()


def _replace_previous_logins(life):
    """A stale read can leave the previous login in the Secret of a user whose password is lost: a documented limit."""
    simulation = life.simulation
    for each in life.users() if life.some_are_lost else ():
        is_lost = said(simulation, "CredentialsSynced")[2].startswith(f"User {each['name']}: Every copy")
        if is_lost and simulation.secret(each["secretName"]):
            life.story.append("a person asks for a new password")
            life.rotate_users([each])
            life.settle()


def _mend_the_users(life):
    simulation = life.simulation
    logins = simulation.servers.logins_by_address()
    secrets = {each["name"]: simulation.secret(each["secretName"]) for each in life.users()}
    broken = [each for each in life.users() if not (found := secrets[each["name"]]) or not is_accepted(found, logins)]
    for name in (each["name"] for each in broken):
        excused = _may_be_from_a_backup(life) if secrets[name] else life.some_are_lost
        promise(2 if secrets[name] else 1, excused, f"{name} has no working Secret in the end")
    if broken:
        life.story.append("a person asks for new passwords")
        life.rotate_users(broken)
        life.settle()
        promise(1, all(simulation.secret(each["secretName"]) for each in broken), "a new token gave no Secret")


def _check_logins(life):
    simulation = life.simulation
    logins = simulation.servers.logins_by_address()
    promise(2, simulation.login_works(), "the login fails in the end")
    if life.wanted_password:
        promise(3, simulation.published()["password"] == life.wanted_password, "it did not end on the last password")
    for name, history in life.watch.users.listed.items():
        promise(2, history.secret and is_accepted(history.secret, logins), f"{name} has no working Secret in the end")
        ended = not history.previous or not is_accepted(history.previous, logins)
        promise(3, ended, f"{name}'s previous login outlives its grace period")
    for name, secret in life.watch.users.removed.items():
        promise(7, not is_accepted(secret, logins), f"{name} was removed, and still logs in")
    for field in ("database", "credentials"):
        if value := (life.corrected or {}).get(field):
            key, value = ("username", dig(value, "username")) if field == "credentials" else (field, value)
            promise(8, simulation.published()[key] == value, f"a correction of {key} before creation was not taken")


def _check_the_schedule(life):
    life.story.append("the rotation is due")
    before = life.simulation.published()["password"]
    life.watch.changes_allowed += 1
    life.settle(after=timedelta(hours=721))
    promise(3, life.simulation.published()["password"] != before, "the scheduled rotation never came")
    if not life.simulation.login_works():
        _mend_the_logins(life)
