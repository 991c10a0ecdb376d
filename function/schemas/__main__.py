"""Writes the generated files below the current folder: `make generate`."""

from pathlib import Path

from function.schemas import files

for name, text in files.generate().items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
