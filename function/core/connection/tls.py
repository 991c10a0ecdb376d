"""Verified TLS: reads the platform's CA bundle, and checks that the sslmode can work."""

import ipaddress
from collections.abc import Iterator

from function.api.ca_bundle import CaBundle, pem_problem
from function.backend_api.issues import Issue, held_back
from function.backend_api.objects import Kind
from function.core import formats
from function.core.connection.remembered import Remembered
from function.core.request import Request

CONFIG_MAP = Kind("v1", "ConfigMap")


def read_bundle(
    bundle: CaBundle | None, request: Request, remembered: Remembered, root: str
) -> tuple[dict[str, str], list[Issue]]:
    """Return the key to publish. If the ConfigMap is missing or invalid, keep the last CA and block nothing else."""
    if bundle is None:
        return {}, []
    if (reference := bundle.config_map_ref) is None:
        return {formats.CA_KEY: bundle.pem or ""}, []
    where = f"the ConfigMap {reference.namespace}/{reference.name}"
    found = request.require(CONFIG_MAP, reference.name, reference.namespace)
    if found is None:
        trouble = f"{where} does not exist; create it with the key {reference.key}"
    elif not (pem := found.text("data", reference.key)):
        trouble = f"{where} has no value for the key {reference.key}; add it"
    elif problem := pem_problem(pem):
        trouble = f"the key {reference.key} of {where} {problem}"
    else:
        return {formats.CA_KEY: pem}, []
    last = remembered.last_published.get(formats.CA_KEY)
    meanwhile = f"Until then the Secret {'keeps its' if last else 'has no'} {formats.CA_KEY}"
    return {formats.CA_KEY: last} if last else {}, [held_back(f"{root}.caBundle", f"{trouble}. {meanwhile}")]


def mode_issues(sslmode: str, endpoint: str, root: str, *, has_ca: bool) -> Iterator[Issue]:
    """Report why the sslmode cannot work. It is still published, because a weaker one would skip verification."""
    field = f"{root}.sslmode"
    if sslmode in formats.VERIFYING_MODES and not has_ca:
        why = f"{sslmode} needs a CA, and the Secret has no {formats.CA_KEY}"
        yield held_back(field, f"{why}; set {root}.caBundle, or use require")
    if sslmode == "verify-full" and _is_ip_address(endpoint):
        why = "the server's certificate does not include the published IP address"
        yield held_back(field, f"{why}; use verify-ca")


def _is_ip_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
