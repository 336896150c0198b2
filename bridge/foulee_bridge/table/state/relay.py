"""What a world remembers on the relay's account: its cards, the points paid, and the relay's own orders."""

from dataclasses import field
from typing import Generic, Literal, TypeVar

from foulee_bridge.protocol.fields import Json, Record

Item = TypeVar("Item")


class Card(Record):
    """A roll of a player's token, by its prompt's id. It outlives its round, as its chat message does."""

    message: str
    readers: tuple[str, ...]
    state: Literal["open", "settled", "void"]
    prompt: Json
    result: Json | None = None
    offers: Json | None = None
    declares: Json | None = None
    declared: Json | None = None
    public: tuple[Json, ...] = ()
    blind: bool = False


class Payment(Record):
    """The points taken from the `payer` for one of a token's rolls, by its prompt's id."""

    token: str
    payer: str
    points: dict[str, int]
    #: None once the token has left that clock, so that no going back can reach the roll.
    round: int | None


class RelayState(Record):
    cards: dict[str, Card] = field(default_factory=dict)
    payments: dict[str, Payment] = field(default_factory=dict)
    orders: dict[str, Json] = field(default_factory=dict)


class RelayChange(Record):
    """None removes. `news` is announced once, and kept nowhere else."""

    cards: dict[str, Card | None] = field(default_factory=dict)
    payments: dict[str, Payment | None] = field(default_factory=dict)
    orders: dict[str, Json | None] = field(default_factory=dict)
    news: tuple[Json, ...] = ()

    def applied_to(self, old: RelayState) -> RelayState:
        return old.but(
            cards=_edited(old.cards, self.cards),
            payments=_edited(old.payments, self.payments),
            orders=_edited(old.orders, self.orders),
        )


def _edited(old: dict[str, Item], edits: dict[str, Item | None]) -> dict[str, Item]:
    new = old.copy() if edits else old
    for key, item in edits.items():
        if item is None:
            new.pop(key, None)
        else:
            new[key] = item
    return new


class Shelf(Generic[Item]):
    """Items by id, oldest first, and the edits made to them."""

    def __init__(self, old: dict[str, Item]) -> None:
        self._old = old
        self.edits: dict[str, Item | None] = {}

    def get(self, key: str) -> Item | None:
        return self.edits.get(key, self._old.get(key))

    def put(self, key: str, item: Item | None) -> None:
        if item != self.get(key):
            self.edits[key] = item

    def all(self) -> dict[str, Item]:
        return _edited(self._old, self.edits)

    def keep_newest(self, count: int) -> None:
        if self.edits:
            self.edits |= dict.fromkeys(list(self.all())[:-count])


class RelayDraft:
    """A draft's scratch copy of the `RelayState`."""

    def __init__(self, state: RelayState) -> None:
        self.cards = Shelf(state.cards)
        self.payments = Shelf(state.payments)
        self.orders = Shelf(state.orders)
        #: The dice thrown in this request, by prompt, that everyone is to see.
        self.public: dict[str, Json] = {}
        #: What only the GM and a token's players are told: private dice, a cut, a way that is blocked.
        self.news: list[Json] = []

    def change(self) -> RelayChange | None:
        if not (self.cards.edits or self.payments.edits or self.orders.edits or self.news):
            return None
        return RelayChange.unchecked(
            cards=self.cards.edits,
            payments=self.payments.edits,
            orders=self.orders.edits,
            news=tuple(self.news),
        )
