"""What a game gives the table: one class, `Referee`, and the few records that pass between them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from pydantic import Field

from foulee_bridge.protocol.bands import RoundBands, Travel
from foulee_bridge.protocol.catalogue import Kind, Mover, Overview
from foulee_bridge.protocol.fields import Count, Json, Metres, Mode, Record, TokenRequest
from foulee_bridge.protocol.prompts import Facts
from foulee_rules import MAX_METRES, add, within

Forced: TypeAlias = Literal["pass", "fail", "waive"]


Stunts: TypeAlias = Annotated[tuple[Annotated[str, Field(max_length=100)], ...], Field(max_length=50)]


class SentLeg(Record):
    """A stretch of a drag as a client measured it. `height` is that of its start, above the ground."""

    mode: Mode
    metres: Metres
    terrain: Count = 0
    across: Metres | None = None
    rise: Annotated[float, Field(strict=True, ge=-MAX_METRES, le=MAX_METRES)] = 0
    height: Metres = 0
    #: The metres of one space of the scene's grid.
    space: Annotated[float, Field(strict=True, gt=0, le=MAX_METRES)] = 1
    turn: Annotated[float, Field(strict=True, ge=0, le=180)] = 0
    stunts: Stunts = ()
    #: That of its stretch, on a course.
    name: Annotated[str, Field(max_length=100)] | None = None


class Ground(NamedTuple):
    """Up to `end` metres of a leg: the worst terrain, the sharpest turn and the stunts so far."""

    end: float
    terrain: int
    turn: float = 0
    stunts: tuple[str, ...] = ()


class Leg(Record):
    """A stretch in one mode, which counts as `metres` and is `span` long on the map."""

    mode: Mode
    metres: float
    span: float
    terrain: int = 0
    turn: float = 0
    stunts: tuple[str, ...] = ()
    height: float = 0
    rise: float = 0
    #: The spaces that the leg goes sideways, where it drops steeply with nothing to hold the token.
    aside: float | None = None
    #: Whether that drop is a fall, which waits for the GM.
    falls: bool = False
    #: For rules that ask how far the token got: one entry for each terrain worse than all earlier ones.
    grounds: tuple[Ground, ...] = ()
    #: On a course: that of its worst stretch.
    name: str | None = None

    def joined(self, other: "Leg") -> "Leg":
        """This leg and a later one in its mode, as one."""
        later = (
            Ground(
                add(self.metres, end), max(terrain, self.terrain), max(turn, self.turn), self._with(stunts)
            )
            for end, terrain, turn, stunts in other.grounds
        )
        grounds = {ground.terrain: ground for ground in (*self.grounds, *later)}
        return self.but(
            metres=add(self.metres, other.metres),
            span=add(self.span, other.span),
            terrain=max(self.terrain, other.terrain),
            turn=max(self.turn, other.turn),
            stunts=self._with(other.stunts),
            rise=add(self.rise, other.rise),
            aside=None if self.aside is None or other.aside is None else self.aside + other.aside,
            grounds=tuple(grounds.values()),
            name=self.name if self.terrain > other.terrain else other.name or self.name,
        )

    def _with(self, stunts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.stunts + stunts))

    def up_to(self, metres: float) -> "Leg":
        """The first so many metres of this leg."""
        if not self.metres:
            return self
        span = metres if self.span == self.metres else self.span * metres / self.metres
        reached = next((ground for ground in self.grounds if within(metres, ground.end)), self)
        met = {"terrain": reached.terrain, "turn": reached.turn, "stunts": reached.stunts}
        return self.but(metres=metres, span=span, rise=self.rise * metres / self.metres, **met)


class Tally(Record):
    """What this round's drags add up to, by mode."""

    covered: dict[Mode, float] = field(default_factory=dict)
    terrain: dict[Mode, int] = field(default_factory=dict)
    mode: Mode | None = None
    turn: dict[Mode, float] = field(default_factory=dict)
    stunts: tuple[str, ...] = ()

    def plus(self, leg: Leg) -> "Tally":
        if not leg.metres:
            return self
        mode = leg.mode
        return self.but(
            covered={**self.covered, mode: add(self.covered.get(mode, 0), leg.metres)},
            terrain={**self.terrain, mode: max(self.terrain.get(mode, 0), leg.terrain)},
            mode=mode,
            turn={**self.turn, mode: leg.turn} if leg.turn > self.turn.get(mode, 0) else self.turn,
            stunts=tuple(dict.fromkeys(self.stunts + leg.stunts)),
        )

    @property
    def metres(self) -> float:
        return total_metres(self.covered.values())

    def as_legs(self) -> tuple[Leg, ...]:
        """One for each mode, which add up to this tally."""
        return tuple(
            Leg(
                mode=mode,
                metres=metres,
                span=metres,
                terrain=self.terrain[mode],
                turn=self.turn.get(mode, 0),
                stunts=self.stunts,
            )
            for mode, metres in self.covered.items()
        )


