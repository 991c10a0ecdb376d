"""Which changes restart an Aurora cluster or one of its instances. Changing the capacity range does not."""

from collections.abc import Iterator

from function.backend_api.restarts import Edit
from function.backends.aws_aurora.decide import SERVERLESS
from function.backends.common.aws import restarts

CLUSTER = restarts.upgrade("dbClusterParameterGroupName") | restarts.overridable("networkType", "port")
INSTANCE = restarts.SIZE | restarts.overridable("caCertIdentifier")


def edits(edit: Edit) -> Iterator[str]:
    yield from edit.upgrade()
    old, new = (
        size and (SERVERLESS if size.max_capacity else size.class_for(edit.new.engine))
        for size in (edit.old_size, edit.new_size)
    )
    members = edit.resources.of_kind("ClusterInstance")
    if new and new != old and {each.text("status", "atProvider", "instanceClass") for each in members} != {new}:
        yield "size"
