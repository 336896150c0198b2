"""Drags: judging one that is asked for, and taking them back."""

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json, Position
from foulee_bridge.protocol.prompts import Verdict
from foulee_bridge.protocol.replies import Undone
from foulee_bridge.table.commands import collisions, goals, late, prompts, segments, sure_rolls, unchecked
from foulee_bridge.table.commands.adoption import stop_walking
from foulee_bridge.table.commands.clocks import enrol
from foulee_bridge.table.commands.flow import (
    abandon,
    drop_held,
    edit_drag,
    forget_rolls,
    forget_round,
    proceed,
    refresh,
    rejudge,
    release,
    remove_drags,
    settle_if_thrown,
    verdict,
)
from foulee_bridge.table.commands.requests import DragRequest, Move, Undo
from foulee_bridge.table.commands.skids import forget_skids, skid_anew
from foulee_bridge.table.commands.taking_back import taking_back
from foulee_bridge.table.games.referee import Leg, total_metres
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.lines import Place
from foulee_bridge.table.state.paths import path_of
from foulee_bridge.table.state.segments import timed_referee
from foulee_bridge.table.state.world import Drag, Prompt, Token, tally_of

# Past this many drags in a round the older half become one, which one undo takes back.
_MOST_DRAGS = 100


def move(draft: Draft, request: Move) -> Verdict:
    piece = draft.piece(request.token)
    draft.clock(request.clock)
    if is_late(piece, request):
        raise Refusal("stale_round", "That drag belongs to a round that is over.")
    if request.drag and _was_judged(piece.token, request.drag):
        raise Refusal("stale", "That drag has already been judged.", why="drag_judged")
    need_own_feet(piece)
    legs = legs_of(piece, request)
    if not piece.token.house.exempt:
        piece.referee.check(legs)
    if request.line:
        _start_from(piece, request.line.origin)
    overtaken = _settle_first(piece, request)
    replaced = piece.token.prompt
    begin(piece, request, legs)
    if request.line and not overtaken:
        goals.open_path(piece, piece.token.drags[-1].id, request.line, legs)
    if overtaken:
        edit_drag(piece, cut=True, shortfall=("miss", 0), origin=None)
    else:
        proceed(piece, legs)
        _keep_options(piece, replaced)
    result = verdict(piece)
    piece.log(
        "move", legs=logged(legs), granted=result["granted"], cut=result["cut"], status=result["status"]
    )
    return result


def _was_judged(token: Token, drag: str) -> bool:
    return any(each.id == drag for each in token.drags) or path_of(token.paths, drag) is not None


def _keep_options(piece: Piece, old: Prompt | None) -> None:
    """The dice and points that were set on a prompt pass to the prompt that replaces it, in that mode."""
    new = piece.token.prompt
    is_replaced = old and new and old.id != new.id and old.facts.get("mode") == new.facts.get("mode")
    if old and new and is_replaced and not old.thrown and old.tweaks.spent != new.tweaks:
        prompts.revise(piece, new, tweaks=old.tweaks.spent)
        rejudge(piece)


def _start_from(piece: Piece, origin: Place) -> None:
    """A drag begins where the token is headed, or ends the token's walk where it stands."""
    token = piece.token
    goals.accept_straying(piece)
    if token.seen and token.goal and token.seen.at == origin != token.goal.spot.at:
        if token.prompt and token.prompt.legs:
            abandon(piece)
            release(piece)
        stop_walking(piece)
    if token.goal is None or token.goal.spot.at != origin:
        name = token.profile.name
        raise Refusal("stale", f"{name} is no longer where that drag began.", why="moved_since", name=name)


def need_own_feet(piece: Piece) -> None:
    """Refuse to move a rider, which goes only where its carrier goes."""
    if piece.token.ride:
        name = piece.token.profile.name
        raise Refusal(
            "riding", f"{name} is riding: move its carrier, or get off first.", why="riding", name=name
        )


def _settle_first(piece: Piece, request: Move) -> bool:
    """Settle a held miss. Gives whether that takes the token away from where the new drag begins."""
    prompt = piece.token.prompt
    if not (prompt and prompt.thrown and prompt.legs):
        return False
    held = piece.token.drags[-1]
    settle_if_thrown(piece)
    begins_there = request.start is not None and (bool(held.shown) or request.start == held.origin)
    return begins_there and piece.token.drags[-1].shown != held.shown


def is_late(piece: Piece, request: DragRequest) -> bool:
    """A drag that names its round must find its token still on that clock, in that round."""
    if request.round is None:
        return False
    return (
        piece.token.clock not in (None, request.clock)
        or request.round != piece.draft.clock(request.clock).round
    )


def legs_of(piece: Piece, request: DragRequest) -> tuple[Leg, ...]:
    piece.draft.within_limit("legs", len(request.legs))
    return piece.referee.legs(request.legs)


def logged(legs: tuple[Leg, ...]) -> list[Json]:
    return [{"mode": leg.mode, "metres": leg.metres} for leg in legs]


