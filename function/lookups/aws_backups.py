"""Lists what RDS can restore under one identifier: the server, retained automatic backups, and final snapshots."""

from collections.abc import Iterator
from typing import Any

from botocore import exceptions

from function.core.questions import CloudQuestion, Recoverable


def list_backups(rds: Any, question: CloudQuestion, server: dict[str, Any] | None) -> tuple[Recoverable, ...]:
    is_cluster = question.service == "rds-cluster"
    noun, id_field = ("Cluster", "DbClusterResourceId") if is_cluster else ("Instance", "DbiResourceId")
    named, found = {f"DB{noun}Identifier": question.identifier}, []
    if server:
        is_leaving = (server.get("Status") or server.get("DBInstanceStatus")) == "deleting"
        made = _seconds(server.get(f"{noun}CreateTime"))
        found.append(Recoverable("leaving" if is_leaving else "server", "", server[id_field], made, made))

    for each in _listed(rds, f"describe_db_{noun.lower()}_automated_backups", f"DB{noun}AutomatedBackups", named):
        window = each.get("RestoreWindow") or {}
        if each.get("Status") in ("retained", "replicating") and window.get("LatestTime"):
            # An instance's backups that were copied from another region can be restored only by ARN.
            key = each[id_field] if is_cluster else each["DBInstanceAutomatedBackupsArn"]
            times = _seconds(window.get("EarliestTime")), _seconds(window["LatestTime"])
            found.append(Recoverable("backups", key, each[id_field], *times))

    stem, call = (
        ("DBClusterSnapshot", "describe_db_cluster_snapshots")
        if is_cluster
        else ("DBSnapshot", "describe_db_snapshots")
    )
    for each in _listed(rds, call, f"{stem}s", named | {"SnapshotType": "manual"}):
        name, taken = each[f"{stem}Identifier"], _seconds(each.get("SnapshotCreateTime"))
        if name.startswith(f"{question.identifier}-final-"):
            is_taken = each.get("Status") != "creating"
            found.append(
                Recoverable("snapshot" if is_taken else "leaving", name, each.get(id_field) or name, taken, taken)
            )
    return tuple(found)


def _listed(rds: Any, call: str, key: str, arguments: dict[str, str]) -> Iterator[dict[str, Any]]:
    try:
        for page in rds.get_paginator(call).paginate(**arguments):
            yield from page[key]
    except exceptions.ClientError as error:
        if "NotFound" not in error.response.get("Error", {}).get("Code", ""):
            raise


def _seconds(moment: Any) -> int:
    return int(moment.timestamp()) if moment else 0
