import base64
import dataclasses
import json
import shlex
import tomllib
from typing import get_args
from urllib.parse import parse_qs, unquote, urlsplit
from xml.etree import ElementTree

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from psycopg.conninfo import conninfo_to_dict

from function.api.secret import Format, SecretShape
from function.core import formats
from function.core.formats import escaping, presets

POSTGRES = formats.Connection("postgres", "db.example", "5432", "app", "p@ss/w", "orders", "require", "aws")
PRINTABLE = st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]), min_size=1) | st.text("'\"\\$`&<]> \n\t{}%")


def connection(**changes):
    return dataclasses.replace(POSTGRES, **changes)


def data(shape=None, **changes):
    return formats.secret_data(connection(**changes), SecretShape(**shape or {}))


def render(template, **changes):
    return data({"keys": {"out": template}}, **changes).get("out")


def test_the_standard_keys():
    assert data(extras={"ca.crt": "PEM", "reader-endpoint": "", "password": "forged"}) == {
        "endpoint": "db.example",
        "host": "db.example",
        "port": "5432",
        "username": "app",
        "password": "p@ss/w",
        "database": "orders",
        "sslmode": "require",
        "type": "postgresql",
        "provider": "aws",
        "uri": "postgresql://app:p%40ss%2Fw@db.example:5432/orders?sslmode=require",
        "jdbc-uri": "jdbc:postgresql://db.example:5432/orders?sslmode=require&user=app&password=p%40ss%2Fw",
        "ca.crt": "PEM",
    }


def test_mysql_uris_use_their_drivers_words():
    found = data(engine="mysql", endpoint="::1", database=None, sslmode="verify-full")
    assert found["uri"] == "mysql://app:p%40ss%2Fw@[::1]:5432/?ssl-mode=VERIFY_IDENTITY"
    assert found["jdbc-uri"] == "jdbc:mysql://[::1]:5432/?sslMode=VERIFY_IDENTITY&user=app&password=p%40ss%2Fw"
    assert (found["sslmode"], found["type"], found["host"]) == ("verify-full", "mysql", "::1")
    assert "database" not in found


def test_an_unknown_engine_gets_no_uris():
    found = data({"formats": list(get_args(Format))}, engine=None)
    assert set(data()) - set(found) == {"uri", "jdbc-uri"}
    assert set(found) < set(data())


@given(st.sampled_from(["postgres", "mysql"]), st.text(min_size=1), st.text(min_size=1), st.text(min_size=1))
def test_any_text_survives_in_the_uris(engine, username, password, database):
    found = data(engine=engine, username=username, password=password, database=database)
    uri = urlsplit(found["uri"])
    assert [unquote(part) for part in (uri.username, uri.password, uri.path[1:])] == [username, password, database]
    assert (uri.hostname, uri.port) == ("db.example", 5432)
    query = parse_qs(urlsplit(found["jdbc-uri"].removeprefix("jdbc:")).query)
    assert (query["user"], query["password"], len(query)) == ([username], [password], 3)


@pytest.mark.parametrize("password", ["x&allowLocalInfile=true", "address=(x"])
def test_mariadb_jdbc_uri_drops_a_login_that_would_add_options(password):
    mariadb = connection(engine="mariadb", password=password)
    assert formats.secret_data(mariadb, SecretShape())["jdbc-uri"].endswith(":5432/orders?sslMode=trust")
    assert [key for key, _ in formats.omissions(mariadb, SecretShape())] == ["jdbc-uri"]


def test_a_mariadb_database_name_adds_no_options():
    assert data(engine="mariadb", database="a?b=c")["jdbc-uri"].count("?") == 1


@pytest.mark.parametrize(
    ("engine", "expected"),
    [
        ("postgres", 'Host=::1;Port=5432;Database=orders;Username=app;Password=" a;""b\'=";SSL Mode=Require'),
        ("mysql", 'Server=::1;Port=5432;Database=orders;User ID=app;Password=" a;""b\'=";SSL Mode=Required'),
    ],
)
def test_dotnet(engine, expected):
    found = data({"formats": ["dotnet"]}, engine=engine, endpoint="::1", password=" a;\"b'=")
    assert found["ConnectionStrings__DefaultConnection"] == expected


