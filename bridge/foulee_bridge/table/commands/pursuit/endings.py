"""How a token's part in a chase ends: held, safe, or lost. Each is the GM's decision, and can be undone."""

from collections.abc import Collection, Mapping
from itertools import dropwhile

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.table.commands import overrides
from foulee_bridge.table.commands.adoption import call_off
from foulee_bridge.table.commands.drags import send_back
from foulee_bridge.table.commands.flow import rejudge
from foulee_bridge.table.commands.harm import remind
from foulee_bridge.table.commands.pursuit.requests import SetLost
from foulee_bridge.table.commands.pursuit.setup import chase_of, edit, overruled, remember_ruling
from foulee_bridge.table.commands.pursuit.standings import restate_standings
from foulee_bridge.table.commands.requests import AnswerNotice
from foulee_bridge.table.commands.taking_back import taking_back
from foulee_bridge.table.games.referee import Alert
from foulee_bridge.table.pursuit import aims
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.pursuit import Fate, Standing
from foulee_bridge.table.state.world import Drag, Notice, Token
from foulee_rules import add, within

CATCH_CHOICES = ("hold", "free", "dismiss")
_CAPTIVE_MOVED = "moved_while_held"
#: A pursuer has got to where its quarry was lost within so many spaces of it, or of those that have.
_ARRIVED_SPACES = 2


def escapes(chase: Chase) -> dict[str, Alert]:
    """For each quarry that has got away, as a round ends."""
    found = ((key, _escape(chase, key)) for key in chase.hunted if chase.movers[key] == key)
    return {
        key: Alert(code="escaped", data=data, choices=("safe", "dismiss"), expires=True)
        for key, data in found
        if data
    }


def _escape(chase: Chase, key: str) -> dict[str, object] | None:
    finish, least = chase.pursuit.finish, chase.settings.escape_metres
    if chase.pursuit.mapless and finish is not None and within(finish, chase.positions[key]):
        return {"cause": "finish"}
    if chase.is_sheltered(key):
        return {"cause": "region"}
    lead = None if least is None else chase.lead(key)
    return {"metres": lead} if least is not None and lead is not None and within(least, lead) else None


def answer(draft: Draft, request: AnswerNotice) -> None:
    """Any notice but a catch, an escape or a captive's move is left to `overrides`."""
    piece, notice = overrides.notice_for(draft, request)
    code, clock = notice.alert.code, piece.token.clock
    if code not in ("caught", "escaped", _CAPTIVE_MOVED) or clock is None:
        overrides.answer_notice(draft, request)
        return
    chase, data = chase_of(draft, clock), notice.alert.data
    names = {"quarry_name": data["quarry_name"]} if code == "caught" else {}
    piece.log("override", action="answer", notice=notice.id, choice=request.choice, code=code, **names)
    piece.token.notices = tuple(each for each in piece.token.notices if each is not notice)
    if request.choice == "safe":
        _set_fates(chase, draft, {piece.key: Fate(kind="safe", round=chase.clock.round)})
    elif code == "caught":
        _settle_catch(piece, chase, data["quarry"], request.choice)
    elif request.choice == "release":
        release(piece, chase)
    elif request.choice == "send_back":
        with taking_back(piece):
            send_back(piece, len(_drags_from(piece.token, data["drag"])))
        rejudge(piece)
    review(draft, clock)
    remember_ruling(draft)


def _settle_catch(captor: Piece, chase: Chase, quarry: str, choice: str) -> None:
    """Several pursuers that catch one quarry are one decision: one holds it, or it breaks free of all."""
    draft, round = captor.draft, chase.clock.round
    others = [
        draft.piece(key)
        for key, token in chase.tokens.items()
        if any(_is_catch_of(each, quarry) for each in token.notices) and key != captor.key
    ]
    for piece in others:
        piece.token.notices = tuple(each for each in piece.token.notices if not _is_catch_of(each, quarry))
    if choice == "free":
        edit(draft, chase.key, freed={**chase.pursuit.freed, quarry: round})
        for piece in (captor, *others):
            _lose_pace(piece)
    elif choice == "hold":
        if quarry not in chase.hunted:
            raise Refusal("stale", "That quarry is no longer being chased.")
        held = draft.piece(chase.movers[quarry])
        fates = {
            captor.key: Fate(kind="holding", round=round, other=held.key),
            held.key: Fate(kind="held", round=round, other=captor.key),
        }
        _set_fates(chase, draft, fates)
        for piece in (captor, held):
            call_off(piece, "ruling")
            _lose_pace(piece)
        if held.token.tally.metres:
            # Its player did not wait for the GM's word.
            _ask_about_captive(held, held.token.drags[0])


