"""A table to play at in tests. After every request it checks what must always hold."""

from itertools import count

import pytest
from pydantic import TypeAdapter

from foulee_bridge import table
from foulee_bridge.table.views.chase import CACHE
from tests import wire
from tests.table.foundry import FOOTPRINT, PIXELS, Foundry, eastwards, place

REQUEST = TypeAdapter(table.Command)
QUERY = TypeAdapter(table.Query)


def holds(actual, expected):
    """Named fields match and others may be present; lists match whole; numbers to within 0.0001."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            k in actual and holds(actual[k], v) for k, v in expected.items()
        )
    if isinstance(expected, list):
        return isinstance(actual, list) and len(actual) == len(expected) and all(map(holds, actual, expected))
    if isinstance(expected, int | float) and not isinstance(expected, bool):
        return isinstance(actual, int | float) and abs(actual - expected) < 1e-4
    return actual == expected


def expect(actual, **expected):
    assert holds(actual, expected), f"{expected} is not in {actual}"


def as_legs(legs):
    """A number is a run; a tuple is (mode, metres) or (mode, metres, terrain)."""
    tuples = [("run", leg) if isinstance(leg, int | float) else leg for leg in legs]
    return [
        leg if isinstance(leg, dict) else dict(zip(("mode", "metres", "terrain"), leg, strict=False))
        for leg in tuples
    ]


class Table:
    def __init__(self):
        self.world = self.replayed = table.World()
        self.mirror = self._whole()
        self.entries = []
        self.opened = []
        self.foundry = Foundry(self)
        self._ids = count()

    def _whole(self):
        # Else a view that is wrongly served again would agree with itself.
        CACHE.clear()
        state = table.state_view(self.world)
        keyed = {name: {each["id"]: each for each in state[name]} for name in ("prompts", "notices")}
        return wire.as_sent({**state, **keyed, "bands": table.bands_view(self.world)})

    def send(self, type, **fields):
        request = {"id": f"r{next(self._ids)}", "type": type, **fields}
        if type in table.QUERY_TYPES:
            return table.answer(self.world, QUERY.validate_python(request))
        if type == "ground":
            before, self.world = self.world, table.surveyed(self.world, table.Survey.model_validate(request))
            return self._follow(table.update_view(before, self.world, table.Event(seq=before.seq, at=0)))
        before, saved = self.world, self.world.to_json()
        try:
            event, result = table.decide(before, REQUEST.validate_python(request), 1_700_000_000.5)
            self.world = table.evolve(before, event)
        finally:
            assert before.to_json() == saved, "the world before was changed"
        self.replayed = table.evolve(
            self.replayed, table.read_event(self.replayed, table.write_event(before, event, self.world))
        )
        assert self.replayed == self.world.but(grounds={}, bystanders={}), "replay differs"
        update = table.update_view(before, self.world, event)
        wire.check_result(type, result)
        self._follow({**update, "bands": table.changed_bands(before, self.world, event)})
        self.news = list(event.relay.news) if event.relay else []
        self.opened = table.opened_prompts(before, self.world, event)
        return result

    def _follow(self, update):
        update = wire.check("UpdatePush", update)
        self.entries += update.pop("entries", [])
        for name, value in update.items():
            if name in ("seq", "settings", "catalogue", "revertible"):
                self.mirror[name] = value
            elif name != "type":
                self.mirror[name] = {k: v for k, v in {**self.mirror[name], **value}.items() if v is not None}
        assert self.mirror == self._whole(), "a client that follows the updates is out of step"

    def refusal(self, call, *args, **fields):
        with pytest.raises(table.Refusal) as caught:
            call(*args, **fields)
        return caught.value.code

    # Most tests play one token, "a", on one clock, "c".

    def round(self, number, **fields):
        return self.send("round", clock="c", round=number, **fields)

    def describe(self, token="a", at=0, **fields):
        """As the relay does. A new token stands `at` so many metres along a straight road."""
        self.send(
            "token", token=token, relayed=True, footprint=FOOTPRINT, **{"name": token.title(), **fields}
        )
        if token not in self.foundry.places:
            self.foundry.stand(token, place(at))

    def line(self, token, legs, *, grid=False, wait=True):
        """From where the token stands, by default once it has got to its goal."""
        if wait:
            self.foundry.obey()
        return eastwards(self.foundry.places[token], as_legs(legs), grid=grid)

    def move(self, *legs, token="a", grid=False, **fields):
        """A drag that waits for its verdict: along the road, if the token is on it."""
        if token in self.foundry.places:
            fields = {"line": self.line(token, legs, grid=grid), "mover": "u", "tab": "t", **fields}
        return self.send("move", **{"token": token, "clock": "c", "legs": as_legs(legs), **fields})

    def go(self, *legs, token="a", round=None, wait=True, **leg):
        """A drag along the road that does not wait."""
        when = round and {"round": round}
        self.foundry.go(token, self.line(token, legs, wait=wait), as_legs(legs), when=when, **leg)

    def put(self, *at, token="a"):
        """A reposition."""
        self.foundry.move(token, place(*at))

    def book(self, *legs, **fields):
        """As a script does."""
        return self.send("book", **{"token": "a", "clock": "c", "legs": as_legs(legs), **fields})

    def on_prompt(self, type, **fields):
        return self.send(type, prompt=self.prompt["id"], **fields)

    def roll(self, total):
        return self.on_prompt("roll", total=total)

    def undo(self, **fields):
        return self.send("undo", token="a", **fields)

    def overrule(self, action, **fields):
        return self.send("override", action=action, token="a", **fields)

    def overrule_prompt(self, action, **fields):
        return self.on_prompt("override", action=action, **fields)

    def answer(self, code, choice, **fields):
        return self.send(
            "override", action="answer", notice=self.notices[code]["id"], choice=choice, **fields
        )

    def revert(self):
        entry = next(each for each in reversed(self.entries) if each["revertible"])
        entry["revertible"] = False
        return self.send("override", action="revert", entry=entry["seq"])

    def ends_at(self, token="a"):
        """Take the tokens to their goals. Gives how many metres along the road that one then stands."""
        self.foundry.obey()
        return self.foundry.places[token]["x"] / PIXELS

    def statuses(self):
        """The statuses that the relay has been ordered to set or clear."""
        orders = self.world.relay.orders.values()
        return [(order["effect"], order["active"]) for order in orders if order["kind"] == "effect"]

    @property
    def token(self):
        return self.mirror["tokens"]["a"]

    @property
    def prompt(self):
        return next((each for each in self.mirror["prompts"].values() if each["token"] == "a"), None)

    @property
    def notices(self):
        return {each["code"]: each for each in self.mirror["notices"].values()}


def start(sheet=None, *, pace=0, script=False, **settings):
    """Round 1 of a chase, by default with Move 10 and 3D in everything. A `script`'s token is on no map."""
    played = Table()
    played.send("configure", settings=settings)
    dice = dict.fromkeys(("run", "swim", "climb", "jump", "fly"), "3D")
    sheet = {"move": 10, "dice": dice} if sheet is None else sheet
    if script:
        played.send("token", token="a", name="A", sheet=sheet)
    else:
        played.describe(sheet=sheet)
    played.round(1, tokens=["a"])
    if pace:
        played.overrule("set_pace", mode="run", metres=pace)
    return played
