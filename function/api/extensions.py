"""PostgreSQL extensions: valid names, and those that are allowed by default."""

from typing import Annotated

from pydantic import AfterValidator, Field

from function.api.scalars import each_once, text_like

MAX_FOR_ONE_DATABASE = 16
MAX_FOR_ONE_SERVER = 64

# These only add types, functions and indexes. Others can read the server's files, run programs or open connections.
HARMLESS_EXTENSIONS = (
    *("btree_gin", "btree_gist", "citext", "cube", "earthdistance", "fuzzystrmatch", "hstore", "intarray", "ltree"),
    *("pg_stat_statements", "pg_trgm", "pgcrypto", "postgis", "tablefunc", "unaccent", "uuid-ossp", "vector"),
)


_Name = Annotated[
    str, *text_like(r"^[A-Za-z][A-Za-z0-9_-]*$", 63, "an extension's name: a letter, then letters, digits, '_' and '-'")
]
Extensions = Annotated[
    list[_Name],
    Field(max_length=MAX_FOR_ONE_DATABASE, json_schema_extra={"x-kubernetes-list-type": "set"}),
    AfterValidator(each_once),
]
