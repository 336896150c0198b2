"""Combats and chases: who is on which, and what a change of round does to a token."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.commands import prompts
from foulee_bridge.table.commands.flow import forget_round, refresh, rejudge, withdraw
from foulee_bridge.table.commands.orders import last_shown, recall
from foulee_bridge.table.commands.requests import End, SetRound
from foulee_bridge.table.games.referee import Tally
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.world import Clock, Past, RoundEnd, referee_of, tally_of
from foulee_rules import add

ROUNDS_KEPT = 50


def set_round(draft: Draft, request: SetRound) -> None:
    key, old = request.clock, draft.clocks.get(request.clock)
    was = old.round if old else None
    if request.was not in (None, was):
        raise Refusal("stale", "That clock has moved on, or ended, since you looked.")
    if old is None:
        draft.within_limit("clocks", len(draft.clocks) + 1)
    elif not old.listed and request.tokens is None and request.round != was:
        _enrol_prepared(draft)
        old = draft.clock(key)
    given: Json = {"name": request.name, "tracker": request.tracker}
    if request.tokens is not None:
        draft.within_limit("tokens", len(request.tokens))
        given |= {"tokens": tuple(dict.fromkeys(request.tokens)), "listed": True}
    kept = dict(old) if old else {"name": key}
    fields = {name: value for name, value in given.items() if value is not None}
    clock = Clock(**{**kept, **fields, "round": request.round, "chase": request.chase})
    draft.put_clock(key, clock)
    if old is None or (old.round, old.chase) != (clock.round, clock.chase):
        draft.log(
            "round", {"clock": key, "name": clock.name, "chase": clock.chase, "was": was}, round=clock.round
        )
    for piece in draft.pieces_on(key):
        _keep_time(piece, clock)
    if old is None or (old.tokens, old.chase) != (clock.tokens, clock.chase):
        _find_clocks(draft, {*clock.tokens, *(old.tokens if old else ())})


def end(draft: Draft, request: End) -> None:
    if clock := draft.clocks.get(request.clock):
        draft.put_clock(request.clock, None)
        draft.log("end", {"clock": request.clock, "name": clock.name}, round=clock.round)
        _find_clocks(draft, set(clock.tokens))


def enrol(piece: Piece, key: str) -> None:
    """Put a token on the clock that a request names, taking it off the roster of the one it was on."""
    draft, previous = piece.draft, piece.token.clock
    if previous == key:
        return
    if previous is not None:
        strike_off(draft, previous, piece.key)
    clock = draft.clock(key)
    if piece.key not in clock.tokens:
        draft.put_clock(key, clock.but(tokens=(*clock.tokens, piece.key)))
    _transfer(piece, key)


def enrol_if_obvious(piece: Piece) -> None:
    """A script that runs one clock and gives no roster means that clock."""
    clocks = piece.draft.clocks
    if piece.token.clock is None and len(clocks) == 1:
        [(key, clock)] = clocks.items()
        if not clock.listed:
            enrol(piece, key)


def _enrol_prepared(draft: Draft) -> None:
    """What the GM prepared before such a clock began belongs to the round that now ends."""
    for key, token in draft.world.tokens.items():
        if token.clock is None and token.ledger not in (None, referee_of(draft.settings, token).rest()):
            enrol_if_obvious(draft.piece(key))


def strike_off(draft: Draft, key: str, token: str) -> None:
    clock = draft.clock(key)
    draft.put_clock(key, clock.but(tokens=tuple(each for each in clock.tokens if each != token)))


def find_clock(piece: Piece) -> None:
    """Put a token on the foremost clock whose roster has it: a chase of its own, a chase, then a combat."""
    ranked = [
        (clock.chase and not clock.tracker, clock.chase, key == piece.token.clock, key)
        for key, clock in piece.draft.clocks.items()
        if piece.key in clock.tokens
    ]
    _transfer(piece, max(ranked)[-1] if ranked else None)


def _find_clocks(draft: Draft, keys: set[str]) -> None:
    for key in draft.world.tokens:
        if key in keys:
            find_clock(draft.piece(key))


def _transfer(piece: Piece, key: str | None) -> None:
    """It brings what the GM prepared onto a clock, and otherwise starts there at rest."""
    token = piece.token
    if key == token.clock:
        return
    if token.clock is not None:
        withdraw(piece)
        token.ledger = piece.referee.rest() if key is None else piece.referee.next_round(0).ledger
        token.notices, token.past, token.gone = (), (), 0
        clear_round(piece)
    clock = None if key is None else piece.draft.clock(key)
    token.clock, token.round, token.chase = key, clock.round if clock else None, bool(clock and clock.chase)
    token.rev = piece.draft.seq
    refresh(piece)


def clear_round(piece: Piece) -> None:
    token = piece.token
    token.tally, token.drags, token.rolls, token.effects = Tally(), (), (), {}
    prompts.close(piece)
    token.rev = piece.draft.seq


def _keep_time(piece: Piece, clock: Clock) -> None:
    token = piece.token
    assert token.round is not None
    if (token.round, token.chase) == (clock.round, clock.chase):
        return
    if clock.round > token.round:
        _advance(piece, token.round, clock.round)
    elif clock.round < token.round:
        _rewind(piece, clock.round)
    token.chase = clock.chase
    rejudge(piece)


def _advance(piece: Piece, current: int, following: int) -> None:
    token = piece.token
    withdrawn = withdraw(piece)
    change = piece.referee.next_round(following - current)
    # Of a past round's paths only the last is needed, for its heading.
    last = last_shown(token.drags)
    drags = tuple(drag if drag is last else drag.but(path=None) for drag in token.drags)
    metres = token.tally.metres
    ended = RoundEnd(ledger=token.ledger, drags=drags, rolls=token.rolls, effects=token.effects)
    past = Past(round=current, gone=token.gone, metres=metres, packed=ended.to_json().decode())
    token.past = (*token.past, past)[-ROUNDS_KEPT:]
    token.round, token.ledger, token.gone = following, change.ledger, add(token.gone, metres)
    token.notices = tuple(notice for notice in token.notices if not notice.alert.expires)
    clear_round(piece)
    for alert in (*([withdrawn] if withdrawn else []), *change.alerts):
        piece.notify(alert)


def _rewind(piece: Piece, earlier: int) -> None:
    token = piece.token
    kept = tuple(past for past in token.past if past.round <= earlier)
    forget_round(piece)
    recall(piece, [drag.id for drag in token.drags])
    effects = token.effects
    clear_round(piece)
    token.notices = tuple(notice for notice in token.notices if (notice.round or 0) <= earlier)
    if not kept:
        token.round, token.ledger, token.past, token.gone = earlier, piece.referee.rest(), (), 0
        return
    last, ended = kept[-1], kept[-1].unpack()
    token.round, token.ledger, token.past, token.gone = last.round, ended.ledger, kept[:-1], last.gone
    token.drags, token.rolls, token.tally = ended.drags, ended.rolls, tally_of(ended.drags)
    # A status set late, for a roll of that round, goes back with its roll.
    token.effects = effects | ended.effects
    if last.round < earlier:
        # That round was skipped on the way up, so it is reached the same way now.
        _advance(piece, last.round, earlier)
