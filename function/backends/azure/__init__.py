"""Azure Database flexible servers, for PostgreSQL and MySQL, through provider-upjet-azure."""

from dataclasses import replace

from function.backend_api.backend import Backend
from function.backends.azure import build, kinds, read, restarts, settings
from function.backends.azure.decide import rules
from function.backends.common import cloud_pooler, managed, sql_users
from function.backends.common.sql_users import extensions as sql_extensions

_LOGINS = replace(sql_users.LOGINS, sent_with_server=True)

BACKEND = Backend(
    reader=read.READER,
    settings=settings.RULES,
    spec=rules.RULES,
    logins=lambda *_: _LOGINS,
    resources=build.RESOURCES,
    server_kind=lambda engine, legacy: kinds.kind(kinds.SERVER_KIND, engine, legacy=legacy),
    build=build.build,
    health=managed.health,
    optional_kinds=kinds.optional,
    pooler_keys=cloud_pooler.KEYS,
    identifiers=read.identifiers,
    read_extension=sql_extensions.read,
    describe=read.describe,
    restarting_edits=restarts.edits,
)
