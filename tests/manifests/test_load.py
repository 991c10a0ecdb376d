import codecs
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from function import manifests

CLEAN = """\
kind: SQLDatabase
metadata:
  name: orders
spec:
  users:
  - name: é
  - name: b
    note: |
      two
      lines
"""
BODY = {
    "kind": "SQLDatabase",
    "metadata": {"name": "orders"},
    "spec": {"users": [{"name": "é"}, {"name": "b", "note": "two\nlines\n"}]},
}


def documents(content, name="xr.yaml"):
    return manifests.parse(content if isinstance(content, bytes) else content.encode(), Path(name))


def bodies(content, name="xr.yaml"):
    return [document.body for document in documents(content, name)]


SAME_AS_CLEAN = {
    "clean": CLEAN,
    "UTF-8 mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "PowerShell's >": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "comments": "# “top”\u00a0\n" + CLEAN.replace("orders", "orders # why"),
    "empty documents": f"---\n# nothing\n---\n{CLEAN}...\n---\n",
    "JSON": json.dumps(BODY),
    "JSON with tabs": json.dumps(BODY, indent="\t"),
    "JSON with a comment and a trailing comma": json.dumps(BODY)[:-1] + ", # why\n}",
    "List": yaml.safe_dump({"kind": "List", "items": [BODY]}),
    "List with a misspelt kind": yaml.safe_dump({"kind": "list ", "items": [BODY]}),
    "typed list in JSON": json.dumps({"kind": "SQLDatabaseList", "items": [BODY]}),
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_reads_as_the_clean_file(name):
    assert bodies(SAME_AS_CLEAN[name]) == [BODY]


SAVED_JSON = {
    "one line": json.dumps(BODY),
    "tabs": json.dumps(BODY, indent="\t", ensure_ascii=False),
    "UTF-8 mark": json.dumps(BODY, indent=2).encode("utf-8-sig"),
    "PowerShell's >": json.dumps(BODY, indent=4, ensure_ascii=False).replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("file", ["xr.json", "XR.JSON", "xr.yaml", "-"])
@pytest.mark.parametrize("name", SAVED_JSON)
def test_json_reads_the_same_under_any_name(name, file):
    assert bodies(SAVED_JSON[name], file) == [BODY]


@pytest.mark.parametrize("file", ["xr.json", "-"])
def test_json_that_is_not_yaml(file):
    assert bodies(json.dumps(BODY) + json.dumps(BODY) + "\n" + json.dumps(BODY), file) == [BODY] * 3
    text = r'{"pair": "\ud83d\ude00", "half": "\ud83d", "<<": {"n": [16.0, 16.10, -0, 1E2, true, null]}}'
    assert json.dumps(bodies(text, file)) == json.dumps(
        [{"pair": "😀", "half": "\ufffd", "<<": {"n": [16, 16.1, 0, 100, True, None]}}]
    )


def test_a_file_of_one_value(tmp_path):
    (tmp_path / "list.json").write_text('[\n\t1, "é"]', encoding="utf-16")
    assert manifests.load_value(tmp_path / "list.json") == [1, "é"]
    assert manifests.parse_value(b"---\n# why\ntext\n---\n", Path("value")) == "text"
    with pytest.raises(manifests.ManifestError, match=r"^value:3: a second document"):
        manifests.parse_value(b"1\n---\n2", Path("value"))


def test_an_anchor_may_be_defined_again():
    assert bodies("a: &x 1\nb: &x 2\nc: *x") == [{"a": 1, "b": 2, "c": 2}]


@pytest.mark.parametrize("file", ["xr.json", "xr.yaml"])
def test_the_deepest_nesting_allowed_fits_the_stack(file):
    text = '{"a":' * 100 + "1" + "}" * 100
    assert bodies(text, file) == [json.loads(text)]
    with pytest.raises(manifests.ManifestError, match="100 levels deep"):
        bodies(f'{{"a": {text}}}', file)


def test_reads_several_documents():
    assert bodies(f"{CLEAN}---\n{CLEAN}") == [BODY, BODY]
    assert bodies(json.dumps(BODY) + "\n---\n" + CLEAN) == [BODY, BODY]
    assert bodies("") == bodies("kind: List\nitems: []") == []


def test_prose_and_quoted_text_keep_their_special_characters():
    text = "a: the “best” one costs 5\u00a0€ today\nb: '\u00a0“x”'\n"
    assert bodies(text) == [{"a": "the “best” one costs 5\u00a0€ today", "b": "\u00a0“x”"}]


def test_an_alias_is_a_copy():
    (body,) = bodies("a: &x {b: [1]}\nc: *x")
    body["a"]["b"].append(2)
    assert body["c"] == {"b": [1]}


@pytest.mark.parametrize(
    ("path", "line"),
    [((), 3), (("spec",), 6), (("spec", "users", 1), 9), (("spec", "users", 1, "note"), 10), (("spec", "x", 0), 6)],
)
def test_line_of_a_field_or_its_nearest_parent(path, line):
    assert documents("a: 1\n---\n" + CLEAN)[1].line_of(path) == line


@pytest.mark.parametrize("file", ["xr.json", "xr.yaml"])
def test_lines_in_json_and_in_a_list(file):
    (document,) = documents(json.dumps({"kind": "List", "items": [BODY]}, indent=2), file)
    assert (document.line_of(()), document.line_of(["metadata", "name"])) == (4, 7)


REFUSED = {
    "tab": ("a:\n\tb: hunter2", 2, "tab"),
    "tab after a value": ("a:\n  b: hunter2\n\tc: 1", 3, "tab"),
    "indented with non-breaking spaces": ("a:\n\u00a0\u00a0b: hunter2", 2, "non-breaking"),
    "non-breaking space after a colon": ("a:\n  b:\u00a0hunter2", 2, "non-breaking"),
    "non-breaking space between keys": ("a: 1\nb:\u00a0hunter2\nc: 1", 2, "non-breaking"),
    "zero-width space after a value": ("a: hunter2\u200b", 1, "invisible"),
    "smart quotes": ("a: 1\nb: “hunter2”", 2, "smart quotes"),
    "smart quotes in JSON": ("{\n“a”: “hunter2”}", 2, "smart quotes"),
    "duplicate key": ("a: hunter2\nb: 1\na: hunter2", 3, "duplicate key 'a', first on line 1"),
    "duplicate key in JSON": ('{"a": "hunter2",\n"a": 1}', 2, "duplicate key"),
    "forgotten separator": ("kind: A\nkind: B", 2, "put ---"),
    "Latin-1": ("a: 1\nb: hunter2é".encode("latin-1"), 2, "save the file as UTF-8"),
    "Latin-1 in JSON": ('{"a": 1,\n"b": "hunter2é"}'.encode("latin-1"), 2, "save the file as UTF-8"),
    "UTF-16 without a mark": ("a: hunter2".encode("utf-16-le"), 1, "save the file as UTF-8"),
    "UTF-32": ("a: hunter2".encode("utf-32"), 1, "save the file as UTF-8"),
    "mark from cat": ("a: 1\n---\n\ufeffb: hunter2\nc: 1", 3, "byte order mark"),
    "tab in UTF-16": ("a:\r\n\tb: hunter2".encode("utf-16"), 2, "tab"),
    "YAML named as JSON": ("a: hunter2", 1, "end the file's name with .yaml"),
    "JSON with tabs and no comma": ('{\n\t"a": "hunter2"\n\t"b": 1}', 3, "not valid JSON"),
    "objects with nothing between": ('{"a": "hunter2"}\n{"a": 1}', 2, "put ---"),
    "text tagged as a number": ("a: !!int hunter2", 1, "tag"),
    "control character": ("a: 1\nb: hunter2\x1b", 2, "control character"),
    "list": ("- hunter2", 1, "a list where an object should be"),
    "text": ("a: 1\n---\nhunter2", 3, "a single value"),
    "List of text": ("kind: List\nitems:\n- hunter2", 3, "a single value"),
    "List without a list": ("kind: List\nitems: hunter2", 2, "not a list"),
    "NaN": ("a: .nan", 1, "NaN"),
    "NaN in JSON": ('{"a":\nNaN}', 2, "NaN"),
    "password like an alias": ("a: *hunter2", 1, "quote the value"),
    "password like a tag": ("a: !hunter2", 1, "quote the value"),
    "password like an anchor": ("a: &hunter2\nb: 1", 1, "quote the value"),
    "password with a reserved start": ("a: @hunter2", 1, "quote the value"),
    "password with a colon": ("a: hunter2: x", 1, "quote the value"),
    "password with a backslash": ('a: "hunter2\\q"', 1, "backslash"),
    "Python tag": ("a: !!python/object/apply:os.getcwd []", 1, "tag"),
    "open quote": ('a: "hunter2\nb: 1\n', 1, "not closed"),
    "open bracket": ("a: [hunter2\nb: 1\n", 1, "not closed"),
    "unquoted template": ("a: {{ hunter2 }}", 1, "quote the value"),
    "unquoted template with more text": ("a: {{ hunter2 }}@x", 1, "quote the value"),
    "indentation": ("a:\n    b: hunter2\n  c: 1", 3, "indentation"),
    "conflict": ("a: 1\n<<<<<<< HEAD\nb: hunter2\n", 2, "merge conflict"),
    "JSON without a comma": ('{"a": "hunter2"\n"b": 1}', 2, "not valid JSON"),
    "JSON with a last comma": ('{"a": "hunter2",}', 1, "comma after the last item"),
    "JSON with a comment": ('// hunter2\n{"a": 1}', 1, "comment"),
    "null key": ("~: hunter2", 1, "quote the key"),
    "merge of text": ("<<: hunter2", 1, "mappings only"),
    "recursive alias": ("a: &x [*x]", 1, "recursive"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_names_the_line_and_the_cause_and_no_value(name):
    content, line, cause = REFUSED[name]
    file = "xr.json" if "JSON" in name else "xr.yaml"
    with pytest.raises(manifests.ManifestError) as caught:
        documents(content, file)
    assert str(caught.value).startswith(f"{file}:{line}: ")
    assert cause in str(caught.value)
    assert "hunter2" not in str(caught.value)


def test_a_folder_gives_its_manifests_in_order(tmp_path):
    for name in ("b.json", "a.yaml", "c.YML", "notes.txt", "._a.yaml"):
        (tmp_path / name).write_text(json.dumps({"name": name}))
    (tmp_path / "folder.yaml").mkdir()
    assert [document.path.name for document in manifests.load(tmp_path)] == ["a.yaml", "b.json", "c.YML"]


@pytest.mark.parametrize(("name", "cause"), [("x.yaml", "no such file"), ("", "no .yaml"), ("x" * 300, "too long")])
def test_a_path_with_nothing_to_read(tmp_path, name, cause):
    with pytest.raises(manifests.ManifestError, match=cause):
        manifests.load(tmp_path / name)


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a: 1\na: 2")))
    with pytest.raises(manifests.ManifestError, match=r"^<stdin>:2: duplicate"):
        manifests.load(Path("-"))


def chain(link, count):
    return "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} {link.replace('@', f'*a{n}')}\n" for n in range(count))


def test_refuses_hostile_files_within_256_mib(tmp_path):
    hostile = [
        (chain("[@, @, @, @, @, @, @, @, @]", 12), "aliases expand"),
        (f"a: &a {'x' * 2**20}\nb: [{'*a, ' * 10_000}]", "aliases expand"),
        (chain("[[[[@]]]]", 100), "levels deep"),
        ("a: " + "[" * 2**22, "levels deep"),
        ("- " * 2**21, "levels deep"),
        ('{"a":' * 100_000, "levels deep"),
        ('{"a":[' + "[]," * 2**21 + "0]}", "keys and values"),
        ("a: [" + "{}," * 2**21 + "]", "keys and values"),
        ('{"a":[' + "{}," * 240_000 + "NaN]}", "NaN"),
        ("a: [" + "{}," * 240_000 + ".nan]", "NaN"),
        ("#" * (8 * 2**20 + 1), "larger than 8 MiB"),
    ]
    paths = [tmp_path / f"{n}.{'json' if text[0] == '{' else 'yaml'}" for n, (text, _) in enumerate(hostile)]
    for path, (content, _) in zip(paths, hostile, strict=True):
        path.write_text(content)
    program = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28))
from function import manifests
for name in sys.argv[1:]:
    try:
        manifests.load(pathlib.Path(name))
    except manifests.ManifestError as error:
        print(error)
"""
    result = subprocess.run([sys.executable, "-c", program, *paths], capture_output=True, text=True, timeout=120)
    assert result.stderr == ""
    for line, (_, cause) in zip(result.stdout.splitlines(), hostile, strict=True):
        assert cause in line


PIECES = [
    *"\n\n \t:-,[]{}\"'#|>?&*!%\\01.aé\u00a0“\0",
    ": ",
    "- ",
    "---\n",
    "&a ",
    "*a",
    "<<: ",
    "!!int ",
    "\\U",
    "%ff",
]


@settings(max_examples=500)
@given(
    st.sampled_from(["xr.yaml", "xr.json"]),
    st.sampled_from(["", CLEAN, json.dumps(BODY)]),
    st.integers(0, 130),
    st.lists(st.sampled_from(PIECES), max_size=12),
)
def test_any_damage_gives_json_objects_or_a_manifest_error(file, text, position, pieces):
    try:
        found = bodies(text[:position] + "".join(pieces) + text[position:], file)
    except manifests.ManifestError:
        return
    assert json.loads(json.dumps(found, allow_nan=False)) == found
    assert all(isinstance(body, dict) for body in found)
