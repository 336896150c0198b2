"""A world behind a relay, with no Foundry: the test says who asks, and plays the relay's part."""

from tests import wire
from tests.core.socketless import Engine

USERS = {
    "gm": {"user": "gm", "name": "Game master", "gm": True},
    "overheard": {"user": "gm2", "name": "Second GM", "gm": True, "overheard": True},
    "ann": {"user": "ann", "name": "Ann", "gm": False},
    "bob": {"user": "bob", "name": "Bob", "gm": False},
}
PATHS = {"character": "system.characterpoints.value", "fate": "system.fatepoints.value"}
POOLS = {f"dice_{mode}": "4D" for mode in ("run", "swim", "climb", "jump")}


class Relayed:
    """Round 1 of a fight. Ann plays Mira, and Guard and the hidden Sentry are the GM's: Move 10, and 4D."""

    def __init__(self, **settings):
        self.engine, self.tokens, self.points, self.receipts = Engine(), {}, {}, {}
        self.connect()
        self.relay.ok("configure", settings=settings)
        self.describe("Mira", owners=["ann"])
        self.describe("Guard")
        self.describe("Sentry", hidden=True)
        self.round(1)

    def connect(self):
        self.relay = self.engine.join("foundry", watch=True, relay=True)
        for user in USERS:
            self.view(user)

    def view(self, user):
        return self.relay.ok("view", tab=user, viewer=USERS[user])

    def describe(self, token, *, typed=None, settings=None, **fields):
        """As the relay does when a token or its sheet changes. `character` and `fate` set its points."""
        points = self.points.setdefault(token, {"character": 5, "fate": 1})
        points |= {kind: fields.pop(kind) for kind in PATHS if kind in fields}
        known = self.tokens.setdefault(
            token, {"typed": {"move": 10, "souplesse": 60, **POOLS}, "settings": {}}
        )
        known |= {
            **fields,
            "typed": known["typed"] | (typed or {}),
            "settings": settings or known["settings"],
        }
        data = {PATHS[kind]: count for kind, count in points.items()}
        actor = {"data": data | {"flags.foulee.receipts": self.receipts.get(token, [])}}
        source = {"system": "od6s", "actor": actor, "typed": known["typed"], "settings": known["settings"]}
        rest = {name: value for name, value in known.items() if name not in source}
        self.relay.ok("token", token=token, name=token, source=source, relayed=True, **rest)

    def round(self, number, **fields):
        self.relay.ok(
            "round", clock="c", round=number, **{"chase": False, "tokens": [*self.tokens], **fields}
        )

    def ask(self, user, kind, /, **fields):
        return self.relay.ok(kind, asker=USERS[user], **fields)

    def refusal(self, user, kind, /, **fields):
        return self.relay.call(kind, asker=USERS[user], **fields)["error"]

    def drag(self, metres, token="Mira", mode="run", **fields):
        """By its player, or else the GM. Gives the id of its prompt, if it takes a roll."""
        user = next(iter(self.tokens[token].get("owners", ())), "gm")
        verdict = self.ask(
            user, "move", token=token, clock="c", legs=[{"mode": mode, "metres": metres}], **fields
        )
        return verdict["prompt"] and verdict["prompt"]["id"]

    def throw(self, prompt, *faces, user="ann", **fields):
        """The last face is the wild die's."""
        thrown = {"plain": faces[:-1], "wild": faces[-1:], "points": fields.pop("points", [])}
        return self.ask(user, "throw", prompt=prompt, faces=thrown, **{"privacy": "public", **fields})

    def overrule(self, action, **fields):
        return self.ask("gm", "override", action=action, **fields)

    def revert(self):
        entry = next(each for each in self.relay.ok("log")["entries"] if each["revertible"])
        self.overrule("revert", entry=entry["seq"])

    @property
    def state(self):
        return self.relay.ok("state")

    def orders(self, kind):
        return [order for order in self.state["relay_orders"].values() if order["kind"] == kind]

    def done(self, *orders, faces=None):
        self.relay.ok("done", orders={order["id"]: faces or {} for order in orders})

    def pay(self, token="Mira", *, report=True):
        """Carry out the orders for points, as the module does. Gives what that token's sheet then has."""
        for order in self.orders("points"):
            payer = order["token"]
            if order["id"] not in self.receipts.setdefault(payer, []):
                self.receipts[payer].append(order["id"])
                had = self.points[payer]
                self.describe(payer, **{k: had[k] + order["changes"].get(p, 0) for k, p in PATHS.items()})
            if report:
                self.done(order)
        return list(self.points[token].values())

    def sent(self):
        """By user: the updates that the relay has been told to pass on since the last time."""
        pushes = [frame for frame in self.relay.take() if "views" in frame]
        for push in pushes:
            wire.check("Push", push)
        shown = {user: [push for push in pushes if user in push["views"]] for user in USERS}
        return {user: [push["views"][user] or push for push in own] for user, own in shown.items()}
