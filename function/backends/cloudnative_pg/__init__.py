"""PostgreSQL in the cluster, run by CloudNativePG."""

from function.backends.cloudnative_pg.backend import CloudNativePG

BACKEND = CloudNativePG()
