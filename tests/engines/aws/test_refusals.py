"""Each row of the table of refusals is enforced: a request that breaks it gets that row's answer."""

import re

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import ClientError
from werkzeug.test import Client

from function.sandbox.memory_sql import MemoryServers
from tests.engines.aws.cloud import REGION, VPC
from tests.engines.aws.refusals import REFUSALS
from tests.engines.aws.stories import KEY

INSTANCE = {"DBInstanceIdentifier": "new", "DBInstanceClass": "db.t4g.small"}
LOGIN = {"MasterUsername": "app", "MasterUserPassword": "A-password-1"}


def create(**fields):
    request = INSTANCE | LOGIN | {"Engine": "postgres", "AllocatedStorage": 20} | fields
    return "create_db_instance", {name: value for name, value in request.items() if value is not None}


def modify(name, **fields):
    return "modify_db_instance", {"DBInstanceIdentifier": name, **fields}


def parameter(name, value):
    entry = {"ParameterName": name, "ParameterValue": value, "ApplyMethod": "immediate"}
    return "modify_db_parameter_group", {"DBParameterGroupName": "tuning", "Parameters": [entry]}


def replicate(source):
    return "create_db_instance_read_replica", INSTANCE | {"SourceDBInstanceIdentifier": source}


def restore_cluster(**fields):
    request = {"DBClusterIdentifier": "new", "SourceDBClusterIdentifier": "aurora", "UseLatestRestorableTime": True}
    return "restore_db_cluster_to_point_in_time", request | fields


def delete(name):
    return "delete_db_instance", {"DBInstanceIdentifier": name, "FinalDBSnapshotIdentifier": "last"}


BREACHES = {
    "identifier": create(DBInstanceIdentifier="a--b"),
    "username": create(MasterUsername="a" * 17),
    "reserved username": create(MasterUsername="admin"),
    "username with pg_": create(MasterUsername="pg_dba"),
    "database name": create(DBName="a-b"),
    "reserved database name": create(DBName="identity"),
    "no password": create(MasterUserPassword=None),
    "password": modify("small", MasterUserPassword="with/a-slash"),
    "password while managed": modify("managed", MasterUserPassword="A-password-1"),
    "unmanaged without password": modify("managed", ManageMasterUserPassword=False),
    "security group name": ("create_security_group", {"GroupName": "sg-prod", "Description": "d", "VpcId": VPC}),
    "tag": create(Tags=[{"Key": "team", "Value": "a,b"}]),
    "unknown version": create(EngineVersion="16.7"),
    "downgrade": ("modify_db_cluster", {"DBClusterIdentifier": "aurora", "EngineVersion": "16"}),
    "major upgrade without the flag": modify("small", EngineVersion="17"),
    "MySQL skips a major version": modify("source", EngineVersion="9.7", AllowMajorVersionUpgrade=True),
    "source before its replicas": modify("source", EngineVersion="8.0.42"),
    "group of another family": modify("small", EngineVersion="17", AllowMajorVersionUpgrade=True),
    "unknown parameter": parameter("nonsense", "1"),
    "value with a unit": parameter("work_mem", "64MB"),
    "static parameter at once": parameter("max_connections", "99"),
    "disk size": create(AllocatedStorage=10),
    "smaller disk": modify("small", AllocatedStorage=99),
    "IOPS on a small gp3 disk": modify("small", Iops=3000),
    "IOPS on a large gp3 disk": modify("small", AllocatedStorage=400, Iops=3000),
    "throughput of gp3": modify("small", AllocatedStorage=400, Iops=12000, StorageThroughput=3500),
    "IOPS on gp2": create(StorageType="gp2", Iops=3000),
    "IOPS of io1 against its size": create(StorageType="io1", AllocatedStorage=3000, Iops=1000),
    "autoscaling ceiling": modify("small", MaxAllocatedStorage=105),
    "disk is being optimised": modify("busy", AllocatedStorage=50),
    "capacity": (
        "modify_db_cluster",
        {"DBClusterIdentifier": "aurora", "ServerlessV2ScalingConfiguration": {"MinCapacity": 0.7, "MaxCapacity": 4}},
    ),
    "serverless without a range": modify("aurora-1", DBInstanceClass="db.serverless"),
    "retention": ("modify_db_cluster", {"DBClusterIdentifier": "aurora", "BackupRetentionPeriod": 0}),
    "windows overlap": modify("small", PreferredBackupWindow="04:45-05:15"),
    "no backups while there are replicas": modify("source", BackupRetentionPeriod=0),
    "source without backups": replicate("busy"),
    "replica of a managed password": replicate("managed"),
    "restore type": restore_cluster(RestoreType=""),
    "key for an unencrypted source": restore_cluster(KmsKeyId=KEY),
    "final snapshot of a failed instance": delete("failed"),
    "final snapshot of a replica": delete("replica"),
    "parameter group in use": ("delete_db_parameter_group", {"DBParameterGroupName": "tuning"}),
    "subnet group in use": ("delete_db_subnet_group", {"DBSubnetGroupName": "theirs"}),
}


