"""OpenD6's settings, sheet, ledger and overrides."""

from collections.abc import Collection
from dataclasses import field
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from foulee_bridge.protocol.fields import (
    MEASURABLE,
    WHOLE,
    Count,
    Flag,
    Metres,
    Mode,
    Model,
    Positive,
    Record,
    TokenOverride,
    TokenRequest,
)
from foulee_bridge.table.games.house import Rows
from foulee_bridge.table.games.referee import Stunts
from foulee_rules.d6 import MAX_DICE, Acceleration, DamageLevel, Maneuverability, Outcome, Pool, WildOne

from . import _house

_MOST_PIPS = 1000
_THE_GM = ("",)


def _dice_code(code: str) -> str:
    pool = Pool.parse(code)
    if abs(pool.pips) > _MOST_PIPS:
        raise ValueError(f"a dice code cannot have more than {_MOST_PIPS:,} pips")
    return str(pool)


def _maneuverability(code: str) -> str:
    return str(Maneuverability.parse(code))


Actions: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=MAX_DICE), WHOLE]
Rate: TypeAlias = Annotated[Metres, MEASURABLE]
Penalty: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=_MOST_PIPS), WHOLE]


class D6Settings(Model):
    acceleration: Acceleration = "fixed"
    max_moves: Annotated[float, Field(strict=True, ge=0.5, le=1000)] | None = None
    trip_margin: Positive = 10
    fatigue_rounds: Count | None = None
    wild_one: WildOne = "complication"
    terrain_rule: Literal["worst", "reached"] = "worst"
    flying_stunts: Flag = False
    d6_modes: Annotated[Rows, AfterValidator(_house.MODES.checked)] = None
    d6_terrains: Annotated[Rows, AfterValidator(_house.TERRAINS.checked)] = None
    d6_levels: Annotated[Rows, AfterValidator(_house.LEVELS.checked)] = None
    d6_stunts: Annotated[Rows, AfterValidator(_house.STUNTS.checked)] = None
    d6_turns: Annotated[Rows, AfterValidator(_house.TURNS.checked)] = None


class D6Sheet(Model):
    move: Rate | None = None
    fly: Rate | None = None
    trained: Annotated[tuple[Mode, ...], Field(max_length=20)] = ()
    dice: dict[Mode, Annotated[str, AfterValidator(_dice_code)]] = Field(default_factory=dict)
    penalty: Penalty = 0
    penalty_pips: Penalty = 0
    #: A Fate Point was spent this round on something else, and doubles this roll too.
    fate_active: Flag = False
    wild_die: Flag = True
    wild_one: WildOne | None = None
    maneuverability: Annotated[str, Field(max_length=100), AfterValidator(_maneuverability)] | None = None
    #: A vehicle's, with its armour.
    toughness: Annotated[str, Field(max_length=100), AfterValidator(_dice_code)] | None = None
    vehicle_damage: DamageLevel | None = None
    #: The actions that the sheet lists for this round, whose cost is already in `penalty`.
    actions: Actions = 0


class D6Roll(Record):
    """This round's roll in one mode. A waived one has no `total` and no `reach`."""

    id: str
    outcome: Outcome
    #: With the run-up.
    total: int | None
    reach: float | None
    #: The worst terrain that the roll was made on, and what the GM added to that prompt.
    terrain: int
    adjust: int
    #: If the roll ended the token's round: the metres covered by then, which stay allowed after an undo.
    halt: dict[Mode, float] | None = None
    #: The sharpest turn and the stunts that the roll was made for.
    turn: int = 0
    stunts: tuple[str, ...] = ()


class Hit(Record):
    """Damage to a vehicle from that `roll` or collision, or the GM (""), when its sheet showed level `on`."""

    roll: str
    level: DamageLevel
    on: DamageLevel | None = None
    #: The rounds that have begun since, up to 2.
    age: int = 0