def begin(piece: Piece, request: DragRequest, legs: tuple[Leg, ...]) -> None:
    enrol(piece, request.clock)
    release(piece)
    sure_rolls.make_way(piece, legs)
    drags = piece.token.drags
    if len(drags) >= _MOST_DRAGS:
        half = _MOST_DRAGS // 2
        drags = (_merged(drags[:half]), *drags[half:])
    token = piece.token
    token.drags, token.withdrawn = (*drags, drag_of(request, legs)), None


def drag_of(request: DragRequest, legs: tuple[Leg, ...]) -> Drag:
    return Drag.unchecked(
        id=request.drag or request.id,
        length=total_metres(leg.span for leg in legs),
        origin=request.start,
        mover=request.mover,
        group=request.group,
        tab=request.tab,
    )


def _merged(drags: tuple[Drag, ...]) -> Drag:
    tally = tally_of(drags)
    merged = Drag(id=f"{drags[-1].id}+", length=tally.metres, legs=tally.as_legs(), origin=drags[0].origin)
    return merged.but(shown=merged.span, inherited=drags[0].inherited)


def undo(draft: Draft, request: Undo) -> Undone:
    piece = draft.piece(request.token)
    token = piece.token
    if request.drag is None and request.to is None and (action := segments.take_back_action(piece)):
        piece.log("retract", action=action.name, segments=action.segments)
        return {"undone": 1}
    count, ids = int(bool(token.drags) and request.drag is None), [drag.id for drag in reversed(token.drags)]
    if request.drag in ids:
        count = ids.index(request.drag) + 1
    elif request.drag is not None and (number := late.round_of(piece, request.drag)):
        return _undo_since(piece, number, request.drag)
    elif request.to is not None:
        count = _count_from(piece, request.to)
    if not count and not (request.forget_roll and (token.rolls or (token.prompt and token.prompt.thrown))):
        if request.to is None:
            raise Refusal("nothing_to_undo", "It has no move left to take back this round.")
        # It may have been a drag of a round that was rewound.
        unchecked.retract(piece, lambda part: part.drag == request.drag)
        return {"undone": 0}
    _spare_collisions(piece, ids[:count])
    send_back(piece, count)
    if request.forget_roll:
        timed = timed_referee(draft.settings, token)
        rolls = timed.spare_rolls() if timed else [roll.prompt.id for roll in token.rolls]
        forget_skids(piece, rolls)
        forget_rolls(piece, rolls)
    rejudge(piece)
    piece.log("undo", undone=count, forget_roll=request.forget_roll)
    return {"undone": count}


def _spare_collisions(piece: Piece, drags: list[str]) -> None:
    if collisions.would_unmake(piece.draft.world.tokens[piece.key], drags):
        message = "That move ended in a collision, which the GM must undo first."
        raise Refusal("not_applicable", message, why="collision_stands")


def _count_from(piece: Piece, place: Position) -> int:
    """How many of this round's drags there are, from the latest that began at this place."""
    origins = [drag.origin for drag in reversed(piece.token.drags)]
    return origins.index(place) + 1 if place in origins else 0


def undo_from(piece: Piece, place: Position) -> None:
    """Take back the drags from this place that have no path, as those have that were told late."""
    token = piece.token
    later = token.drags[len(token.drags) - _count_from(piece, place) :]
    if ids := [drag.id for drag in later if not path_of(token.paths, drag.id)]:
        remove_drags(piece, ids)
        rejudge(piece)
        piece.log("undo", undone=len(ids), forget_roll=False)


def _undo_since(piece: Piece, number: int, drag: str) -> Undone:
    drop_held(piece, "moved")
    recent = take_back(piece, len(piece.token.drags))
    count, undone = len(recent), late.undo(piece, number, drag)
    _spare_collisions(piece, [each.id for each in (*undone, *recent)])
    if undone:
        goals.go_back_before(piece, undone[0])
    rejudge(piece)
    piece.log("undo", undone=count + len(undone), forget_roll=False)
    return {"undone": count + len(undone)}


def take_back(piece: Piece, count: int) -> tuple[Drag, ...]:
    """Remove the last `count` drags, and the prompt that holds one of them. Gives them."""
    settle_if_thrown(piece)
    if not count:
        return ()
    removed = piece.token.drags[-count:]
    remove_drags(piece, [drag.id for drag in removed])
    refresh(piece)
    return removed


def restart(piece: Piece) -> None:
    """Take back this round's drags and rolls, and all that came of them."""
    with taking_back(piece):
        _unmove(piece)
        forget_round(piece)
        collisions.forget_unproposed(piece.token)


def undo_moves(piece: Piece) -> None:
    """As `restart`, but what the GM did to the token this round stands."""
    with taking_back(piece):
        _unmove(piece)


def _unmove(piece: Piece) -> None:
    send_back(piece, len(piece.token.drags))
    rolls = [roll.prompt.id for roll in piece.token.rolls]
    forget_skids(piece, rolls)
    forget_rolls(piece, rolls)


def send_back(piece: Piece, count: int) -> None:
    """As `take_back`, and the token returns to where the first of those drags began."""
    for drag in reversed(take_back(piece, count)):
        goals.go_back_before(piece, drag)
    skid_anew(piece)