@pytest.fixture(scope="module")
def clients(engine):
    """Clients of a cloud that has a server in each state that a rule needs. No refused request changes it."""
    cloud = engine.cloud
    cloud.reset(MemoryServers())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        session = boto3.Session("testing", "testing", region_name=REGION)
        config = Config(retries={"total_max_attempts": 1})
        rds, ec2 = (session.client(name, endpoint_url=cloud.url, config=config) for name in ("rds", "ec2"))
        rds.create_db_parameter_group(
            DBParameterGroupName="tuning", DBParameterGroupFamily="postgres16", Description="d"
        )
        postgres = {"engine": "postgres", "version": "16", "username": "app", "password": "A-password-1"}
        placed = {"dbParameterGroupName": "tuning", "dbSubnetGroupName": "theirs"}
        cloud.seed("small", **postgres, **placed, storageType="gp3", allocatedStorage=100)
        cloud.seed("managed", **postgres, manageMasterUserPassword=True)
        cloud.seed("busy", **postgres, backupRetentionPeriod=0)
        cloud.seed("failed", **postgres)
        cloud.seed("source", **postgres | {"engine": "mysql", "version": "8.0"})
        cloud.seed("aurora", **postgres | {"engine": "aurora-postgresql", "version": "16.9"})
        cloud.find("busy").status, cloud.find("failed").status = "storage-optimization", "failed"
        rds.create_db_instance_read_replica(DBInstanceIdentifier="replica", SourceDBInstanceIdentifier="source")
        yield rds, ec2


@pytest.mark.parametrize("name", REFUSALS)
def test_a_request_that_breaks_a_rule_is_refused(clients, name):
    (method, request), rule = BREACHES[name], REFUSALS[name]
    client = next(each for each in clients if hasattr(each, method))
    with pytest.raises(ClientError) as refused:
        getattr(client, method)(**request)
    error = refused.value.response["Error"]
    assert error["Code"] == rule.code
    assert re.fullmatch(".*".join(map(re.escape, re.split(r"\{.*?\}", rule.message))), error["Message"])


def test_only_the_sdks_own_retry_of_a_change_gets_the_first_answer(engine):
    def create_group(invocation):
        fields = {"DBParameterGroupName": "once", "DBParameterGroupFamily": "postgres16", "Description": "d"}
        signed = f"AWS4-HMAC-SHA256 Credential=testing/20260101/{REGION}/rds/aws4_request"
        headers = {"Amz-Sdk-Invocation-Id": invocation, "Authorization": signed}
        form = {"Action": "CreateDBParameterGroup", "Version": "2014-10-31", **fields}
        return Client(engine.cloud._answer).post(data=form, headers=headers).status_code

    assert [create_group(each) for each in ("first", "first", "second")] == [200, 200, 400]
