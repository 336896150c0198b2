"""What a game gives the table: one class, `Referee`, and the few records that pass between them."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from pydantic import Field

from foulee_bridge.protocol.catalogue import Kind, Mover
from foulee_bridge.protocol.fields import Count, Json, Metres, Mode, Record, TokenRequest
from foulee_rules import MAX_METRES, Reason, add

Forced: TypeAlias = Literal["pass", "fail", "waive"]


class SentLeg(Record):
    """A stretch of a drag as a client measured it."""

    mode: Mode
    metres: Metres
    terrain: Count = 0
    across: Metres | None = None
    rise: Annotated[float, Field(strict=True, ge=-MAX_METRES, le=MAX_METRES)] = 0


class Leg(Record):
    """A stretch in one mode, which counts as `metres` and is `span` long on the map."""

    mode: Mode
    metres: float
    span: float
    terrain: int = 0


class Tally(Record):
    """What this round's drags add up to, by mode."""

    covered: dict[Mode, float] = Field(default_factory=dict)
    terrain: dict[Mode, int] = Field(default_factory=dict)
    mode: Mode | None = None

    def plus(self, leg: Leg) -> "Tally":
        if not leg.metres:
            return self
        return Tally(
            covered={**self.covered, leg.mode: add(self.covered.get(leg.mode, 0), leg.metres)},
            terrain={**self.terrain, leg.mode: max(self.terrain.get(leg.mode, 0), leg.terrain)},
            mode=leg.mode,
        )

    @property
    def metres(self) -> float:
        return total_metres(self.covered.values())


class Adjustments(Record):
    """The GM's standing decisions about a token. No round or clock resets them."""

    exempt: bool = False
    modifier: int = 0
    rates: dict[Mode, float] = Field(default_factory=dict)


class Tweaks(Record):
    """What the player has prepared on one prompt, and the GM's `adjust` and `terrain` for it."""

    aim: float | None = None
    dice: int = 0
    fate: bool = False
    points: int = 0
    adjust: int = 0
    terrain: int | None = None


class Alert(Record):
    """Something to put before the GM. One that `expires` is dropped with the round it was raised in."""

    code: str
    data: Json = Field(default_factory=dict)
    choices: tuple[str, ...] = ("dismiss",)
    dice: Json | None = None
    expires: bool = False


class Ask(NamedTuple):
    """A roll is due. `facts` are the game's fields of the prompt."""

    facts: Json
    cut: bool = False


class Grant(NamedTuple):
    """These metres of a leg take no new roll. `again` is an earlier total that must now be judged anew."""

    metres: float
    cut: bool = False
    again: int | None = None


class Throw(NamedTuple):
    total: int
    complication: bool = False


class Pilot(NamedTuple):
    """The token that pilots a carrier. Its `ledger` is None until the game has remembered something of it."""

    name: str
    sheet: Any
    ledger: Any


SettingsT = TypeVar("SettingsT")
SheetT = TypeVar("SheetT")
LedgerT = TypeVar("LedgerT")


@dataclass(frozen=True, slots=True)
class Settlement(Generic[LedgerT]):
    """A roll's result: the `metres` of its leg that it grants, and all that is then `covered` this round."""

    ledger: LedgerT
    outcome: str
    total: int | None
    metres: float
    covered: float
    alerts: tuple[Alert, ...] = ()


@dataclass(frozen=True, slots=True)
class Change(Generic[LedgerT]):
    """What a decision does: a new ledger, and perhaps standing decisions, a status, or metres to carry on."""

    ledger: LedgerT
    house: Adjustments | None = None
    effect: str | None = None
    carry: float = 0
    alerts: tuple[Alert, ...] = ()


