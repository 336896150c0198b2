"""OpenD6's settings, sheet, ledger and overrides."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from foulee_bridge.protocol.fields import (
    MEASURABLE,
    WHOLE,
    Count,
    Flag,
    Metres,
    Mode,
    Positive,
    Record,
    TokenOverride,
)
from foulee_rules.d6 import Acceleration, Outcome, Pool, WildOne

_MOST_PIPS = 1000


def _dice_code(code: str) -> str:
    pool = Pool.parse(code)
    if abs(pool.pips) > _MOST_PIPS:
        raise ValueError(f"a dice code cannot have more than {_MOST_PIPS:,} pips")
    return str(pool)


Rate: TypeAlias = Annotated[Metres, MEASURABLE]
Penalty: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=_MOST_PIPS), WHOLE]


class D6Settings(Record):
    acceleration: Acceleration = "fixed"
    max_moves: Annotated[float, Field(strict=True, ge=0.5, le=1000)] | None = None
    trip_margin: Positive = 10
    fatigue_rounds: Count | None = None
    wild_one: WildOne = "complication"


class D6Sheet(Record):
    move: Rate | None = None
    fly: Rate | None = None
    trained: Annotated[tuple[Mode, ...], Field(max_length=20)] = ()
    dice: dict[Mode, Annotated[str, AfterValidator(_dice_code)]] = Field(default_factory=dict)
    penalty: Penalty = 0
    penalty_pips: Penalty = 0
    wild_die: Flag = True
    wild_one: WildOne | None = None


class D6Roll(Record):
    """This round's roll in one mode. A waived one has no `total` and no `reach`."""

    id: str
    outcome: Outcome
    #: With the run-up.
    total: int | None
    reach: float | None
    #: The worst terrain that it was made on, and what the GM added to that prompt.
    terrain: int
    adjust: int
    #: Where it ended the token's round: what had been covered by then, which an undo lets it cover again.
    halt: dict[Mode, float] | None = None


class D6Ledger(Record):
    """Apart from `rolls` and `tripped`, this is what the token brought into the round."""

    game: Literal["d6"] = "d6"
    pace: dict[Mode, float] = Field(default_factory=dict)
    #: The paces that the GM set this round. Unlike the others, they follow it onto another clock.
    given_pace: dict[Mode, float] = Field(default_factory=dict)
    run_up: int = 0
    fast_rounds: int = 0
    failed_rounds: int = 0
    sunk_in: int = 0
    #: Drowning damage, by the roll that caused it.
    damage: dict[str, int] = Field(default_factory=dict)
    breath: int | None = None
    rolls: dict[Mode, D6Roll] = Field(default_factory=dict)
    #: As a roll's `halt`, where the GM tripped it.
    tripped: dict[Mode, float] | None = None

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

    @property
    def down(self) -> bool:
        return self.tripped is not None or any(roll.outcome == "tripped" for roll in self.rolls.values())


class SetPace(TokenOverride):
    action: Literal["set_pace"]
    mode: Literal["run", "swim", "climb", "fly"]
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
