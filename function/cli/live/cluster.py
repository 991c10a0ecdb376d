"""Reads the cluster of the user's kubeconfig. It only ever gets and lists.

The client library authenticates and sends. Responses stay plain JSON, as its model objects are slow to build.
"""

import json
import os
from collections.abc import Collection, Iterator, Sequence
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import click
import urllib3
import yaml
from kubernetes import client, config, dynamic
from kubernetes.dynamic.exceptions import DynamicApiError

from function.cli.live.source import ForbiddenError, group_of
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET

_TIMEOUT_SECONDS = 30
_PAGE = 2000
_CRD = ("apiextensions.k8s.io/v1", "CustomResourceDefinition")
# These are large or many, and unrelated to databases.
_UNRELATED_SECRETS = "type!=helm.sh/release.v1,type!=kubernetes.io/service-account-token"
_NO_ANSWER = "check the kubeconfig's context and the network, or give --live"


class Cluster:
    is_whole = True

    def __init__(self, context: str | None, rights: str, namespaces: Collection[str] = ()) -> None:
        settings = client.Configuration(retries=0)
        try:
            path = os.environ.get("KUBECONFIG")
            config.load_kube_config(path, context, settings, persist_config=False)  # type: ignore[no-untyped-call]
        except (config.ConfigException, OSError, yaml.YAMLError, UnicodeDecodeError) as error:
            # A parser's error quotes the file, which contains credentials.
            why = "it is not YAML" if isinstance(error, yaml.YAMLError) else str(error).rstrip(".")
            if isinstance(error, UnicodeDecodeError):
                why = f"it is not {error.encoding} text"
            raise click.ClickException(f"cannot use the kubeconfig ({why}); set KUBECONFIG, or give --live") from None
        self._host, self._rights, self._namespaces = settings.host, rights, namespaces
        # The library's discovery asks for every group again whenever a kind is not found.
        self._client = dynamic.DynamicClient(client.ApiClient(settings), None, lambda *_: None)  # type: ignore[no-untyped-call]
        self._answers: dict[str, Object | None] = {}
        self._lists: dict[tuple[str, str, str], dict[tuple[str, str], Object] | ForbiddenError] = {}

    def composites(self) -> Sequence[Object]:
        definitions = self.every("apiextensions.crossplane.io", "CompositeResourceDefinition")
        return [xr for each in definitions for xr in self.every(each["spec"]["group"], each["spec"]["names"]["kind"])]

    def get(self, ref: Ref) -> Object | None:
        path = self._path(ref.api_version, ref.kind, ref.namespace)
        return self._once(f"{path}/{quote(ref.name, safe='')}") if path and ref.name else None

    def listed(self, ref: Ref) -> Object | None:
        namespace = ref.namespace if self._is_namespaced(*ref[:2]) else ""
        return self._list(*ref[:2], namespace if self._namespaces else "").get((namespace, ref.name))

    def every(self, group: str, kind: str) -> Sequence[Object]:
        versions = (self._once(f"/apis/{quote(group, safe='')}") or {}).get("versions", ())
        served = (each["groupVersion"] for each in versions if self._resource(each["groupVersion"], kind))
        api_version = next(served, None)
        return list(self._list(api_version, kind, "").values()) if api_version else []

    def instances(self, api_version: str, kind: str) -> Sequence[Object]:
        namespaces = self._namespaces if self._is_namespaced(api_version, kind) else ()
        return [each for namespace in namespaces or [""] for each in self._list(api_version, kind, namespace).values()]

    def crd(self, api_version: str, kind: str) -> Object | None:
        resource, group = self._resource(api_version, kind), group_of(api_version)
        return self.get(Ref(*_CRD, f"{resource['name']}.{group}")) if resource and group else None

    def _list(self, api_version: str, kind: str, namespace: str) -> dict[tuple[str, str], Object]:
        key = api_version, kind, namespace
        if key not in self._lists:
            try:
                self._lists[key] = {
                    (each["metadata"].get("namespace", ""), each["metadata"]["name"]): each
                    for each in self._items(*key)
                }
            except ForbiddenError as error:
                self._lists[key] = error
        found = self._lists[key]
        if isinstance(found, ForbiddenError):
            raise ForbiddenError(found.message)
        return found

    def _items(self, api_version: str, kind: str, namespace: str) -> Iterator[Object]:
        path, position = self._path(api_version, kind, namespace), None
        selector = _UNRELATED_SECRETS if (api_version, kind) == SECRET else None
        while path and (page := self._ask(path, limit=_PAGE, _continue=position, field_selector=selector)):
            # The items of a built-in kind come without their type.
            yield from ({"apiVersion": api_version, "kind": kind, **each} for each in page["items"])
            if not (position := page["metadata"].get("continue")):
                return

    def _path(self, api_version: str, kind: str, namespace: str) -> str | None:
        if not (resource := self._resource(api_version, kind)):
            return None
        within = f"/namespaces/{quote(namespace, safe='')}" if namespace and resource["namespaced"] else ""
        return f"{_root(api_version)}{within}/{resource['name']}"

    def _is_namespaced(self, api_version: str, kind: str) -> bool:
        return bool((self._resource(api_version, kind) or {}).get("namespaced"))

    def _resource(self, api_version: str, kind: str) -> Object | None:
        served = (self._once(_root(api_version)) or {}).get("resources", ())
        return next((each for each in served if each["kind"] == kind and "/" not in each["name"]), None)

    def _once(self, path: str) -> Object | None:
        if path not in self._answers:
            self._answers[path] = self._ask(path)
        return self._answers[path]

    def _ask(self, path: str, **query: Any) -> Object | None:
        try:
            response = self._client.request("GET", path, serialize=False, _request_timeout=_TIMEOUT_SECONDS, **query)
            answer: Object = json.loads(response.data)
        except DynamicApiError as error:
            if error.status == HTTPStatus.NOT_FOUND:
                return None
            refused = f"the cluster at {self._host} refused: {_words(error)}"
            if error.status == HTTPStatus.FORBIDDEN:
                raise ForbiddenError(f"{refused}; {self._rights}") from None
            fix = "log in again" if error.status == HTTPStatus.UNAUTHORIZED else "try again" if error.status else None
            raise click.ClickException(f"{refused}; {fix or _NO_ANSWER}") from None
        except urllib3.exceptions.HTTPError as error:
            why = getattr(error, "reason", error)
            raise click.ClickException(f"cannot reach the cluster at {self._host} ({why}); {_NO_ANSWER}") from None
        except ValueError:
            raise click.ClickException(
                f"{self._host} does not respond like a Kubernetes API server; {_NO_ANSWER}"
            ) from None
        return answer


def _root(api_version: str) -> str:
    """A team can write any text into its XR's references, and it must stay within the path's two parts."""
    group, _, version = (quote(part, safe="") for part in api_version.rpartition("/"))
    return f"/apis/{group}/{version}" if group else f"/api/{version}"


def _words(error: DynamicApiError) -> str:
    try:
        return str(json.loads(error.body or "")["message"])
    except (ValueError, KeyError, TypeError):
        return f"{error.status} {error.reason}"
