"""Azure creates an extension only if azure.extensions lists it. Some must also be in shared_preload_libraries."""

from collections.abc import Mapping

from function.api.spec import DatabaseSpec
from function.backends.azure.kinds import AzureInput

_ALLOWED, _PRELOADED = "azure.extensions", "shared_preload_libraries"
_PRELOADED_BY_DEFAULT = ("pg_cron", "pg_stat_statements")
_NEED_PRELOADING = frozenset(
    {"age", "anon", "credcheck", "pg_hint_plan", "pg_squeeze", "pgaudit", "pglogical", "timescaledb"}
).union(_PRELOADED_BY_DEFAULT)


def server_parameters(given: AzureInput) -> Mapping[str, str]:
    """Return spec.serverParameters plus what the extensions need. An adopted server's own lists are not replaced."""
    asked, used = given.spec.server_parameters, given.extensions_ever_listed
    needed = {}
    if used and (_ALLOWED in asked or not given.spec.adopt):
        needed[_ALLOWED] = ",".join(dict.fromkeys((*_entries(asked.get(_ALLOWED, "")), *sorted(used))))
    preloaded = _entries(asked[_PRELOADED]) if _PRELOADED in asked else _PRELOADED_BY_DEFAULT
    lacking = sorted(_NEED_PRELOADING.intersection(used).difference(preloaded))
    if lacking and (_PRELOADED in asked or not given.spec.adopt):
        needed[_PRELOADED] = ",".join((*preloaded, *lacking))
    return asked | needed


def is_allowed_on_server(given: AzureInput, key_prefix: str, extension: str) -> bool:
    """Whether the server reports the extension in each of the parameters that must list it."""
    parameters = server_parameters(given)
    for name in (_ALLOWED, _PRELOADED):
        if extension in _entries(parameters.get(name, "")):
            observed = given.resources.get(key_prefix + name)
            if observed is None or extension not in _entries(observed.text("status", "atProvider", "value")):
                return False
    return True


def needs_restart(extension: str, spec: DatabaseSpec) -> bool:
    """Whether adding the extension changes shared_preload_libraries."""
    asked = spec.server_parameters.get(_PRELOADED)
    return extension in _NEED_PRELOADING and extension not in (
        _PRELOADED_BY_DEFAULT if asked is None else _entries(asked)
    )


def _entries(text: str) -> tuple[str, ...]:
    return tuple(text.lower().replace(",", " ").split())
