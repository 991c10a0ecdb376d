"""The manual's pages and their code blocks."""

import re
import textwrap

from tests.support.tools import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]


def blocks_of(page):
    """Return the language and the text of each block."""
    found = re.findall(r"^ *```(\w+)\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)
    return [(language, textwrap.dedent(text)) for language, text in found]


def block(name, holding):
    """Return the one block of this page that holds this text."""
    [text] = (text for _, text in blocks_of(REPOSITORY / "docs" / name) if holding in text)
    return text
