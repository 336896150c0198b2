"""Rounds that are over: a drag that is told after its round, and one that is undone after it."""

from collections.abc import Callable
from typing import Any

from foulee_bridge.protocol.fields import Position
from foulee_bridge.table.commands import unchecked
from foulee_bridge.table.commands.rounds import ROUNDS_KEPT
from foulee_bridge.table.games.referee import Alert, Change, total_metres
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.world import Aside, Drag, Past, RoundEnd, Spot, WayBack, referee_of, tally_of
from foulee_rules import add


def book(piece: Piece, number: int, drag: Drag) -> None:
    """Book a drag into that round, if it is kept. It replaces one of the same id."""

    def with_it(drags: tuple[Drag, ...]) -> tuple[Drag, ...]:
        if any(each.id == drag.id for each in drags):
            return tuple(drag if each.id == drag.id else each for each in drags)
        return (*drags, drag)

    _amend(piece, number, with_it)


def offer_way_back(piece: Piece, origin: Position | None, end: Position | None) -> None:
    """It was dragged in a round that has since been rewound. As after any rewind, the GM can return it."""
    token, back = piece.token, piece.token.back or WayBack()
    if end is not None and any(drag.origin == end for drag in token.drags):
        # It has been dragged on from there.
        token.back = token.back and back.but(spot=None)
    elif origin is not None and back.spot is None:
        token.back = back.but(spot=Spot(origin=origin))


def round_of(piece: Piece, drag: str) -> int | None:
    """The round that is over in which this drag was booked, if any."""
    found = (past for past in reversed(piece.token.past) for each in past.unpack().drags if each.id == drag)
    return next((past.round for past in found), None)


def undo(piece: Piece, number: int, drag: str) -> int:
    """The token is back where a drag of that round began. Take back all since, and count the drags."""
    token, undone = piece.token, list[str]()

    def before_it(drags: tuple[Drag, ...]) -> tuple[Drag, ...]:
        kept = next((index for index, each in enumerate(drags) if each.id == drag), 0)
        undone.extend(each.id for each in drags[kept:])
        return drags[:kept]

    if _carried(token.aside) and not token.rolls:
        # Being carried on raised its pace.
        token.ledger = _opening(piece, token.past[-1], token.round or 0).ledger
    for later in [past.round for past in token.past if past.round >= number]:
        _amend(piece, later, before_it)

    past, carried, wake = list[Past](), 0.0, None
    for each in token.past:
        if each.round >= number:
            ended = each.unpack()
            if each.round == number:
                wakes = (one.wake for one in reversed(ended.drags) if one.wake is not None and one.moved)
                wake = next(wakes, ended.aside.wake)
            else:
                carried = add(carried, _carried(ended.aside))
                each = each.holding(ended.but(aside=_unmoved(ended.aside, wake)))
        past.append(each.but(gone=add(each.gone, -carried)))
    token.past, token.gone = tuple(past), add(token.gone, -add(carried, _carried(token.aside)))
    token.aside = _unmoved(token.aside, wake)
    unchecked.retract(piece, lambda part: part.drag in undone)
    return len(undone)


def _carried(aside: Aside) -> float:
    return total_metres(each.carry for each in aside.answered)


def _unmoved(aside: Aside, wake: Position | None) -> Aside:
    return Aside(answered=tuple(each.but(carry=0) for each in aside.answered), wake=wake)


def _amend(piece: Piece, number: int, change: Callable[[tuple[Drag, ...]], tuple[Drag, ...]]) -> None:
    """Change the drags of that round, and with them all that the token has gone since."""
    token = piece.token
    assert token.round is not None
    earlier = tuple(past for past in token.past if past.round <= number)
    if not earlier:
        return
    later, last = token.past[len(earlier) :], earlier[-1]
    following = later[0].round if later else token.round
    expected = _opening(piece, last, following)
    if last.round < number:
        skipped = RoundEnd(
            ledger=_opening(piece, last, number).ledger, drags=(), rolls=(), ride=last.unpack().ride
        )
        last = Past(round=number, gone=add(last.gone, last.metres), metres=0, packed="").holding(skipped)
    ended = last.unpack()
    drags = change(ended.drags)
    amended = last.holding(ended.but(drags=drags)).but(metres=tally_of(drags).metres)
    more = add(amended.metres, -last.metres)
    later = tuple(past.but(gone=add(past.gone, more)) for past in later)
    opening = _opening(piece, amended, following)
    # The round after it gets its pace anew, unless something was built on the old one.
    if later and (next_end := later[0].unpack()).ledger == expected.ledger:
        later = (later[0].holding(next_end.but(ledger=opening.ledger)), *later[1:])
    elif not later and token.ledger == expected.ledger:
        token.ledger = opening.ledger
        _swap_alerts(piece, expected.alerts, opening.alerts)
    kept = tuple(past for past in earlier if past.round < number)
    token.past, token.gone = (*kept, amended, *later)[-ROUNDS_KEPT:], add(token.gone, more)


def _opening(piece: Piece, past: Past, following: int) -> Change[Any]:
    ended = past.unpack()
    then = piece.token.but(ledger=ended.ledger, tally=tally_of(ended.drags))
    return referee_of(piece.draft.settings, then).next_round(following - past.round)


def _swap_alerts(piece: Piece, old: tuple[Alert, ...], new: tuple[Alert, ...]) -> None:
    token = piece.token
    untrue = [alert for alert in old if alert not in new]
    token.notices = tuple(notice for notice in token.notices if notice.alert not in untrue)
    for alert in new:
        if alert not in old:
            piece.notify(alert)
