"""A pursuit's round. Runners move last in it, so that it ends only once they have run.

A `round` that finds runners still to go sets them off and leaves the clock `turning`. Foundry throws their
dice, and then asks to `pursue` again, which turns it. Nothing else waits: a second `round` with
`was`, or a drag made in the new round, turns it at once.
"""

from foulee_bridge.table.commands import clocks
from foulee_bridge.table.commands.flow import settle_if_thrown
from foulee_bridge.table.commands.pursuit import endings, runners, scenes, venues
from foulee_bridge.table.commands.pursuit.requests import Pursue
from foulee_bridge.table.commands.pursuit.setup import chase_of, edit
from foulee_bridge.table.commands.pursuit.standings import restore_standings, standings_now, standings_then
from foulee_bridge.table.commands.requests import DragRequest, Seen, SetRound
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.pursuit import gains
from foulee_bridge.table.pursuit.chase import Chase, is_run
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.pursuit import Standing


def set_round(draft: Draft, request: SetRound) -> None:
    key, clock = request.clock, draft.clocks.get(request.clock)
    if clock is None or clock.pursuit is None or request.was not in (None, clock.round):
        clocks.set_round(draft, request)
        return
    turning = clock.pursuit.turning
    insists, request = request.round == turning and request.was is not None, request.but(was=None)
    if turning is not None and request.round > turning:
        _finish(draft, key)
    if request.round == draft.clock(key).round + 1 and not insists and _must_wait(draft, key):
        clocks.set_round(draft, request.but(round=request.round - 1))
        edit(draft, key, turning=request.round)
    else:
        _turn(draft, request)


def pursue(draft: Draft, request: Pursue) -> None:
    """A request that comes after its round has turned does nothing."""
    clock = draft.clock(request.clock)
    if clock.pursuit is None or clock.round != request.round:
        return
    if not _must_wait(draft, request.clock) and clock.pursuit.turning is not None:
        _finish(draft, request.clock)


def catch_up(draft: Draft, request: DragRequest | Seen) -> None:
    """Turn the round that a drag was made in, if it is still waiting for runners."""
    key = request.clock or ""
    clock = draft.clocks.get(key)
    if clock and clock.pursuit and request.round is not None and request.round == clock.pursuit.turning:
        _finish(draft, key)


def note_openings(draft: Draft, key: str) -> None:
    """After any command. A door that is locked behind a token must not change the gap that it began with."""
    known = draft.world.tokens
    set_out = {
        piece.key
        for piece in draft.touched()
        if piece.token.clock == key
        and piece.token.drags
        and not (piece.changed_clock or known[piece.key].drags)
    }
    if set_out and draft.clock(key).pursuit:
        chase = chase_of(draft, key)
        pairs = (
            each
            for each, quarry in chase.after.items()
            if {chase.movers[each], chase.movers[quarry]} & set_out
        )
        if found := {each: opening for each in pairs if (opening := gains.opening(chase, each))}:
            edit(draft, key, openings=chase.pursuit.openings | found)


def _must_wait(draft: Draft, key: str) -> bool:
    runners.set_off(draft, key)
    return chase_of(draft, key).is_waiting


def _finish(draft: Draft, key: str) -> None:
    clock = draft.clock(key)
    assert clock.pursuit and clock.pursuit.turning
    _turn(
        draft,
        SetRound(id=draft.new_id(), type="round", clock=key, round=clock.pursuit.turning, chase=clock.chase),
    )


def _turn(draft: Draft, request: SetRound) -> None:
    key, was = request.clock, draft.clock(request.clock).round
    if request.round > was:
        for piece in draft.pieces_on(key):
            # Dice that are thrown count in the round that ends, and so in its gaps.
            settle_if_thrown(piece)
    chase = chase_of(draft, key)
    if request.round == was:
        clocks.set_round(draft, request)
        edit(draft, key, turning=None)
        if request.restore:
            scenes.carry_out_returns(draft, key)
        return
    if request.round > was:
        standings = standings_now(chase)
        alerts, late = _alerts(chase, standings), _left_behind(chase)
        endings.end_searches(draft, chase, late)
        clocks.set_round(draft, request)
        _record(draft, chase, standings, alerts)
        for each in late:
            piece = draft.piece(each)
            piece.token.notices = tuple(
                told for told in piece.token.notices if told.alert.code != "withdrawn"
            )
            runners.tell(piece, "late")
    else:
        standings = standings_then(chase, request.round)
        clocks.set_round(draft, request)
        venues.go_back(draft, key)
        restore_standings(draft, key, standings)
        endings.go_back(draft, key, standings)
        scenes.go_back(draft, key, standings, at_once=request.restore)
    edit(draft, key, turning=None, set_off=())


def _alerts(chase: Chase, standings: dict[str, Standing]) -> dict[str, Alert]:
    alerts = {}
    for key, standing in standings.items():
        if chase.movers[key] == key and (quarry := standing.caught):
            name, metres = chase.tokens[quarry].profile.label, chase.distance(key, quarry)
            data = {"quarry": quarry, "quarry_name": name, "metres": metres}
            alerts[key] = Alert(code="caught", data=data, choices=endings.CATCH_CHOICES, expires=True)
    return alerts | endings.escapes(chase)


def _left_behind(chase: Chase) -> list[str]:
    """The runners whose round ends before they were set off or had their dice, as after an outage."""
    return [
        key
        for key, token in chase.tokens.items()
        if (chase.runs(key) and not token.drags and key not in chase.pursuit.set_off)
        or (token.prompt and token.prompt.legs and is_run(token.prompt) and not token.tally.metres)
    ]


def _record(draft: Draft, ended: Chase, standings: dict[str, Standing], alerts: dict[str, Alert]) -> None:
    earlier = {key: trail for key, trail in ended.pursuit.earlier.items() if key in ended.pursuit.arrived}
    edit(draft, ended.key, after=ended.after, earlier=earlier, returning=(), unearned={}, openings={})
    for piece in draft.pieces_on(ended.key):
        token = piece.token
        if piece.key not in standings or not token.past:
            continue
        token.past = (*token.past[:-1], token.past[-1].but(standing=standings[piece.key]))
        if piece.key in ended.pursuit.set_off and ended.runs(piece.key):
            # The runner slowed for its quarry, the crowd or an obstacle, and is not to skid into them.
            token.notices = tuple(each for each in token.notices if each.alert.code != "slowed_hard")
        if alert := alerts.get(piece.key):
            piece.notify(alert)
            piece.log(alert.code, **alert.data)
