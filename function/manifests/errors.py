"""How a file that cannot be read is reported."""

from pathlib import Path

STDIN = Path("-")


class ManifestError(Exception):
    """Names the file, the line, the cause and the fix. It never quotes a value, which may be a password."""

    def __init__(self, path: Path, line: int | None, message: str) -> None:
        """Take a line counted from 1, or None for a fault of the whole file."""
        super().__init__(f"{'<stdin>' if path == STDIN else path}{f':{line}' if line else ''}: {message}")
        self.path = path
        self.line = line
        self.message = message


class ContentError(Exception):
    """A fault at a line, raised by code that does not know the file's name."""

    def __init__(self, line: int | None, message: str) -> None:
        """Take a line counted from 1."""
        super().__init__(message)
        self.line = line
        self.message = message
