"""The CA certificates that a platform team wants published as ca.crt."""

import ssl
from functools import lru_cache
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from function.api.base import Model
from function.api.scalars import Label, ObjectName, SecretKey

MAX_VARIABLE_SIZE = 120 * 1024
"""envFrom turns every key into a variable, and Linux cannot start a program with a variable of 128 KiB."""


@lru_cache(maxsize=16)
def pem_problem(pem: str) -> str | None:
    """Say why this text cannot be published as ca.crt, if so."""
    if "PRIVATE KEY" in pem:
        return "holds a private key, which every team would get; leave only the certificates"
    if len(pem.encode(errors="replace")) > MAX_VARIABLE_SIZE:
        why = f"is over {MAX_VARIABLE_SIZE // 1024} KiB, so a pod that reads the Secret with envFrom could not start"
        return f"{why}; use the bundle of one region"
    try:
        # Comments between the certificates may be in any language.
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(cadata=pem.encode("ascii", "replace").decode())
    except (ssl.SSLError, ValueError):
        return "is not a list of PEM certificates; include each one from its BEGIN CERTIFICATE line to its END line"
    return None


def _certificates(pem: str) -> str:
    if problem := pem_problem(pem):
        raise ValueError(problem)
    return pem


class ConfigMapKey(Model):
    """One key of a ConfigMap."""

    name: ObjectName
    """The ConfigMap's name."""
    namespace: Label
    """Its namespace. App teams should not have write access to it."""
    key: SecretKey = "ca.crt"
    """The key that holds the certificates."""


class CaBundle(Model):
    """The CAs that sign the servers' certificates. Set either pem or configMapRef."""

    pem: Annotated[str, AfterValidator(_certificates)] | None = Field(default=None, repr=False)
    """The certificates, as PEM text."""
    config_map_ref: ConfigMapKey | None = None
    """A ConfigMap that holds them. A change there reaches every Secret within five minutes."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.pem is None) == (self.config_map_ref is None):
            raise ValueError("set exactly one of pem and configMapRef")
        return self
