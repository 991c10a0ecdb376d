"""Aurora clusters through provider-upjet-aws."""

from function.backend_api.backend import Backend
from function.backends.aws_aurora import build, decide, read, restarts, settings
from function.backends.common.aws import identifiers, logins, resources
from function.backends.common.sql_users import extensions as sql_extensions

BACKEND = Backend(
    reader=read.READER,
    settings=settings.RULES,
    spec=decide.RULES,
    logins=logins.rules,
    resources=build.RESOURCES,
    server_kind=lambda _, legacy: read.CLUSTER.in_scope(legacy=legacy),
    build=build.build,
    optional_kinds=lambda _, legacy: [each.in_scope(legacy=legacy) for each in (read.INSTANCE, decide.SNAPSHOTS.kind)],
    identifiers=identifiers.of,
    health=resources.health,
    lookup_service="rds-cluster",
    read_extension=sql_extensions.read,
    describe=read.describe,
    restarting_edits=restarts.edits,
    # When the cluster has no reader, this endpoint points to the writer.
    extra_keys=frozenset({"reader-endpoint"}),
)
