import pytest

from function.api.secret import SecretShape
from function.core import formats

PROBLEMS = [
    (
        {"formats": ["spring", "go-mysql"]},
        "formats[1]",
        "does not work with postgres: use one of asyncpg, database-url",
    ),
    ({"formats": ["spring", "spring"]}, "formats[1]", "listed twice"),
    ({"formats": ["database-url"]}, "formats[0]", "DATABASE_URL, which the Secret already has"),
    ({"formats": ["libpq"], "keys": {"PGHOST": "x"}}, "keys.PGHOST", "the format libpq writes this key"),
    ({"keys": {"password": "x"}}, "keys.password", "cannot be overridden"),
    ({"keys": {"pooler-endpoint": "x"}}, "keys.pooler-endpoint", "cannot be overridden"),
    ({"keys": {"DATABASE_URL": "x"}}, "keys.DATABASE_URL", "cannot be overridden"),
    *[({"keys": {name: "x"}}, f"keys.{name}", "would reject") for name in ("a b", "", ".", "..a", "a\n", "a" * 254)],
    ({"keys": {"a": "{{ pasword }}"}}, "keys.a", "did you mean 'password'?"),
    ({"keys": {"a": "{{ .Password }}"}}, "keys.a", "did you mean 'password'?"),
    ({"keys": {"a": "{{ password.__class__ }}"}}, "keys.a", "unknown key"),
    ({"keys": {"a": "{{ zzz }}"}}, "keys.a", "use one of"),
    ({"keys": {"a": "{{ reader-endpoint }}"}}, "keys.a", "which this database lacks"),
    ({"keys": {"a": "{{ password | jsno }}"}}, "keys.a", "did you mean 'json'?"),
    ({"keys": {"a": "{{ password | url | url | url | url }}"}}, "keys.a", "at most 3"),
    ({"keys": {"a": "hunter2{{ password"}}, "keys.a", "character 8 is not closed"),
    ({"keys": {"a": "{{ 'hunter2' }}"}}, "keys.a", "must be a key"),
    ({"labels": {"a": "b c"}}, "labels.a", "label's value"),
    ({"labels": {"Example.org/a": ""}}, "labels.Example.org/a", "would reject"),
    ({"labels": {"crossplane.io/composite": "x"}}, "labels.crossplane.io/composite", "belong to Crossplane"),
    ({"annotations": {"a/b/c": "x"}}, "annotations.a/b/c", "would reject"),
    ({"annotations": {"database.fn.crossplane.io/a": "x"}}, "annotations.database.fn.crossplane.io/a", "belong to"),
]


@pytest.mark.parametrize(("shape", "path", "message"), PROBLEMS)
def test_names_the_field_and_the_fix(shape, path, message):
    ((found_path, found_message),) = formats.check_shape(SecretShape(**shape), "postgres", ["ca.crt", "DATABASE_URL"])
    assert found_path == path
    assert message in found_message
    assert "hunter2" not in found_message


def test_an_unknown_engine_has_no_uri_to_offer():
    shape = SecretShape(formats=["spring", "service-binding"], keys={"a": "{{ uri }}"})
    assert [path for path, _ in formats.check_shape(shape, None, [])] == ["formats[0]", "keys.a"]


def test_only_sound_labels_and_annotations_are_set():
    entries = {"example.org/team": "a", "empty": "", "text": "b c", "crossplane.io/paused": "true", "a b": "c"}
    shape = SecretShape(labels=entries, annotations=entries)
    assert formats.secret_labels(shape) == {"example.org/team": "a", "empty": ""}
    assert formats.secret_annotations(shape) == {"example.org/team": "a", "empty": "", "text": "b c"}


def test_key_names_has_what_could_be_published():
    shape = SecretShape(formats=["pgpass", "mysql"], keys={"good": "{{ ca.crt }}", "bad": "{{ nothing }}"})
    further = formats.key_names(shape, "postgres", ["ca.crt"]) - formats.key_names(SecretShape(), None, [])
    assert further == {"uri", "jdbc-uri", "ca.crt", ".pgpass", "good"}
