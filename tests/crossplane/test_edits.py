"""Input that is wrong, as the team that wrote it gets to know."""

from function.sandbox.objects import dig


def warned(database, text):
    database.until(lambda: any(text in each for each in database.kube.events(database.ref)), "a warning event")


def composed(database):
    return {key: (obj["metadata"]["uid"], obj.get("spec")) for key, obj in database.composed().items()}


def test_wrong_edits_are_named_and_harm_nothing(database):
    secret = database.create(storageGB=40).converge()
    before = composed(database)

    database.edit(size="enormous")
    message = database.until_reason("SpecApplied", "InvalidSpec")
    assert "spec.size" in message
    assert "small" in message
    warned(database, "spec.size")
    assert database.converge(["Ready", "Synced", "ConnectionReady"]) == secret
    assert composed(database) == before

    settings = database.composition["spec"]["pipeline"][0]["input"]
    settings["regoin"] = "north"
    database.kube.apply(database.composition)
    assert "did you mean region?" in database.until_reason("SpecApplied", "InvalidInput")
    assert database.converge(["Ready"]) == secret
    assert composed(database) == before

    del settings["regoin"]
    database.kube.apply(database.composition)
    database.edit(storageGB=30, size="large")
    assert "spec.storageGB" in database.until_reason("SpecApplied", "EditHeldBack")
    assert database.converge(["Ready", "Synced", "ConnectionReady"]) == secret
    server = dig(database.composed()["server"], "spec", "forProvider")
    assert (server["allocatedStorage"], server["instanceClass"]) == (40, settings["sizes"]["large"]["instanceClass"])
    assert (database.cloud.refusals, database.cloud.destroyed) == ([], [])


def test_an_invalid_new_claim_is_named_and_creates_nothing(prepare):
    database = prepare("alibaba-rds", claim=True).create(size="enormous")
    assert "spec.size" in database.until_reason("SpecApplied", "InvalidSpec")
    warned(database, "spec.size")
    assert database.composed() == {}

    database.edit(size="small")
    assert database.logs_in(database.converge())