@dataclass(slots=True)
class Referee(ABC, Generic[SettingsT, SheetT, LedgerT]):
    """One token under one game's rules, at one moment. The ledger is the game's own memory of that token.

    No method changes anything. Only `check`, `judge`, `throw`, `boost`, `settle`, `act` and `answer` may
    refuse.
    """

    kind: ClassVar[Kind] = "creature"
    ledger_model: ClassVar[type[Record]]
    catalogue: ClassVar[Mover]
    #: The prompt's field that the GM's modifier moves.
    goal: ClassVar[str]
    #: Whether a prompt that holds no leg is about the last drag.
    rolls_after_moving: ClassVar[bool]
    #: Modes that can be used once a round, so that using one changes the bands.
    once: ClassVar[frozenset[Mode]] = frozenset()

    settings: SettingsT
    sheet: SheetT
    ledger: LedgerT
    house: Adjustments
    tally: Tally
    chase: bool
    on_clock: bool = True
    pilot: Pilot | None = None

    def counts_as(self, leg: SentLeg) -> float:
        """The metres that a measured leg is judged on."""
        return leg.metres

    @abstractmethod
    def check(self, legs: Sequence[Leg]) -> None:
        """Refuse legs that the sheet does not allow."""

    @abstractmethod
    def judge(self, leg: Leg, tweaks: Tweaks) -> Ask | Grant:
        """Rule on the next leg of a drag."""

    @abstractmethod
    def standing(self, tweaks: Tweaks) -> Ask | None:
        """The roll that is due although no leg waits for it."""

    def facts(self, tweaks: Tweaks) -> Json:
        """The prompt's fields for a roll judged `again`. Only asked of a game whose grants call for that."""
        raise NotImplementedError

    @abstractmethod
    def throw(self, facts: Json, tweaks: Tweaks, faces: Mapping[str, Sequence[int]]) -> Throw:
        """What thrown faces come to."""

    def boost(self, faces: Sequence[int]) -> int:
        """What a point spent after the throw adds. Only asked where a prompt `spends` points."""
        raise NotImplementedError

    @abstractmethod
    def settle(self, roll: str, leg: Leg | None, tweaks: Tweaks, total: int | Forced) -> Settlement[LedgerT]:
        """Apply a total to a held leg, or to the standing roll. `roll` is the id to remember it by."""

    @abstractmethod
    def forget(self, rolls: Collection[str]) -> LedgerT:
        """The ledger without these rolls and their effects. The id "" stands for the GM's acts this round."""

    @abstractmethod
    def next_round(self, rounds: int) -> Change[LedgerT]:
        """The ledger `rounds` rounds on. With 0, that which it brings onto another clock."""

    @abstractmethod
    def rest(self) -> LedgerT:
        """The ledger once its clock has ended."""

    @abstractmethod
    def act(self, request: TokenRequest) -> Change[LedgerT] | None:
        """Carry out one of the game's own requests; None for another game's."""

    def answer(self, alert: Alert, roll: str, choice: str, total: int | None) -> Change[LedgerT]:
        """Carry out a choice other than `dismiss`. Only asked of a game whose alerts offer one."""
        raise NotImplementedError

    @abstractmethod
    def view(self) -> Json:
        """The game's fields of the token."""

    @abstractmethod
    def bands(self) -> Json:
        """`pooled` and `modes`, for the ruler."""

    def travel(self) -> Json | None:
        """Its speed out of combat, in a game that has one."""
        return None


def total_metres(metres: Iterable[float]) -> float:
    total = 0.0
    for each in metres:
        total = add(total, each)
    return total


def reasons_view(reasons: Iterable[Reason], **words: str) -> list[Json]:
    """`words` names the text of each code that is not worded by its own name."""
    return [
        {
            "code": reason.code,
            "value": reason.value,
            **({} if reason.count is None else {"count": reason.count}),
            **({"word": words[reason.code]} if reason.code in words else {}),
        }
        for reason in reasons
    ]


def dice_view(code: str, sides: int, pips: int = 0, *, plain: int, wild: int = 0, points: int = 0) -> Json:
    """Dice for a client to throw."""
    counts = {"plain": plain, "wild": wild, "points": points}
    terms = [
        {"role": role, "count": count, "sides": sides, "explode": role != "plain"}
        for role, count in counts.items()
        if count
    ]
    return {"code": code, "terms": terms, "add": pips}


def open_lane(limit: float | None) -> Json:
    """A lane that takes no roll, up to `limit` or without end."""
    ends = [MAX_METRES if limit is None else limit] if limit != 0 else []
    return {
        "free": limit,
        "top": limit,
        "to": ends,
        "roll": [False] * len(ends),
        "chance": [None] * len(ends),
    }
