"""Everything that the table remembers about one world. This is also the stored format of a snapshot."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, Self, TypeAlias

from pydantic import Field, InstanceOf
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from foulee_bridge.protocol.fields import Json, Position, Privacy, Record
from foulee_bridge.table.games.referee import (
    Adjustments,
    Alert,
    Forced,
    Leg,
    Pilot,
    Referee,
    Tally,
    Tweaks,
    total_metres,
)
from foulee_bridge.table.games.registry import GAMES, Ledger, Settings, Sheet, referee_class
from foulee_bridge.table.games.timed import Timed, TimedReferee
from foulee_bridge.table.ground import Bystander, Ground
from foulee_bridge.table.sheets.purse import Purse
from foulee_bridge.table.sheets.reading import Piloting
from foulee_bridge.table.state.courses import Course
from foulee_bridge.table.state.lines import Place
from foulee_bridge.table.state.paths import Footprint, Goal, Mark, Path, Spot, stage
from foulee_bridge.table.state.pursuit import Point, Pursuit, Standing
from foulee_bridge.table.state.relay import RelayState
from foulee_rules import RulesError, add


class Profile(Record):
    """What Foundry says of a token."""

    name: str
    sheet: Sheet
    owners: tuple[str, ...] = ()
    scene: str | None = None
    hidden: bool = False
    defeated: bool = False
    #: Whether a relay executes the orders for its points, cards and unasked dice.
    relayed: bool = False
    #: The relay's digest of this description, which spares it sending the same one again.
    stamp: str | None = None
    purses: dict[str, Purse] = field(default_factory=dict)
    piloting: Piloting = Piloting()
    #: The fields that its rolls go without, though its sheet was meant to give them.
    unread: tuple[str, ...] = ()
    #: Its place among the tokens of its scene that bear its name, from 1.
    number: int = 0
    footprint: Footprint | None = None
    #: Whether another module keeps the token on its carrier.
    attached: bool = False

    @property
    def label(self) -> str:
        return label_of(self.name, self.number)


class Deleted(Record):
    """What the log still needs of a token that is gone."""

    name: str
    scene: str | None
    number: int


def label_of(name: str, number: int) -> str:
    return f"{name} ({number})" if number > 1 else name


class Drag(Record):
    """One drag of this round. `legs` are those booked, and `length` is that of its whole path."""

    id: str
    length: float
    legs: tuple[Leg, ...] = ()
    cut: bool = False
    outcome: str = "free"
    #: How far along the path its token is sent.
    shown: float = 0
    origin: Position | None = None
    #: The user who dragged, and the tab whose Ctrl+Z should take the move back.
    mover: str | None = None
    tab: str | None = None
    group: str | None = None
    #: Why it was cut, and the metres that this left it.
    shortfall: tuple[str, float] | None = None
    #: How much of its span was judged, where that is not simply what is booked.
    cleared: float | None = None
    #: Whether the token was sent into a leg of which it covers nothing, as a swimmer who goes under.
    entered: bool = False
    #: How far short of `shown` the grid left its token, where a leg in another mode begins there.
    short: float = 0
    #: Whether its `origin` was lost with the token that its creature had then.
    inherited: bool = False

    @property
    def is_picked(self) -> bool:
        """Whether it is a distance alone, made on no map."""
        return self.origin is None and not self.inherited

    @property
    def moved(self) -> bool:
        return bool(self.shown) or self.entered

    @property
    def judged(self) -> float:
        return self.span if self.cleared is None else self.cleared

    @property
    def unjudged(self) -> float:
        return max(0, add(self.span, -self.judged))

    @property
    def granted(self) -> float:
        return total_metres(leg.metres for leg in self.legs)

    @property
    def span(self) -> float:
        return total_metres(leg.span for leg in self.legs)


class Thrown(Record):
    total: int
    faces: dict[str, tuple[int, ...]]
    complication: bool = False
    boosts: int = 0
    note: str | None = None


class Prompt(Record):
    """A roll that is due. It holds the `legs` of its drag that wait for it, and is about the first."""

    id: str
    rev: int = 0
    facts: Json = field(default_factory=dict)
    legs: tuple[Leg, ...] = ()
    drag: str | None = None
    mover: str | None = None
    group: str | None = None
    cut: bool = False
    tweaks: Tweaks = Tweaks()
    thrown: Thrown | None = None
    #: Who may see its dice. A blind roll is thrown by the relay.
    privacy: Privacy | None = None


class SettledRoll(Record):
    """A settled prompt, with the number of its drag's legs that were `booked` before it."""

    prompt: Prompt
    booked: int
    total: int | None
    outcome: str
    covered: float
    forced: str | None
    #: Where the GM said how it ends, so that nobody rolled its `total`.
    ruling: Forced | None = None
    #: Whether it is an earlier roll, judged anew for a later drag.
    again: bool = False


