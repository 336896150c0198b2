"""What a clock remembers of its pursuit, and what a token keeps of each round of it."""

from dataclasses import field
from typing import Literal, NamedTuple, TypeAlias

from foulee_bridge.protocol.fields import Id, Mode, Record
from foulee_bridge.protocol.pursuit import FateKind, Obstacle
from foulee_bridge.table.state.lines import Coordinate

#: How a token got to a point. A token that was `put` there left nothing to follow.
Passage: TypeAlias = Literal["put", "stairs", "walk", "swim", "climb", "jump", "fly"]


class Point(NamedTuple):
    """A token's centre, in the pixels of a scene."""

    scene: str
    x: float
    y: float
    elevation: float = 0
    level: str | None = None
    by: Passage = "put"


class Post(Record):
    """A spot to which the GM sends a pursuer, in a scene's pixels. With no `level`, on the pursuer's."""

    scene: Id
    x: Coordinate
    y: Coordinate
    level: Id | None = None


class Target(Record):
    """What is fixed for a pursuer."""

    quarry: str | None = None
    spot: Post | None = None
    #: The round in which a change of map fixed that quarry, where the GM did not.
    fixed_in: int | None = None


class Stretch(Record):
    """The ground from a position on, with no map. With no `mode`, each mover uses its usual one."""

    start: float
    mode: Mode | None = None
    terrain: int = 0
    #: Only a course's stretches have one.
    name: str | None = None


class Fate(Record):
    """How a token's part in a chase ended, in that `round`. `other` is its captor, or its captive."""

    kind: FateKind
    round: int
    other: str | None = None
    #: The rest is for a lost quarry: whether it was lost because Foundry hid it.
    hidden: bool = False
    #: Where it was lost: on a map, and as the metres that it had then covered.
    at: Point | None = None
    covered: float = 0
    #: The pursuers that were after it, each with the round in which it gave up, if it has.
    seekers: dict[str, int | None] = field(default_factory=dict)


class Opening(NamedTuple):
    """The way from a pursuer to its quarry, with the doors as they were before either moved."""

    start: Point
    goal: Point
    metres: float | None


class Unearned(NamedTuple):
    """The metres that a pursuer gained on that quarry only by being placed."""

    quarry: str
    metres: float


class Rejoined(NamedTuple):
    """Where a token and a quarry were put on coming back to the map, which need not show who is ahead."""

    at: Point
    quarry_at: Point
    is_ahead: bool


class Opened(NamedTuple):
    """A door that a runner opened in that round."""

    round: int
    scene: str
    door: str


class Turn(NamedTuple):
    """A pursuer ran after that quarry from this `mileage` on: its head start plus all that it had covered."""

    mileage: float
    quarry: str


class Departure(Record):
    """A pursuer that has left its map. The first of its `turns` is where it left."""

    #: By how many metres its way to each other quarry was then longer than the distance between positions.
    detours: dict[str, float]
    turns: tuple[Turn, ...]


class Parting(Record):
    """What positions alone would lose of a chase that has left its map."""

    #: For two quarries that fled different ways: the position at which their lines part.
    forks: dict[str, dict[str, float]] = field(default_factory=dict)
    departures: dict[str, Departure] = field(default_factory=dict)


class Venue(Record):
    """Where a chase was run until the GM changed that, in that `round`. The rest are fields of `Pursuit`."""

    round: int
    mapless: bool
    left_a_map: bool
    ground: tuple[Stretch, ...]
    finish: float | None
    line_left: dict[str, float] = field(default_factory=dict)
    parting: Parting = field(default_factory=Parting)
    rejoined: dict[str, tuple[Rejoined, ...]] = field(default_factory=dict)


class Pursuit(Record):
    #: None stands for the players' tokens, in a chase that the module runs.
    quarry: tuple[str, ...] | None = None
    #: The first round whose closing gaps may be compared with later ones.
    since: int = 0
    #: The gap with which each pursuer began this round, where the last round left none to its quarry.
    openings: dict[str, Opening] = field(default_factory=dict)
    #: For this round, in which the chase has left its map or come back.
    unearned: dict[str, Unearned] = field(default_factory=dict)
    starts: dict[str, float] = field(default_factory=dict)
    #: The tokens whose head start the GM gave, which the map does not replace.
    given: tuple[str, ...] = ()

    #: Each pursuer's quarry, as of the end of the last round.
    after: dict[str, str] = field(default_factory=dict)
    targets: dict[str, Target] = field(default_factory=dict)
    #: The tokens that the GM has put out of the chase.
    out: tuple[str, ...] = ()
    fates: dict[str, Fate] = field(default_factory=dict)
    #: Each quarry that broke free of a catch, with the round in which it last did.
    freed: dict[str, int] = field(default_factory=dict)

    #: Whether pursuers open doors, and the tokens that are exceptions to that.
    opens_doors: bool = True
    openers: dict[str, bool] = field(default_factory=dict)
    #: None stands for: on a scene that has no walls.
    keeps_to_trail: bool | None = None
    #: For each creature that has changed scenes: the round in which it last did, and that round's trail
    #: up to the change.
    arrived: dict[str, int] = field(default_factory=dict)
    earlier: dict[str, tuple[Point, ...]] = field(default_factory=dict)
    #: The doors that each opened with the tokens that it has left behind.
    opened: dict[str, tuple[Opened, ...]] = field(default_factory=dict)
    #: Those that the relay is taking back to another scene, to the end of their `earlier` trail.
    returning: tuple[str, ...] = ()

    mapless: bool = False
    #: Whether a chase with no map has one to go back to.
    left_a_map: bool = False
    #: The positions with which it left that map, where its tokens still stand.
    line_left: dict[str, float] = field(default_factory=dict)
    parting: Parting = field(default_factory=Parting)
    #: For each token that has come back to the map: one for each quarry on its line.
    rejoined: dict[str, tuple[Rejoined, ...]] = field(default_factory=dict)
    ground: tuple[Stretch, ...] = ()
    #: The position at which its course ends.
    finish: float | None = None
    #: For going back: one for each round in which the chase changed its map, its ground or its lines.
    venues: tuple[Venue, ...] = ()

    #: Whether the GM's pursuers run by themselves, and the tokens that are exceptions to that.
    automatic: bool = False
    runners: dict[str, bool] = field(default_factory=dict)
    #: The runners that were set off this round.
    set_off: tuple[str, ...] = ()
    #: What the GM was last told holds each runner up.
    halted: dict[str, Obstacle] = field(default_factory=dict)
    #: The round that starts once the runners have run.
    turning: int | None = None


class Standing(Record):
    """A token at the end of a round. `trail` is its way in that round, and ends where it stood."""

    position: float
    gap: float | None = None
    after: str | None = None
    #: The quarry that it was after as the round began, if it has turned from that one.
    turned_from: str | None = None
    gained: float | None = None
    unearned: Unearned | None = None
    #: Its gap as the round began, if it was not after that quarry in the round before.
    first_gap: float | None = None
    #: Whether the token, or the quarry that its gap led to, was out of the players' sight.
    unseen: bool = False
    #: The quarry that it caught.
    caught: str | None = None
    #: Of a quarry that was lost by the GM's word.
    lost: Fate | None = None
    trail: tuple[Point, ...] = ()
    #: Whether it ran by itself.
    ran: bool = False
