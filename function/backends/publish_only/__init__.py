"""Readers for kinds that only the Publish input supports. Nothing here composes resources."""
