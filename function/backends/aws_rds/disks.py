"""Chooses the disk of an instance or a replica."""

from typing import NamedTuple

from function.backend_api.objects import Observed
from function.backends.common.aws.resources import AwsInput

_LARGEST_GB = 65536
_NO_AUTOSCALING = 0
# From this size, gp3 has a higher baseline. Terraform would send the smaller disk's values, which RDS rejects.
_STRIPED_GB = 400
_STRIPED_BASELINE = (12000, 500)
"""IOPS, and MiB per second."""


class Disk(NamedTuple):
    """None leaves the value to RDS."""

    gb: int | None = None
    ceiling_gb: int | None = None
    iops: int | None = None
    throughput: int | None = None


def of_server(given: AwsInput) -> Disk:
    present = size_of(given.server, exists=given.was_available or bool(given.origin))
    if given.origin and not present:
        # A restored server starts with its source's disk, which may exceed both storageGB and the autoscaling limit.
        sent = given.server.number("spec", "forProvider", "maxAllocatedStorage") if given.server else 0
        return Disk(ceiling_gb=sent if sent and given.was_available else None)
    gb = _grown(present, given.spec.storage_gb)
    return Disk(gb, _ceiling(given, given.server, gb or present), *_performance(given.server, gb))


def of_replica(given: AwsInput, replica: Observed | None) -> Disk:
    """A replica starts with its source's disk size, and grows when the source does."""
    source, present = size_of(given.server), size_of(replica)
    gb = _grown(present, max(source, present)) if present else None
    return Disk(gb, _ceiling(given, replica, gb or source), *_performance(replica, gb))


def size_of(instance: Observed | None, *, exists: bool = True) -> int:
    """Return the disk's size. If an existing instance has a blank status, return the size that was last sent."""
    if instance is None:
        return 0
    present = instance.number("status", "atProvider", "allocatedStorage")
    return present or (instance.number("spec", "forProvider", "allocatedStorage") if exists else 0)


def _grown(present: int, wanted: int | None) -> int | None:
    """RDS grows a disk by at least 10%, also when it autoscales, and rejects an update that would shrink it."""
    if not wanted:
        return None
    return max(wanted, min(_a_tenth_more(present), _LARGEST_GB)) if wanted > present else present


def _ceiling(given: AwsInput, instance: Observed | None, gb: int) -> int | None:
    """RDS rejects an autoscaling limit that is less than 10% above the disk's size."""
    ceiling = given.section.autoscale_storage_to_gb
    if ceiling and ceiling >= _a_tenth_more(gb):
        return ceiling
    return _NO_AUTOSCALING if instance and _has_outgrown_ceiling(instance) else None


def _has_outgrown_ceiling(instance: Observed) -> bool:
    """Leaving a field out does not remove it if another manager owns it, as after the restore of a control plane."""
    sent = instance.at("spec", "forProvider")
    return 0 < sent.number("maxAllocatedStorage") < _a_tenth_more(sent.number("allocatedStorage"))


def _a_tenth_more(gb: int) -> int:
    return gb - gb // -10


def _performance(instance: Observed | None, gb: int | None) -> tuple[int, ...]:
    """Return the IOPS and throughput for a gp3 disk that is growing to 400 GB or more.

    RDS accepts neither for a smaller disk. A disk that is already large is left alone, so that extra performance that
    someone provisioned is not removed.
    """
    if instance is None or not gb or gb < _STRIPED_GB:
        return ()
    status, sent = instance.at("status", "atProvider"), instance.at("spec", "forProvider")
    kind = status.text("storageType")
    if not kind:
        return _STRIPED_BASELINE if sent.number("storageThroughput") else ()
    has_it = kind == "gp3" and status.number("allocatedStorage") >= _STRIPED_GB
    # An override or an adopted server may have another type.
    return _STRIPED_BASELINE if (sent.text("storageType") or kind) == "gp3" and not has_it else ()
