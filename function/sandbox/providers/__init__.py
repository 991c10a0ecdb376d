"""Simulated providers: each behaves as the real one's source says, faults included."""

from function.sandbox.providers.base import Provider

PROVIDERS: tuple[type[Provider], ...] = ()
