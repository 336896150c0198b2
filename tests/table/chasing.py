"""Chases to play in tests, and a Foundry of 1 m squares that measures their routes."""

from itertools import pairwise

from tests.table.playing import Table

QUARRY = ("hare", "tortoise")
SHEET = {"move": 10, "dice": dict.fromkeys(("run", "swim", "climb", "jump"), "3D")}
GRID = {"space": 100, "metres": 1, "unit": 1, "diagonal": 1, "teleports": ["blink"]}


def cast(names, sheets=None, hidden=(), **settings):
    """Round 1 of a chase in which the hare and the tortoise are a player's."""
    table = Table()
    table.send("configure", settings=settings)
    for name in names:
        sheet, owners = (sheets or {}).get(name, SHEET), ["player"] * (name in QUARRY)
        table.send("token", token=name, name=name.title(), sheet=sheet, owners=owners, hidden=name in hidden)
    table.round(1, tokens=list(names))
    return table


def chase(**positions):
    table = cast(positions)
    for name, metres in positions.items():
        table.send("override", action="set_position", token=name, metres=metres)
    table.send(
        "override", action="set_quarry", clock="c", tokens=[each for each in positions if each in QUARRY]
    )
    return table


def overrule(table, action, **fields):
    return table.send("override", action=action, clock="c", **fields)


def standings(table):
    tokens = table.send("standings", clock="c")["tokens"]
    return {key: (each["position"], each["gap"], each["gained"]) for key, each in tokens.items()}


def running(table):
    return table.mirror["chases"]["c"]["running"]


def prompts(table):
    return {prompt["token"]: prompt for prompt in table.mirror["prompts"].values()}


def _pixels(place):
    return {"x": place[0] * 100, "y": place[1] * 100, "elevation": 0}


def _steps(line):
    """Every square of a line of (column, row, action), after the first."""
    for (x, y, *_), (to_x, to_y, *action) in pairwise(line):
        count = max(abs(to_x - x), abs(to_y - y))
        for step in range(1, count + 1):
            yield round(x + (to_x - x) * step / count), round(y + (to_y - y) * step / count), *action


class Map:
    """Tokens stand where `places` says. `water` and `doors` are squares."""

    def __init__(self, places, *, water=(), doors=(), grid=GRID, **options):
        self.table = cast(places, **options)
        self.places, self.water, self.doors, self.grid = dict(places), water, doors, grid
        self.locate()

    def locate(self, **places):
        self.places |= places
        size = {"scene": "s", "width": 100, "height": 100}
        tokens = {key: {**_pixels(place), **size} for key, place in self.places.items()}
        self.table.send("locate", clock="c", grids={"s": self.grid}, tokens=tokens)

    def _measure(self, line):
        legs = []
        for x, y, *action in _steps(line):
            mode = "swim" if (x, y) in self.water else action[0] if action and action[0] == "fly" else "run"
            if action == ["blink"]:
                continue
            if legs and legs[-1]["mode"] == mode:
                legs[-1]["metres"] += self.grid["metres"]
            else:
                legs.append({"mode": mode, "metres": self.grid["metres"]})
        waypoints = [{**_pixels(each), "action": (*each, None)[2] or "walk"} for each in line[1:]]
        return {"origin": _pixels(line[0]), "legs": legs, "waypoints": waypoints}

    def drag(self, key, *corners, total=99):
        route = self._measure([self.places[key], *corners])
        path = {"waypoints": route.pop("waypoints")}
        verdict = self.table.send("move", token=key, clock="c", path=path, **route)
        while verdict["prompt"]:
            verdict = self.table.send("roll", prompt=verdict["prompt"]["id"], total=total)
        self.carry_out()

    def carry_out(self):
        for key, token in self.table.mirror["tokens"].items():
            for order in token["orders"]:
                if order["kind"] in ("travel", "place"):
                    corners = [order["origin"], *(order["path"] or {"waypoints": []})["waypoints"]]
                    line = [(each["x"] // 100, each["y"] // 100) for each in corners]
                    squares = [line[0], *_steps(line)]
                    self.places[key] = squares[
                        -1 if order["whole"] else round(order["to"] / self.grid["metres"])
                    ]
                self.table.send("arrive", token=key, order=order["id"])
        self.locate()

    def give_routes(self):
        self.table.send("pursue", clock="c", round=self.round, routes=self.routes())

    def routes(self):
        routes = {}
        for key, found in self.table.send("trails", clock="c")["tokens"].items():
            for way in found["ways"][:1]:
                corners = [
                    (round(each["x"] / 100 - 0.5), round(each["y"] / 100 - 0.5), each["action"])
                    for each in way
                ]
                line, obstacle = [self.places[key], *corners], None
                squares = list(_steps(line))
                if door := next(
                    (index for index, each in enumerate(squares) if each[:2] in self.doors), None
                ):
                    squares, obstacle = squares[:door], "door"
                    line = [line[0], *squares]
                stops = [
                    [step * self.grid["metres"], x * 100, y * 100]
                    for step, (x, y, *_) in enumerate(squares, 1)
                ]
                routes[key] = {**self._measure(line), "stops": stops, "obstacle": obstacle}
        return routes

    def roll(self, **totals):
        while waiting := prompts(self.table):
            for key, prompt in waiting.items():
                self.table.send("roll", prompt=prompt["id"], total=totals.get(key, 99))

    def next_round(self, **totals):
        """As the module turns it."""
        was = self.round
        self.table.round(was + 1)
        if running(self.table)["wanted"]:
            self.give_routes()
            self.roll(**totals)
            self.table.send("pursue", clock="c", round=was)
        assert self.round == was + 1
        self.carry_out()

    @property
    def round(self):
        return self.table.mirror["clocks"]["c"]["round"]
