"""Checks a spec's PostgreSQL extensions against the platform's list, and against each other."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from function.api.extensions import HARMLESS_EXTENSIONS, MAX_FOR_ONE_SERVER
from function.api.problems import Problem, suggestion
from function.api.settings import Limits
from function.api.spec import DatabaseSpec
from function.backend_api import extensions

# People write the project's name, and PostgreSQL knows only the extension's.
_PROJECTS = {"pgvector": "vector", "pg_vector": "vector", "pgvectorscale": "vectorscale", "uuid_ossp": "uuid-ossp"}


def problems(spec: DatabaseSpec, limits: Limits) -> Iterator[Problem]:
    listed = extensions.listed(spec)
    if spec.engine != "postgres":
        for field in dict.fromkeys(each.field for each in listed):
            yield Problem(field, f"only postgres has extensions, and this is {spec.engine}; remove the field")
        return
    if spec.extensions and spec.database is None:
        yield Problem(
            "spec.extensions",
            "needs spec.database, because an adopted or restored server has its own databases; add it",
        )
    if len(listed) > MAX_FOR_ONE_SERVER:
        yield Problem("spec.databases", f"has more than {MAX_FOR_ONE_SERVER} extensions in all; remove some")

    allowed = HARMLESS_EXTENSIONS if limits.extensions is None else limits.extensions
    present = {(each.database, each.name) for each in listed}
    for database, name, field in listed:
        if (meant := _PROJECTS.get(name.lower(), name.lower())) != name:
            yield Problem(field, f"{name!r} is not PostgreSQL's name for it; did you mean {meant}?")
        elif not any(fnmatchcase(name, each) for each in allowed):
            fix = f"{suggestion(name, allowed)} " if allowed else ""
            yield Problem(field, f"{name!r} is not allowed; {fix}(the platform's list is Settings.limits.extensions)")
        elif lacking := [each for each in extensions.NEEDS.get(name, ()) if (database, each) not in present]:
            yield Problem(field, f"{name!r} needs {' and '.join(lacking)}; add that to the list")
