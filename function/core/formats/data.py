"""Puts a Secret's data together: the standard keys, then the formats, then the user's own keys."""

from dataclasses import replace

from function.api.secret import SecretShape
from function.core.formats import checks, escaping, standard, template, uris
from function.core.formats.connection import CA_KEY, Connection

# Kubernetes rejects a Secret over 1 MiB, which would keep a new password from being published.
MAX_OWN_KEYS_SIZE = 256 * 1024


def secret_data(connection: Connection, shape: SecretShape) -> dict[str, str]:
    """Return the Secret's data. Never raises: what check_shape or omissions reports is left out."""
    connection = _mounted(connection, shape)
    data = standard.data(connection)
    if shape.formats or shape.keys:
        data |= _further_keys(connection, shape, data)[0]
    return data


def omissions(connection: Connection, shape: SecretShape) -> list[tuple[str, str]]:
    """Return (Secret key, message) for what secret_data leaves out because of the connection's present values."""
    connection, found = _mounted(connection, shape), []
    if shape.formats or shape.keys:
        found = _further_keys(connection, shape, standard.data(connection))[1]
    if connection.engine == "mariadb" and not uris.mariadb_jdbc_can_hold_login(connection):
        reason = "MariaDB Connector/J cannot read this login from a URL; give it username and password separately"
        found.append(("jdbc-uri", f"has no login: {reason}"))
    return found


def remarks(connection: Connection, shape: SecretShape) -> list[tuple[str, str]]:
    """Return (field path below `secret`, message) for options that are applied but do less than a user may expect."""
    if not (shape.formats or shape.mount_path):
        return []
    connection = _mounted(connection, shape)
    presets = checks.fitting_presets(shape, connection.engine).items()
    found = [("formats", f"{name} {said}") for name, preset in presets if (said := preset.remark(connection))]
    if shape.mount_path and not connection.ca_file:
        why = f"the Secret has no {CA_KEY}" if connection.verifies else f"sslmode is {connection.sslmode}"
        found.append(("mountPath", f"has no effect while {why}"))
    return found


def _mounted(connection: Connection, shape: SecretShape) -> Connection:
    return replace(connection, mount_path=shape.mount_path.rstrip("/")) if shape.mount_path else connection


def _further_keys(
    connection: Connection, shape: SecretShape, values: dict[str, str]
) -> tuple[dict[str, str], list[tuple[str, str]]]:
    data: dict[str, str] = {}
    left_out: list[tuple[str, str]] = []
    for preset in checks.fitting_presets(shape, connection.engine).values():
        for name, write in preset.keys_for(shape).items():
            try:
                if name not in values and name not in data and (value := write(connection)):
                    data[name] = value
            except escaping.UnwritableError as error:
                left_out.append((name, f"is left out: {error}"))

    room = MAX_OWN_KEYS_SIZE
    # Sorted, because a request's maps have no order and the same keys must fit in every reconcile.
    for name, text in sorted(shape.keys.items()):
        if checks.key_name_problem(name, shape, connection.engine, connection.extras):
            continue
        try:
            value = template.render(template.parse(text), values)
        except template.TemplateError:
            continue
        except escaping.UnwritableError as error:
            left_out.append((name, f"is left out: {error}"))
            continue
        size = len(escaping.utf8(value))
        if size > room:
            left_out.append((name, f"is left out: your keys would be over {MAX_OWN_KEYS_SIZE // 1024} KiB; use fewer"))
            continue
        room -= size
        data[name] = value
    return data, left_out
