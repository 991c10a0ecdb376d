"""PostgreSQL in the cluster, run by Zalando's postgres-operator."""

from function.backends.zalando.backend import Zalando

BACKEND = Zalando()
