"""Keeps a token's one notice of a fall true, whatever has moved the token since."""

from foulee_bridge.table.games.referee import Leg
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import Token


def keep_true(draft: Draft) -> None:
    """After any command."""
    for piece in draft.touched():
        before = draft.world.tokens.get(piece.key)
        if before is None:
            continue
        if any(notice.alert.is_fall for notice in before.notices):
            _follow_height(piece, before)
        if before.drags is not piece.token.drags and before.round == piece.token.round:
            _add_up_drops(piece, before)


def _legs(token: Token) -> list[Leg]:
    return [leg for drag in token.drags for leg in drag.legs]


def _follow_height(piece: Piece, before: Token) -> None:
    """A fall begins where the token is when the GM answers. With no map, the token's legs say where."""
    token, footprint = piece.token, piece.token.profile.footprint
    if token.goal and before.goal and footprint:
        rise = (token.goal.spot.at.elevation - before.goal.spot.at.elevation) * footprint.unit
    elif (before.clock, before.round) == (token.clock, token.round):
        rise = sum(leg.rise for leg in _legs(token)) - sum(leg.rise for leg in _legs(before))
    else:
        return
    if not rise:
        return
    notices = []
    for notice in token.notices:
        is_old_fall = notice.alert.is_fall and notice in before.notices
        if alert := piece.referee.moved_up(notice.alert, rise) if is_old_fall else notice.alert:
            notices.append(notice.but(alert=alert))
    token.notices = tuple(notices)


def _add_up_drops(piece: Piece, before: Token) -> None:
    """Short drops are free moves. Once the GM has let the token fall for them, no more is offered."""
    token, was, now = piece.token, _legs(before), _legs(piece.token)
    if was == now:
        return
    old, new = map(piece.referee.dropped, (was, now))
    if old == new:
        return
    token.notices = tuple(notice for notice in token.notices if notice.alert != old)
    if new and not token.house.exempt and all(each.notice.alert.code != new.code for each in token.answered):
        piece.notify(new)
