"""The requests that change a world."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from foulee_bridge.protocol.fields import (
    WHOLE,
    Count,
    Faces,
    Flag,
    Id,
    Metres,
    Mode,
    Modifier,
    Position,
    Positive,
    Privacy,
    Record,
    Request,
    Serial,
    Text,
    TokenOverride,
    TokenRequest,
)
from foulee_bridge.table.commands.pursuit.requests import PursuitCommand, PursuitOverride
from foulee_bridge.table.games.referee import Angle, Forced, SentLeg
from foulee_bridge.table.games.registry import GameCommand, GameOverride, Role, Settings, Sheet
from foulee_bridge.table.sheets.source import Source
from foulee_bridge.table.state.courses import SentRows
from foulee_bridge.table.state.lines import Line, Place
from foulee_bridge.table.state.paths import Footprint, Tag

FacesByRole: TypeAlias = dict[Role, Faces]


class Configure(Request):
    type: Literal["configure"]
    settings: Settings


class KeepCourse(Request):
    """It replaces any course of that `name`, and the one that it `was` called."""

    type: Literal["keep_course"]
    name: Text
    stretches: SentRows
    was: Text | None = None


class ForgetCourse(Request):
    type: Literal["forget_course"]
    name: Text


class PutToken(TokenRequest):
    type: Literal["token"]
    name: Text | None = None
    sheet: Sheet = Sheet()
    owners: Annotated[tuple[Id, ...], Field(max_length=1000)] = ()
    scene: Id | None = None
    hidden: Flag = False
    defeated: Flag = False
    relayed: Flag = False
    stamp: Id | None = None
    footprint: Footprint | None = None
    attached: Flag = False
    #: In place of `sheet`: the data that the core reads it from, with the points.
    source: Source | None = None


class Forget(TokenRequest):
    type: Literal["forget"]


class SetRound(Request):
    type: Literal["round"]
    clock: Id
    round: Positive
    chase: Flag = True
    segments: Flag | None = None
    name: Text | None = None
    tracker: Flag | None = None
    tokens: tuple[Id, ...] | None = None
    was: Positive | None = None
    active: Flag | None = None
    restore: Flag = False


class End(Request):
    type: Literal["end"]
    clock: Id


class Behind(Request):
    """Foundry is in this `round`, and these `tokens` have made moves of which the history knows nothing."""

    type: Literal["behind"]
    clock: Id
    round: Positive
    tokens: tuple[Id, ...]


class DragRequest(TokenRequest):
    clock: Id
    legs: tuple[SentLeg, ...]
    drag: Id | None = None
    round: Positive | None = None
    origin: Position | None = None
    mover: Id | None = None
    tab: Id | None = None
    group: Id | None = None

    @property
    def start(self) -> Position | None:
        return self.origin


class Move(DragRequest):
    type: Literal["move"]
    legs: Annotated[tuple[SentLeg, ...], Field(min_length=1)]
    #: With it, the `tab` walks the token as far along as is granted.
    line: Line | None = None

    @property
    def start(self) -> Position | None:
        return self.line.origin.view() if self.line else self.origin


class Book(DragRequest):
    type: Literal["book"]
    cause: Literal["free", "advise", "outage"] = "free"


class SeenLeg(Record):
    """One update of a token's position, by that `user`. `root` is the id of its movement's first leg."""

    id: Id
    root: Id
    user: Id | None = None
    origin: Place
    via: Annotated[tuple[Place, ...], Field(max_length=1000)] = ()
    to: Place
    action: Id | None = None
    undo: Flag = False
    pasted: Flag = False
    tag: Tag | None = None
    #: For a creature's own motion: what this leg covered and, with the first, the whole drag's line and legs.
    passed: Annotated[tuple[SentLeg, ...], Field(max_length=1000)] = ()
    line: Line | None = None
    legs: Annotated[tuple[SentLeg, ...], Field(max_length=1000)] = ()
    cause: Literal["advise", "outage"] = "advise"


class Seen(TokenRequest):
    """The token stood `at` this place at that `time` of Foundry's server, after this `leg` if any."""

    type: Literal["seen"]
    at: Place
    time: Annotated[float, Field(ge=0, le=2**53)]
    leg: SeenLeg | None = None
    clock: Id | None = None
    round: Positive | None = None


class Blocked(TokenRequest):
    """Foundry will not take the token to its goal of that `rev`, or the scale or ground has changed."""

    type: Literal["blocked"]
    why: Literal["blocked", "scale", "ground"] = "blocked"
    rev: Serial | None = None


class Assign(TokenRequest):
    """Another `tab` is to move the token to its goal of that `rev`."""

    type: Literal["assign"]
    rev: Serial
    tab: Id | None


