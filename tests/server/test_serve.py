import signal
import socket
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import grpc
import psutil
import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from crossplane.function.proto.v1beta1 import run_function_pb2 as fnv1beta1
from crossplane.function.proto.v1beta1 import run_function_pb2_grpc as grpcv1beta1
from grpc_health.v1 import health_pb2, health_pb2_grpc
from prometheus_client.parser import text_string_to_metric_families

from tests.server.running import ANY_PORT, Server
from tests.support.certificates import Authority
from tests.support.processes import LOOPBACK, clean_environment, eventually, listening
from tests.support.tools import REPOSITORY

OK, UNAVAILABLE = grpc.StatusCode.OK, grpc.StatusCode.UNAVAILABLE
RUN_FUNCTION = "/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), "--insecure") as running:
        yield running


def client_of(authority, trusting=None):
    identity = authority.client()
    return grpc.ssl_channel_credentials((trusting or authority).pem, identity.key, identity.certificate)


def listeners(server):
    return [c for c in psutil.Process(server.pid).net_connections() if c.status == psutil.CONN_LISTEN]


def request_of_size(size):
    req = fnv1.RunFunctionRequest()
    req.input["padding"] = "x" * size
    return req


def nested_request(depth):
    req = fnv1.RunFunctionRequest()
    struct = req.observed.resources["server"].resource
    for _ in range(depth):
        struct = struct.fields["inner"].struct_value
    struct["leaf"] = 1
    return req.SerializeToString()


def failed_start(*arguments):
    command = [sys.executable, "-m", "tests.server.stub", *map(str, arguments)]
    environment = clean_environment(ADDRESS=ANY_PORT)
    result = subprocess.run(command, env=environment, cwd=REPOSITORY, capture_output=True, text=True, timeout=60)
    assert "Traceback" not in result.stderr
    return result.returncode, result.stderr.splitlines()[-1]


def test_v1beta1_gets_the_same_answer_as_v1(server):
    req = fnv1.RunFunctionRequest()
    req.desired.resources["earlier"].resource["kind"] = "Bucket"
    with server.channel() as channel:
        beta = grpcv1beta1.FunctionRunnerServiceStub(channel).RunFunction(
            fnv1beta1.RunFunctionRequest.FromString(req.SerializeToString())
        )
    assert beta.desired.resources["earlier"].resource["kind"] == "Bucket"
    assert fnv1.RunFunctionResponse.FromString(beta.SerializeToString()) == server.call(req)


def test_v1beta1_still_has_the_wire_format_of_v1():
    def layout(module):
        return {
            (message.name, field.name, field.number, field.type)
            for message in module.DESCRIPTOR.message_types_by_name.values()
            for field in message.fields
        }

    assert layout(fnv1beta1) == layout(fnv1)


@pytest.mark.parametrize("service", ["", "apiextensions.fn.proto.v1.FunctionRunnerService"])
def test_health(server, service):
    with server.channel() as channel:
        answer = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(service=service))
    assert answer.status == health_pb2.HealthCheckResponse.SERVING


def test_metrics_are_off_by_default(server):
    assert len(listeners(server)) == 1


@pytest.mark.parametrize(
    ("data", "is_decodable"),
    [
        pytest.param(b"\xff\xff\xff", False, id="garbage"),
        pytest.param(nested_request(30), True, id="30 levels"),
        pytest.param(nested_request(40), False, id="40 levels"),
    ],
)
def test_an_undecodable_request_gets_a_fatal_result_and_is_logged(tmp_path, data, is_decodable):
    with Server(tmp_path, "--insecure", module="function") as server, server.channel() as channel:
        rsp = fnv1.RunFunctionResponse.FromString(channel.unary_unary(RUN_FUNCTION)(data))
        [line] = server.logged("Refused the request")
    if is_decodable:
        [fatal] = [result for result in rsp.results if result.severity == fnv1.SEVERITY_FATAL]
        assert fatal.message.startswith("input: is missing")
    else:
        assert [(r.severity, r.reason) for r in rsp.results] == [(fnv1.SEVERITY_FATAL, "UndecodableRequest")]
        assert line["reasons"] == ["UndecodableRequest"]


def test_a_request_over_the_limit_is_refused_until_the_limit_is_raised(server, tmp_path):
    assert server.status_of_call(request_of_size(16 * 2**20 - 100)) == OK
    assert server.status_of_call(request_of_size(16 * 2**20)) == grpc.StatusCode.RESOURCE_EXHAUSTED
    with Server(tmp_path, "serve", "--insecure", "--max-recv-message-size", "17") as roomy:
        assert roomy.status_of_call(request_of_size(16 * 2**20)) == OK


def test_only_a_client_with_a_certificate_from_the_authority_is_served(tmp_path, authority):
    # No arguments and one variable, as Crossplane starts it.
    with Server(tmp_path, TLS_SERVER_CERTS_DIR=authority.server().write(tmp_path / "tls")) as server:
        assert server.status_of_call(credentials=client_of(authority)) == OK
        assert server.status_of_call(credentials=client_of(Authority("other"), trusting=authority)) == UNAVAILABLE
        assert server.status_of_call(credentials=grpc.ssl_channel_credentials(authority.pem)) == UNAVAILABLE
        assert server.status_of_call() == UNAVAILABLE


