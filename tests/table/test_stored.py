"""What an event stores. `playing.py` also replays every event of every table test from its stored form."""

import json
from random import Random

import pytest

from foulee_bridge.table import World, read_event, read_log
from foulee_bridge.table.games.referee import Tally
from foulee_bridge.table.state import likeness
from foulee_bridge.table.state.lines import LineStep, in_runs, one_by_one
from tests.core.relayed import Relayed


def through_json(value, sources):
    written = json.loads(json.dumps(likeness.write(value, sources)))
    return written.copy(), type(value).parse(likeness.read(written, sources))


def test_a_record_is_written_as_its_difference_from_its_source():
    was = Tally(covered={"run": 4, "swim": 2}, terrain={"run": 1, "swim": 0}, mode="swim", turn={"run": 45})
    now = was.but(mode=None)
    assert through_json(now, {"was": was}) == ({"mode": None, "like": {"": "was"}}, now)


@pytest.mark.parametrize(
    "covered",
    [{"swim": 2, "run": 4, "fly": 1}, {"run": 4, "swim": 2}, {"run": 4, "swim": 2, "fly": 1, "jump": 1}],
)
def test_a_dictionary_keeps_its_own_keys_in_their_own_order(covered):
    was = Tally(covered={"run": 4, "swim": 2, "fly": 1})
    _, read = through_json(Tally(covered=covered), {"was": was})
    assert list(read.covered.items()) == list(covered.items())


def test_steps_come_back_exactly_and_a_straight_run_is_one_number():
    straight = [LineStep(n, 100 * n, 50, 0, 0) for n in range(1, 21)]
    assert in_runs(straight) == [*straight[:2], 18]
    rng = Random(1)
    for _ in range(200):
        steps = [LineStep(0, 0, 0, 0, 0)]
        for _ in range(rng.randrange(6)):
            stride, corner = [rng.choice([0, 1, 0.1, 86.6]) for _ in range(4)], rng.randrange(2)
            for _ in range(rng.randrange(1, 6)):
                steps.append(LineStep(*(a + b for a, b in zip(steps[-1], stride, strict=False)), corner))
        assert [tuple(step) for step in one_by_one(json.loads(json.dumps(in_runs(steps))))] == steps


def test_the_odds_of_a_roll_are_stored_once_from_its_card_to_the_end_of_its_round():
    table = Relayed()
    table.ask("ann", "roll", prompt=table.drag(20), total=14)
    table.relay.ok("round", clock=table.relay.ok("state")["clocks"].popitem()[0], round=2)
    [history] = table.relay._engine.store.history.values()
    assert sum(change.body.count(b'"spends"') for change in history) == 1


@pytest.mark.parametrize(
    "body",
    [
        b"[]",
        b'{"seq":1}',
        b'{"seq":1,"at":0,"entries":[{"like":{"":"nowhere"}}]}',
        b'{"seq":1,"at":0,"entries":[7]}',
    ],
)
def test_damage_is_a_value_error(body):
    for read in (read_log, lambda body: read_event(World(), body)):
        with pytest.raises(ValueError):
            read(body)
