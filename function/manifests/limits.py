"""How much one file may hold, so that an oversized one is rejected early and with little memory."""

from function.manifests.errors import ContentError

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 100
MAX_NODES = 250_000
MAX_ALIASED_NODES = 50_000

_SIZE = f"{MAX_BYTES // 2**20} MiB"
TOO_LARGE = f"larger than {_SIZE}: split the file"
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep: flatten it"
TOO_MANY = f"more than {MAX_NODES:,} keys and values in one file: split the file"
TOO_ALIASED = f"aliases expand to more than {MAX_ALIASED_NODES:,} values or {_SIZE}: use fewer aliases"


class Budget:
    """Counts the nodes of one walk through a file, and stops the walk at a limit."""

    def __init__(self) -> None:
        self._depth = self._nodes = self._aliased_nodes = self._aliased_text = 0

    def enter(self, line: int) -> None:
        if self._depth > MAX_DEPTH:
            raise ContentError(line, TOO_DEEP)
        self._depth += 1
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise ContentError(line, TOO_MANY)

    def leave(self) -> None:
        self._depth -= 1

    def repeat(self, line: int, text_length: int) -> None:
        """Count a node that an alias leads to again."""
        self._aliased_nodes += 1
        self._aliased_text += text_length
        if self._aliased_nodes > MAX_ALIASED_NODES or self._aliased_text > MAX_BYTES:
            raise ContentError(line, TOO_ALIASED)
