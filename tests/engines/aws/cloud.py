"""RDS and EC2 for the real Terraform provider: moto, behind the table of refusals, with an SQL server for each."""

import io
import re
import secrets
import threading
from contextlib import ExitStack
from unittest import mock
from urllib.parse import parse_qsl
from xml.sax.saxutils import escape

from moto.core import DEFAULT_ACCOUNT_ID
from moto.core.utils import camelcase_to_underscores
from moto.ec2 import ec2_backends
from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
from moto.rds.models import rds_backends
from werkzeug import Request as HttpRequest
from werkzeug import Response

from function.sandbox.providers.aws import Aws
from function.sandbox.providers.storage import Contents, Storage
from tests.engines.aws import catalog, rds
from tests.engines.aws.kinds import KINDS
from tests.engines.aws.refusals import NEW, REFUSALS, Call, refusal_of
from tests.engines.stand_in import Request, StandIn

# The examples' own.
REGION, VPC = "eu-west-1", "vpc-0123456789abcdef0"
SUBNETS = ("subnet-0123456789abcdef0", "subnet-0123456789abcdef1")
NODES = "sg-0123456789abcdef0"
ELSEWHERE = {"dbSubnetGroupName": "theirs", "vpcSecurityGroupIds": ["sg-0fedcba9876543210"]}
"""The fields that seed a server in another network."""

_MOTO_NAMES = {
    "instanceClass": "db_instance_class",
    "iamDatabaseAuthenticationEnabled": "enable_iam_database_authentication",
    "enabledCloudwatchLogsExports": "enable_cloudwatch_logs_exports",
    "maintenanceWindow": "preferred_maintenance_window",
}