def _is_catch_of(notice: Notice, quarry: str) -> bool:
    return notice.alert.code == "caught" and notice.alert.data["quarry"] == quarry


def _lose_pace(piece: Piece) -> None:
    token = piece.token
    token.ledger, token.rev = piece.referee.standstill(), piece.draft.seq
    token.notices = tuple(each for each in token.notices if each.alert.code != "slowed_hard")
    rejudge(piece)


def _set_fates(chase: Chase, draft: Draft, changes: Mapping[str, Fate | None]) -> None:
    """None takes a token's fate away."""
    fates = {**chase_of(draft, chase.key).pursuit.fates, **changes}
    edit(draft, chase.key, fates={key: fate for key, fate in fates.items() if fate})


def release(piece: Piece, chase: Chase) -> None:
    """Bring a token that is held, holding or safe back. A captor and its captive go on from rest."""
    key = chase.movers[piece.key]
    fate = chase.pursuit.fates.get(key)
    if fate and fate.kind != "lost":
        pair = [each for each in (key, fate.other) if each in chase.tokens and each]
        _set_fates(chase, piece.draft, dict.fromkeys(pair))
        for each in pair if fate.other else ():
            _lose_pace(piece.draft.piece(each))


def set_lost(draft: Draft, request: SetLost) -> None:
    piece, chase = overruled(draft, request)
    key, name = chase.movers[piece.key], piece.token.profile.label
    if key not in chase.quarry or chase.is_out(key):
        raise Refusal("not_applicable", f"{name} is not being chased.", why="not_quarry", name=name)
    if not request.lost and chase.tokens[key].profile.hidden:
        message = f"{name} is lost for as long as Foundry hides it."
        raise Refusal("not_applicable", message, why="still_hidden", name=name)
    fate = (chase.pursuit.fates.get(key) or _lost(chase, key)).but(hidden=False) if request.lost else None
    _set_fates(chase, draft, {key: fate})
    piece.log("override", action=request.action, lost=request.lost, to="lost" if request.lost else "found")


def _lost(chase: Chase, key: str) -> Fate:
    return Fate(
        kind="lost",
        round=chase.clock.round,
        at=chase.trails[key].here if key in chase.trails else None,
        covered=chase.covered(key),
        seekers={each: None for each, quarry in chase.after.items() if chase.movers[quarry] == key},
    )


def review(draft: Draft, key: str) -> None:
    """After any command: follow a quarry's hiding and a captive's moves, and drop stale notices."""
    clock, known = draft.clock(key), draft.world.tokens
    pieces = [piece for piece in draft.touched() if piece.token.clock == key and not piece.changed_clock]
    for piece in pieces if clock.pursuit else ():
        if piece.token.profile.hidden != known[piece.key].profile.hidden:
            _follow_hiding(piece, Chase(key, clock, known, draft.settings, draft.world.grounds))
        fate = clock.pursuit.fates.get(piece.key) if clock.pursuit else None
        was = known[piece.key]
        if piece.token.round != was.round:
            continue
        if piece.token.gone < was.gone:
            # It did not get as far, last round, as its catch supposed.
            piece.token.notices = tuple(each for each in piece.token.notices if each.alert.code != "caught")
            restate_standings(piece, was, key)
        if fate and fate.kind == "held" and piece.token.tally.metres > was.tally.metres:
            _ask_about_captive(piece, piece.token.drags[-1])
    noticed = [each for each, token in draft.tokens().items() if token.notices and token.clock == key]
    if clock.pursuit and noticed:
        chase = chase_of(draft, key)
        for each in noticed:
            notices = chase.tokens[each].notices
            if len(kept := [notice for notice in notices if _applies(chase, each, notice)]) < len(notices):
                draft.piece(each).token.notices = tuple(kept)


