"""Combats and chases: who is on which, and which round each is at."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.commands import goals, prompts, riders, rounds, segments
from foulee_bridge.table.commands.flow import refresh, rejudge, withdraw
from foulee_bridge.table.commands.requests import End, SetRound
from foulee_bridge.table.commands.taking_back import taking_back
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.segments import is_timed
from foulee_bridge.table.state.world import Absence, Clock, Notice, Ride, referee_of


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
    given: Json = {"name": request.name, "tracker": request.tracker, "active": request.active}
    if request.tokens is not None:
        draft.within_limit("tokens", len(request.tokens))
        given |= {"tokens": tuple(dict.fromkeys(request.tokens)), "listed": True}
    if old is None or request.segments is not None:
        given["segments"] = segments.is_wanted(draft, request.segments, tracker=bool(request.tracker))
    if request.segments and "chase" not in request.model_fields_set:
        request = request.but(chase=False)
    kept = vars(old) if old else {"name": key}
    fields = {name: value for name, value in given.items() if value is not None}
    clock = Clock(**{**kept, **fields, "round": request.round, "chase": request.chase})
    if clock.tracker and clock.round != was:
        clock = clock.but(turned=draft.seq)
    draft.put_clock(key, clock)
    was_timed, has_rounds = is_timed(draft.settings, old), not is_timed(draft.settings, clock)
    if (
        old is None
        or old.chase != clock.chase
        or was_timed == has_rounds
        or (has_rounds and was != clock.round)
    ):
        data = {"clock": key, "name": clock.name, "chase": clock.chase, "was": was}
        draft.log("round" if has_rounds else "segments", data, round=clock.round if has_rounds else None)
    if was_timed == has_rounds:
        segments.switch(draft, key)
    pieces = draft.pieces_on(key)
    riders.restore({piece.key: _keep_time(piece, clock) for piece in pieces}, draft)
    for piece in pieces if request.restore else ():
        rounds.go_back_on_the_map(piece)
    if old is None or old.tokens != clock.tokens or (_rank(old) != _rank(clock) and len(draft.clocks) > 1):
        _find_clocks(draft, {*clock.tokens, *(old.tokens if old else ())})
    # With no roster, a token would join only as it first acts, and count as a latecomer.
    for each in draft.world.tokens if old is None and not (has_rounds or clock.listed) else ():
        enrol_if_obvious(draft.piece(each))


def end(draft: Draft, request: End) -> None:
    if clock := draft.clocks.get(request.clock):
        draft.put_clock(request.clock, None)
        draft.log("end", {"clock": request.clock, "name": clock.name}, round=clock.round)
        _find_clocks(draft, set(clock.tokens))
        for key, known in draft.world.tokens.items():
            if request.clock in known.absences:
                token = draft.piece(key).token
                token.absences = {
                    each: absence for each, absence in token.absences.items() if each != request.clock
                }


def enrol(piece: Piece, key: str) -> None:
    """Put a token on the clock that a request names, taking it off the roster of the one it was on."""
    draft, previous = piece.draft, piece.token.clock
    # Foundry's tracker keeps the roster of a relayed token, which may have only its pilot's clock.
    if previous == key and (piece.token.profile.relayed or piece.key in draft.clock(key).tokens):
        return
    if previous is not None and previous != key:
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


def _rank(clock: Clock) -> tuple[bool, bool, bool, int]:
    """A chase of its own comes first; then the combat being played, a chase, and the one turned last."""
    return clock.chase and not clock.tracker, clock.active, clock.chase, clock.turned


def _clock_of(piece: Piece) -> str | None:
    """The foremost clock whose roster has the token. A carrier on none has its pilot's, or else a rider's."""
    draft, token = piece.draft, piece.token
    ranked = [
        (*_rank(clock), key == token.clock, key)
        for key, clock in draft.clocks.items()
        if piece.key in clock.tokens
    ]
    if ranked:
        return max(ranked)[-1]
    aboard = [token.driver.token, *token.riders] if token.driver else token.riders
    return next(filter(None, (_clock_of(draft.piece(key)) for key in aboard)), None)


def find_clock(piece: Piece) -> None:
    _transfer(piece, _clock_of(piece))


def follow_riders(draft: Draft) -> None:
    """After any command. A game system may keep vehicles out of the tracker, as OpenD6 Space does."""
    for piece in draft.touched():
        before = draft.world.tokens.get(piece.key, piece.token)
        token = piece.token
        if (before.riders, before.driver, before.clock) == (token.riders, token.driver, token.clock):
            continue
        carrier: Piece | None = piece
        while carrier:
            if not any(carrier.key in clock.tokens for clock in draft.clocks.values()):
                find_clock(carrier)
            carrier = draft.piece(carrier.token.ride.on) if carrier.token.ride else None


def _find_clocks(draft: Draft, keys: set[str]) -> None:
    for key, token in draft.world.tokens.items():
        if key in keys or token.riders:
            find_clock(draft.piece(key))


def _transfer(piece: Piece, key: str | None) -> None:
    """It takes up what it left on that clock. Else it starts at rest, with what the GM prepared."""
    token, draft = piece.token, piece.draft
    if key == token.clock:
        return
    withdrawn = _leave(piece, key) if token.clock is not None else None
    absence = token.absences.get(key or "")
    is_prepared = absence is not None and token.clock is None and token.ledger != absence.taken
    clock = None if key is None else draft.clock(key)
    token.clock, token.round, token.chase = key, clock.round if clock else None, bool(clock and clock.chase)
    token.rev = draft.seq
    if clock and absence:
        prepared = token.ledger
        token.absences = {each: kept for each, kept in token.absences.items() if each != key}
        rounds.reopen(piece, absence.past)
        token.notices += absence.notices
        _keep_time(piece, clock)
        if is_prepared and not token.rolls:
            token.ledger = prepared
    elif clock:
        # A combat that is reset keeps its id, but its old moves belong to none of its new rounds.
        token.paths = tuple(path.but(clock="") if path.clock == key else path for path in token.paths)
    segments.fit(piece)
    if absence:
        segments.catch_up(piece)
    piece.notify(withdrawn)
    refresh(piece)


def _leave(piece: Piece, following: str | None) -> Alert | None:
    """An ended clock takes its prompts and notices with it. One that goes on keeps the token's rounds."""
    token, left = piece.token, piece.token.clock
    goes_on = left in piece.draft.clocks
    withdrawn = withdraw(piece, "clock" if goes_on else "end")
    goals.accept_straying(piece)
    past, notices = (*token.past, rounds.as_past(token)), token.notices
    token.ledger = piece.referee.rest() if following is None else piece.referee.next_round(0).ledger
    rounds.start_afresh(piece)
    token.notices = tuple(each for each in notices if goes_on and _awaits_the_gm(each))
    if left is None or not goes_on:
        return None
    remarks = tuple(each for each in notices if not _awaits_the_gm(each))
    token.absences = {**token.absences, left: Absence(past=past, notices=remarks, taken=token.ledger)}
    return withdrawn


def _awaits_the_gm(notice: Notice) -> bool:
    return len(notice.alert.choices) > 1 and not notice.alert.expires


def _keep_time(piece: Piece, clock: Clock) -> Ride | None:
    """Gives what it rode on at that round's end."""
    token, ride = piece.token, piece.token.ride
    assert token.round is not None
    if (token.round, token.chase) == (clock.round, clock.chase):
        return ride
    if is_timed(piece.draft.settings, clock):
        # Foundry's tracker still counts rounds, and a drag names the one that it was made in.
        token.round = clock.round
        if token.prompt:
            prompts.revise(piece, token.prompt)
    elif clock.round > token.round:
        rounds.advance(piece, clock.round)
    elif clock.round < token.round:
        with taking_back(piece):
            ride = rounds.rewind(piece, clock.round)
    token.chase = clock.chase
    rejudge(piece)
    return ride
