"""The scratch copy of a world that one request works on, and the event that it comes to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Request
from foulee_bridge.table.games.referee import Alert, Referee, total_metres
from foulee_bridge.table.state.events import Entry, Event, Splice, TokenChange, token_change
from foulee_bridge.table.state.relay import RelayDraft
from foulee_bridge.table.state.world import (
    AnyRevert,
    Clock,
    Notice,
    Profile,
    Prompt,
    Token,
    TokenRevert,
    Unjudged,
    World,
    players_of,
    referee_of,
    timed_rules,
)
from foulee_rules import MAX_METRES

_MOST_NOTICES = 200
_MOST_RULINGS = 50


@dataclass(frozen=True, slots=True)
class Limits:
    """The most tokens, clocks and courses in a world, and legs in a drag."""

    tokens: int = 2000
    clocks: int = 200
    legs: int = 1000
    courses: int = 100


class Draft:
    """A refusal simply abandons it, which is why a refused request changes nothing."""

    def __init__(self, world: World, request: Request, at: float, limits: Limits) -> None:
        self.world = world
        self.limits = limits
        self.seq = world.seq + 1
        self.settings = world.settings
        self.courses = world.courses
        self.clocks = world.clocks
        self.reverts = world.reverts
        self.relay = RelayDraft(world.relay)
        self._request = request
        self._at = at
        self._pieces: dict[str, Piece | None] = {}
        self.entries: list[Entry] = []
        self.removed: set[str] = set()
        #: The rolls that were made, and that their tokens no longer keep.
        self.archived: set[str] = set()
        #: By token: the code of the crash, fall or damage that its players were told of.
        self.harms: dict[str, str] = {}
        self._ids = 0

    def close(self) -> None:
        """Let go of the pieces. They point back here, which would keep an old world alive for a while."""
        self._pieces.clear()

    def new_id(self) -> str:
        """Unique in this world, and by its time also against a world whose data was wiped."""
        self._ids += 1
        return f"{int(self._at):x}-{self.seq:x}-{self._ids:x}"

    def piece(self, key: str) -> "Piece":
        piece = self._pieces.get(key)
        if piece is None:
            if key not in self.world.tokens:
                raise Refusal("unknown_token", f"There is no token {key!r} in this world.")
            piece = self._pieces[key] = Piece(self, key, self.world.tokens[key].but())
        return piece

    def add(self, key: str, profile: Profile) -> "Piece":
        self.within_limit("tokens", len(self.world.tokens) + 1)
        piece = self._pieces[key] = Piece(self, key, Token(profile=profile, known_since=self.seq))
        return piece

    def remove(self, key: str) -> None:
        self._pieces[key] = None
        self.removed.add(key)

    def present(self, key: str) -> "Piece | None":
        """As `piece`, for a token that may be gone."""
        if key in self._pieces:
            return self._pieces[key]
        return self.piece(key) if key in self.world.tokens else None

    def touched(self) -> list["Piece"]:
        return [*filter(None, self._pieces.values())]

    def order_relay(self, kind: str, **fields: object) -> None:
        """Ask the relay itself to do something. The order stands until it is reported done."""
        key = self.new_id()
        self.relay.orders.put(key, {"id": key, "kind": kind, **fields})

    def tokens(self) -> dict[str, Token]:
        """As they now stand, to be read only."""
        tokens = self.world.tokens | {key: piece.token for key, piece in self._pieces.items() if piece}
        for key in self.removed:
            del tokens[key]
        return tokens

    def pieces_on(self, clock: str) -> list["Piece"]:
        return [self.piece(key) for key, token in self.tokens().items() if token.clock == clock]

    def prompted(self, prompt_id: str) -> tuple["Piece", Prompt]:
        for key, token in self.world.tokens.items():
            if token.prompt is not None and token.prompt.id == prompt_id:
                return self.piece(key), token.prompt
        raise Refusal("unknown_prompt", "That prompt has been answered or withdrawn.")

    def clock(self, key: str) -> Clock:
        if key not in self.clocks:
            raise Refusal("unknown_clock", f"There is no combat or chase {key!r}; start it with a round.")
        return self.clocks[key]

    def put_clock(self, key: str, clock: Clock | None) -> None:
        self.clocks = {each: value for each, value in {**self.clocks, key: clock}.items() if value}

    def within_limit(self, name: str, count: int) -> None:
        if count > (most := getattr(self.limits, name)):
            raise Refusal(
                "limit", f"That is over the limit of {most:,} {name}.", why=f"most_{name}", most=most
            )

    def remember(self, revert: AnyRevert) -> None:
        """A ruling has a revert for each token that it changed, and is forgotten only whole."""
        reverts = (*self.reverts, revert)
        kept = list(dict.fromkeys(each.seq for each in reverts))[-_MOST_RULINGS:]
        self.reverts = tuple(each for each in reverts if each.seq in kept)

    def log(
        self, code: str, data: dict[str, Any], piece: "Piece | None" = None, *, round: int | None = None
    ) -> None:
        if piece:
            round = None if timed_rules(self.settings, piece.token) else piece.token.round
        self.entries.append(
            Entry.unchecked(
                seq=self.seq,
                at=self._at,
                code=code,
                token=piece.key if piece else None,
                name=piece.token.profile.name if piece else None,
                round=round,
                by=self._request.by,
                reason=self._request.reason,
                data=data,
                revertible=False,
                label=piece.token.profile.label if piece else None,
            )
        )

    def event(self) -> Event:
        world, entries = self.world, self.entries
        tokens: dict[str, TokenChange | None] = {}
        for key, piece in self._pieces.items():
            if piece:
                _check_distance(piece.token)
            change = token_change(world.tokens.get(key), piece.token) if piece else None
            if change or piece is None:
                tokens[key] = change
        if entries and self.reverts and self.reverts[-1].seq == self.seq:
            entries[0] = entries[0].but(revertible=True)
            gist = entries[0].dump(include={"code", "label", "data"})
            self.reverts = (*self.reverts[:-1], self.reverts[-1].but(entry=gist))
        clocks = () if self.clocks is world.clocks else {**world.clocks, **self.clocks}
        return Event.unchecked(
            seq=self.seq,
            at=self._at,
            settings=None if self.settings is world.settings else self.settings,
            courses=None if self.courses is world.courses else self.courses,
            clocks={
                key: self.clocks.get(key) for key in clocks if self.clocks.get(key) != world.clocks.get(key)
            },
            tokens=tokens,
            reverts=Splice.between(world.reverts, self.reverts),
            entries=tuple(entries),
            relay=self.relay.change(),
        )


def serial_of(key: str) -> list[int]:
    """Sorts the ids that `Draft.new_id` gave, oldest first."""
    return [int(part, 16) for part in key.split("-")[1:]]


def _check_distance(token: Token) -> None:
    """Legs that wait count too, so that their prompt can always be settled and the round turned."""
    waiting = [leg.metres for leg in token.prompt.legs] if token.prompt else []
    if total_metres([*token.tally.covered.values(), *waiting]) > MAX_METRES:
        raise Refusal(
            "bad_request",
            f"A token cannot cover more than {MAX_METRES:,} m in a round.",
            why="too_far",
            most=MAX_METRES,
        )


@dataclass(frozen=True, slots=True)
class Piece:
    """A token being worked on in a draft."""

    draft: Draft
    key: str
    token: Token

    @property
    def referee(self) -> Referee[Any, Any, Any]:
        return referee_of(self.draft.settings, self.token)

    @property
    def players(self) -> tuple[str, ...]:
        return players_of({self.key: self.token}, self.key)

    @property
    def payer(self) -> "Piece":
        """Whose points are spent on its rolls."""
        driver = self.token.driver
        return self.draft.piece(driver.token) if driver else self

    @property
    def changed_clock(self) -> bool:
        before = self.draft.world.tokens.get(self.key)
        return before is None or before.clock != self.token.clock

    def log(self, code: str, /, **data: object) -> None:
        self.draft.log(code, data, self)

    def notify(self, alert: Alert | None, roll: str = "", parts: tuple[Unjudged, ...] = ()) -> None:
        """Tell the GM. A remark replaces an earlier one of its kind, and a fall replaces an earlier fall."""
        if alert is None:
            return
        kept = [
            each
            for each in self.token.notices
            if not (
                each.alert.is_fall
                if alert.is_fall
                else len(alert.choices) == 1 and each.alert.code == alert.code
            )
        ]
        notice = Notice(id=self.draft.new_id(), round=self.token.round, alert=alert, roll=roll, parts=parts)
        self.token.notices = (*kept, notice)[-_MOST_NOTICES:]

    def drop_notices(self, is_void: Callable[[Notice], bool]) -> None:
        """Those that the GM has dismissed go too, so that no undo brings one back."""
        draft = self.draft
        self.token.notices = tuple(each for each in self.token.notices if not is_void(each))
        dismissals = {
            each.seq
            for each in draft.reverts
            if isinstance(each, TokenRevert) and each.token == self.key and "ledger" not in each.before
            if any(notice.id == each.answers and is_void(notice) for notice in each.before.get("notices", ()))
        }
        if dismissals:
            draft.reverts = tuple(each for each in draft.reverts if each.seq not in dismissals)

    def set_effects(self, effects: dict[str, str]) -> None:
        """Have Foundry set or clear the statuses that change."""
        token = self.token
        for name in sorted(effects.keys() ^ token.effects.keys()) if token.profile.relayed else ():
            self.draft.order_relay("effect", token=self.key, effect=name, active=name in effects)
        token.effects = effects
