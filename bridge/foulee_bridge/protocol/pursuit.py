"""A pursuit as clients see it."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from foulee_bridge.protocol.fields import Mode

#: Why a pursuer has no way, or could not run.
Obstacle: TypeAlias = Literal[
    "wall", "locked", "door", "unseen", "narrow", "far", "flight", "unable", "no_trail", "late", "no_map"
]


#: How a token's part in a chase ended. One that is `lost` is not out, and may be found again.
FateKind: TypeAlias = Literal["held", "holding", "safe", "lost"]


class StandingView(TypedDict):
    """`after` is a pursuer's quarry. `gap` and `gained` are null with none, and with no way to it."""

    position: float
    after: str | None
    gap: float | None
    gained: float | None


class StandingsView(TypedDict):
    tokens: dict[str, StandingView]


class StretchView(TypedDict):
    """So many `metres` of one ground. With no `mode`, each mover uses its usual one."""

    metres: float
    mode: Mode | None
    terrain: int
    name: NotRequired[str]


class AheadView(TypedDict):
    """On a course: its `next` stretch, and the metres from the leading quarry to that and to the finish."""

    next: str | None
    to_next: float | None
    to_finish: float


class Pick(TypedDict):
    """A distance on offer with no map. `goals` are its rolls, each as the prompt's number and its name."""

    metres: float
    goals: list[tuple[str, int]]
    #: The mode of each of those rolls, in a game whose rolls have one.
    modes: list[Mode | None]
    chance: float | None
    catches: bool
    finishes: bool
    #: Whether it is less than the token's pace allows.
    too_slow: bool
    ground: list[StretchView]


class ChaserView(TypedDict):
    """`behind` is the metres behind the leader. A pursuer with no way is `after` a quarry, but has no `gap`.

    `gained` is that of the `last_round` until anyone moves, and for a runner until it runs. `caught` holds
    from the end of a round until either token moves. A rider has the figures of its `carrier`.
    """

    quarry: bool
    out: bool
    #: A pursuer that is `wrecked` is out until it is repaired.
    fate: FateKind | Literal["wrecked"] | None
    behind: float
    carrier: str | None
    #: For a quarry, in a chase that has left its map: the others that fled another way.
    split_from: list[str]
    #: For a pursuer, in such a chase: the quarry on whose line it is, even if it is after none.
    line: str | None
    after: str | None
    gap: float | None
    gained: float | None
    last_round: bool
    caught: bool
    picks: list[Pick]


class SpotView(TypedDict):
    """A point of a scene, in pixels."""

    scene: str
    x: float
    y: float


class TargetView(TypedDict):
    """What the GM has fixed for a pursuer: its quarry, or a spot at which to wait."""

    quarry: str | None
    spot: SpotView | None


class Running(TypedDict):
    """The GM's part of a chase.

    `runners` are the tokens that can run by themselves, and whether each does. `undo` says whether
    their run can be undone now, or after going back a round. `turning` is the round that starts once they
    have run, and `ready` says that a `pursue` would carry that on. `ground` is what lies ahead with no map.
    """

    runners: dict[str, bool]
    halted: dict[str, Obstacle]
    targets: dict[str, TargetView]
    #: The tokens that are out because Foundry marks them as defeated.
    defeated: list[str]
    hidden: list[str]
    #: The pursuers that could open a door, and whether each may.
    opens_doors: dict[str, bool]
    #: The metres of a runner's move that went into opening doors: this round, or the last until it runs.
    at_doors: dict[str, float]
    keeps_to_trail: bool
    #: False for a chase that has never been on a map.
    has_map: bool
    #: Whether nobody is left to chase, or to be chased or sought.
    over: bool
    undo: Literal["now", "back"] | None
    turning: int | None
    ready: bool
    ground: StretchView


class ChaseView(TypedDict):
    """`tokens` are in order, the leader first. Players get no `running`, and no token that is hidden."""

    clock: str
    round: int
    mapless: bool
    tokens: dict[str, ChaserView]
    ahead: AheadView | None
    running: Running | None


class WayPart(TypedDict):
    """The corners of a way on one Level of one scene: a token's centre, in pixels."""

    scene: str
    level: str | None
    points: list[tuple[float, float]]


class WayView(TypedDict):
    """A pursuer's way to its quarry or its spot. Unless it `arrives`, the way ends as near as it can."""

    parts: list[WayPart]
    metres: float
    arrives: bool
