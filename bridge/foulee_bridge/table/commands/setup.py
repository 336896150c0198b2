"""Tokens, as Foundry describes them."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import mentions, riders
from foulee_bridge.table.commands.adoption import call_off
from foulee_bridge.table.commands.clocks import find_clock, strike_off
from foulee_bridge.table.commands.flow import change_footing, rejudge
from foulee_bridge.table.commands.requests import Forget, PutToken, Succeed
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.sheets.reading import read
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import (
    Answered,
    Drag,
    Past,
    Profile,
    RoundEnd,
    SettingsRevert,
    Token,
    TokenRevert,
)


def put_token(draft: Draft, request: PutToken) -> None:
    name = request.token if request.name is None else request.name
    profile = Profile(name=name, sheet=request.sheet, owners=request.owners, scene=request.scene)
    profile = profile.but(hidden=request.hidden, relayed=request.relayed, stamp=request.stamp)
    profile = profile.but(footprint=request.footprint, attached=request.attached, defeated=request.defeated)
    if request.source:
        reading = read(request.source)
        profile = profile.but(
            sheet=reading.sheet, purses=reading.purses, piloting=reading.piloting, unread=reading.unread
        )
    known = draft.world.tokens.get(request.token)
    profile = profile.but(number=_number(draft, profile, known.profile if known else None))
    if known is None:
        find_clock(draft.add(request.token, profile))
    else:
        piece = draft.piece(request.token)
        change_footing(piece, "sheet", profile=profile)
        rejudge(piece)
    for key in profile.unread:
        if known is None or key not in known.profile.unread:
            draft.piece(request.token).notify(Alert(code="unread", data={"field": key}))


def _number(draft: Draft, profile: Profile, old: Profile | None) -> int:
    """The next among its namesakes on its scene, deleted ones included, since the log still names them."""
    name, scene = profile.name, profile.scene
    if old and old.number and (old.name, old.scene) == (name, scene):
        return old.number
    present = (token.profile for token in draft.world.tokens.values())
    namesakes = [each.number for each in present if each.name == name and each.scene == scene]
    deleted = [
        each.number for each in draft.world.deleted.values() if (each.name, each.scene) == (name, scene)
    ]
    return max([0, *namesakes, *(deleted if namesakes else ())]) + 1


def forget(draft: Draft, request: Forget) -> None:
    if request.token in draft.world.tokens:
        riders.part_company(draft.piece(request.token))
        draft.remove(request.token)
        for key, clock in draft.clocks.items():
            if request.token in clock.tokens:
                strike_off(draft, key, request.token)
        _forget_rulings(draft, request.token)


def _forget_rulings(draft: Draft, *keys: str) -> None:
    kept = (each for each in draft.reverts if not (isinstance(each, TokenRevert) and each.token in keys))
    draft.reverts = tuple(
        each.but(tokens=tuple(change for change in each.tokens if change.token not in keys))
        if isinstance(each, SettingsRevert) and any(change.token in keys for change in each.tokens)
        else each
        for each in kept
    )


def succeed(draft: Draft, request: Succeed) -> None:
    """A creature has a new token, as after stairs to another scene. All that is known of it follows."""
    new, old = draft.piece(request.token), draft.piece(request.was)
    if new is old:
        raise Refusal("bad_request", "A token cannot succeed itself.", why="same_token")
    call_off(old, "moved")
    riders.hand_over(old, new)
    own = {"profile", "ride", "riders", "driver", "seen", "seen_time", "last_leg", "goal", "paths", "marks"}
    blank = Token(profile=old.token.profile)
    for name in Token.record_fields().keys() - own:
        setattr(new.token, name, getattr(old.token, name))
        setattr(old.token, name, getattr(blank, name))
    _leave_the_map(new)
    new.token.rev = old.token.rev = draft.seq
    to = mentions.Renaming(old.key, new.key)
    for key, clock in draft.clocks.items():
        if old.key in clock.tokens:
            roster = dict.fromkeys(map(to.key, clock.tokens))
            draft.put_clock(key, clock.but(tokens=tuple(roster)))
    mentions.hand_over(draft, to)
    _forget_rulings(draft, old.key, new.key)
    find_clock(new)
    change_footing(new, "sheet")
    rejudge(new)


def _leave_the_map(piece: Piece) -> None:
    """Its drags were made by another token, perhaps on another scene: nothing may send it back along them."""
    token = piece.token

    def placeless(drags: tuple[Drag, ...]) -> tuple[Drag, ...]:
        return tuple(drag.but(origin=None, inherited=not drag.is_picked) for drag in drags)

    def of_round(ended: RoundEnd) -> RoundEnd:
        return ended.but(drags=placeless(ended.drags), answered=pathless(ended.answered))

    def pathless(answers: tuple[Answered, ...]) -> tuple[Answered, ...]:
        return tuple(each.but(path=None) for each in answers)

    def of_past(past: tuple[Past, ...]) -> tuple[Past, ...]:
        return tuple(each.holding(of_round(each.unpack())) for each in past)

    token.drags, token.answered = placeless(token.drags), pathless(token.answered)
    token.past = of_past(token.past)
    token.absences = {key: absence.but(past=of_past(absence.past)) for key, absence in token.absences.items()}
