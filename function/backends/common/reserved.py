"""The names that an engine reserves, whoever runs it. Each back end adds those of its provider."""

POSTGRES_DATABASES = frozenset({"postgres", "template0", "template1"})
POSTGRES_LOGINS = frozenset({"none", "public"})
MYSQL_DATABASES = frozenset({"information_schema", "mysql", "performance_schema", "sys"})
