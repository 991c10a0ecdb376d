"""Asks RDS about one server, and Secrets Manager for the password that RDS manages."""

import dataclasses
import json
import threading
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import boto3
import cachetools
from botocore import exceptions
from botocore.config import Config

from function.core.questions import CloudAnswer, CloudQuestion
from function.lookups import aws_backups, aws_keys, pool

_NOT_FOUND = {"DBInstanceNotFound", "DBInstanceNotFoundFault", "DBClusterNotFoundFault"}
_THROTTLING = {"Throttling", "ThrottlingException", "RequestLimitExceeded", "TooManyRequestsException", "429"}


class Report(NamedTuple):
    answer: CloudAnswer
    settled: bool = False
    """The answer is complete, and not about to change."""
    throttled: bool = False


class _Clients:
    """Clients of one session, which shares the large API models between them but is not safe for threads."""

    def __init__(self) -> None:
        self._session = boto3.Session()
        self._lock = threading.Lock()
        self._clients: cachetools.LRUCache[object, Any] = cachetools.LRUCache(64)

    def get(
        self, service: Literal["rds", "secretsmanager"], question: CloudQuestion, keys: aws_keys.Keys | None
    ) -> Any:
        identity = (service, question.region, question.timeout_seconds, keys)
        with self._lock:
            if client := self._clients.get(identity):
                return client
            client = self._session.client(
                service,
                region_name=question.region,
                aws_access_key_id=keys.access_key_id if keys else None,
                aws_secret_access_key=keys.secret_access_key if keys else None,
                aws_session_token=keys.session_token if keys else None,
                # The next reconcile is the retry.
                config=Config(
                    connect_timeout=question.timeout_seconds,
                    read_timeout=question.timeout_seconds,
                    retries={"total_max_attempts": 1},
                ),
            )
            # A client made without credentials never looks for them again, so it is not kept.
            if keys is None and self._session.get_credentials() is None:
                raise exceptions.NoCredentialsError
            self._clients[identity] = client
            return client


class Aws:
    def __init__(self) -> None:
        # Resolving the pod's identity can be slow, and must not block look-ups that have their own keys.
        self._with_keys = _Clients()
        self._with_pod_identity = _Clients()

    def look_up(self, question: CloudQuestion, credentials: Mapping[str, bytes] | None) -> Report:
        try:
            keys = None if credentials is None else aws_keys.read(credentials)
        except ValueError as error:
            return Report(CloudAnswer(error=f"function credentials {question.credentials_name!r}: {error}"))
        clients = self._with_keys if keys else self._with_pod_identity

        answer = CloudAnswer()
        try:
            rds = clients.get("rds", question, keys)
            server = _describe(rds, question)
            if question.with_backups:
                return Report(CloudAnswer(backups=aws_backups.list_backups(rds, question, server)))
            if server is None:
                return Report(answer)
            answer = _read_server(server)
            addressed = bool(answer.endpoint and answer.port)
            if not question.with_password:
                return Report(answer, settled=addressed)
            secret = server.get("MasterUserSecret", {})
            if secret.get("SecretStatus") == "creating":
                return Report(answer)
            if not secret.get("SecretArn"):
                return Report(dataclasses.replace(answer, error="RDS does not manage this server's password"))
            value = clients.get("secretsmanager", question, keys).get_secret_value(SecretId=secret["SecretArn"])
        except (exceptions.ClientError, exceptions.BotoCoreError) as error:
            failed = dataclasses.replace(answer, error=_cause(error, question))
            return Report(failed, throttled=_code(error) in _THROTTLING)

        password = _read_password(value)
        if password is None:
            return Report(dataclasses.replace(answer, error="the server's secret in Secrets Manager holds no password"))
        settled = addressed and secret.get("SecretStatus") != "rotating"
        return Report(dataclasses.replace(answer, password=password), settled)


def _describe(rds: Any, question: CloudQuestion) -> dict[str, Any] | None:
    """None only when RDS itself says that there is no such server."""
    try:
        if question.service == "rds-cluster":
            [server] = rds.describe_db_clusters(DBClusterIdentifier=question.identifier)["DBClusters"]
        else:
            [server] = rds.describe_db_instances(DBInstanceIdentifier=question.identifier)["DBInstances"]
    except exceptions.ClientError as error:
        if _code(error) in _NOT_FOUND:
            return None
        raise
    return dict(server)


def _read_server(server: dict[str, Any]) -> CloudAnswer:
    # An instance's endpoint is an object, a cluster's a host name.
    endpoint = server.get("Endpoint")
    host, port = (endpoint.get("Address"), endpoint.get("Port")) if isinstance(endpoint, dict) else (endpoint, None)
    return CloudAnswer(
        endpoint=host or None,
        port=port or server.get("Port") or None,
        reader_endpoint=server.get("ReaderEndpoint") or None,
        username=server.get("MasterUsername") or None,
    )


def _read_password(value: dict[str, Any]) -> str | None:
    try:
        password = json.loads(value["SecretString"])["password"]
    except (KeyError, TypeError, ValueError):
        return None
    return password if password and isinstance(password, str) else None


def _code(error: Exception) -> str | None:
    return error.response.get("Error", {}).get("Code") if isinstance(error, exceptions.ClientError) else None


def _cause(error: Exception, question: CloudQuestion) -> str:
    """Never return AWS's own message: it has request IDs, times and session names that change with each call."""
    match error:
        case exceptions.ClientError():
            return f"AWS answered {error.operation_name} with {_code(error)}"
        case exceptions.NoCredentialsError():
            return "the function's pod has no AWS identity; give it one, or add credentials to the Composition's step"
        case exceptions.ConnectTimeoutError() | exceptions.ReadTimeoutError():
            return pool.timed_out(question.timeout_seconds)
        case exceptions.ConnectionError():
            return f"cannot connect to AWS in {question.region}"
        case _:
            return f"the call to AWS failed with {type(error).__name__}"
