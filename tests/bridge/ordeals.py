"""Kills in mid-write and floods of bad requests. The tests run a few, and the soak runs thousands."""

import json
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from websockets.exceptions import ConnectionClosed

from foulee_bridge.server.sqlite import Database
from tests.bridge.evening import SHEET, WEIGHTED_KINDS, invent, run, set_table
from tests.bridge.harness import Bridge, BridgeProcess, Client, Json

_IN_FLIGHT = 4
_BOOKS_A_ROUND = 50

_ODD_VALUES = [
    *(
        "null",
        "true",
        "[]",
        "{}",
        '""',
        '"x"',
        '"12"',
        '"3D+"',
        '"999999999D"',
        '"\\u0000"',
        '"\\ud83d"',
        "[null]",
    ),
    *(
        "-1",
        "0",
        "-0.0",
        "0.5",
        "1e-320",
        "1e308",
        "1e999",
        "-1e999",
        "NaN",
        "Infinity",
        str(2**63),
        "9" * 400,
    ),
    *(
        "9" * 5000,
        json.dumps("é" * 3000),
        "[" * 40 + "]" * 40,
        "[" * 195 + "]" * 195,
        "[" * 3000 + "]" * 3000,
    ),
    json.dumps([1] * 2000),
    json.dumps("'; DROP TABLE events; --"),
]


def survive_kills(data: Path, kills: int, rng: Random) -> Counter[str]:
    """Kill a bridge at random while it writes, and check each time that nothing is lost or doubled."""
    tally: Counter[str] = Counter()
    requests = _one_metre_drags()
    with BridgeProcess.serving(data) as bridge:
        client = bridge.join()
        set_table(client, ("ana",))
        base, done = client.ok("state")["seq"], 0
        for _ in range(kills):
            killer = threading.Timer(rng.uniform(0.01, 0.15), bridge.process.kill)
            killer.start()
            sent, replies = _stream(client, requests)
            killer.join()
            bridge.restart()
            client = bridge.join()
            saved = client.welcome["seq"] - base - done
            assert len(replies) <= saved <= len(sent), "an acknowledged change was lost"
            again = [client.call(request["type"], **request) for request in sent]
            assert again[: len(replies)] == replies, "a resent request got another reply"
            assert all(reply["ok"] for reply in again)
            done += len(sent)
            state = client.ok("state")
            assert state["seq"] == base + done, "a change was counted twice"
            assert state["tokens"]["ana"]["covered"].get("run", 0) == done % (_BOOKS_A_ROUND + 1)
            tally.update(kills=1, acknowledged=len(replies), saved_unanswered=saved - len(replies))
    with closing(Database(data, read_only=True)) as store:
        store.check()
    return tally


def _one_metre_drags() -> Iterator[Json]:
    for number in count(2):
        for step in range(_BOOKS_A_ROUND):
            yield {"id": f"{number}-{step}", "type": "book", **run(1)}
        yield {"id": str(number), "type": "round", "clock": "chase", "round": number}


def _stream(client: Client, requests: Iterator[Json]) -> tuple[list[Json], list[Json]]:
    """Keep the bridge busy until it dies."""
    sent, replies = [], []
    with suppress(ConnectionClosed):
        for request in requests:
            sent.append(request)
            client.send(request["type"], **request)
            if len(sent) >= _IN_FLIGHT:
                replies.append(client.reply())
    return sent, replies


def survive_bad_requests(bridge: Bridge, total: int, rng: Random) -> Counter[str]:
    """Send spoilt requests down one connection. Each gets a reply, and a refusal changes nothing."""
    tally: Counter[str] = Counter()
    client = bridge.join(role="foundry", watch=True)
    set_table(client)
    state = client.ok("state")
    for number in range(total):
        if number % 20 == 0:
            # Some spoilt requests are still valid, and may have cleared the table.
            set_table(client)
            client.call("move", **run(20))
            state = client.ok("state")
        frame = _spoil({"id": f"bad-{number}", **_any_request(state, rng)}, rng)
        client.socket.send(frame)
        reply = client.reply()
        client.pushes.clear()
        before, state = state, client.ok("state")
        code = "accepted" if reply["ok"] else reply["error"]["code"]
        assert code not in ("internal", "storage"), (frame[:600], reply)
        assert reply["ok"] or (state == before and reply["error"]["message"]), (frame[:600], reply)
        tally[code] += 1
    bridge.restart()
    assert bridge.join(role="foundry", watch=True).ok("state") == state, (
        "what was accepted did not load again"
    )
    return tally


def _any_request(state: Json, rng: Random) -> Json:
    if rng.random() < 0.9:
        kind = rng.choice(WEIGHTED_KINDS)
        return {"type": kind, **invent(kind, state, rng)}
    questions: list[Json] = [
        {"type": "log", "token": "ana", "before": 500_000, "limit": 5},
        {"type": "chart", "clock": "chase"},
        {"type": "presence", "users": [{"id": "u", "name": "U", "gm": True, "active": True}]},
        {
            "type": "what_if",
            "settings": {"max_moves": 4},
            "sheet": SHEET,
            "legs": run(25)["legs"],
            "total": 9,
        },
    ]
    return rng.choice(questions)


def _spoil(request: Json, rng: Random) -> str | bytes:
    text = json.dumps(request)
    place = rng.randrange(len(text))
    way = rng.random()
    if way < 0.15:
        broken: list[str | bytes] = [
            text[:place],
            text[:place] + rng.choice('"{}[],:\\\x00é') + text[place + 1 :],
            text.encode(),
            rng.choice(_ODD_VALUES),
        ]
        return rng.choice(broken)
    copy = json.loads(text)
    parent, key = rng.choice(list(_slots(copy)))
    if way < 0.25:
        del parent[key]
    else:
        parent[key] = "<odd>"
    return json.dumps(copy).replace('"<odd>"', rng.choice(_ODD_VALUES))


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])