def _ask_about_captive(piece: Piece, first: Drag) -> None:
    """The move is not refused, since a captor may lead its captive away."""
    token = piece.token
    if all(each.alert.code != _CAPTIVE_MOVED for each in token.notices):
        choices = ("send_back", "release", "dismiss")
        piece.notify(Alert(code=_CAPTIVE_MOVED, data={"drag": first.id}, choices=choices, expires=True))
        remind(piece, "held")


def _drags_from(token: Token, drag: str) -> list[Drag]:
    return list(dropwhile(lambda each: each.id != drag, token.drags))


def _follow_hiding(piece: Piece, before: Chase) -> None:
    key, fate = piece.key, before.pursuit.fates.get(piece.key)
    if piece.token.profile.hidden and key in before.hunted and before.movers[key] == key:
        _set_fates(before, piece.draft, {key: _lost(before, key).but(hidden=True)})
        piece.log("lost")
    elif fate and fate.hidden and not piece.token.profile.hidden:
        _set_fates(before, piece.draft, {key: None})
        piece.log("found")


def _applies(chase: Chase, key: str, notice: Notice) -> bool:
    match notice.alert.code:
        case "caught":
            return not chase.is_out(key) and notice.alert.data["quarry"] in chase.hunted
        case "moved_while_held":
            drag = notice.alert.data.get("drag", "")
            return chase.is_out(key) and bool(_drags_from(chase.tokens[key], drag))
        case "escaped" | "slowed_hard" | "cannot_follow":
            return not chase.is_out(key)
    return True


def end_searches(draft: Draft, ended: Chase, late: Collection[str]) -> None:
    """A pursuer gives its lost quarry up if it got to that place, or did not move and was not `late`.

    Call before the round turns, which clears its drags.
    """
    fates, arrived = dict(ended.pursuit.fates), _arrivals(ended)
    for key, quarry in ended.searches.items():
        if key in arrived or not (ended.tokens[key].drags or key in late):
            fates[quarry] = fates[quarry].but(seekers={**fates[quarry].seekers, key: ended.clock.round})
    edit(draft, ended.key, fates=fates)


def _arrivals(chase: Chase) -> set[str]:
    """The pursuers that are where their quarry was lost, or in the queue for it. The hidden queue last."""
    left = {key: _left_to_go(chase, key, quarry) for key, quarry in chase.searches.items()}
    arrived, queues = set[str](), dict.fromkeys(chase.searches.values(), 0.0)
    for key in sorted(left, key=lambda key: (chase.is_hidden(key), left[key])):
        quarry = chase.searches[key]
        if not chase.is_on_a_map(key, quarry):
            if within(left[key], chase.settings.catch_metres):
                arrived.add(key)
        elif within(left[key], _ARRIVED_SPACES + queues[quarry]):
            size = chase.room(key).size
            queues[quarry] += max(size.width, size.height) / size.space
            arrived.add(key)
    return arrived


def _left_to_go(chase: Chase, key: str, quarry: str) -> float:
    """In spaces, or with no map in metres."""
    if not chase.is_on_a_map(key, quarry):
        return add(chase.heads_for(key), -chase.positions[key])
    ground = chase.grounds.get(chase.trails[key].here.scene)
    return aims.route(chase, key).metres / ground.grid.metres if ground else 0


def go_back(draft: Draft, key: str, standings: Mapping[str, Standing]) -> None:
    """The clock has gone back: so do the fates of later rounds, but for a quarry that Foundry still hides."""
    chase = chase_of(draft, key)
    round, fates = chase.clock.round, {}
    lost = {each: was.lost for each, was in standings.items() if was.lost}
    for each, fate in (chase.pursuit.fates | lost).items():
        seekers = {seeker: end if end and end < round else None for seeker, end in fate.seekers.items()}
        if fate.round <= round:
            fates[each] = fate.but(seekers=seekers)
        elif fate.hidden:
            fates[each] = fate.but(round=round, seekers={})
    freed = {each: when for each, when in chase.pursuit.freed.items() if when <= round}
    edit(draft, key, fates=fates, freed=freed)
