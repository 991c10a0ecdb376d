"""How much one file may hold, so that a hostile one is refused early and in little memory."""

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 100
MAX_NODES = 250_000
MAX_ALIASED_NODES = 50_000

_SIZE = f"{MAX_BYTES // 2**20} MiB"
TOO_LARGE = f"larger than {_SIZE}: split the file"
TOO_DEEP = f"nested more than {MAX_DEPTH} levels deep: flatten it"
TOO_MANY = f"more than {MAX_NODES:,} keys and values in one file: split the file"
TOO_ALIASED = f"aliases expand to more than {MAX_ALIASED_NODES:,} values or {_SIZE}: use fewer aliases"
