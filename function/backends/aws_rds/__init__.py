"""RDS instances through provider-upjet-aws."""

from function.backend_api.backend import Backend
from function.backends.aws_rds import build, decide, read, restarts, settings
from function.backends.common.aws import identifiers, logins
from function.backends.common.sql_users import extensions as sql_extensions

BACKEND = Backend(
    reader=read.READER,
    settings=settings.RULES,
    spec=decide.RULES,
    logins=logins.rules,
    resources=build.RESOURCES,
    server_kind=lambda _, legacy: read.INSTANCE.in_scope(legacy=legacy),
    build=build.build,
    optional_kinds=lambda _, legacy: [decide.SNAPSHOTS.kind.in_scope(legacy=legacy)],
    identifiers=identifiers.of,
    health=read.health,
    lookup_service="rds-instance",
    read_extension=sql_extensions.read,
    describe=read.describe,
    restarting_edits=restarts.edits,
)
