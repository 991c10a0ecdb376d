"""ApsaraDB RDS through provider-alibaba.

The provider reports the address and port only when it creates the instance. It generates the password itself and
publishes it once. It ignores every edit, and always requests a public endpoint.
"""

from function.backend_api.backend import Backend, LoginRules
from function.backends.alibaba_rds import build, decide, read, settings

_LOGINS = LoginRules(provider_makes_password=True)

BACKEND = Backend(
    reader=read.READER,
    settings=settings.RULES,
    spec=decide.RULES,
    logins=lambda *_: _LOGINS,
    resources=build.RESOURCES,
    server_kind=lambda _, legacy: build.INSTANCE if legacy else None,
    build=build.build,
    health=read.health,
    describe=read.describe,
)
