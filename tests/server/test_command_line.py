import subprocess
import sys

import pytest
from click.testing import CliRunner

import function
from function.main import PROGRAM, main
from function.server.config import Address
from tests.support.tools import REPOSITORY


def invoke(*arguments, **variables):
    return CliRunner().invoke(
        main, arguments, prog_name=PROGRAM, env={"TLS_SERVER_CERTS_DIR": None, "INSECURE": None, **variables}
    )


def test_version():
    result = invoke("--version")
    assert (result.exit_code, result.output) == (0, f"function-database {function.__version__}\n")


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ([], "give --tls-certs-dir"),
        (["--debug"], "give --tls-certs-dir"),
        (["simulat"], "No such command 'simulat'"),
        (["--insecur"], "--insecure"),
        (["--address", "9443"], "write host:port"),
        (["serve", "--max-recv-message-size", "0"], "--max-recv-message-size"),
    ],
)
def test_wrong_usage_exits_with_2_and_names_the_fix(arguments, hint):
    result = invoke(*arguments)
    assert result.exit_code == 2
    assert hint in result.output


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("se", "serve"), ("serve --ins", "--insecure"), ("--ver", "--version"), ("--debug --addr", "--address")],
)
def test_shell_completion(typed, offered):
    result = invoke(
        _FUNCTION_DATABASE_COMPLETE="bash_complete",
        COMP_WORDS=f"{PROGRAM} {typed}",
        COMP_CWORD=str(len(typed.split())),
    )
    assert result.output.split() == [f"plain,{offered}"]


@pytest.mark.parametrize(
    ("text", "written"),
    [(":9443", "0.0.0.0:9443"), ("[::1]:1", "[::1]:1"), ("localhost:0", "localhost:0")],
)
def test_addresses(text, written):
    assert str(Address.parse(text)) == written


@pytest.mark.parametrize("text", ["", "localhost", "::1:9443", "host:65536", "host:-1", "http://host:1", "host:١"])
def test_not_addresses(text):
    with pytest.raises(ValueError, match="write host:port"):
        Address.parse(text)


def test_the_server_loads_nothing_that_it_does_not_need_yet():
    code = (
        "import sys, function.main, function.cli.serve, function.fn, function.lookups, function.server.process;"
        "function.lookups.Lookups(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=REPOSITORY, text=True).split()
    heavy = {"boto3", "botocore", "jsonschema", "pg8000", "prometheus_client", "pymysql", "structlog", "yaml"}
    assert {*heavy, "function.sandbox"} & set(loaded) == set()
