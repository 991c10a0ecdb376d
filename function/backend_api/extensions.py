"""The PostgreSQL extensions of a spec, in the order in which they can be created."""

from typing import NamedTuple

from function.api.spec import DatabaseSpec

# Neither provider-sql nor CloudNativePG creates an extension with CASCADE.
NEEDS = {
    "earthdistance": ("cube",),
    "pgrouting": ("postgis",),
    "postgis_raster": ("postgis",),
    "postgis_sfcgal": ("postgis",),
    "postgis_tiger_geocoder": ("postgis", "fuzzystrmatch"),
    "postgis_topology": ("postgis",),
    "vectorscale": ("vector",),
}


class Extension(NamedTuple):
    database: str
    name: str
    field: str
    """The list that names it, such as spec.databases[0].extensions."""


def listed(spec: DatabaseSpec) -> list[Extension]:
    """List the extensions, each after those that it depends on."""
    found = [Extension(spec.database or "", name, "spec.extensions") for name in spec.extensions]
    for index, entry in enumerate(spec.databases):
        if not entry.drop:
            found += [Extension(entry.name, name, f"spec.databases[{index}].extensions") for name in entry.extensions]
    return sorted(found, key=lambda each: (each.name in NEEDS, each))
