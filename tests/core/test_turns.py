"""The core commits before it sends, and keeps requests in order while a commit is awaited."""

import pytest

from tests.core.socketless import Engine, Peer


def run(metres):
    return {"token": "ana", "clock": "chase", "legs": [{"mode": "run", "metres": metres}]}


@pytest.fixture
def engine():
    return Engine()


@pytest.fixture
def gm(engine):
    gm = engine.join()
    gm.ok("token", token="ana", name="Ana", sheet={"move": 10})
    gm.ok("round", clock="chase", round=1)
    gm.take()
    return gm


def test_the_books_chase_is_played_and_stamped_by_the_given_clock(engine, gm):
    engine.now = 1_234.5
    first = gm.ok("move", **run(20))["prompt"]
    gm.ok("roll", prompt=first["id"], total=12)
    gm.ok("round", clock="chase", round=2)
    second = gm.ok("move", **run(50))["prompt"]
    assert (first["difficulty"], second["metres"], second["difficulty"]) == (5, 40, 15)
    assert gm.ok("log", limit=1)["entries"][0]["at"] == 1_234.5


def test_nothing_is_sent_while_a_commit_waits_and_later_requests_keep_their_order(engine, gm):
    watcher = engine.join(watch=True)
    watcher.take()
    engine.store.is_slow = True
    asked = [gm.post("book", **run(1))]
    engine.run()
    asked += [gm.post("book", **run(2)), gm.post("book", **run(3)), gm.post("state"), gm.post("nonsense")]
    engine.run()
    assert gm.frames == watcher.frames == []
    engine.store.is_slow = False
    engine.run()
    assert [frame["id"] for frame in gm.frames] == asked
    assert gm.frames[3]["result"]["tokens"]["ana"]["covered"] == {"run": 6}
    assert engine.store.commits[-2:] == [asked[:1], asked[1:3]]
    assert [frame["type"] for frame in watcher.frames] == ["update"] * 3


def test_a_request_sent_again_during_its_own_commit_changes_nothing(engine, gm):
    engine.store.is_slow = True
    for _ in range(2):
        gm.post("book", id="once", **run(4))
        engine.run()
    engine.store.is_slow = False
    engine.run()
    first, second = gm.take()
    assert first == second
    assert gm.ok("state")["tokens"]["ana"]["covered"] == {"run": 4}


def test_a_commit_that_fails_late_leaves_the_world_as_it_was(engine, gm):
    before = gm.ok("state")
    engine.store.is_slow = engine.store.is_full = True
    gm.post("book", id="lost", **run(4))
    engine.run()
    engine.store.is_slow = False
    assert gm.ok("state") == before
    assert gm.frames[-2]["error"]["code"] == "storage"
    engine.store.is_full = False
    gm.ok("book", id="lost", **run(4))
    assert Engine(engine.store).join().welcome["tokens"]["ana"]["covered"] == {"run": 4}


def test_a_change_may_follow_its_hello_at_once_and_a_leaver_is_still_heard(engine, gm):
    hasty = Peer(engine)
    assert hasty.error("state") == "unauthorized"
    hasty.post("hello", protocol=1, role="foundry", world="w")
    hasty.post("book", **run(4))
    hasty.leave()
    assert engine.join("foundry").welcome["tokens"]["ana"]["covered"] == {"run": 4}
