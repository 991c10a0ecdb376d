"""spec.databases and spec.users on a cloud's server, through provider-sql."""

from typing import Any, ClassVar

from function.core.blueprint import Blueprint
from function.core.observed import Observed
from function.core.plan import Manifest
from function.core.reading import LoginReading
from function.core.stock import Stock

RESOURCE_KEYS = ("sql-*",)


class SqlUsers:
    """List it before `Backend` in a back end's bases."""

    needs_admin_secret: ClassVar[bool] = True

    def read_login(self, server: Observed, stock: Stock, username: str) -> LoginReading:
        login = stock.get(f"sql-login-{username}")
        return LoginReading(login.detail("password") if login else "", usable=False)


def build(blueprint: Blueprint[Any], *, public_schema_is_foreign: bool = False) -> dict[str, Manifest]:
    """Return provider-sql's resources by key."""
    return {}
