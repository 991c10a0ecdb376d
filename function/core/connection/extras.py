"""The Secret's additional keys, such as ca.crt. A key that is temporarily unknown keeps its last value."""

from collections.abc import Mapping
from dataclasses import replace

from function.backend_api.observation import SecretValue
from function.backend_api.rules import as_text
from function.core.connection.remembered import Remembered
from function.core.observe.resources import Resources
from function.frozen import copy_with


def read(
    offered: Mapping[str, str | SecretValue], resources: Resources, namespace: str, remembered: Remembered
) -> tuple[dict[str, str], Remembered]:
    state = remembered.state
    last = {} if state.replaced else remembered.last_published
    extras, versions = {}, dict(state.extra_versions)
    for key, source in offered.items():
        text = source if isinstance(source, str) else ""
        if isinstance(source, SecretValue) and source.name:
            is_unchanged = last.get(key) and source.version in ("", versions.get(key))
            secret = None if is_unchanged else resources.secret(source.name, namespace)
            if secret and (text := secret.data(source.key)):
                versions[key] = source.version
        if text := as_text(text) or last.get(key, ""):
            extras[key] = text
    if versions != state.extra_versions:
        remembered = copy_with(remembered, state=replace(state, extra_versions=versions))
    return extras, remembered
