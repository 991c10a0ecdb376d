"""Every stored format, with its field names as released. docs/stored-formats.md lists them."""
