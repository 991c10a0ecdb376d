"""Google Cloud SQL, for PostgreSQL and MySQL, through provider-upjet-gcp."""

from function.backends.gcp_cloudsql.backend import CloudSql

BACKEND = CloudSql()
