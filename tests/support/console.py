"""What a person does in a cloud's console. The provider notices at its next poll."""

from function.sandbox.providers import aws_rules

TYPED_PASSWORD = "Entered-by-hand-1"


def promote(cloud, replica):
    cloud.promote(replica, replica.host)
    for source in ("replicateSourceDb", "masterInstanceName"):
        replica.fields.pop(source, None)


def set_version(cloud, server, major):
    """Give a server and its replicas another major version. On RDS each gets that version's default group."""
    for record in (server, *cloud.replicas(server)):
        fields = record.fields
        if "databaseVersion" in fields:
            fields["databaseVersion"] = f"{fields['databaseVersion'].partition('_')[0]}_{major.replace('.', '_')}"
        elif "engineVersion" in fields:
            fields["engineVersion"] = aws_rules.full_version(fields["engine"], major)
            for group in fields.keys() & {"parameterGroupName", "dbClusterParameterGroupName"}:
                fields[group] = f"default.{aws_rules.family(fields['engine'], fields['engineVersion'])}"
        else:
            fields["version"] = major
