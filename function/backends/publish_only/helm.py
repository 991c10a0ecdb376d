"""Reads provider-helm's Release of a known chart. It reports no address or login, so those come from the chart."""

import re

from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.contents import Contents, Database, Login, SecretLayout
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import LoginObservation, ServerObservation
from function.backends.common import companions, managed
from function.backends.publish_only.charts import CHARTS, Chart, Installed, UnreadableError, Values
from function.frozen import copy_with

_VERSION = re.compile(r"[v^~]?([0-9]{1,9})(?:\.([0-9]{1,9}))?")
_MAP = "give the sources of endpoint, port, username and password under Publish.mapping"
_NO_LOGIN = "the chart creates no login with a password; set auth.username in its values"


def _chart(release: Observed) -> Chart | None:
    asked = release.at("spec", "forProvider", "chart")
    publisher = asked.text("repository").rstrip("/").rpartition("/")[2]
    known = next((each for each in CHARTS if each.name == asked.text("name") and publisher in each.publishers), None)
    # A url replaces the other fields. With no version, the provider installs the newest.
    if known is None or asked.text("url"):
        return None
    version = _VERSION.match(asked.text("version"))
    is_older = version and (int(version[1]), int(version[2] or 0)) < known.since
    return None if is_older else known


def _installed(release: Observed) -> Installed:
    chart = _chart(release)
    if chart is None:
        raise UnreadableError("uses a chart that the function does not know")
    return chart.installed(Values(release.at("spec", "forProvider")), companions.external_name(release))


def _namespace(release: Observed) -> str:
    return release.text("spec", "forProvider", "namespace") or release.metadata.text("namespace")


def _read(release: Observed, resources: ObservedResources) -> ServerObservation:
    ready, reason, error = managed.health(release)
    chart = _chart(release)
    state = release.text("status", "atProvider", "state") or reason
    seen = ServerObservation(chart.engine if chart else None, ready, state, error, sslmode="prefer")
    try:
        installed = _installed(release)
    except UnreadableError as unreadable:
        return copy_with(
            seen,
            never={"endpoint": f"the Release {unreadable}, which may change its Service or login; {_MAP}"},
            login=LoginObservation(usable=False),
        )
    host = f"{installed.service}.{_namespace(release)}.svc"
    return copy_with(
        seen,
        identity=host,
        observed={"endpoint": host, "port": installed.port},
        login=LoginObservation(gone=_NO_LOGIN),
    )


def _contents(release: Observed, resources: ObservedResources) -> Contents:
    try:
        installed = _installed(release)
    except UnreadableError:
        return Contents()
    logins = [_login(release, installed, *each) for each in (installed.user, installed.administrator) if each]
    owner = logins[0].username if logins else ""
    return Contents(logins, [Database(installed.database, owner)] if installed.database else [])


def _login(release: Observed, installed: Installed, username: str, key: str) -> Login:
    secret, namespace = installed.existing_secret or installed.secret, _namespace(release)
    marks = (
        ("annotations", "meta.helm.sh/release-name", companions.external_name(release)),
        ("annotations", "meta.helm.sh/release-namespace", namespace),
    )
    entry = f"apiVersion: v1, kind: Secret, name: {secret}, namespace: {namespace}, fieldPath: 'data[{key}]'"
    unchecked = ", skipPartOfReleaseCheck: true" if installed.existing_secret else ""
    fix = (
        "if it is in another cluster or namespace, have the provider read it: add to the Release's "
        f"spec.connectionDetails {{{entry}, toConnectionSecretKey: {key}{unchecked}}}"
    )
    return Login(
        username,
        LoginObservation(_detail(release, secret, key)),
        secret,
        built_in=(username, key) == installed.administrator,
        layout=SecretLayout("", key, namespace, () if installed.existing_secret else marks, fix),
    )


def _detail(release: Observed, secret: str, key: str) -> str:
    """Match a connection detail by where it is read from. Its name does not say whose password it is."""
    for each in release.each("spec", "connectionDetails"):
        is_the_secret = (each.text("kind"), each.text("name")) == ("Secret", secret)
        is_beside = each.text("namespace") in ("", _namespace(release))
        if is_the_secret and is_beside and each.text("fieldPath") in (f"data.{key}", f"data[{key}]"):
            return release.detail(each.text("toConnectionSecretKey"))
    return ""


def _is_standby(release: Observed) -> bool:
    try:
        return _installed(release).is_standby
    except UnreadableError:
        return False


READER = Reader(
    name="helm",
    server_kinds=frozenset({("helm.crossplane.io", "Release"), ("helm.m.crossplane.io", "Release")}),
    recognises=lambda release: _chart(release) is not None,
    evidence=Evidence.ECHOED,
    read=_read,
    contents=_contents,
    is_replica=_is_standby,
    gives_way=True,
)
