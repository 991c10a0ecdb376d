"""Whether the primary has given each role its rights, and how to make it report that."""

from collections.abc import Iterator

from function.backend_api import issues
from function.backend_api.issues import MINUTE, Issue
from function.backend_api.names import digest
from function.backends.cloudnative_pg import contents
from function.backends.cloudnative_pg.kinds import ROLES_CHECK
from function.backends.cloudnative_pg.settings import Given

_NEXT_CHECK = {"1": "2", "2": "3", "3": "3"}


def wake_up_call(given: Given) -> str | None:
    """Return an annotation value that changes a few times while a role is pending.

    The primary compares roles with their spec only when the Cluster changes. Granting a membership does not change the
    Cluster, so the role would otherwise stay pending forever.
    """
    server = given.server
    if server is None or not contents.pending_roles(server):
        return None
    state = digest(f"{server.metadata.text('generation')} {server.digest('status', 'managedRolesStatus')}", 8)
    last_state, _, check = server.annotation(ROLES_CHECK).partition("/")
    return f"{state}/{_NEXT_CHECK.get(check, '1') if state == last_state else '1'}"


def problems(given: Given) -> Iterator[Issue]:
    spec, server = given.spec, given.server
    if server is None:
        return
    if error := contents.login(server, spec.credentials.username or "").error:
        yield issues.held_back("spec.credentials", f"the primary cannot change the administrator's role: {error}")
    # The status calls a role reconciled until the primary sees an edit, but names its password until that is disabled.
    can_log_in = (name for name in given.ended_logins if contents.login(server, name).applied_version)
    for name in sorted({*contents.pending_roles(server), *can_log_in} - {spec.credentials.username}):
        if error := contents.login(server, name).error:
            yield issues.held_back("spec.users", f"the primary cannot change the role {name}: {error}")
        else:
            yield issues.applying("spec.users", f"the primary has not changed the role {name} yet", 15 * MINUTE)