class Withdrawn(Record):
    prompt: str
    why: str


class Unjudged(NamedTuple):
    drag: str
    round: int | None
    metres: float


class Notice(Record):
    id: str
    round: int | None
    alert: Alert
    #: The roll that it follows from, if any.
    roll: str = ""
    #: What the metres of an `unchecked` notice are made of.
    parts: tuple[Unjudged, ...] = ()
    #: Whether the GM has undone an answer to it, so that it is not applied unasked again.
    reopened: bool = False


class Answered(Record):
    """An answer to a notice that changed the ledger. `carry` is the metres of its skid, along `path`."""

    notice: Notice
    carry: float = 0
    path: str | None = None
    #: Whether the GM dealt a collision that was not proposed, as in place of a skid.
    crashed: bool = False
    #: The riders that took a share of the damage that the answer applied.
    sharers: tuple[str, ...] = ()


class Ride(Record):
    on: str
    pilot: bool = False
    #: From the carrier's place to the rider's: x, y and elevation. None until both have been seen.
    seat: tuple[float, float, float] | None = None


class Driver(Record):
    """A carrier's copy of what it needs of its pilot."""

    token: str
    name: str
    owners: tuple[str, ...]
    sheet: Sheet
    ledger: Ledger | None


class RoundEnd(Record):
    """What going back to a round restores."""

    ledger: Ledger | None
    drags: tuple[Drag, ...]
    rolls: tuple[SettledRoll, ...]
    effects: dict[str, str] = field(default_factory=dict)
    answered: tuple[Answered, ...] = ()
    ride: Ride | None = None

    def packed(self) -> str:
        return self.to_json(exclude_defaults=True).decode()


class Past(Record):
    """A round that is over: the `metres` covered in it, and those that the token had `gone` before it."""

    round: int
    gone: float
    metres: float
    #: Its `RoundEnd`, as JSON. Past rounds are most of a world and are seldom read, so they stay packed.
    packed: str
    standing: Standing | None = None

    @property
    def answered(self) -> tuple[Answered, ...]:
        """Few rounds have any, and those that have none leave the field out."""
        return self.unpack().answered if '"answered"' in self.packed else ()

    def unpack(self) -> RoundEnd:
        return RoundEnd.parse_json(self.packed)

    def holding(self, ended: RoundEnd) -> Self:
        return self.but(packed=ended.packed())


class Absence(Record):
    """A token's rounds on a clock that it has left, the one that it left in included."""

    past: tuple[Past, ...]
    notices: tuple[Notice, ...]
    #: The ledger that it took away with it.
    taken: Ledger | None


