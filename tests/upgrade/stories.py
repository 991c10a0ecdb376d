"""Things that may be under way when the function is upgraded."""

from collections.abc import Callable
from typing import NamedTuple

from tests.publish import worlds
from tests.support import existing
from tests.support.users import user
from tests.support.watch import RecordingServers, Watch, provider_of, rotate, watched
from tests.upgrade import released

VERIFIED = {"verifyLogin": {"enabled": True}}
PRIVATE = {"ipConfiguration": {"privateNetwork": "projects/example/global/networks/main"}}
MYSQL = {"engine": "mysql", "version": "8.0"}


class Story(NamedTuple):
    begin: Callable
    """Returns a watched simulation that has not run yet."""
    act: Callable | None
    """What happens once that has converged. None is the story of its creation."""
    passes: int
    """For how many passes after that it is worth upgrading."""
    saved: tuple[int, ...]
    """After which of those passes the state is kept as a file."""

    def told_by_the_release(self, passes):
        """Return the simulation after that many passes. Its attribute `upgrade` puts the present function in."""
        simulation = self.begin()
        present, simulation.function = simulation.function, released.function_for(simulation)
        simulation.upgrade = lambda: setattr(simulation, "function", present)
        if self.act:
            simulation.converge()
            self.act(simulation)
        for _ in range(passes):
            simulation.step()
        return simulation


def example(backend, scope, **options):
    return lambda: watched(backend, scope, **options)


def beside(backend, engine, spec, scope="namespaced", **seeded):
    return lambda: existing.beside_old_server(backend, engine, spec, scope, **seeded)[0]


def published(resource, *, claim):
    def begin():
        simulation = worlds.world({"db": resource}, claim=claim, servers=RecordingServers())
        simulation.watch = Watch(simulation)
        return simulation

    return begin


def rest(simulation):
    pass


def rotate_with_a_false_echo(simulation):
    simulation.switch_fault("restart-mid-change")
    rotate(simulation)


def rotate_the_user(simulation):
    simulation.edit({"spec": {"users": [user("web", rotation={"token": "2"})]}})


def replace_the_server(simulation):
    provider = provider_of(simulation)
    simulation.watch.changes_allowed += "account-deleted" in provider.events
    provider.trigger("server-recreated")
    simulation.step(poll=True)


WEB = {"users": [user("web")]}
STORIES = {
    "creation-aws-rds": Story(example("aws-rds", "namespaced"), None, 9, (1,)),
    "creation-gcp-cloudsql": Story(example("gcp-cloudsql", "claim"), None, 10, (4,)),
    "creation-alibaba-rds": Story(example("alibaba-rds", "claim"), None, 7, (3,)),
    "creation-zalando": Story(example("zalando", "namespaced", settings=VERIFIED), None, 6, (1, 3)),
    "rotation-azure": Story(example("azure", "namespaced"), rotate, 6, (1, 2, 3, 4, 6)),
    "rotation-aws-aurora": Story(example("aws-aurora", "claim"), rotate, 6, (2,)),
    "rotation-cloudnative-pg": Story(example("cloudnative-pg", "claim"), rotate, 5, (1, 2)),
    "resend-azure": Story(example("azure", "claim", settings=VERIFIED), rotate_with_a_false_echo, 10, (4, 5, 7)),
    "users-azure": Story(example("azure", "namespaced", spec=WEB), None, 14, (9,)),
    "users-aws-rds": Story(example("aws-rds", "namespaced", spec=WEB), rest, 0, ()),
    "users-cloudnative-pg": Story(example("cloudnative-pg", "namespaced", spec=WEB), rotate_the_user, 4, (1, 4)),
    "grace-azure": Story(example("azure", "claim", spec=WEB), rotate_the_user, 8, (2, 8)),
    "grace-gcp-cloudsql": Story(example("gcp-cloudsql", "namespaced", spec=WEB | MYSQL), rotate_the_user, 5, ()),
    "adoption-aws-rds": Story(beside("aws-rds", "postgres", existing.ADOPT), rest, 0, ()),
    "adoption-azure": Story(beside("azure", "mysql", existing.ADOPT), None, 6, (1, 6)),
    "adoption-gcp-cloudsql": Story(
        beside("gcp-cloudsql", "postgres", existing.ADOPT, "claim", settings=PRIVATE), rest, 0, (0,)
    ),
    "restore-aws-rds": Story(beside("aws-rds", "postgres", existing.RESTORE, storageEncrypted=True), None, 13, (8,)),
    "restore-azure": Story(beside("azure", "postgres", existing.RESTORE), None, 12, (3, 12)),
    "replaced-alibaba-rds": Story(example("alibaba-rds", "claim"), replace_the_server, 6, (2,)),
    "replaced-gcp-cloudsql": Story(example("gcp-cloudsql", "namespaced"), replace_the_server, 8, (5,)),
    "publish-aws-rds": Story(published(worlds.rds(), claim=False), None, 8, (8,)),
    "publish-alibaba-rds": Story(published(worlds.alibaba(), claim=True), None, 9, (3, 9)),
}
