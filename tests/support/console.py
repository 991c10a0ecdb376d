"""What a person does in a cloud's console. The provider notices at its next poll."""


def promote(cloud, replica):
    cloud.promote(replica, replica.host)
    for source in ("replicateSourceDb", "masterInstanceName"):
        replica.fields.pop(source, None)
