"""Nothing acknowledged is lost or counted twice."""

import json
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest

from foulee_bridge.core import _room
from foulee_bridge.server.sqlite import Database, database_path
from tests.bridge.evening import play, run, set_table
from tests.bridge.harness import BridgeProcess
from tests.bridge.ordeals import survive_bad_requests, survive_kills


def share_a_commit(client, *requests):
    client.send_together(requests)
    return [client.reply() for _ in requests]


def test_a_resent_request_gets_the_same_reply_and_changes_nothing_even_after_a_restart(bridge, gm):
    request = {"id": "once", "type": "move", **run(4)}
    first, twin = share_a_commit(gm, request, request)
    state = gm.ok("state")
    assert twin == first and state["tokens"]["ana"]["covered"] == {"run": 4}
    bridge.restart()
    client = bridge.join(watch=True)
    assert client.call("move", **request) == first
    assert client.ok("state") == state
    assert client.take_pushes("update") == []


def test_a_change_is_on_disk_when_its_reply_comes(data, gm):
    with closing(Database(data, read_only=True)) as reader:
        for number in range(20):
            result = gm.ok("book", id=str(number), **run(1))
            assert json.loads(reader.result_of("w", str(number))) == result


def test_prompts_paces_and_overrides_survive_a_kill(data):
    with BridgeProcess.serving(data) as bridge:
        client = bridge.join()
        set_table(client)
        client.ok("override", action="set_pace", token="ana", mode="run", metres=20)
        prompt = client.ok("move", **run(50))["prompt"]
        state = client.ok("state")
        bridge.restart()
        client = bridge.join()
        assert client.ok("state") == state
        assert client.ok("roll", prompt=prompt["id"], total=20)["granted"] == 40


def test_kills_in_mid_write_lose_nothing_and_double_nothing(data):
    assert survive_kills(data, 5, Random(6))["acknowledged"] > 0


def test_generated_bad_requests_do_no_harm(bridge):
    codes = survive_bad_requests(bridge, 1_000, Random(6))
    assert {"bad_request", "unknown_type", "limit", "accepted"} <= set(codes)


def test_a_failed_commit_fails_its_whole_batch_tells_no_one_and_can_be_sent_again(data, bridge, gm):
    saved = {"id": "saved", "type": "book", **run(1)}
    (reply,) = share_a_commit(gm, saved)
    watcher, before = bridge.join(watch=True), gm.ok("state")
    batch = [{"id": "a", "type": "move", **run(15)}, saved, {"id": "b", "type": "book", **run(2, "bo")}]
    with closing(sqlite3.connect(database_path(data), isolation_level=None)) as meddler:
        meddler.execute(
            "CREATE TRIGGER fault BEFORE INSERT ON events WHEN new.request = 'b' "
            "BEGIN SELECT raise(ABORT, 'the disk failed'); END"
        )
        first, resent, last = share_a_commit(gm, *batch)
        meddler.execute("DROP TRIGGER fault")
    assert (first["error"]["code"], resent, last["error"]["code"]) == ("storage", reply, "storage")
    assert gm.ok("state") == before
    assert watcher.take_pushes("update") == []
    assert all(reply["ok"] for reply in share_a_commit(gm, *batch))
    assert gm.ok("state")["seq"] == before["seq"] + 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_full_disk_is_a_clear_error_and_the_bridge_carries_on_once_there_is_room(data):
    import resource

    with BridgeProcess.serving(data) as bridge:
        client = bridge.join()
        set_table(client)
        before = client.ok("state")
        room = resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE, (1, room[1]))
        error = client.call("move", id="drag", **run(4))["error"]
        assert error["code"] == "storage" and "disk has room" in error["message"]
        assert bridge.join(title="A new title").ok("state") == before
        resource.prlimit(bridge.process.pid, resource.RLIMIT_FSIZE, room)
        assert client.ok("move", id="drag", **run(4))["granted"] == 4
        bridge.restart()
        assert bridge.join().welcome["tokens"]["ana"]["covered"] == {"run": 4}


@pytest.mark.parametrize(
    "harm",
    [
        lambda packed: packed[:50],
        lambda packed: packed[:-1],
        lambda packed: packed[:-9] + bytes([packed[-9] ^ 0xFF]) + packed[-8:],
        lambda packed: b"",
        lambda packed: "text",
    ],
    ids=["head only", "last byte lost", "a byte changed", "empty", "not bytes"],
)
def test_a_snapshot_spares_the_replay_and_a_bad_one_loses_nothing(data, bridge, gm, monkeypatch, harm):
    monkeypatch.setattr(_room, "_SMALLEST_SNAPSHOT_BYTES", 1)
    play(gm, Random(2), 150)
    state = gm.ok("state")
    bridge.stop()
    with (
        closing(Database(data)) as store,
        closing(sqlite3.connect(store.path, isolation_level=None)) as meddler,
    ):
        quick = store.load("w")
        [(packed,)] = meddler.execute("SELECT state FROM snapshots")
        meddler.execute("UPDATE snapshots SET state = ?", [harm(packed)])
        slow = store.load("w")
    assert quick.state == slow.state
    assert quick.replayed_bytes < slow.replayed_bytes
    bridge.start()
    assert bridge.join().ok("state") == state


@pytest.mark.parametrize(
    "harm", ["UPDATE events SET event = x'00' WHERE seq = 2", "DELETE FROM events WHERE seq = 2"]
)
def test_a_damaged_world_is_refused_and_the_others_still_open(data, bridge, gm, harm):
    bridge.stop()
    with closing(sqlite3.connect(database_path(data), isolation_level=None)) as meddler:
        meddler.execute(harm)
    bridge.start()
    error = bridge.connect().hello()["error"]
    assert error["code"] == "storage" and "is damaged" in error["message"]
    assert bridge.connect().hello(world="elsewhere")["ok"]
