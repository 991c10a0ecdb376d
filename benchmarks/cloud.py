"""A stand-in for RDS and Secrets Manager, on loopback, that counts the calls it gets."""

import contextlib
import json
import os
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from tests.support.processes import LOOPBACK

_INSTANCE = """<DescribeDBInstancesResponse><DescribeDBInstancesResult><DBInstances><DBInstance>
<MasterUsername>app</MasterUsername><Endpoint><Address>{name}.{domain}</Address><Port>5432</Port></Endpoint>
<MasterUserSecret><SecretArn>{name}</SecretArn><SecretStatus>active</SecretStatus></MasterUserSecret>
</DBInstance></DBInstances></DescribeDBInstancesResult></DescribeDBInstancesResponse>"""


@contextlib.contextmanager
def counting(domain: str, password_of: Callable[[str], str]) -> Iterator[tuple[dict[str, str], list[str]]]:
    """Yield the environment that sends a function's look-ups here, and the list of the servers asked about."""
    asked: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            if "X-Amz-Target" in self.headers:
                name = json.loads(body)["SecretId"]
                answer = json.dumps({"SecretString": json.dumps({"password": password_of(name)})})
            else:
                [name] = parse_qs(body)["DBInstanceIdentifier"]
                answer = _INSTANCE.format(name=name, domain=domain)
            asked.append(name)
            self.send_response(200)
            self.send_header("Content-Length", str(len(answer)))
            self.end_headers()
            self.wfile.write(answer.encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer((LOOPBACK, 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        environment = {
            **dict.fromkeys(("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"), "dummy"),
            **dict.fromkeys(("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"), os.devnull),
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ENDPOINT_URL": f"http://{LOOPBACK}:{server.server_port}",
        }
        try:
            yield environment, asked
        finally:
            server.shutdown()
