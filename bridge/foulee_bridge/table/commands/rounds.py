"""What a change of round does to a token: going on, and going back."""

from foulee_bridge.table.commands import goals, prompts, unchecked
from foulee_bridge.table.commands.flow import forget_round, withdraw
from foulee_bridge.table.commands.skids import note_answer
from foulee_bridge.table.games.referee import Alert, Answer, Tally
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.paths import chain, path_of
from foulee_bridge.table.state.world import Drag, Notice, Past, Ride, RoundEnd, Token, tally_of
from foulee_rules import add, within

ROUNDS_KEPT = 50


def clear_round(piece: Piece) -> None:
    token = piece.token
    token.tally, token.drags, token.rolls, token.effects = Tally(), (), (), {}
    prompts.close(piece)
    token.rev = piece.draft.seq


def start_afresh(piece: Piece) -> None:
    """With no round behind it."""
    clear_round(piece)
    token = piece.token
    token.past, token.gone, token.answered, token.carried = (), 0, (), {}


def as_past(token: Token) -> Past:
    """Its present round."""
    assert token.round is not None
    return Past(
        round=token.round, gone=token.gone, metres=token.tally.metres, packed=token.round_end.packed()
    )


def reopen(piece: Piece, past: tuple[Past, ...]) -> RoundEnd:
    """Make the last of these rounds its present one."""
    token, last, ended = piece.token, past[-1], past[-1].unpack()
    token.round, token.ledger, token.past, token.gone = last.round, ended.ledger, past[:-1], last.gone
    token.drags, token.rolls, token.tally = ended.drags, ended.rolls, tally_of(ended.drags)
    # A status set late, for a roll of that round, goes back with its roll.
    token.effects, token.answered = token.effects | ended.effects, ended.answered
    return ended


def advance(piece: Piece, following: int) -> None:
    goals.accept_straying(piece)
    _begin_round(piece, following)


def _begin_round(piece: Piece, following: int) -> None:
    token = piece.token
    assert token.round is not None
    token.withdrawn = None
    withdrawn = withdraw(piece, "round")
    change = piece.referee.next_round(following - token.round)
    past = as_past(token)
    token.past = (*token.past, past)[-ROUNDS_KEPT:]
    token.round, token.ledger, token.gone = following, change.ledger, add(token.gone, past.metres)
    # After an outage several rounds turn at once, and the GM must still learn why it never moved.
    unseen = "withdrawn" if token.profile.relayed and not token.drags else None
    token.notices = tuple(n for n in token.notices if not n.alert.expires or n.alert.code == unseen)
    token.answered = ()
    clear_round(piece)
    if token.ride:
        token.ledger = piece.referee.standstill()
    piece.notify(withdrawn)
    skidded = token.carried
    token.carried = {number: metres for number, metres in skidded.items() if number > following}
    for alert in change.alerts:
        piece.notify(_less_skidded(piece, alert, skidded.get(following, 0)))


def _less_skidded(piece: Piece, alert: Alert, skidded: float) -> Alert | None:
    """It skidded in this round before the GM went back, and stayed: only the rest is owed."""
    if not skidded or "carry" not in alert.choices:
        return alert
    done = alert.but(data={**alert.data, "metres": min(skidded, alert.data["metres"])})
    change = piece.referee.answer(done, Answer("", "carry"))
    piece.token.ledger = change.ledger
    note_answer(piece, Notice(id="", round=piece.token.round, alert=done), change.skid)
    rest = add(alert.data["metres"], -change.skid)
    return None if within(rest, 0) else alert.but(data={**alert.data, "metres": rest})


def rewind(piece: Piece, earlier: int) -> Ride | None:
    """Discard its rounds after that one, which leaves it astray on the map. Gives what it then rode on."""
    token = piece.token
    ride, skidded, reopened, discarded = token.ride, dict(token.carried), list[Notice](), list[Drag]()
    prompts.tell_withdrawn(piece, "back")
    while token.round is not None and token.round > earlier:
        discarded[:0] = token.drags
        for answer in token.answered:
            if not answer.notice.alert.expires:
                reopened.append(answer.notice)
            elif answer.carry:
                skidded[token.round] = add(skidded.get(token.round, 0), answer.carry)
        forget_round(piece)
        effects = token.effects
        clear_round(piece)
        if token.past:
            token.effects = effects
            ride = reopen(piece, token.past).ride
        else:
            start_afresh(piece)
            token.round, token.ledger = earlier, piece.referee.rest()
    unchecked.retract(piece, lambda part: (part.round or 0) > earlier)
    token.notices = (*token.notices, *reopened)
    piece.drop_notices(lambda notice: (notice.round or 0) > earlier)
    if token.round != earlier:
        # That round was skipped on the way up, so it is reached the same way now.
        withdrawn = token.withdrawn
        _begin_round(piece, earlier)
        token.withdrawn = withdrawn
    token.carried = skidded
    _stray(piece, discarded)
    return ride


def _stray(piece: Piece, discarded: list[Drag]) -> None:
    """The goal goes back to the end of its present round. The token follows once the GM asks for that."""
    token = piece.token
    if (goal := token.goal) is None:
        return
    spot = goal.spot
    for path, _ in chain(token.paths, goal.spot):
        if not (goals.is_rewound(piece, path) or any(drag.id == path.id for drag in discarded)):
            break
        spot = path.start
    goals.send(piece, spot)
    first = next((drag for drag in discarded if drag.moved), None)
    if first and not path_of(token.paths, spot.path) and not path_of(token.paths, first.id):
        # That round is older than any path that is kept.
        goals.go_back_before(piece, first)
    if token.goal is not goal:
        goals.renew(piece, astray=True)


def go_back_on_the_map(piece: Piece) -> None:
    token = piece.token
    token.carried = {}
    if token.goal and token.goal.astray:
        unchecked.retract(piece, lambda part: (part.round or 0) > (token.round or 0))
        goals.renew(piece, astray=False)
