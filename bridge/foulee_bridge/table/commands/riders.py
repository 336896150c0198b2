"""Who rides on whom. A rider goes where its carrier goes, takes no roll, and covers nothing."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import goals, walls
from foulee_bridge.table.commands.adoption import call_off
from foulee_bridge.table.commands.flow import change_footing, rejudge, withdraw
from foulee_bridge.table.commands.requests import Mount
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import Driver, Ride


def ride(draft: Draft, request: Mount) -> None:
    piece = draft.piece(request.token)
    old = piece.token.ride
    wanted = None if request.on is None else Ride(on=request.on, pilot=request.pilot)
    if wanted and old and wanted.on == old.on:
        wanted = wanted.but(seat=old.seat)
    if wanted == old:
        return
    carrier = draft.piece(wanted.on) if wanted else None
    name = piece.token.profile.name
    if carrier and _is_aboard(carrier, piece.key):
        other = carrier.token.profile.name
        message = f"{name} cannot ride on {other}: that would make a circle of riders."
        raise Refusal("bad_request", message, why="circle", name=name, carrier=other)
    to = (
        walls.beside(piece, draft.piece(old.on), request.to)
        if old and request.to and not carrier
        else request.to
    )
    _set(piece, wanted)
    if piece.token.goal and (to or carrier):
        goals.put(piece, to or piece.token.place, tab=request.tab)
    if carrier and request.pilot:
        carrier.referee.check_pilot()
    piece.log("ride", on=request.on, carrier=carrier and carrier.token.profile.label, pilot=request.pilot)


def _is_aboard(piece: Piece, key: str) -> bool:
    """Whether the piece is the token of that key, or rides on that token through any number of others."""
    while piece.key != key and piece.token.ride:
        piece = piece.draft.piece(piece.token.ride.on)
    return piece.key == key


def _set(piece: Piece, wanted: Ride | None) -> None:
    token, draft = piece.token, piece.draft
    old = token.ride
    if wanted and not old:
        call_off(piece, "riding")
        piece.notify(withdraw(piece, "riding"))
    _link(piece, wanted)
    if bool(wanted) != bool(old):
        token.ledger = piece.referee.standstill()
    token.rev = draft.seq
    rejudge(piece)


def _link(piece: Piece, wanted: Ride | None) -> None:
    """A carrier has one pilot, so an earlier one becomes a passenger."""
    draft, old = piece.draft, piece.token.ride
    piece.token.ride = wanted
    carriers = {each.on: draft.piece(each.on) for each in (old, wanted) if each}
    for key, carrier in carriers.items():
        others = tuple(each for each in carrier.token.riders if each != piece.key)
        is_aboard = wanted is not None and wanted.on == key
        carrier.token.riders = (*others, piece.key) if is_aboard else others
        driver = carrier.token.driver
        if wanted and is_aboard and wanted.pilot and driver and driver.token != piece.key:
            ousted = draft.piece(driver.token).token
            ousted.ride = ousted.ride and ousted.ride.but(pilot=False)
        _brief(carrier)


def _brief(carrier: Piece) -> None:
    """Give a carrier what its referee must know of its pilot."""
    aboard = (carrier.draft.piece(key) for key in carrier.token.riders)
    pilot = next((each for each in aboard if each.token.ride and each.token.ride.pilot), None)
    driver = None
    if pilot:
        profile = pilot.token.profile
        sheet, dice = profile.sheet, profile.piloting.dice_on(carrier.token.profile.piloting)
        driver = Driver(
            token=pilot.key,
            # A refusal may name the pilot to the carrier's player.
            name="" if profile.hidden else profile.name,
            owners=profile.owners,
            sheet=sheet.but(dice={**dict(sheet)["dice"], "drive": dice}) if dice else sheet,
            ledger=pilot.token.ledger,
        )
    if driver != carrier.token.driver:
        change_footing(carrier, "pilot", driver=driver)
        rejudge(carrier)


def follow_pilots(draft: Draft) -> None:
    """After any command: it may have changed a pilot, or what a pilot's dice depend on."""
    for piece in draft.touched():
        token = piece.token
        if token.ride and token.ride.pilot:
            _brief(draft.piece(token.ride.on))
        if token.driver and token.profile is not draft.world.tokens[piece.key].profile:
            _brief(piece)


def restore(wanted: dict[str, Ride | None], draft: Draft) -> None:
    """Put these tokens back on their carriers, wherever those are still there and no circle comes of it."""
    changed = {key: each for key, each in wanted.items() if each != draft.piece(key).token.ride}
    for key in changed:
        _link(draft.piece(key), None)
    for key, each in changed.items():
        if each and (carrier := draft.present(each.on)) and not _is_aboard(carrier, key):
            _link(draft.piece(key), each)
    for key in changed:
        rejudge(draft.piece(key))


def get_off(piece: Piece) -> None:
    if piece.token.ride:
        _set(piece, None)
        piece.log("ride", on=None, carrier=None, pilot=False)


def part_company(piece: Piece) -> None:
    """It gets off its carrier, and sets its own riders down."""
    for key in piece.token.riders:
        get_off(piece.draft.piece(key))
    _link(piece, None)


def hand_over(old: Piece, new: Piece) -> None:
    """`new` takes the place of `old`, on its carrier and under its riders."""
    draft = old.draft
    aboard = {key: draft.piece(key).token.ride for key in old.token.riders if key != new.key}
    moved = {key: each and each.but(on=new.key) for key, each in aboard.items()}
    restore({old.key: None, new.key: old.token.ride, **moved}, draft)