class AwsCloud(StandIn):
    plugin = "aws"
    kinds = KINDS
    simulator = Aws
    # The last two hold the time at which the XR was made.
    incomparable = frozenset({"vpcSecurityGroupIds", "securityGroupId", "finalSnapshotIdentifier", "name"})
    # An adopted cluster's range is repeated in initProvider as the provider reports it, and never sent.
    tolerated_objections = ("expected serverlessv2_scaling_configuration.0.seconds_until_auto_pause",)

    def __init__(self, folder, authority):
        super().__init__(folder, authority)
        self._patches = ExitStack()
        no_images = mock.patch.dict("os.environ", MOTO_EC2_LOAD_DEFAULT_AMIS="false")
        for patch in (no_images, *rds.corrections()):
            self._patches.enter_context(patch)
        self._moto = DomainDispatcherApplication(create_backend_app)
        self._lock = threading.Lock()
        self._ec2 = ec2_backends[DEFAULT_ACCOUNT_ID][REGION]
        self._add_network(VPC, SUBNETS, NODES)
        self._add_network("vpc-0fedcba9876543210", ("subnet-a", "subnet-b"), *ELSEWHERE["vpcSecurityGroupIds"])
        self.url = self.serve(self._answer)
        self.reset(self.servers)

    def close(self):
        super().close()
        self._patches.close()

    def environment(self):
        # With the provider's own switch for replaying tests, it does not sleep while it waits.
        replaying = {"VCR_MODE": "REPLAY_ONLY", "VCR_PATH": self.folder}
        return {"AWS_EC2_METADATA_DISABLED": "true", "AWS_ENDPOINT_URL": self.url, **replaying}

    def configuration(self):
        return {
            "region": REGION,
            "access_key": "testing",
            "secret_key": "testing",
            # Under load the SDK now and then closes a connection while it still reads the answer.
            "max_retries": 3,
            "skip_credentials_validation": True,
            "skip_metadata_api_check": "true",
            "skip_requesting_account_id": True,
            "endpoints": [dict.fromkeys(("rds", "ec2", "sts", "iam", "kms", "secretsmanager"), self.url)],
        }

    def reset(self, servers):
        super().reset(servers)
        rds_backends.clear()
        self.rds = self.region(REGION)
        self.rds.create_db_subnet_group(ELSEWHERE["dbSubnetGroupName"], "", self._subnets("subnet-a", "subnet-b"), [])
        for group in list(self._ec2.groups[VPC].values()):
            if group.name not in ("default", NODES):
                del self._ec2.groups[VPC][group.id]
        self.fail_once = lambda call: False
        """Picks one request to fail, as a passing fault would."""
        self._storage, self._snapshots, self._managed_passwords = {}, {}, {}
        self._done = {}
        """The answer to each change that was made, by the ID that the SDK gives all attempts at one request."""

    def region(self, name):
        return rds_backends[DEFAULT_ACCOUNT_ID][name]

    def seed(self, name, *, engine, version, username, password, database=None, snapshot=None, **fields):
        backend = self.region(fields.pop("region", REGION))
        tags = [{"Key": key, "Value": value} for key, value in fields.pop("tags", {}).items()]
        options = {_MOTO_NAMES.get(field, camelcase_to_underscores(field)): value for field, value in fields.items()}
        options = {"engine": engine, "engine_version": version, "backup_retention_period": 7, "tags": tags} | options
        options |= {"master_username": username, "master_user_password": password}
        small = {"db_instance_class": "db.t4g.medium"}
        if engine.startswith("aurora"):
            server = backend.create_db_cluster({"db_cluster_identifier": name, "database_name": database} | options)
            member = {"db_instance_identifier": f"{name}-1", "db_cluster_identifier": name, "engine": engine}
            backend.create_db_instance(member | small)
        else:
            usual = {"db_instance_identifier": name, "db_name": database, "allocated_storage": 20}
            server = backend.create_db_instance(usual | small | options)
        self._start(server, Contents({username: password}, {database: username} if database else {}, {username}))
        if fields.get("manageMasterUserPassword"):
            self._managed_passwords[name] = password
        if snapshot:
            take = backend.create_db_cluster_snapshot if engine.startswith("aurora") else backend.create_db_snapshot
            take(name, snapshot)
            self._snapshots[snapshot] = self._storage[name].contents()

    def trigger(self, event, server=None):
        for each in filter(None, map(self.find, [server] if server else list(self._storage))):
            if event == "minor-upgrade":
                for one in (each, *map(self.find, getattr(each, "replicas", ()))):
                    one.engine_version = catalog.next_minor(one.engine, one.engine_version)
            elif event == "storage-autoscaled":
                grown = min(each.allocated_storage + max(10, each.allocated_storage // 10), each.max_allocated_storage)
                self.rds.modify_db_instance(each.resource_id, {"allocated_storage": grown})
            elif event == "managed-password-rotated":
                self._manage_password(each)
            elif event == "instance-failed":
                each.status = "failed"
            else:
                super().trigger(event, server)

    def describe(self, service, region, identifier):
        server = self.find(identifier)
        return server and {
            "endpoint": _hosts(server)[0],
            "port": server.port,
            "reader_endpoint": getattr(server, "reader_endpoint", None),
            "username": server.master_username,
            "password": self._managed_passwords.get(identifier),
        }

    def find(self, name):
        """Return moto's cluster or instance."""
        return self.rds.clusters.get(name) or self.rds.databases.get(name)

    def _add_network(self, vpc, subnets, group):
        with (
            mock.patch("moto.ec2.models.vpcs.random_vpc_id", return_value=vpc),
            mock.patch("moto.ec2.models.subnets.random_subnet_id", side_effect=subnets),
        ):
            self._ec2.create_vpc("10.0.0.0/16")
            for number, zone in enumerate("ab"):
                self._ec2.create_subnet(vpc, f"10.0.{number}.0/24", availability_zone=REGION + zone)
        with mock.patch("moto.ec2.models.security_groups.random_security_group_id", return_value=group):
            self._ec2.create_security_group(group, "Someone else's", vpc)

    def _subnets(self, *ids):
        return list(map(self._ec2.get_subnet, ids))

    def _answer(self, environ, start_response):
        request = HttpRequest(environ)
        body, invocation = request.get_data(), request.headers.get("Amz-Sdk-Invocation-Id")
        fields = dict(parse_qsl(body.decode(), keep_blank_values=True))
        action = fields.pop("Action")
        with self._lock:
            if action.startswith(("Describe", "List")):
                response = self._ask_moto(environ, body)
            elif invocation in self._done:
                # The SDK lost the answer under load. Making the change twice would fail the test at random.
                response = self._done[invocation]
            else:
                response = self._change(Call(self.rds, action, fields), environ, body)
                if invocation and response.status_code == 200:
                    self._done[invocation] = response
        return response(environ, start_response)

    def _ask_moto(self, environ, body):
        answer = Response.from_app(self._moto, environ | {"wsgi.input": io.BytesIO(body)}, buffered=True)
        # The provider does not know its own account here, and would take this one for another's.
        text = re.sub(r"<userId>\d+</userId>", "", answer.get_data(as_text=True))
        text = re.sub(r"<(RequestI[dD])>.*?</", r"<\1>0</", text)
        return Response(text, answer.status, content_type="text/xml")

    def _change(self, call, environ, body):
        if self.fail_once(call):
            self.fail_once = lambda call: False
            response = _error("InvalidDBInstanceState", "The instance is not available just now")
        elif broken := refusal_of(call):
            response = _error(REFUSALS[broken].code, REFUSALS[broken].message.format(call=call))
        else:
            response = self._ask_moto(environ, body)
        refusal = ""
        if response.status_code == 200:
            self._follow(call)
        else:
            refusal = re.search(r"<Message>(.*)</Message>", response.get_data(as_text=True), re.DOTALL)[1]
        self.requests.append(Request(call.action, call.name, call.fields, refusal))
        return response

    def _follow(self, call):
        """Do to the SQL servers what the request did in RDS."""
        server = self.find(call.name)
        if call.action.startswith("Delete") and call.name in self._storage:
            storage = self._storage.pop(call.name)
            self._snapshots[call.text("FinalDBSnapshotIdentifier")] = storage.contents()
            self.servers.destroy(storage.sql)
        elif call.action == "CreateDBInstanceReadReplica":
            self.servers.alias(self._storage[call.source.resource_id].sql, server.address)
        elif call.is_member:
            if call.action == "CreateDBInstance":
                self._storage[server.db_cluster_identifier].open()
        elif call.action in NEW.split():
            self._start(server, self._first_contents(call), answers=not call.of_cluster)
        if call.text("ManageMasterUserPassword") == "true":
            self._manage_password(server)
        elif password := call.text("MasterUserPassword"):
            self._storage[call.name].set_admin(server.master_username, password)

    def _first_contents(self, call):
        if snapshot := call.text("DBSnapshotIdentifier", "SnapshotIdentifier"):
            return self._snapshots[snapshot]
        if call.source:
            return self._storage[call.source.resource_id].contents()
        database, username = call.text("DBName", "DatabaseName"), call.text("MasterUsername")
        return Contents({username: secrets.token_hex()}, {database: username} if database else {}, {username})

    def _start(self, server, contents, *, answers=True):
        engine = {"aurora-postgresql": "postgres", "aurora-mysql": "mysql"}.get(server.engine, server.engine)
        first, *further = _hosts(server)
        storage = self._storage[server.resource_id] = Storage(self.servers.start(engine, first, server.port), contents)
        for host in further:
            self.servers.alias(storage.sql, host)
        if answers:
            storage.open()

    def _manage_password(self, server):
        password = self._managed_passwords[server.resource_id] = secrets.token_hex(14)
        self._storage[server.resource_id].set_admin(server.master_username, password)


def _hosts(server):
    return [server.endpoint, server.reader_endpoint] if hasattr(server, "reader_endpoint") else [server.address]


def _error(code, message):
    """RDS's parser and EC2's each find the part that they know."""
    error = f"<Error><Code>{code}</Code><Message>{escape(message)}</Message></Error>"
    return Response(f"<ErrorResponse>{error}<Errors>{error}</Errors></ErrorResponse>", 400, content_type="text/xml")