class Token(Record, frozen=False):
    """Only a draft's private copy is ever assigned to. An event stores just the fields that changed."""

    profile: Profile
    #: The event that first described its creature. Ties go by this, so that a new token changes none.
    known_since: int = 0
    house: Adjustments = Adjustments()
    #: The last event in which the GM or the round changed it.
    rev: int = 0
    clock: str | None = None
    round: int | None = None
    chase: bool = False
    ledger: Ledger | None = None
    tally: Tally = Tally()
    drags: tuple[Drag, ...] = ()
    prompt: Prompt | None = None
    rolls: tuple[SettledRoll, ...] = ()
    #: The statuses that were set this round, each with the roll that caused it, or "" for the GM.
    effects: dict[str, str] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    gone: float = 0
    past: tuple[Past, ...] = ()
    answered: tuple[Answered, ...] = ()
    #: By round: the metres that it skidded before the GM went back and left it where it was.
    carried: dict[int, float] = field(default_factory=dict)
    absences: dict[str, Absence] = field(default_factory=dict)
    #: The last prompt that was taken from it, until it moves or the round turns.
    withdrawn: Withdrawn | None = None
    ride: Ride | None = None
    riders: tuple[str, ...] = ()
    driver: Driver | None = None

    #: Where Foundry has it, as of that time on Foundry's server and that leg. See `paths` for these six.
    seen: Spot | None = None
    seen_time: float = 0
    last_leg: str | None = None
    goal: Goal | None = None
    paths: tuple[Path, ...] = ()
    marks: tuple[Mark, ...] = ()

    @property
    def all_answered(self) -> tuple[Answered, ...]:
        """In every round that it keeps."""
        return (*self.answered, *(each for past in self.past for each in past.answered))

    @property
    def round_end(self) -> RoundEnd:
        """Of its present round, if that ended now."""
        return RoundEnd.unchecked(**{name: getattr(self, name) for name in RoundEnd.record_fields()})

    @property
    def left_at(self) -> Place | None:
        """Where it stands, if its ledger went back a round and the map has not followed."""
        return self.seen.at if self.seen and self.goal and self.goal.astray else None

    @property
    def place(self) -> Place:
        """Where it is for the other tokens: where it comes to rest, unless someone moves it."""
        assert self.goal is not None
        return self.left_at or self.goal.spot.at

    @property
    def is_under_way(self) -> bool:
        return stage(self.paths, self.seen, self.goal) is not None


if TYPE_CHECKING:
    TokenFields: TypeAlias = Json
    PursuitFields: TypeAlias = Json
else:
    TokenFields = TypedDict(
        "TokenFields", {name: each.annotation for name, each in Token.record_fields().items()}, total=False
    )
    PursuitFields = TypedDict(
        "PursuitFields",
        {name: each.annotation for name, each in Pursuit.record_fields().items()},
        total=False,
    )


class Clock(Record):
    """A combat or a chase. It is `listed` once a client has given its roster."""

    name: str
    round: int
    chase: bool
    #: Whether it runs by segments, whenever it is not a chase.
    segments: bool = False
    tracker: bool = False
    listed: bool = False
    tokens: tuple[str, ...] = ()
    pursuit: Pursuit | None = None
    #: False for a combat that Foundry's tracker has set aside.
    active: bool = True
    #: The event in which a tracker's round last changed.
    turned: int = 0


class _Revert(Record):
    seq: int
    #: The `code`, `label` and `data` of its entry in the log, by which an undo says what it undid.
    entry: Json | None = None


class TokenRevert(_Revert):
    """An override that can be undone while these fields still hold their values from `after` it."""

    token: str
    before: TokenFields
    after: TokenFields
    #: The notice that it answered, if it is an answer.
    answers: str | None = None
    #: The code of the harm that it did, of which the token's players were told.
    harm: str | None = None
    #: The goal that it replaced, if it moved the token.
    spot: Spot | None = None
    #: Where the token stood, if going back a round had left it off that goal.
    stood: Place | None = None
    #: The return to another scene that was on offer, if this withdrew it.
    elsewhere: tuple[Point, ...] = ()


class SettingsRevert(_Revert):
    before: Json
    after: Json
    #: What a change of game cleared.
    tokens: tuple[TokenRevert, ...] = ()


class ChaseRevert(_Revert):
    """A ruling on a pursuit, which can be undone until someone in it moves or its round turns."""

    clock: str
    round: int
    before: PursuitFields
    after: PursuitFields
    #: The id of the last drag that each of its tokens had made, or "".
    drags: dict[str, str]


class EndRevert(_Revert):
    """The end of a chase, which can be undone while its clock and its `tokens` are as that left them."""

    clock: str
    ended: Clock
    #: A combat of the tracker goes on.
    left: Clock | None
    tokens: tuple[TokenRevert, ...]
    #: The chat message that told the players.
    story: str | None


AnyRevert: TypeAlias = TokenRevert | SettingsRevert | ChaseRevert | EndRevert


