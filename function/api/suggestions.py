"""Decides what a "did you mean" may suggest: the same name with a typing error, or a listed name of the same meaning.

Similarity is not enough. maxStorageGB looks like storageGB, mssql like mysql and xlarge like large, and whoever follows
such a suggestion gets a valid manifest that does something else.
"""

import re
from collections.abc import Iterable

_KEYBOARD_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
_VOWELS = frozenset("aeiou")
_MIN_LETTERS = 3

# Our name for a value or Secret key, and what it is called elsewhere.
_OTHER_NAMES = {
    "host": "hostname",
    "username": "user",
    "password": "pass passwd",
    "database": "db dbName databaseName",
    "uri": "url databaseUrl",
    "url": "uri urlencode urlquery",
    "jdbc-uri": "jdbcUrl",
    "base64": "b64enc",
    "postgres": "pg postgresql",
    "Orphan": "Retain",
    "alibaba-rds": "alibaba",
    "aws-aurora": "aurora",
    "gcp-cloudsql": "gcp cloudsql",
    "cloudnative-pg": "cnpg",
}
# Each is one letter away from a name of ours, and is something else.
_NOT_TYPING_ERRORS = frozenset({"users", "databases", "servers", "sizes", "plperlu", "pltclu"})

# Our field, and the paths at which people write it: from RDS, Terraform, other XRDs, or one level off.
_OTHER_PATHS = {
    "spec.version": "spec.engineVersion spec.databaseVersion spec.postgresVersion",
    "spec.size": "spec.instanceClass spec.dbInstanceClass spec.instanceType spec.skuName",
    "spec.storageGB": "spec.storage spec.storageSize spec.allocatedStorage spec.diskSize spec.diskSizeGB",
    "spec.highAvailability": "spec.multiAZ spec.ha",
    "spec.credentials.username": "spec.username spec.user spec.masterUsername spec.administratorLogin",
    "spec.credentials.secretRef": "spec.passwordSecretRef spec.credentials.passwordSecretRef",
    "spec.credentials.rotation": "spec.rotation",
    "spec.credentials.rotation.every": "spec.credentials.every",
    "spec.credentials.rotation.token": "spec.credentials.token",
    "spec.credentials.secretRef.usernameKey": "spec.credentials.usernameKey",
    "spec.credentials.secretRef.passwordKey": "spec.credentials.passwordKey",
    "spec.serverParameters": "spec.databaseFlags spec.dbParameters",
    "spec.backup.retentionDays": "spec.retentionDays spec.backupRetentionDays spec.backupRetentionPeriod "
    "spec.backup.retention spec.backup.retentionPeriod",
    "spec.maintenanceWindow": "spec.preferredMaintenanceWindow",
    "spec.restoreFrom.snapshot": "spec.snapshotIdentifier",
    "spec.users[].name": "spec.users[].username spec.users[].user",
    "spec.users[].secret.formats": "spec.users[].formats",
    "spec.secret.formats": "spec.formats",
    "spec.secret.mountPath": "spec.mountPath",
    "spec.deletionProtection": "spec.deletionProtectionEnabled",
    "spec.writeConnectionSecretToRef.name": "spec.secretName spec.connectionSecretName spec.secret.name",
    "Settings.region": "Settings.location Settings.aws.region Settings.azure.location Settings.gcp.region",
    "Settings.defaults.size": "Settings.size",
    "Settings.defaults.storageGB": "Settings.storageGB",
    "Settings.defaults.deletionPolicy": "Settings.deletionPolicy",
    "Settings.limits.maxStorageGB": "Settings.maxStorageGB Settings.defaults.maxStorageGB Settings.limits.storageGB",
    "Settings.limits.maxReadReplicas": "Settings.maxReadReplicas Settings.limits.readReplicas",
    "Settings.aws.autoscaleStorageToGB": "Settings.aws.maxAllocatedStorage",
    "Settings.aws.securityGroupIds": "Settings.aws.vpcSecurityGroupIds",
    "Settings.aws.subnetGroupName": "Settings.aws.dbSubnetGroupName",
    "Settings.azure.resourceGroup": "Settings.azure.resourceGroupName",
    "Publish.secret.formats": "Publish.formats",
    "Publish.secretName": "Publish.secret.name",
}


def _plain(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).strip(".").lower()


_OUR_NAME = {_plain(other): ours for ours, others in _OTHER_NAMES.items() for other in others.split()}
_OUR_PATH = {_plain(other): ours for ours, others in _OTHER_PATHS.items() for other in others.split()}


def closest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that was meant, if exactly one fits."""
    typed, names = _plain(word), {name: _plain(name).replace(".", "") for name in choices}
    letters = typed.replace(".", "")
    found = [name for name, plain in names.items() if plain == letters]
    if not found and _OUR_NAME.get(typed) in names:
        return _OUR_NAME[typed]
    if not found and typed not in _NOT_TYPING_ERRORS and typed not in _OUR_NAME:
        found = [name for name, plain in names.items() if _is_typing_error(letters, plain)]
    return found[0] if len(found) == 1 else None


def our_field(path: str) -> str | None:
    """Return the path of our field that means the same as this unknown one."""
    return _OUR_PATH.get(_plain(re.sub(r"\[[0-9]+\]", "[]", path)))


def _is_typing_error(typed: str, name: str) -> bool:
    """One letter is missing, added, swapped with the next or mistyped. The first letter and all digits must match."""
    if len(typed) < _MIN_LETTERS or typed[0] != name[:1] or re.findall(r"\d", typed) != re.findall(r"\d", name):
        return False
    while typed and typed[0] == name[:1]:
        typed, name = typed[1:], name[1:]
    if len(typed) != len(name):
        return typed[1:] == name or typed == name[1:]
    pair = typed[0] + name[0]
    is_near = pair in _KEYBOARD_ROWS or pair[::-1] in _KEYBOARD_ROWS or _VOWELS.issuperset(pair)
    return (is_near and typed[1:] == name[1:]) or typed[1::-1] + typed[2:] == name
