import pytest

from function.sandbox.cluster import Cluster, ConflictError, InvalidError
from function.sandbox.kube import Ref
from function.sandbox.memory_sql import MemoryServers
from function.sandbox.objects import controller_reference, secret_bytes
from tests.support.toy import API, manifest, secret

THING = Ref(API, "Thing", "a", "team-a")


def thing(name="a", **fields):
    return manifest("Thing", name, "team-a", **fields)


def owned_by(owner):
    return {"ownerReferences": [controller_reference(owner)]}


def usage(of, by=None, metadata=None, **spec):
    ends = {
        side: {"apiVersion": API, "kind": "Thing", "resourceRef": {"name": name}}
        for side, name in (("of", of), ("by", by))
        if name
    }
    return manifest(
        "Usage", "usage", "team-a", "protection.crossplane.io/v1beta1", metadata=metadata or {}, spec={**ends, **spec}
    )


@pytest.fixture
def cluster():
    return Cluster()


def test_only_a_real_change_is_a_write(cluster):
    first = cluster.apply(thing(spec={"size": 1}), "us")
    cluster.apply(thing(spec={"size": 1}), "us")
    cluster.apply(thing(spec={"size": 1}), "them")
    cluster.patch(THING, {"spec": {"size": 1}})
    cluster.set_status(THING, {})
    assert (cluster.writes, cluster.get(THING)) == (1, first)


def test_generation_follows_the_spec_alone(cluster):
    cluster.create(thing(spec={"size": 1}))
    cluster.patch(THING, {"metadata": {"labels": {"a": "b"}}})
    cluster.set_status(THING, {"up": True})
    assert cluster.get(THING)["metadata"]["generation"] == 1
    assert cluster.patch(THING, {"spec": {"size": 2}})["metadata"]["generation"] == 2
    assert cluster.get(THING)["metadata"]["resourceVersion"] == "4"


def test_a_field_no_longer_sent_goes_and_others_fields_stay(cluster):
    cluster.apply(thing(metadata={"annotations": {"paused": "true"}}, spec={"a": 1, "b": {"c": 2}, "d": 3}), "us")
    cluster.apply(thing(spec={"d": 3}), "them")
    cluster.patch(THING, {"metadata": {"finalizers": ["provider"]}, "spec": {"late": 4}})
    cluster.set_status(THING, {"up": True})

    result = cluster.apply(thing(spec={"a": 1}, status={"up": False}), "us")

    assert result["spec"] == {"a": 1, "d": 3, "late": 4}
    assert "annotations" not in result["metadata"]
    assert (result["metadata"]["finalizers"], result["status"]) == (["provider"], {"up": True})


def test_apply_takes_back_a_field_that_someone_changed(cluster):
    cluster.apply(thing(spec={"a": 1}), "us")
    cluster.patch(THING, {"spec": {"a": 2}})
    assert cluster.apply(thing(spec={"a": 1}), "us")["spec"] == {"a": 1}
    assert "spec" not in cluster.apply(thing(), "us")


def test_objects_come_out_as_copies(cluster):
    cluster.create(thing(spec={"list": [1]}))["spec"]["list"].append(2)
    cluster.get(THING)["spec"]["list"].append(3)
    cluster.list(API, "Thing")[0]["spec"]["list"].append(4)
    assert cluster.get(THING)["spec"] == {"list": [1]}


def test_a_second_controller_is_refused(cluster):
    one, two = cluster.create(thing("one")), cluster.create(thing("two"))
    before = cluster.apply(thing(metadata=owned_by(one)), "one")
    with pytest.raises(InvalidError, match="only one reference"):
        cluster.apply(thing(metadata=owned_by(two), spec={"a": 1}), "two")
    assert cluster.get(THING) == before


def test_a_taken_name_is_refused(cluster):
    cluster.create(thing())
    with pytest.raises(ConflictError):
        cluster.create(thing())


@pytest.mark.parametrize(("field", "value", "left"), [("data", "eA==", {"a"}), ("stringData", "x", {"a", "b"})])
def test_apply_removes_a_secret_key_unless_it_came_as_string_data(cluster, field, value, left):
    cluster.apply(secret("s", **{field: {"a": value, "b": value}}), "us")
    stored = cluster.apply(secret("s", **{field: {"a": value}}), "us")
    assert secret_bytes(stored) == dict.fromkeys(left, b"x")
    assert "stringData" not in stored


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"type": "kubernetes.io/basic-auth"}, "type: field is immutable"),
        ({"data": {"a": "plain text"}}, "not base64"),
        ({"stringData": {"a/b": "x"}}, "a key may hold only"),
        ({"stringData": {"port": 5432}}, "must be a string"),
    ],
)
def test_secret_rules(cluster, fields, message):
    cluster.create(secret("s"))
    with pytest.raises(InvalidError, match=message):
        cluster.apply(secret("s", **fields), "us")


def test_children_follow_their_owner_once_finalizers_allow(cluster):
    owner = cluster.create(thing("owner"))
    child = cluster.create(thing(metadata={**owned_by(owner), "finalizers": ["provider"]}))
    grandchild = Ref.to(cluster.create(secret("s", metadata=owned_by(child))))

    cluster.delete(Ref.to(owner))
    assert "deletionTimestamp" in cluster.get(THING)["metadata"]
    assert cluster.get(grandchild)

    cluster.patch(THING, {"metadata": {"finalizers": []}})
    assert cluster.objects() == {}


@pytest.mark.parametrize("replay", [False, True])
def test_a_usage_refuses_deletion(cluster, replay):
    cluster.create(thing())
    guard = Ref.to(cluster.create(usage("a", replayDeletion=replay)))
    with pytest.raises(ConflictError, match="in use by Usage team-a/usage"):
        cluster.delete(THING)
    cluster.delete(guard)
    assert (cluster.get(THING) is None) == replay


def test_a_composed_usage_orders_garbage_collection(cluster):
    owner = cluster.create(thing("owner"))
    cluster.create(thing(metadata=owned_by(owner)))
    user = cluster.create(thing("user", metadata={**owned_by(owner), "finalizers": ["provider"]}))
    cluster.create(usage("a", "user", {**owned_by(owner), "labels": {"crossplane.io/composite": "owner"}}))

    cluster.delete(Ref.to(owner))
    assert "deletionTimestamp" not in cluster.get(THING)["metadata"]

    cluster.patch(Ref.to(user), {"metadata": {"finalizers": None}})
    assert cluster.objects() == {}


def test_a_server_in_memory_is_found_under_each_name_until_destroyed():
    servers = MemoryServers()
    server = servers.start("postgres", "a.db", 5433)
    server.set_login("app", "right")
    servers.alias(server, "reader.db")
    assert servers.find("a.db", 5432) is None
    assert [servers.find("reader.db", 5433).accepts("app", word) for word in ("right", "wrong")] == [True, False]
    servers.destroy(server)
    assert (servers.find("reader.db", 5433), servers.destroyed) == (None, [server])