class Adjustments(Record):
    """The GM's standing decisions about a token. No round or clock resets them."""

    exempt: bool = False
    modifier: int = 0
    rates: dict[Mode, float] = field(default_factory=dict)


class Tweaks(Record):
    """What the player has prepared on one prompt, and the GM's `adjust` and `terrain` for it."""

    aim: float | None = None
    dice: int = 0
    fate: bool = False
    points: int = 0
    adjust: int = 0
    terrain: int | None = None

    @property
    def spent(self) -> "Tweaks":
        """The part that does not depend on the drag, and so passes to a drag that replaces it."""
        return self.but(aim=None, adjust=0, terrain=None)


UNTWEAKED = Tweaks()
#: The fields of `Tweaks` that a `prepare` request sets.
PREPARED = frozenset(Tweaks.record_fields()) - {"adjust", "terrain"}


class Alert(Record):
    """Something to put before the GM. One that `expires` is dropped with the round it was raised in."""

    code: str
    data: Json = field(default_factory=dict)
    choices: tuple[str, ...] = ("dismiss",)
    dice: Json | None = None
    expires: bool = False

    @property
    def is_fall(self) -> bool:
        return "fall" in self.choices


class Ask(NamedTuple):
    """A roll is due. `facts` are the game's fields of the prompt."""

    facts: Facts
    cut: bool = False
    why: str = "limit"


class Grant(NamedTuple):
    """These metres of a leg take no new roll. `again` is an earlier total that must now be judged anew."""

    metres: float
    cut: bool = False
    again: int | None = None
    #: What cut the leg: a `limit`, the round's `roll`, `ground` that the roll does not meet, and so on.
    why: str = "limit"
    alerts: tuple[Alert, ...] = ()


class Answer(NamedTuple):
    """The GM's `choice` on a notice that came of this `roll`, with any `total` thrown or `metres` typed."""

    roll: str
    choice: str
    total: int | None = None
    metres: float | None = None
    #: The total thrown against that damage.
    resistance: int | None = None


Angle: TypeAlias = Literal["head_on", "side", "rear", "sideswipe", "obstacle"]


class Impact(NamedTuple):
    """A collision, as one of its tokens meets it."""

    angle: Angle
    #: The dice that are taken off for something that gives way.
    yields: int = 0
    #: The round's metres that the token was granted, where the ledger no longer holds them all.
    metres: float = 0
    #: Whether this token ran into the other.
    rams: bool = False
    #: The token's metres above the ground.
    height: float = 0
    #: Whether the collision took place in a round that is over. `metres` is then the speed that it had.
    late: bool = False
    #: What its effects are forgotten with, as in `Referee.forget`.
    cause: str = ""


