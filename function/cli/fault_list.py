"""Lists the faults that `simulate` can inject for one back end."""

import click

from function.api import problems
from function.cli import scenario
from function.sandbox.providers import PROVIDERS
from function.sandbox.providers.alibaba import Alibaba
from function.sandbox.providers.aws import Aws
from function.sandbox.providers.azure import Azure
from function.sandbox.providers.base import Provider
from function.sandbox.providers.cnpg import CloudNativePG
from function.sandbox.providers.gcp import Gcp
from function.sandbox.providers.provider_sql import ProviderSql
from function.sandbox.providers.zalando import Zalando

_BY_BACKEND: dict[str, tuple[type[Provider], ...]] = {
    "alibaba-rds": (Alibaba,),
    "aws-rds": (Aws, ProviderSql),
    "aws-aurora": (Aws, ProviderSql),
    "azure": (Azure, ProviderSql),
    "gcp-cloudsql": (Gcp, ProviderSql),
    "cloudnative-pg": (CloudNativePG,),
    "zalando": (Zalando, ProviderSql),
}


def _list_faults(ctx: click.Context, param: click.Parameter, name: str | None) -> None:
    if name is None or ctx.resilient_parsing:
        return
    # Publish has no back end, so the API group of a composed resource is accepted too.
    chosen = _BY_BACKEND.get(name) or [each for each in PROVIDERS if name in each.groups]
    if not chosen:
        hint = problems.suggestion(name, _BY_BACKEND)
        raise click.BadParameter(f"{name!r} is neither a back end nor a simulated provider's API group; {hint}")
    sections = {
        "Faults of the control plane": {key: fault.description for key, fault in scenario.CONTROL_PLANE_FAULTS.items()},
        **{f"Faults of {provider.groups[0]}": provider.known_faults for provider in chosen},
    }
    formatter = click.HelpFormatter(max_width=120)
    for title, faults in sections.items():
        if faults:
            with formatter.section(title):
                formatter.write_dl(faults.items())
    click.echo(formatter.getvalue(), nl=False)
    ctx.exit()


option = click.option(
    "--list-faults",
    metavar="BACKEND",
    is_eager=True,
    expose_value=False,
    callback=_list_faults,
    help="List a back end's faults, and exit.",
)
