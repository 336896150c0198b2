"""What a player needs to get on a carrier: to be beside it, and the GM's yes if no player owns it."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.replies import Boarded
from foulee_bridge.table.commands import riders, seats, walls
from foulee_bridge.table.commands.pursuit.setup import chase_of
from foulee_bridge.table.commands.requests import AnswerNotice, Command, Mount
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import World
from foulee_rules import add, within

_ASKS = "asks_to_ride"
#: Metres up or down that still make one step.
_HIGHEST_STEP = 3


def ride(draft: Draft, request: Mount) -> Boarded:
    """The GM and scripts seat anyone anywhere."""
    piece, asker = draft.piece(request.token), request.asker
    token, old = piece.token, piece.token.ride
    if any(notice.alert.code == _ASKS for notice in token.notices):
        token.notices = tuple(notice for notice in token.notices if notice.alert.code != _ASKS)
    if request.on is not None and asker and not asker.gm:
        carrier = draft.piece(request.on)
        profile, is_aboard = carrier.token.profile, old is not None and old.on == request.on
        if not is_aboard:
            _check_step(piece, carrier)
        if request.pilot and asker.user not in profile.owners:
            _check_controls(carrier, asker.user)
        if not profile.owners and not (old and is_aboard and old.pilot >= request.pilot):
            asked = request.model_dump(mode="json", include={"on", "pilot", "to"})
            data = {"asked": asked, "carrier": profile.label, "cause": "pilot" if request.pilot else "seat"}
            piece.notify(Alert(code=_ASKS, data=data, choices=("allow", "dismiss"), expires=True))
            return {"asked": True}
    riders.ride(draft, request)
    return {}


def _check_step(piece: Piece, carrier: Piece) -> None:
    name, other = piece.token.profile.name, carrier.token.profile.name
    if not _is_beside(piece, carrier):
        message = f"{name} is too far from {other} to get on."
        raise Refusal("not_applicable", message, why="far", name=name, carrier=other)
    if walls.is_walled_off(piece, carrier):
        message = f"A wall is between {name} and {other}."
        raise Refusal("forbidden", message, why="walled_off", name=name, carrier=other)


def _check_controls(carrier: Piece, user: str) -> None:
    """To pilot a carrier is to take its rolls. A hidden pilot is left for the GM to speak for."""
    profile, driver = carrier.token.profile, carrier.token.driver
    if profile.owners:
        message = f"{profile.name} belongs to another player. Board as a passenger, or ask the GM."
        raise Refusal("forbidden", message, why="anothers", name=profile.name)
    if driver and user not in driver.owners and not carrier.payer.token.profile.hidden:
        message = f"{profile.name} has a pilot already. Board as a passenger, or ask the GM."
        raise Refusal("forbidden", message, why="piloted", name=profile.name)


def _is_beside(piece: Piece, carrier: Piece) -> bool:
    """True where neither a map nor a chase says where the two tokens are."""
    draft, own, other = piece.draft, piece.token, carrier.token
    if other.clock and (pursuit := draft.clock(other.clock).pursuit) and pursuit.mapless:
        chase = chase_of(draft, other.clock)
        if not (piece.key in chase.tokens and chase.share_a_line(piece.key, carrier.key)):
            return False
        metres = add(chase.positions[piece.key], -chase.positions[carrier.key])
        return within(abs(metres), draft.settings.catch_metres)
    if not (own.seen and other.seen and own.profile.footprint):
        return True
    here, there = own.seen.at, other.seen.at
    return (
        (own.profile.scene, here.level) == (other.profile.scene, there.level)
        and seats.touches(own.profile.footprint, other.profile.footprint, here.x - there.x, here.y - there.y)
        and within(abs(here.elevation - there.elevation) * own.profile.footprint.unit, _HIGHEST_STEP)
    )


def as_allowed(world: World, command: Command) -> Command:
    """The GM's yes to a player's request is that same request, made by the GM."""
    if isinstance(command, AnswerNotice) and command.choice == "allow":
        for key, token in world.tokens.items():
            for notice in token.notices:
                if notice.id == command.notice and notice.alert.code == _ASKS:
                    signed = command.model_dump(include={"id", "by", "reason"})
                    return Mount(type="ride", token=key, **signed, **notice.alert.data["asked"])
    return command
