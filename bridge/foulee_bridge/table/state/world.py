"""Everything that the table remembers about one world. This is also the stored format of a snapshot."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from foulee_bridge.protocol.fields import Json, Model, Position, Privacy, Record
from foulee_bridge.table.games.referee import Adjustments, Alert, Leg, Referee, Tally, Tweaks, total_metres
from foulee_bridge.table.games.registry import Ledger, Settings, Sheet, referee_class
from foulee_bridge.table.sheets.purse import Purse
from foulee_bridge.table.sheets.reading import Piloting
from foulee_bridge.table.state.pursuit import Pursuit, Standing
from foulee_bridge.table.state.relay import RelayState


class Profile(Record):
    """What Foundry says of a token."""

    name: str
    sheet: Sheet
    owners: tuple[str, ...] = ()
    scene: str | None = None
    hidden: bool = False
    #: Whether a relay carries out the orders for its points, cards and unasked dice.
    relayed: bool = False
    purses: dict[str, Purse] = Field(default_factory=dict)
    piloting: Piloting = Piloting()


class Drag(Record):
    """One drag of this round. `legs` are those booked, and `length` is that of its whole path."""

    id: str
    length: float
    legs: tuple[Leg, ...] = ()
    cut: bool = False
    outcome: str = "free"
    #: How far along the path the token stands, or will once its orders are carried out.
    shown: float = 0
    origin: Position | None = None
    path: Any = None
    mover: str | None = None
    group: str | None = None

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


class Prompt(Record):
    """A roll that is due. It holds the `legs` of its drag that wait for it, and is about the first."""

    id: str
    rev: int = 0
    facts: Json = Field(default_factory=dict)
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


class Notice(Record):
    id: str
    round: int | None
    alert: Alert
    #: The roll that it follows from, if any.
    roll: str = ""


class RoundEnd(Record):
    """What going back to a round restores."""

    ledger: Ledger | None
    drags: tuple[Drag, ...]
    rolls: tuple[SettledRoll, ...]
    effects: dict[str, str] = Field(default_factory=dict)


class Past(Record):
    """A round that is over: the `metres` covered in it, and those that the token had `gone` before it."""

    round: int
    gone: float
    metres: float
    #: Its `RoundEnd`, as JSON. Past rounds are most of a world and are seldom read, so they stay packed.
    packed: str
    standing: Standing | None = None

    def unpack(self) -> RoundEnd:
        return RoundEnd.model_validate_json(self.packed)


class Token(Model):
    """Only a draft's private copy is ever assigned to. An event stores just the fields that changed."""

    profile: Profile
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
    effects: dict[str, str] = Field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    orders: tuple[Json, ...] = ()
    gone: float = 0
    #: All that it has been lowered by falls, so that undoing one can put it back.
    lowered: float = 0
    past: tuple[Past, ...] = ()


if TYPE_CHECKING:
    TokenFields: TypeAlias = Json
else:
    TokenFields = TypedDict(
        "TokenFields", {name: field.annotation for name, field in Token.model_fields.items()}, total=False
    )


class Clock(Record):
    """A combat or a chase. It is `listed` once a client has given its roster."""

    name: str
    round: int
    chase: bool
    tracker: bool = False
    listed: bool = False
    tokens: tuple[str, ...] = ()
    pursuit: Pursuit | None = Field(None, exclude=True)


class TokenRevert(Record):
    """An override that can be undone while these fields still hold their values from `after` it."""

    seq: int
    token: str
    before: TokenFields
    after: TokenFields


class SettingsRevert(Record):
    seq: int
    before: Json
    after: Json


class World(Record):
    seq: int = 0
    settings: Settings = Settings()
    clocks: dict[str, Clock] = Field(default_factory=dict)
    tokens: dict[str, Token] = Field(default_factory=dict)
    reverts: tuple[TokenRevert | SettingsRevert, ...] = ()
    relay: RelayState = RelayState()


def players_of(tokens: Mapping[str, Token], key: str) -> tuple[str, ...]:
    """The users who play a token, the GM aside."""
    return tokens[key].profile.owners if key in tokens else ()


def is_blind(token: Token, prompt: Prompt) -> bool:
    """A blind roll stands for its round, so a later prompt in its mode may show the same total."""
    alike = (roll.prompt for roll in token.rolls if roll.prompt.facts.get("mode") == prompt.facts.get("mode"))
    return any(each.privacy == "blind" for each in (prompt, *alike))


def referee_of(settings: Settings, token: Token) -> Referee[Any, Any, Any]:
    sheet = token.profile.sheet
    referee = referee_class(settings, sheet)
    # A token that has become another kind of mover starts afresh.
    ledger = token.ledger if type(token.ledger) is referee.ledger_model else _blank(referee.ledger_model)
    ahead = token.prompt.legs[1:] if token.prompt else ()
    on_clock = token.clock is not None
    return referee(settings, sheet, ledger, token.house, token.tally, token.chase, on_clock, ahead=ahead)


@cache
def _blank(ledger_model: type[Record]) -> Record:
    return ledger_model()


def tally_of(drags: tuple[Drag, ...]) -> Tally:
    tally = Tally()
    for drag in drags:
        for leg in drag.legs:
            tally = tally.plus(leg)
    return tally
