"""The error that excludes one database from a migration."""


class CannotMoveError(Exception):
    """One database cannot be moved. The message gives the cause and the fix."""
