"""What an instance has now."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from function.backend_api.manifests import as_dict, as_list, dig
from function.backend_api.objects import Observed
from function.backends.common import managed


@dataclass(frozen=True)
class Present:
    region: str = ""
    version: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)
    instance: Observed | None = None

    @classmethod
    def of(cls, instance: Observed | None) -> "Present":
        """Read the status. While that is blank, use the spec that was last sent, unless the cloud rejected it."""
        if instance is None:
            return cls()
        fields = instance.at("status", "atProvider")
        if not fields.has("settings"):
            if managed.was_never_made(instance):
                return cls()
            fields = instance.at("spec", "forProvider")
        return cls(fields.text("region"), fields.text("databaseVersion"), as_dict(fields.get("settings")), instance)

    def kept(self, name: str) -> "Present":
        """Return the instance as it is to be kept, to read one of its settings from. See `managed.enforced`."""
        sent = self.instance and managed.enforced(self.instance)
        if not (sent and sent.has("settings", "tier")):
            return self
        value = sent.get("settings", name)
        # Nothing is enforced within a block that was not sent.
        if value is None and isinstance(self.settings.get(name), dict):
            return self
        return replace(self, settings={**self.settings, name: value})

    def text(self, *path: str) -> str:
        value = dig(self.settings, path)
        return value if isinstance(value, str) else ""

    def number(self, *path: str) -> int:
        value = dig(self.settings, path)
        return int(value) if isinstance(value, int | float) and 0 < value < 2**53 else 0

    def is_on(self, *path: str) -> bool:
        return dig(self.settings, path) is True

    def entries(self, *path: str) -> list[dict[str, Any]]:
        return as_list(dig(self.settings, path), dict)

    @property
    def flags(self) -> dict[str, str]:
        return {str(flag.get("name")): str(flag.get("value") or "") for flag in self.entries("databaseFlags")}

    @property
    def keeps_logs(self) -> bool:
        """Whether it can be restored to a point in time."""
        names = ("pointInTimeRecoveryEnabled", "binaryLogEnabled")
        return any(self.is_on("backupConfiguration", name) for name in names)
