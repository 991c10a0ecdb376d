"""The kinds of database that a life under `kind: Settings` can start from."""

from dataclasses import dataclass

from function.sandbox.objects import merge_patch
from tests.support import examples, existing
from tests.support.users import user
from tests.support.watch import watched

CLOUDS = ("aws-rds", "aws-aurora", "azure", "gcp-cloudsql")
GROUPS = {
    "alibaba-rds": "database.alibaba.crossplane.io",
    "aws-rds": "rds.aws.upbound.io",
    "aws-aurora": "rds.aws.upbound.io",
    "azure": "azure.upbound.io",
    "gcp-cloudsql": "sql.gcp.upbound.io",
    "cloudnative-pg": "postgresql.cnpg.io",
    "zalando": "acid.zalan.do",
}
CASES = [case for case in examples.CASES if case[0] in GROUPS]
"""A new back end joins the random runs once it is in GROUPS. Until then, each seed keeps its story."""
_ACCESS = [
    {"namespaces": ["team-a"], "allow": ["restore", "adopt"], "servers": [existing.OLD_NAME], "databases": ["team-a/*"]}
]
_LIKE_THE_PLATFORMS = {
    "aws-rds": {"storageEncrypted": True},
    "aws-aurora": {"storageEncrypted": True},
    "gcp-cloudsql": {
        "settings": {
            "ipConfiguration": {"privateNetwork": "projects/example/global/networks/main", "ipv4Enabled": False}
        }
    },
}
_OWN_PARAMETER = [{"name": "log_statement", "value": "ddl"}]
_OVERRIDES = {
    "aws-rds": {"parameters-*": {"spec": {"forProvider": {"parameter": _OWN_PARAMETER}}}},
    "gcp-cloudsql": {"server": {"spec": {"forProvider": {"settings": {"databaseFlags": _OWN_PARAMETER}}}}},
}


@dataclass
class Beginning:
    backend: str
    scope: str
    engine: str
    origin: str
    """`new`, `adopted` or `restored`."""
    verified: bool
    own_login: bool
    scheduled: bool
    """The administrator's password is rotated every 30 days."""
    users: int | None
    """How many it starts with. None never has any."""
    overridden: bool

    @classmethod
    def drawn(cls, rng):
        backend, scope = rng.choice(CASES)
        cloud, fixed = backend in CLOUDS, backend == "alibaba-rds"
        origin = "new" if fixed else rng.choices(["new", "adopted", "restored"], [12, 3 * cloud, 1 + 2 * cloud])[0]
        verified = rng.random() < (0.8 if backend == "zalando" else 0.4)
        rotates = not fixed and (verified or backend != "zalando")
        own_login = origin == "adopted" or (origin == "new" and not fixed and rng.random() < 0.25)
        return cls(
            backend,
            scope,
            engine=rng.choice(["postgres", "mysql"]) if cloud else "postgres",
            origin=origin,
            verified=verified,
            own_login=own_login,
            scheduled=rotates and not own_login and rng.random() < 0.25,
            users=None if fixed else rng.choices([None, 0, 1, 2, 7], [28, 3, 6, 2, 1])[0],
            overridden=backend in _OVERRIDES and origin == "new" and rng.random() < 0.05,
        )

    @property
    def rotates(self):
        return self.backend != "alibaba-rds" and (self.verified or self.backend != "zalando")

    @property
    def versions(self):
        if self.engine == "postgres":
            return ["16"] if self.backend == "alibaba-rds" else ["16", "17"]
        return ["8.0"] if self.backend == "aws-aurora" else ["8.0", "8.4"]

    def settings(self):
        settings = {"verifyLogin": {"enabled": self.verified}}
        if self.backend != "alibaba-rds":
            settings["access"] = _ACCESS
        if self.backend == "zalando" and self.users is not None:
            settings["zalando"] = {"providerSql": True}
        if self.overridden:
            settings["overrides"] = _OVERRIDES[self.backend]
        return settings

    def spec(self):
        spec = {"engine": self.engine, "version": self.versions[0]}
        if self.own_login:
            spec["credentials"] = {"secretRef": {"name": "my-login"}}
        if self.scheduled:
            spec["credentials"] = {"rotation": {"every": "720h"}}
        if self.users:
            spec["users"] = [user(f"user{number}") for number in range(self.users)]
        if self.origin == "adopted":
            spec |= existing.ADOPT
        elif self.origin == "restored":
            spec |= existing.RESTORE if self.backend in CLOUDS else {"restoreFrom": {"name": "source"}}
        if self.origin != "new" and self.backend in CLOUDS and self.users in (0, 2, 7):
            spec["database"] = "shop"
        return spec

    def simulation(self, rng):
        login = (existing.OLD_USER, existing.OLD_PASSWORD) if self.origin == "adopted" else ()
        objects = [examples.login_secret(*login)]
        if self.origin == "restored" and self.backend not in CLOUDS:
            secret = {"writeConnectionSecretToRef": {"name": "source-conn"}}
            objects.append(examples.xr(self.backend, self.scope, secret, name="source"))
        ports = ["port-only-at-create", "port-empty", "port-never"] if self.backend == "alibaba-rds" else None
        simulation = watched(
            self.backend,
            self.scope,
            spec=self.spec(),
            settings=self.settings(),
            objects=objects,
            faults=[rng.choice(ports)] if ports else [],
            seed=rng.randrange(100),
            remembers_requirements=rng.random() < 0.2,
        )
        if self.origin != "new" and self.backend in CLOUDS:
            self._seed(simulation)
        return simulation

    def whole_settings(self):
        return merge_patch(examples.composition(self.backend)["spec"]["pipeline"][-1]["input"], self.settings())

    def _seed(self, simulation):
        [cloud] = [each for each in simulation.providers if GROUPS[self.backend] in each.groups]
        aurora = f"aurora-{self.engine.replace('postgres', 'postgresql')}"
        cloud.seed(
            existing.OLD_NAME,
            engine=aurora if self.backend == "aws-aurora" else self.engine,
            version=self.versions[0],
            username=existing.OLD_USER,
            password=existing.OLD_PASSWORD,
            database="shop",
            **_LIKE_THE_PLATFORMS.get(self.backend, {}),
        )
