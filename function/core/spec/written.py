"""Reads the spec that an app team wrote."""

from function.api.problems import InvalidError, Problem, parse
from function.api.spec import CROSSPLANE_FIELDS, DatabaseSpec
from function.backend_api.objects import Observed
from function.core.platform import Platform

_OWN_FIELDS = frozenset(field.alias or name for name, field in DatabaseSpec.model_fields.items())


def others_fields(platform: Platform, *, legacy: bool) -> set[str]:
    """Name the fields of a spec that belong to Crossplane or to the platform's other steps."""
    return {
        *CROSSPLANE_FIELDS,
        *platform.settings.extra_spec_fields,
        *(["writeConnectionSecretToRef"] if legacy else []),
    }


def read_spec(xr: Observed, platform: Platform, *, legacy: bool) -> DatabaseSpec:
    written = xr.at("spec").all_but(others_fields(platform, legacy=legacy))
    if written.keys().isdisjoint(_OWN_FIELDS):
        fix = "add it (postgres, mysql or mariadb). If this XR is not an SQL database, use the input kind Publish"
        try:
            parse(DatabaseSpec, written, "spec")
        except InvalidError as error:
            rest = (problem for problem in error.problems if problem.field != "spec.engine")
            raise InvalidError(Problem("spec.engine", f"is required; {fix}"), *rest) from None
    return parse(DatabaseSpec, written, "spec")


def with_username(spec: DatabaseSpec, username: str) -> DatabaseSpec:
    return spec.model_copy(update={"credentials": spec.credentials.model_copy(update={"username": username})})