def test_renewed_certificates_are_picked_up_once_they_are_whole(tmp_path, authority):
    folder = authority.server().write(tmp_path / "tls")
    successor = Authority("successor")
    renewed = successor.server()
    with Server(tmp_path, "--tls-certs-dir", folder) as server:
        (folder / "tls.crt").write_bytes(renewed.certificate)
        assert [server.status_of_call(credentials=client_of(authority)) for _ in range(2)] == [OK, OK]
        assert len(server.logged("Keeping the previous certificates")) == 1

        renewed.write(folder)
        assert server.status_of_call(credentials=client_of(successor)) == OK
        assert server.status_of_call(credentials=client_of(authority, trusting=successor)) == UNAVAILABLE


def test_insecure_with_certificates_binds_one_plain_listener(tmp_path, authority):
    with Server(tmp_path, "--insecure", "--tls-certs-dir", authority.server().write(tmp_path / "tls")) as server:
        assert len(listeners(server)) == 1
        assert server.status_of_call() == OK


@pytest.mark.parametrize("flag", ["--address", "--metrics-address"])
def test_a_port_that_is_taken_fails_the_start(server, flag):
    code, message = failed_start("--insecure", flag, server.address)
    assert code == 1
    assert server.address in message
    assert message.endswith(f"change {flag}")


@pytest.mark.parametrize(("name", "content"), [("tls.key", None), ("tls.key", b"junk"), ("ca.crt", b"")])
def test_unusable_certificates_fail_the_start(tmp_path, authority, name, content):
    file = authority.server().write(tmp_path) / name
    if content is None:
        file.unlink()
    else:
        file.write_bytes(content)
    code, message = failed_start("--tls-certs-dir", tmp_path)
    assert code == 1
    assert name in message


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_lets_the_call_in_flight_finish(tmp_path, number):
    with (
        Server(tmp_path, "--insecure") as server,
        socket.create_server((LOOPBACK, 0)) as gate,
        ThreadPoolExecutor() as threads,
    ):
        gate.settimeout(30)
        in_flight = threads.submit(server.call, wait_for=gate.getsockname())
        with gate.accept()[0]:
            assert server.status_of_call() == OK, "a waiting call holds up no other"
            psutil.Process(server.pid).send_signal(number)
            # gRPC can leave a call that arrives just as it stops unanswered until the drain ends, so none is made then.
            eventually(lambda: not listening(int(server.address.rpartition(":")[2])), "the port to close")
            assert server.status_of_call() == UNAVAILABLE
        assert "wait_for" in in_flight.result().meta.tag
        assert server.exit_code() == 0
        assert "Traceback" not in server.log.read_text()


def test_metrics_count_outcomes_and_name_no_xr(tmp_path):
    with Server(tmp_path, "--insecure", "--metrics-address", ANY_PORT) as server:
        server.call(backend="azure", name="orders", missing=["port", "password"], lookup_failures=["login"])
        server.call(backend="azure", name="billing", rotated=True)
        server.call(fatal=True)
        server.call(fatal=True, crash="KeyError")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://{server.start['metrics']}/metrics") as answer:
            families = list(text_string_to_metric_families(answer.read().decode()))
    samples = {
        (sample.name.removeprefix("function_database_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
        if sample.name.startswith("function_database_") and not sample.name.endswith(("_bucket", "_sum"))
    }
    assert samples == {
        ("calls_total", "azure", "ok"): 2,
        ("calls_total", "none", "fatal"): 1,
        ("calls_total", "none", "crash"): 1,
        ("incomplete_secrets_total", "azure", "port"): 1,
        ("incomplete_secrets_total", "azure", "password"): 1,
        ("lookup_failures_total", "azure", "login"): 1,
        ("rotations_total", "azure"): 1,
        ("call_duration_seconds_count",): 4,
    }


def test_debug_logs_name_the_xr_and_hold_nothing_that_a_library_quotes(tmp_path):
    with Server(tmp_path, "--insecure", "--debug") as server:
        server.call(leak="planted-password", kind="SQLDatabase", namespace="team-a", name="orders")
    [line] = server.logged("Answered")
    assert (line["kind"], line["namespace"], line["name"]) == ("SQLDatabase", "team-a", "orders")
    assert server.logged("failed on %s")[0]["exception"] == "ValueError"
    assert server.logged("unhandled")
    assert "planted-password" not in server.log.read_text()


def test_the_real_function_answers_and_reports_its_outcome(tmp_path):
    with Server(tmp_path, "--insecure", module="function") as server:
        rsp = server.call(fnv1.RunFunctionRequest(meta=fnv1.RequestMeta(tag="empty")))
    assert rsp.meta.tag == "empty"
    assert [result.severity for result in rsp.results] == [fnv1.SEVERITY_WARNING, fnv1.SEVERITY_FATAL]
    assert [line["tag"] for line in server.logged("Refused the request")] == ["empty"]
