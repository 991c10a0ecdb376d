"""The `status` command: lists the databases with their state, or explains the state of one."""

from function.cli.status.command import status

__all__ = ["status"]
