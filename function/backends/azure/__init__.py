"""Azure Database flexible servers, for PostgreSQL and MySQL, through provider-upjet-azure."""

from function.backends.azure.backend import Azure

BACKEND = Azure()
