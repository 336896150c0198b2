"""Every command in any order, with restarts and resends, against three witnesses.

One is a simple model of tokens, clocks and settings. One is a twin table that never touches a disk. One is a
watcher's mirror, built only from pushes.
"""

import json
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from pydantic import TypeAdapter

from foulee_bridge.core import _room
from foulee_bridge.server import _server
from foulee_bridge.table import COMMAND_TYPES, Command, Refusal, World, decide, evolve, state_view
from tests.bridge.evening import EVERY_KIND, SHEET, TOKENS, invent
from tests.bridge.harness import BridgeThread

NOW = 1_700_000_000.0
COMMANDS = TypeAdapter(Command)
KEYED = ("clocks", "tokens", "prompts", "notices", "bands")


def keyed(state):
    """A state in the shape of an update."""
    listed = {name: {each["id"]: each for each in state[name]} for name in ("prompts", "notices")}
    return {name: (state | listed)[name] for name in ("seq", "settings", "catalogue", *KEYED)}


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        enter = self.stack.enter_context
        enter(patch.object(_room, "_SMALLEST_SNAPSHOT_BYTES", 1))
        enter(patch.object(_server, "time", SimpleNamespace(time=lambda: NOW)))
        self.bridge = enter(BridgeThread(Path(enter(TemporaryDirectory()))))
        self.connect()
        self.mirror = keyed(self.watcher.welcome)
        self.twin = World()
        self.names, self.rounds, self.settings, self.accepted = {}, {}, {}, []
        self.sent = 0
        for token in TOKENS:
            self.send("token", {"token": token, "name": token, "sheet": SHEET})
        self.send("round", {"clock": "chase", "round": 1})

    def teardown(self):
        self.stack.close()

    def connect(self):
        self.client, self.watcher = self.bridge.join(), self.bridge.join(role="foundry", watch=True)

    def send(self, kind, fields):
        self.sent += 1
        request = {"id": str(self.sent), "type": kind, **fields}
        reply = self.client.call(kind, **request)
        try:
            decision = decide(self.twin, COMMANDS.validate_json(json.dumps(request)), NOW)
        except Refusal as refusal:
            assert reply["error"]["code"] == refusal.code
            return
        assert reply.get("result") == json.loads(json.dumps(decision.result)), reply
        self.twin = evolve(self.twin, decision.event)
        self.accepted.append((request, reply))
        match kind:
            case "token":
                self.names[fields["token"]] = fields["name"]
            case "forget":
                self.names.pop(fields["token"], None)
            case "round":
                self.rounds[fields["clock"]] = fields["round"]
            case "end":
                self.rounds.pop(fields["clock"], None)
            case "configure":
                self.settings |= fields["settings"]
            case "override" if fields["action"] == "revert":
                self.settings = {}

    @rule(seed=st.integers(0, 2**32), count=st.integers(1, 6))
    def play(self, seed, count):
        rng = Random(seed + self.sent)
        for kind in rng.choices(EVERY_KIND, k=count):
            self.send(kind, invent(kind, self.client.ok("state"), rng))

    @rule(kind=st.sampled_from(sorted(COMMAND_TYPES)), seed=st.integers(0, 2**32))
    def command(self, kind, seed):
        self.send(kind, invent(kind, self.client.ok("state"), Random(seed)))

    @rule(place=st.integers(0, 1_000))
    def resend(self, place):
        request, reply = self.accepted[place % len(self.accepted)]
        assert self.client.call(request["type"], **request) == reply

    @precondition(lambda self: self.sent > 8)
    @rule()
    def restart(self):
        self.bridge.restart()
        self.connect()

    @invariant()
    def the_witnesses_agree(self):
        state = self.client.ok("state")
        assert state["seq"] == len(self.accepted)
        assert {token: each["name"] for token, each in state["tokens"].items()} == self.names
        assert {clock: each["round"] for clock, each in state["clocks"].items()} == self.rounds
        assert state["settings"] | self.settings == state["settings"]
        prompted = [prompt["token"] for prompt in state["prompts"]]
        assert len(prompted) == len(set(prompted)) and set(prompted) <= set(self.names)
        assert all(prompt["round"] == self.rounds[prompt["clock"]] for prompt in state["prompts"])

        assert state == json.loads(json.dumps(state_view(self.twin)))

        for update in self.watcher.take_pushes("update"):
            assert update["seq"] == self.mirror["seq"] + 1
            for name in self.mirror.keys() & update.keys():
                if name in KEYED:
                    merged = self.mirror[name] | update[name]
                    self.mirror[name] = {key: value for key, value in merged.items() if value is not None}
                else:
                    self.mirror[name] = update[name]
        assert self.mirror == keyed(self.watcher.ok("state"))


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=20,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def test_the_generator_knows_every_command():
    assert set(EVERY_KIND) == set(COMMAND_TYPES)