def test_service_binding():
    found = data({"formats": ["service-binding"]}, extras={"ca.crt": "PEM"})
    assert found["jdbc-url"] == "jdbc:postgresql://db.example:5432/orders?sslmode=require"
    assert found["certificates"] == "PEM"


def test_the_password_file_covers_every_endpoint_and_has_no_accidental_wildcard():
    found = data({"formats": ["pgpass"]}, username="*", extras={"reader-endpoint": "ro"})
    assert found[".pgpass"] == "db.example:5432:*:\\*:p@ss/w\nro:*:*:\\*:p@ss/w\n"


@pytest.mark.parametrize(
    ("shape", "changes", "key", "cause"),
    [
        ({"formats": ["pgpass"]}, {"password": "hunter2\n*"}, ".pgpass", "line break"),
        ({"formats": ["go-mysql"]}, {"engine": "mysql", "username": "a:b"}, "MYSQL_DSN", "colon"),
        ({"keys": {"ro": "{{ reader-endpoint }}"}}, {}, "ro", "'reader-endpoint', which has no value"),
        ({"keys": {"big": "{{ ca.crt }}" * 300}}, {"extras": {"ca.crt": "x" * 1000}}, "big", "64 KiB"),
        ({"keys": dict.fromkeys("edcba", "{{ ca.crt }}")}, {"extras": {"ca.crt": "é" * 30_000}}, "e", "256 KiB"),
    ],
)
def test_what_cannot_be_written_is_left_out_and_named(shape, changes, key, cause):
    assert key not in data(shape, **changes)
    ((name, message),) = formats.omissions(connection(**changes), SecretShape(**shape))
    assert name == key
    assert cause in message
    assert "hunter2" not in message


def test_a_connection_prints_no_secret():
    assert "hunter2" not in repr(connection(password="hunter2", extras={"token": "hunter2"}))


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("", ""),
        ("{{host|brackets}}:{{ port }}", "[::1]:5432"),
        ('{"a":{"b":{{ port }}}}', '{"a":{"b":5432}}'),
        ("${{{ port }}}", "${5432}"),
        ('{{ "{{" }} port }}', "{{ port }}"),
        ("{{ password }}", "{{ port }}é"),
        ("{{ password | url | base64 }}", "JTdCJTdCJTIwcG9ydCUyMCU3RCU3RCVDMyVBOQ=="),
        ("{{ password | properties }}", "{{\\u0020port\\u0020}}\\u00e9"),
    ],
)
def test_templates(template, expected):
    assert render(template, endpoint="::1", password="{{ port }}é") == expected


@given(PRINTABLE)
def test_a_real_parser_undoes_each_filter(password):
    def filtered(name):
        return render(f"{{{{ password | {name} }}}}", password=password)

    assert json.loads(filtered("json")) == yaml.safe_load(filtered("json")) == password
    assert tomllib.loads("a = " + filtered("json")) == {"a": password}
    assert shlex.split(filtered("shell")) == [password]
    assert base64.b64decode(filtered("base64")).decode() == unquote(filtered("url")) == password
    assert conninfo_to_dict("password=" + filtered("libpq")) == {"password": password}
    element = ElementTree.fromstring(f"<a b='{filtered('xml')}'>{filtered('xml')}</a>")
    assert element.get("b") == (element.text or "") == password


PIECES = ["{{", "}}", "{", "}", "|", " ", '"', "\n", ".", "port", "password", "ca.crt", "url", "shell", "{{ port }}"]
TEMPLATES = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=20)
NAMES = st.sampled_from(["a", "b", "password", "uri", "PGHOST", "MYSQL_PWD", "ca.crt", "..", "a b", ""])


@settings(max_examples=300)
@given(
    st.sampled_from(["postgres", "mysql", "mariadb", None]),
    st.lists(st.sampled_from(get_args(Format)), max_size=4),
    st.dictionaries(NAMES, TEMPLATES, max_size=3),
    st.text(st.characters(), min_size=1),
)
def test_no_shape_harms_the_standard_keys_and_every_skipped_key_is_reported(engine, chosen, keys, password):
    shape = SecretShape(formats=chosen, keys=keys)
    source = connection(engine=engine, password=password, extras={"ca.crt": "PEM"})
    found = formats.secret_data(source, shape)
    assert found.items() >= formats.secret_data(source, SecretShape()).items()
    assert set(found) <= formats.key_names(shape, engine, source.extras)
    reported = {path for path, _ in formats.check_shape(shape, engine, source.extras)}
    sound = {name: text for name, text in keys.items() if f"keys.{name}" not in reported}
    assert set(sound) <= set(found)
    assert found == formats.secret_data(source, SecretShape(formats=chosen, keys=sound))


