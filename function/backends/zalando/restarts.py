"""Which changes make the operator restart PostgreSQL or replace its pods. More instances and a larger disk do not."""

from collections.abc import Iterator

from function.backend_api.restarts import Edit, Restart
from function.backends.common import operator_pods, operator_restarts, static_parameters
from function.backends.common.operator_restarts import of_pods


def _is_static(name: str, _: object) -> bool:
    return static_parameters.restarts_postgres(name)


CLUSTER = {
    "spec.postgresql.version": of_pods("spec.version"),
    "spec.resources": Restart("spec.size", operator_pods.is_resized),
    "spec.postgresql.parameters": Restart("spec.serverParameters", names=_is_static),
    "spec.env": of_pods("spec.backup"),
    "spec.nodeAffinity": of_pods("Settings.zalando.nodeAffinity"),
    **operator_restarts.overridable(
        (
            *("additionalVolumes", "dockerImage", "enableShmVolume", "envFrom", "initContainers", "livenessProbe"),
            *("podPriorityClassName", "schedulerName", "sidecars", "spiloFSGroup", "spiloRunAsGroup", "spiloRunAsUser"),
            *("tls", "tolerations", "topologySpreadConstraints"),
        )
    ),
}


def edits(edit: Edit) -> Iterator[str]:
    yield from operator_restarts.edits(edit, static_parameters.restarts_postgres)
    # Spilo reads all of its backup settings from the pods' environment.
    if edit.old.backup != edit.new.backup and any(spec.backup and spec.backup.enabled for spec in (edit.old, edit.new)):
        yield "backup"
