"""RinKaNou's settings, sheet, ledgers and its one request."""

from dataclasses import field
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from foulee_bridge.protocol.fields import (
    MEASURABLE,
    Flag,
    Json,
    Metres,
    Model,
    Modifier,
    Positive,
    Record,
    TokenRequest,
)
from foulee_bridge.table.games.timed import Action
from foulee_rules.rinkanou import Gait, Stance

MOST_SCORE = 10**6

Score: TypeAlias = Annotated[float, Field(strict=True, ge=0, le=MOST_SCORE)]


class RinkanouSettings(Model):
    by_segments: Flag = True
    reckless_modifier: Modifier = -80
    round_segments: Positive = 50
    free_step: Metres = 0
    hours_per_day: Annotated[float, Field(strict=True, ge=0.5, le=24)] = 8


class RinkanouSheet(Model):
    souplesse: Annotated[Score, MEASURABLE] | None = None
    movement_score: Score | None = None


class RinkanouRoll(Record):
    """This round's roll, the stance it was last judged in, and what the GM added. Waived, it has no total."""

    id: str
    total: int | None
    stance: Stance
    adjust: int


class Habits(Record):
    """What outlasts a fight."""

    #: What is pinned, for rounds and journeys.
    gait: Gait | None = None
    stance: Stance | None = None
    #: What was last chosen in a fight by segments. As a pin, that would cut the drags of the next chase.
    chosen: tuple[Gait, Stance] | None = None
    #: The latest actions, the newest first.
    recent: tuple[Action, ...] = ()

    def habits(self) -> Json:
        return {name: getattr(self, name) for name in Habits.record_fields()}


class RinkanouLedger(Habits):
    game: Literal["rinkanou"]
    roll: RinkanouRoll | None = None


class Stride(Record):
    """A drag in a fight by segments. A `move` is one drag or several, and bears the id of the first."""

    drag: str
    move: str
    gait: Gait
    stance: Stance
    souplesse: float | None
    #: Whether its move takes a roll, and the id of that roll once it is made.
    rolls: bool = False
    roll: str | None = None


class MoveRoll(Record):
    """A move's roll, and what the GM added to its target. Waived, it has no total."""

    total: int | None
    adjust: int


class SegmentLedger(Habits):
    """A token in a fight by segments. The first of its `deeds` began at the segment `start`."""

    game: Literal["rinkanou_segments"]
    start: int = 1
    deeds: tuple[Stride | Action, ...] = ()
    #: By id, the oldest first. A roll that no stride names is spare: its move was undone.
    rolls: dict[str, MoveRoll] = field(default_factory=dict)


class Pin(TokenRequest):
    type: Literal["pin"]
    gait: Gait | None = None
    stance: Stance | None = None