class D6Ledger(Record):
    """Down to `rolls`, this is what the token brought into the round."""

    game: Literal["d6"]
    pace: dict[Mode, float] = field(default_factory=dict)
    #: The paces that the GM set this round. Unlike the others, they follow the token onto another clock.
    given_pace: dict[Mode, float] = field(default_factory=dict)
    run_up: int = 0
    fast_rounds: int = 0
    failed_rounds: int = 0
    sunk_in: int = 0
    #: By the roll that caused it, or "" for the GM.
    damage: dict[str, int] = field(default_factory=dict)
    breath: int | None = None
    #: Whether a vehicle is out of control.
    adrift: bool = False
    #: The rounds, this one included, for which the token has a die less, by the roll that caused that.
    shaken: dict[str, int] = field(default_factory=dict)
    #: Until the vehicle is repaired, whatever becomes of its clock.
    hits: tuple[Hit, ...] = ()
    rolls: dict[Mode, D6Roll] = field(default_factory=dict)
    #: As a roll's `halt`, where a collision or the GM stopped the token; and the causes of that.
    tripped: dict[Mode, float] | None = None
    tripped_by: tuple[str, ...] = _THE_GM
    #: Whether a collision took a vehicle out of control this round, whatever its roll; and the causes.
    knocked: bool = False
    knocked_by: tuple[str, ...] = _THE_GM
    #: Whether the GM has ended a loss of control.
    steadied: bool = False
    #: Whether the map has had moves that the history lacks. The token is then taken to have kept its pace.
    unrecorded: bool = False
    #: What has been declared for this round.
    actions: int | None = None
    stunts: tuple[str, ...] = ()

    @property
    def drowning(self) -> int:
        """The swimming rolls that it has failed in a row, this round's included."""
        roll = self.rolls.get("swim")
        if roll is None:
            return self.failed_rounds
        return self.failed_rounds + 1 if roll.outcome == "drowning" else 0

    @property
    def streak(self) -> int:
        """The rounds of run-up that a jump made now would have."""
        roll = self.rolls.get("run")
        if roll is None or roll.total is None:
            return self.run_up
        return self.run_up + 1 if roll.outcome == "passed" else 0

    def hits_after(self, rounds: int) -> tuple[Hit, ...]:
        """Very light damage passes, after its own round and the next."""
        aged = (hit.but(age=min(2, hit.age + rounds)) for hit in self.hits)
        return tuple(hit for hit in aged if hit.level != "very_light" or hit.age < 2)

    def stopped(self, covered: dict[Mode, float], cause: str) -> "D6Ledger":
        if self.tripped is None:
            return self.but(tripped=covered, tripped_by=(cause,))
        return self.but(tripped_by=(*dict.fromkeys((*self.tripped_by, cause)),))

    def knocked_about(self, cause: str) -> "D6Ledger":
        causes = dict.fromkeys((*(self.knocked_by if self.knocked else ()), cause))
        return self.but(knocked=True, knocked_by=(*causes,), steadied=False)

    def without_blows(self, causes: Collection[str]) -> "D6Ledger":
        """It stays stopped, or out of control, for as long as one cause of that is left."""
        stops = tuple(each for each in self.tripped_by if each not in causes)
        knocks = tuple(each for each in self.knocked_by if each not in causes)
        return self.but(
            tripped=self.tripped if stops else None,
            tripped_by=stops or _THE_GM,
            knocked=self.knocked and bool(knocks),
            knocked_by=knocks or _THE_GM,
        )

    @property
    def down(self) -> bool:
        """Tripped, or a vehicle that has crashed or spun to a halt."""
        halts = (roll.outcome for roll in self.rolls.values() if roll.halt is not None)
        return self.tripped is not None or any(outcome in ("tripped", "lost_control") for outcome in halts)

    @property
    def out_of_control(self) -> bool:
        roll = self.rolls.get("drive")
        lost = self.adrift if roll is None else roll.outcome == "lost_control"
        return (lost or self.knocked) and not (self.steadied or self.down)


class SetPace(TokenOverride):
    action: Literal["set_pace"]
    mode: Literal["run", "swim", "climb", "fly", "drive"]
    metres: Metres


class SetRate(TokenOverride):
    action: Literal["set_rate"]
    mode: Mode
    metres: Rate | None


class StartBreath(TokenOverride):
    action: Literal["start_breath"]
    total: Positive
    bonus: Count = 0
    stamina: Flag = False


class SetCondition(TokenOverride):
    action: Literal["trip", "end_drowning", "end_fatigue", "end_breath"]


class Control(TokenOverride):
    action: Literal["end_lost_control"]


class Repair(TokenOverride):
    action: Literal["repair"]


class Fall(TokenOverride):
    action: Literal["fall"]
    metres: Metres


class Declare(TokenRequest):
    """For this round. A field that is left out stays as it was, and null `actions` takes them back."""

    type: Literal["declare"]
    actions: Actions | None = None
    stunts: Stunts = ()
