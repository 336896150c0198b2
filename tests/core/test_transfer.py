"""A world leaves one engine and enters another, whole, over the wire."""

import json

import pytest

from foulee_bridge.core import _transfer
from tests.core.relayed import Relayed
from tests.core.socketless import Engine

GM = {"user": "g", "name": "GM", "gm": True}


def export(peer):
    pages = [peer.ok("export")]
    while pages[-1]["next"] is not None:
        pages.append(peer.ok("export", after=pages[-1]["next"]))
    return [page["text"] for page in pages]


def send(peer, parts):
    return [
        peer.call("import", part=number, text=text, last=number == len(parts) - 1)
        for number, text in enumerate(parts)
    ][-1]


@pytest.fixture
def played(monkeypatch):
    monkeypatch.setattr(_transfer, "_PAGE_CHANGES", 2)
    gm = Engine().join(world="there", title="Là-bas")
    gm.ok("configure", settings={"max_moves": 3})
    gm.ok("token", token="zoé", name="Zoé 🐎", sheet={"move": 10})
    gm.ok("round", clock="chase", round=1)
    gm.ok("book", token="zoé", clock="chase", legs=[{"mode": "run", "metres": 4}])
    gm.ok("move", id="last", token="zoé", clock="chase", legs=[{"mode": "run", "metres": 15}])
    return gm


@pytest.fixture
def engine():
    engine = Engine()
    engine.join().ok("token", token="old", sheet={"move": 10})
    return engine


def test_an_import_replaces_the_world_and_its_watchers_are_told_after_the_reply(played, engine):
    gm, script = engine.join(watch=True), engine.join()
    pages = export(played)
    assert len(pages) == 3
    assert send(gm, pages)["result"] == {"changes": 5}
    assert gm.frames[-1] == {"type": "replaced"} and script.frames[-1].get("type") is None
    for client in (gm, Engine(engine.store).join()):
        assert (client.ok("state"), client.ok("log")) == (played.ok("state"), played.ok("log"))
    again = {"id": "last", "token": "zoé", "clock": "chase", "legs": [{"mode": "run", "metres": 15}]}
    assert gm.ok("move", **again) == played.ok("move", **again)
    here, there = ([*map(json.loads, "".join(texts).splitlines()[1:])] for texts in (export(gm), pages))
    assert here == there


def test_a_world_with_a_blind_roll_is_imported_whole(engine):
    table = Relayed()
    table.ask("ann", "throw_blind", prompt=table.drag(20))
    table.done(*table.orders("throw"), faces={"plain": [3, 3, 3], "wild": [3]})
    gm, pages = engine.join(), export(table.relay)
    assert send(gm, pages)["ok"]
    there, here = ([*map(json.loads, "".join(each).splitlines()[1:])] for each in (pages, export(gm)))
    assert here == there


def test_a_page_is_cut_by_size_but_always_advances(played, monkeypatch):
    whole = "".join(export(played))
    monkeypatch.setattr(_transfer, "_PAGE_BYTES", 1)
    pages = export(played)
    assert len(pages) == 5 and "".join(pages) == whole


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        (lambda pages: pages[:-1], "short_export"),
        (lambda pages: [pages[0], pages[2]], "damaged_export"),
        (lambda pages: ["name,metres\n"], "not_an_export"),
        (lambda pages: [""], "not_an_export"),
        (lambda pages: ["".join(pages).replace('"foulee_export":1', '"foulee_export":2')], "newer_export"),
    ],
)
def test_a_bad_file_changes_nothing(played, engine, harm, why):
    gm = engine.join()
    before = gm.ok("state")
    assert send(gm, harm(export(played)))["error"]["values"]["why"] == why
    assert gm.ok("state") == before == Engine(engine.store).join().ok("state")


def test_parts_may_be_sent_twice_but_not_skipped_nor_past_the_limit(played, engine, monkeypatch):
    gm, (first, second, third) = engine.join(), export(played)
    assert gm.call("import", part=1, text=second)["error"]["values"]["why"] == "import_interrupted"
    for number, text in [(0, first), (1, second), (1, second)]:
        gm.ok("import", part=number, text=text)
    assert gm.ok("import", part=2, text=third, last=True) == {"changes": 5}
    monkeypatch.setattr(_transfer, "_MOST_MEGABYTES", 0)
    assert gm.error("import", part=0, text=first) == "limit"


@pytest.mark.parametrize("request_", [{"type": "export"}, {"type": "import", "part": 0, "text": ""}])
def test_neither_a_player_nor_a_gm_who_is_overheard_may_move_a_world(engine, request_):
    relay = engine.join("foundry", watch=True, relay=True)
    assert relay.error(request_["type"], **request_, asker={**GM, "gm": False}) == "forbidden"
    assert relay.error(request_["type"], **request_, asker={**GM, "overheard": True}) == "not_private"
