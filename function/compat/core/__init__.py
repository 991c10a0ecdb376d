"""Modules that release 0.1.0 had in `function.core`. They can still be imported from there."""
