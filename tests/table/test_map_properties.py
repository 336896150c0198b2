"""Seeded random play against a map of one line, on which the token obeys its orders and nothing else."""

import random
from contextlib import suppress

import pytest

from foulee_bridge.table import Refusal
from tests.table.playing import start

SHEET = {"move": 10, "souplesse": 90, "dice": {"run": "3D", "swim": "3D"}}


class Line:
    def __init__(self, ruleset):
        self.table, self.x = start(SHEET, ruleset=ruleset), 0
        self.table.send("token", token="a", sheet=SHEET, relayed=True)

    def drag(self, send, *legs, **fields):
        send(*legs, origin={"x": self.x}, path=["east"], drag=f"d{self.table.world.seq}", **fields)

    def go_unasked(self, metres):
        self.drag(self.table.book, metres, cause="outage")
        self.x += metres

    def obey(self):
        for order in self.table.carry_out():
            if order["kind"] == "carry":
                self.x += order["to"]
            elif order["kind"] != "effect":
                self.x = order["origin"]["x"] + order["to"]

    def choices(self, rng):
        table, number = self.table, self.table.token["round"]
        legs = [
            (rng.choice(["run", "run", "swim"]), rng.choice([2, 8, 15, 30])) for _ in range(rng.randint(1, 3))
        ]
        yield from [lambda: self.drag(table.move, *legs)] * 4
        yield lambda: self.go_unasked(rng.choice([3, 18]))
        yield from [lambda: table.round(number + rng.choice([1, 1, 1, 2]))] * 3
        yield lambda: table.round(max(1, number - rng.choice([1, 1, 3])), restore=True)
        yield lambda: table.overrule(rng.choice(["take_back", "restart"]))
        yield lambda: table.overrule("set_pace", mode="run", metres=45)
        yield lambda: table.send("displaced", token="a", why="ground")
        yield lambda: [table.round(number, tokens=roster) for roster in ([], ["a"])]
        if "slowed_hard" in table.notices:
            yield from [lambda: table.answer("slowed_hard", "carry")] * 6
        for roll in table.token["rolls"][:1]:
            yield lambda roll=roll: table.overrule("amend", roll=roll["id"], to=rng.choice(["pass", "fail"]))
        if table.prompt:
            yield from [lambda: table.roll(rng.randint(1, 25))] * 4
            yield lambda: table.on_prompt("roll", total=2, hold=True)
            yield lambda: table.overrule_prompt(rng.choice(["pass", "fail"]))


@pytest.mark.parametrize("seed", range(10))
def test_the_token_stands_where_the_chart_says_and_an_undo_that_is_offered_works(seed):
    rng = random.Random(seed)
    line = Line("rinkanou" if seed % 5 == 4 else "d6")
    table = line.table
    for _ in range(50):
        if (offered := table.mirror["revertible"]) and rng.random() < 0.1 and offered[-1] > 1:
            table.send("override", action="revert", entry=offered[-1])
        else:
            with suppress(Refusal):
                rng.choice(list(line.choices(rng)))()
        line.obey()
        assert line.x == pytest.approx(table.send("chart", clock="c")["tokens"]["a"][-1])