class World(Record):
    seq: int = 0
    settings: Settings = Settings()
    clocks: dict[str, Clock] = field(default_factory=dict)
    tokens: dict[str, Token] = field(default_factory=dict)
    reverts: tuple[AnyRevert, ...] = ()
    relay: RelayState = RelayState()
    deleted: dict[str, Deleted] = field(default_factory=dict)
    courses: tuple[Course, ...] = ()
    #: By scene. They are facts about Foundry, which its relay tells anew, so they are never stored.
    grounds: Annotated[SkipJsonSchema[dict[str, InstanceOf[Ground]]], Field(exclude=True)] = field(
        default_factory=dict
    )
    bystanders: Annotated[dict[str, tuple[Bystander, ...]], Field(exclude=True)] = field(default_factory=dict)


def token_reverts(reverts: Iterable[AnyRevert]) -> list[TokenRevert]:
    parts = (each.tokens if isinstance(each, SettingsRevert | EndRevert) else [each] for each in reverts)
    return [one for part in parts for one in part if isinstance(one, TokenRevert)]


def prompted_token(world: World, prompt: str) -> str:
    """The token whose open prompt this is, or "" if it is nobody's."""
    return next(
        (key for key, token in world.tokens.items() if token.prompt and token.prompt.id == prompt), ""
    )


def players_of(tokens: Mapping[str, Token], key: str) -> tuple[str, ...]:
    """The users who make a token's rolls, the GM aside: its pilot's owners, or else its own."""
    token = tokens.get(key)
    return () if token is None else (token.driver or token.profile).owners


def is_blind(token: Token, prompt: Prompt) -> bool:
    """A blind roll stands for its round or move, so a later prompt in its mode may show the same total."""
    blind = (roll.prompt for roll in token.rolls if roll.prompt.privacy == "blind")
    return prompt.privacy == "blind" or any(
        all(each.facts.get(name) == prompt.facts.get(name) for name in ("mode", "move")) for each in blind
    )


def timed_rules(settings: Settings, token: Token) -> type[Timed] | None:
    """The class of its referee, if it is in a fight by segments."""
    timed = GAMES[settings.ruleset].segments
    return timed if timed and type(token.ledger) is type(timed.blank) else None


def referee_of(settings: Settings, token: Token) -> Referee[Any, Any, Any]:
    sheet = token.profile.sheet
    if timed := timed_rules(settings, token):
        drags = {drag.id: drag.granted for drag in token.drags if drag.legs}
        return timed(settings, sheet, token.ledger, token.house, token.tally, chase=False, drags=drags)
    referee = referee_class(settings, sheet)
    # A token that has become another kind of mover starts afresh.
    ledger = token.ledger if type(token.ledger) is type(referee.blank) else referee.blank
    driver, on_clock = token.driver, token.clock is not None
    ahead = token.prompt.legs[1:] if token.prompt else ()
    pilot = Pilot(driver.name, driver.sheet, driver.ledger) if driver else None
    return referee(settings, sheet, ledger, token.house, token.tally, token.chase, on_clock, pilot, ahead)


#: The `forced` of a roll that passed with nobody asked. Such a roll has no card.
UNASKED = ("sure", "likely")


def skipped_rolls(referee: Referee[Any, Any, Any], token: Token) -> list[Prompt]:
    """The rolls that passed unasked, and whose place the token's next drag takes."""
    skipped = [roll.prompt for roll in token.rolls if roll.forced in UNASKED]
    if skipped and isinstance(referee, TimedReferee):
        return [prompt for prompt in skipped if prompt.id in referee.spare_rolls()]
    return skipped


def can_keep_prompt(settings: Settings, token: Token) -> bool:
    """Whether its open prompt, if any, can still be judged."""
    prompt = token.prompt
    if prompt is None:
        return True
    referee = referee_of(settings, token)
    try:
        if not prompt.legs:
            return referee.standing(prompt.tweaks) is not None
        referee.check(prompt.legs)
        referee.judge(prompt.legs[0], prompt.tweaks)
    except RulesError:
        return False
    return True


def tally_of(drags: tuple[Drag, ...]) -> Tally:
    tally = Tally()
    for drag in drags:
        for leg in drag.legs:
            tally = tally.plus(leg)
    return tally
