"""PostgreSQL in the cluster, run by CloudNativePG."""

from function.backend_api.backend import Backend, LoginRules, SecretLayout, plain_password_secret
from function.backend_api.names import Names
from function.backends.cloudnative_pg import build, decide, read, restarts, settings
from function.backends.cloudnative_pg.kinds import CLUSTER, DATABASE, OBJECT_STORE, POOLER, SCHEDULED_BACKUP


def _password_secret(names: Names, username: str, is_administrator: bool) -> SecretLayout:
    name = plain_password_secret(names, username, is_administrator).name
    # The operator watches only the Secrets that it owns or that have this label.
    return SecretLayout(name, "kubernetes.io/basic-auth", {"cnpg.io/reload": "true"})


_LOGINS = LoginRules(secret=_password_secret, read_user=read.user)

BACKEND = Backend(
    reader=read.READER,
    settings=settings.RULES,
    spec=decide.RULES,
    logins=lambda *_: _LOGINS,
    resources=build.RESOURCES,
    server_kind=lambda *_: CLUSTER,
    build=build.build,
    health=read.health,
    optional_kinds=lambda *_: (DATABASE, OBJECT_STORE, POOLER, SCHEDULED_BACKUP),
    read_extension=read.extension,
    describe=read.describe,
    restarting_edits=restarts.edits,
    in_cluster=True,
    extra_keys=frozenset({"ca.crt"}),
)
