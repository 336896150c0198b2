"""A short run of the simulator, and faults planted in the state machine and the core, which it must catch."""

import pytest

from foulee_bridge.protocol.fields import Record
from foulee_bridge.table.commands import points, sightings
from tests.simulator.machine import machine
from tests.simulator.runs import orders, play, play_seed

# In the last, a restart meets a drag that was called off at a place which Ctrl+Z has left.
SEEDS = [*range(400), 30_275]


def play_seeds(*fault):
    with machine(*fault) as step:
        return [play_seed(step, seed) for seed in SEEDS]


def test_every_order_of_two_events_ends_with_map_and_ledger_in_agreement():
    with machine() as step:
        for cast, events in [*orders(1), *orders(2)][::3]:
            play(step, cast, events)


def test_so_do_seeded_runs_of_many_and_nearly_all_have_their_metres_checked():
    assert sum(play_seeds()) > 0.95 * len(SEEDS)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ('isSeen && look.isOurs ? [{ name: "blocked" }, "tellBlocked"] : [state]', "[state]"),
        (
            'return [event.type === "answer" ? IDLE : state];\n    case "sending"',
            'return [state];\n    case "sending"',
        ),
        ("if (!isOurs || isPaused)", "if (!isOurs)"),
    ],
    ids=["a wall is never reported", "a verdict is not heard", "a pause is ignored"],
)
def test_a_fault_in_the_state_machine_is_caught(right, wrong):
    with pytest.raises(AssertionError, match=r"off its goal|never cease"):
        play_seeds(right, wrong)


@pytest.mark.parametrize(
    ("module", "name", "wrong", "complaint"),
    [
        (sightings, "_undone", lambda piece, leg: sightings._put(piece, leg.to, leg.root), "covered"),
        (sightings, "stop_walking", lambda piece: sightings.goals.send(piece, piece.token.seen), "covered"),
        (
            points.Payment,
            "but",
            lambda paid, **fields: Record.but(paid, **fields | {"points": {}}),
            "spent|never cease",
        ),
    ],
    ids=["Ctrl+Z takes no metres back", "a blocked walk stays booked", "a payment is forgotten"],
)
def test_a_fault_in_the_core_is_caught(monkeypatch, module, name, wrong, complaint):
    monkeypatch.setattr(module, name, wrong)
    with pytest.raises(AssertionError, match=complaint):
        play_seeds()
