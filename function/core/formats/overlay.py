"""Merges one Secret's own options over the options that all Secrets share."""

from function.api.secret import SecretShape
from function.core.formats import presets


def overlaid(shared: SecretShape, own: SecretShape | None, engine: str | None) -> SecretShape:
    """Where the two disagree on a key, a label, an annotation or the path, the Secret's own wins."""
    if own is None:
        return shared
    kept = [
        name
        for name in shared.formats
        if name not in own.formats and not any(presets.clash(name, other, engine) for other in own.formats)
    ]
    return shared.model_copy(
        update={
            "formats": [*kept, *own.formats],
            "keys": shared.keys | own.keys,
            "mount_path": own.mount_path or shared.mount_path,
            "labels": shared.labels | own.labels,
            "annotations": shared.annotations | own.annotations,
        }
    )