class Throw(NamedTuple):
    total: int
    complication: bool = False
    #: Why the total is more or less than meets the eye: the key of a term.
    note: str | None = None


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
    #: Whether the token has entered the leg's ground, such as water, although it covers no metres there.
    enters: bool = False
    #: For the prompt: another wording of the outcome, and further remarks to show.
    variant: str | None = None
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Change(Generic[LedgerT]):
    """What a decision does: a new ledger, and perhaps standing decisions, a status, or metres to move."""

    ledger: LedgerT
    house: Adjustments | None = None
    effect: str | None = None
    skid: float = 0
    lower: float = 0
    #: What to log, as codes with their data, where that is not the request itself.
    entries: tuple[tuple[str, Json], ...] | None = None
    alerts: tuple[Alert, ...] = ()
    #: The codes of the notices that it makes untrue.
    outdates: tuple[str, ...] = ()
    #: What befell the token, for its players to be told in the chat; its riders' players are told too.
    harm: Alert | None = None
    #: The damage that each of its riders takes.
    share: int = 0


@dataclass(slots=True)
class Referee(ABC, Generic[SettingsT, SheetT, LedgerT]):
    """One token under one game's rules, at one moment. The ledger is the game's own memory of that token.

    No method changes anything. Only `leg`, `check`, `check_pilot`, `judge`, `spread`, `throw`, `boost`,
    `settle`, `act` and `answer` may refuse.
    """

    kind: ClassVar[Kind] = "creature"
    #: The codes of the notices that the token's next roll makes untrue.
    outdated_by_a_roll: ClassVar[tuple[str, ...]] = ()
    #: The ledger of a token that has done nothing yet.
    blank: ClassVar[Record]
    catalogue: ClassVar[Mover]
    #: The prompt's field that the GM's modifier moves.
    goal: ClassVar[str]
    #: Whether a prompt that holds no leg is about the last drag.
    rolls_after_moving: ClassVar[bool]
    #: Modes that can be used once a round.
    once: ClassVar[frozenset[Mode]] = frozenset()

    settings: SettingsT
    sheet: SheetT
    ledger: LedgerT
    house: Adjustments
    tally: Tally
    chase: bool
    on_clock: bool = True
    pilot: Pilot | None = None
    #: The legs of the drag that follow the one being judged.
    ahead: Sequence[Leg] = ()
    #: In a fight by segments: the metres booked for each drag, by its id and in order.
    drags: Mapping[str, float] = field(default_factory=dict)
    #: For `bands`: the mode of the open prompt.
    prompted: Mode | None = None

    def leg(self, sent: SentLeg) -> Leg:
        """What a measured leg is judged as."""
        return Leg(mode=sent.mode, metres=sent.metres, span=sent.metres, terrain=sent.terrain)

    def legs(self, sent: Iterable[SentLeg]) -> tuple[Leg, ...]:
        """Consecutive legs in one mode are one leg, at their worst terrain. A fall stays apart."""
        legs: list[Leg] = []
        for each in sent:
            leg = self.leg(each).but(name=each.name) if each.name else self.leg(each)
            if not (leg.metres or leg.span or leg.stunts):
                continue
            joins = legs and (legs[-1].mode, legs[-1].falls) == (leg.mode, leg.falls)
            legs.append(legs.pop().joined(leg) if joins else leg)
        return tuple(legs)

    @abstractmethod
    def check(self, legs: Sequence[Leg]) -> None:
        """Refuse legs that the sheet does not allow."""

    def check_pilot(self) -> None:
        """Refuse a pilot who lacks what this carrier's rolls take."""

    @abstractmethod
    def judge(self, leg: Leg, tweaks: Tweaks) -> Ask | Grant:
        """Judge the next leg of a drag."""

    @abstractmethod
    def standing(self, tweaks: Tweaks) -> Ask | None:
        """The roll that is due although no leg waits for it."""

    @abstractmethod
    def steps(self, mode: Mode, terrain: int) -> Sequence[float]:
        """The distances this round at which each band ends, rising."""

    def owed(self, mode: Mode) -> float:
        """The metres that the token must still cover in this mode, or it will have slowed too hard."""
        return 0

    @abstractmethod
    def spread(self, leg: Leg) -> Sequence[tuple[Fraction, float]] | None:
        """Each exact chance with the metres of this leg that it grants. None where a roll has no dice."""

    def judged_anew(self, facts: Json) -> int | None:
        """The total of the round's roll, where the `facts` that it was last judged on no longer hold."""
        return None

    def facts(self, tweaks: Tweaks) -> Facts:
        """The prompt's fields for a roll judged `again`. Only asked of a game whose grants call for that."""
        raise NotImplementedError

    @abstractmethod
    def throw(self, facts: Json, tweaks: Tweaks, faces: Mapping[str, Sequence[int]]) -> Throw:
        """What thrown faces come to."""

    def cost(self, facts: Json, tweaks: Tweaks, boosts: int) -> dict[str, int]:
        """The points that a roll takes, by purse, with so many `boosts` after its throw."""
        return {}

    def boost(self, faces: Sequence[int]) -> int:
        """What a point spent after the throw adds. Only asked where a prompt `spends` points."""
        raise NotImplementedError

    @abstractmethod
    def settle(self, roll: str, leg: Leg | None, tweaks: Tweaks, total: int | Forced) -> Settlement[LedgerT]:
        """Apply a total to a held leg, or to the standing roll. `roll` is the id to remember it by."""

    @abstractmethod
    def forget(self, rolls: Collection[str]) -> LedgerT:
        """The ledger without these rolls and their effects.

        A collision's id is forgotten as a roll's is, and "" stands for the GM's acts this round.
        """

    @abstractmethod
    def next_round(self, rounds: int) -> Change[LedgerT]:
        """The ledger `rounds` rounds on. With 0, the ledger that the token brings onto another clock."""

    @abstractmethod
    def rest(self) -> LedgerT:
        """The ledger once the token's clock has ended."""

    def at_speed(self, moves: float) -> LedgerT:
        """The ledger with a pace of so many of the token's own Moves. Only asked of a `paced` game."""
        raise NotImplementedError

    def standstill(self) -> LedgerT:
        """The ledger with no speed left in it, as when the token has been a rider."""
        return self.ledger

    def unrecorded(self) -> LedgerT:
        """The ledger of a token that has moved on the map, by metres that the history lacks."""
        return self.ledger

    @abstractmethod
    def act(self, request: TokenRequest) -> Change[LedgerT] | None:
        """What one of the game's own requests changes; None for another game's request."""

    def answer(self, alert: Alert, given: Answer) -> Change[LedgerT]:
        """What a choice other than `dismiss` changes. Only asked of a game whose alerts offer one."""
        raise NotImplementedError

    def dropped(self, legs: Sequence[Leg]) -> Alert | None:
        """The fall that these legs of a round add up to, although none of them was one."""
        return None

    def moved_up(self, alert: Alert, metres: float) -> Alert | None:
        """An alert of a fall, once its token is so much higher. None if no fall is left."""
        return alert

    def collide(self, impact: Impact) -> Change[LedgerT] | None:
        """What a collision does to this token. None where the game leaves that to the GM."""
        return None

    def ramming(self, apart: float | None) -> Angle | None:
        """The angle at which it hits a vehicle, or None unless it has passed a stunt to do so this round.

        Their headings are so many degrees `apart`, which is None where the other vehicle has none.
        """
        return None

    def impact_speed(self, granted: float) -> float:
        """The metres a round at which it would collide now, if it has been `granted` so many this round."""
        return granted

    def harm_taken(self) -> Counter[str]:
        """For each cause that `forget` takes: a figure that falls when its damage is taken off the ledger."""
        return Counter()

    def is_hurt_by_a_wall(self, metres: float) -> bool:
        """Whether a wall that ends a round of so many metres is a collision."""
        return False

    def is_wrecked(self) -> bool:
        """Whether damage keeps this vehicle from moving."""
        return False

    @abstractmethod
    def view(self) -> Overview:
        """The game's fields of the token."""

    def band_inputs(self) -> object:
        """The facts of the round's drags that the bands depend on. When these change, bands are resent."""
        return None

    @abstractmethod
    def bands(self, tweaks: Tweaks) -> RoundBands:
        """For the ruler. `tweaks` are those of the open prompt that the next drag takes over."""

    def travel(self) -> Travel | None:
        """The token's speed out of combat, in a game that has one."""
        return None


def total_metres(metres: Iterable[float]) -> float:
    total = 0.0
    for each in metres:
        total = add(total, each)
    return total