def test_the_api_and_the_presets_agree():
    assert set(presets.PRESETS) == set(get_args(Format))
    keys = [key for preset in presets.PRESETS.values() for key in preset.keys]
    assert not formats.RESERVED_KEYS & set(keys)
    assert {key for key in keys if keys.count(key) > 1} == {"DATABASE_URL"}
    description = SecretShape.model_json_schema()["properties"]["keys"]["description"]
    assert all(name in description for name in escaping.FILTERS)


VERIFIED = {"sslmode": "verify-full", "extras": {"ca.crt": "PEM"}}


def test_the_keys_that_no_real_client_reads_here_name_the_ca_file_too():
    shape = {"formats": ["dotnet"], "mountPath": "/etc/db"}
    on_postgres, on_mysql = data(shape, **VERIFIED), data(shape, engine="mysql", **VERIFIED)
    assert on_postgres["ConnectionStrings__DefaultConnection"].endswith(';Root Certificate="/etc/db/ca.crt"')
    assert on_mysql["ConnectionStrings__DefaultConnection"].endswith(';SslCa="/etc/db/ca.crt"')
    assert parse_qs(urlsplit(on_mysql["uri"]).query)["ssl-ca"] == ["/etc/db/ca.crt"]


def test_a_key_of_ones_own_for_the_ca_file_stays_until_there_is_a_mount_path():
    shape = {"formats": ["libpq"], "keys": {"PGSSLROOTCERT": "/mine"}}
    assert formats.check_shape(SecretShape(**shape), "postgres", ()) == []
    assert data(shape, **VERIFIED)["PGSSLROOTCERT"] == "/mine"
    [(path, _)] = formats.check_shape(SecretShape(**shape, mountPath="/etc/db"), "postgres", ())
    assert path == "keys.PGSSLROOTCERT"


@pytest.mark.parametrize("path", ["etc/db", "/", "/etc/my db", "/db&sslmode=disable", "/db\n"])
def test_a_mount_path_cannot_add_an_option(path):
    with pytest.raises(ValueError, match="absolute path"):
        SecretShape(mountPath=path)


@pytest.mark.parametrize(
    ("engine", "names", "clashes"),
    [
        ("mysql", ["database-url", "mysql2"], True),
        ("mysql", ["django", "rails"], True),
        ("postgres", ["django", "prisma"], True),
        ("postgres", ["database-url", "django", "rails", "asyncpg", "libpq"], False),
        ("postgres", ["node-postgres", "prisma"], False),
        ("mysql", ["mysql2", "prisma"], False),
    ],
)
def test_two_formats_are_refused_only_if_they_disagree_on_a_key(engine, names, clashes):
    found = formats.check_shape(SecretShape(formats=names), engine, ())
    assert [(path, "write different values to DATABASE_URL" in message) for path, message in found] == [
        ("formats[1]", True)
    ] * clashes


@pytest.mark.parametrize(
    ("name", "changes", "said"),
    [
        ("mysql2", {"engine": "mysql", "sslmode": "prefer"}, "requires TLS"),
        ("prisma", {"sslmode": "prefer"}, "requires TLS"),
        ("prisma", {"engine": "mariadb", **VERIFIED, "sslmode": "verify-ca"}, "also verifies the host name"),
        ("go-mysql", {"engine": "mysql", **VERIFIED}, "set SSL_CERT_FILE to /etc/db/ca.crt"),
        ("spring", {"engine": "mysql", **VERIFIED}, "import /etc/db/ca.crt"),
    ],
)
def test_a_format_says_what_it_cannot_tell_its_client(name, changes, said):
    shape = SecretShape(formats=[name], mountPath="/etc/db")
    assert said in dict(formats.remarks(connection(**changes), shape))["formats"]


def test_a_url_that_would_keep_a_pod_from_starting_is_left_out():
    large = connection(engine="mysql", sslmode="verify-full", extras={"ca.crt": "+" * 50_000})
    [(key, message)] = formats.omissions(large, SecretShape(formats=["mysql2"]))
    assert (key, "use a smaller caBundle" in message) == ("DATABASE_URL", True)