class Mount(TokenRequest):
    type: Literal["ride"]
    on: Id | None
    pilot: Flag = False
    #: The seat, or the place where the token gets off, and the tab that moves it there.
    to: Place | None = None
    tab: Id | None = None


class Succeed(TokenRequest):
    type: Literal["succeed"]
    was: Id


class Undo(TokenRequest):
    type: Literal["undo"]
    forget_roll: Flag = False
    to: Position | None = None
    drag: Id | None = None


class Act(TokenRequest):
    type: Literal["act"]
    segments: Positive
    name: Annotated[str, Field(max_length=200)] | None = None


class Wait(TokenRequest):
    type: Literal["wait"]


class Retract(TokenRequest):
    """Takes back the token's last action, but never a move."""

    type: Literal["retract"]


class PromptRequest(Request):
    prompt: Id


class Prepare(PromptRequest):
    type: Literal["prepare"]
    aim: Metres | None = None
    dice: Annotated[int, Field(strict=True, ge=-100, le=100), WHOLE] = 0
    fate: Flag = False
    points: Annotated[int, Field(strict=True, ge=0, le=20), WHOLE] = 0


class Cancel(PromptRequest):
    type: Literal["cancel"]


class RollTotal(PromptRequest):
    type: Literal["roll"]
    total: Modifier
    hold: Flag = False


class ThrowDice(PromptRequest):
    type: Literal["throw"]
    faces: FacesByRole
    hold: Flag = False
    shared: Flag = False
    privacy: Privacy | None = None


class ThrowBlind(PromptRequest):
    type: Literal["throw_blind"]


class Boost(PromptRequest):
    type: Literal["boost"]
    faces: Faces


class Settle(PromptRequest):
    type: Literal["settle"]


class Report(Request):
    """The relay's own orders that it has executed, each with the faces that it threw for it, if any."""

    type: Literal["done"]
    orders: dict[Id, FacesByRole]


class Repost(Request):
    type: Literal["repost"]
    message: Id


class PromptOverride(PromptRequest):
    type: Literal["override"]
    rev: Serial | None = None


class Force(PromptOverride):
    action: Forced


class ForceTotal(PromptOverride):
    action: Literal["total"]
    total: Modifier


class SetDifficulty(PromptOverride):
    action: Literal["set_difficulty"]
    value: Modifier


class SetDistance(PromptOverride):
    action: Literal["set_distance"]
    metres: Metres


class SetMode(PromptOverride):
    action: Literal["set_mode"]
    mode: Mode


class SetTerrain(PromptOverride):
    action: Literal["set_terrain"]
    terrain: Count


class SetModifier(TokenOverride):
    action: Literal["set_modifier"]
    value: Modifier


class Exempt(TokenOverride):
    action: Literal["exempt"]
    exempt: Flag = True


class Rewind(TokenOverride):
    action: Literal["restart", "take_back"]


class Amend(TokenOverride):
    action: Literal["amend"]
    roll: Id
    to: Forced | Modifier


#: The dice that a collision loses, for something that gives way.
Yields: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=100), WHOLE]


class Crash(TokenOverride):
    action: Literal["crash"]


class Collide(TokenOverride):
    action: Literal["collide"]
    other: Id | None = Field(default=None, alias="with")
    angle: Angle
    yields: Yields = 0


class AnswerNotice(Request):
    type: Literal["override"]
    action: Literal["answer"]
    notice: Id
    choice: Id
    total: Count | None = None
    #: The height of a fall, where it is not the one proposed.
    metres: Metres | None = None
    #: The total that a vehicle threw against a `total` of damage.
    resistance: Count | None = None
    #: In place of those two totals: the dice as they fell.
    faces: FacesByRole | None = None
    #: For a collision, where these are not as proposed.
    angle: Angle | None = None
    yields: Yields = 0


class Revert(Request):
    type: Literal["override"]
    action: Literal["revert"]
    entry: Serial


Override: TypeAlias = Annotated[
    Force
    | ForceTotal
    | SetDifficulty
    | SetDistance
    | SetMode
    | SetTerrain
    | SetModifier
    | Exempt
    | Rewind
    | Amend
    | Crash
    | Collide
    | AnswerNotice
    | Revert
    | PursuitOverride
    | GameOverride,
    Field(discriminator="action"),
]

Command: TypeAlias = Annotated[
    Configure
    | KeepCourse
    | ForgetCourse
    | PutToken
    | Forget
    | SetRound
    | End
    | Behind
    | Move
    | Book
    | Seen
    | Blocked
    | Assign
    | Mount
    | Succeed
    | Undo
    | Act
    | Wait
    | Retract
    | Prepare
    | Cancel
    | RollTotal
    | ThrowDice
    | ThrowBlind
    | Report
    | Repost
    | Boost
    | Settle
    | Override
    | PursuitCommand
    | GameCommand,
    Field(discriminator="type"),
]
