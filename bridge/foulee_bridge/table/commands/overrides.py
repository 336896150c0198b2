"""The GM's last word on a prompt, a token or a notice."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Request, TokenOverride, TokenRequest
from foulee_bridge.protocol.prompts import Verdict
from foulee_bridge.table.commands import collisions, goals, harm, points, prompts, skids
from foulee_bridge.table.commands.changes import apply_change
from foulee_bridge.table.commands.clocks import enrol_if_obvious
from foulee_bridge.table.commands.drags import need_own_feet, restart, send_back, take_back
from foulee_bridge.table.commands.flow import (
    drop_held,
    edit_drag,
    forget_rolls,
    rejudge,
    release,
    settle,
    settle_if_thrown,
)
from foulee_bridge.table.commands.requests import (
    Amend,
    AnswerNotice,
    Collide,
    Crash,
    Exempt,
    Force,
    ForceTotal,
    PromptOverride,
    Rewind,
    SetDifficulty,
    SetDistance,
    SetMode,
    SetModifier,
    SetTerrain,
)
from foulee_bridge.table.commands.rolls import tweak
from foulee_bridge.table.commands.taking_back import taking_back
from foulee_bridge.table.games.referee import Answer, Change, Impact, Leg
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.paths import path_of
from foulee_bridge.table.state.reverts import difference
from foulee_bridge.table.state.segments import timed_referee
from foulee_bridge.table.state.world import Notice, Prompt, SettledRoll, tally_of

_ENVELOPE = {"id", "type", "by", "reason", "token", "rev"}


@contextmanager
def overruling(piece: Piece, request: Request, **more: object) -> Iterator[None]:
    """Log an override, and remember how to undo it."""
    before = piece.token.but()
    piece.log("override", **request.model_dump(mode="json", exclude=_ENVELOPE, by_alias=True), **more)
    yield
    piece.token.rev = piece.draft.seq
    draft = piece.draft
    others = [(each, draft.world.tokens[each.key]) for each in draft.touched() if each is not piece]
    for each, was in [(piece, before), *others]:
        if revert := difference(draft.seq, each.key, was, each.token):
            draft.remember(
                revert.but(answers=getattr(request, "notice", None), harm=draft.harms.get(each.key))
            )


def overrule_prompt(draft: Draft, request: PromptOverride) -> Verdict:
    piece, prompt = draft.prompted(request.prompt)
    if request.rev not in (None, prompt.rev):
        raise Refusal("stale", "That prompt has changed since you looked.")
    with overruling(piece, request):
        match request:
            case Force(action=action):
                return settle(piece, action, action)
            case ForceTotal():
                points.afford(piece, {} if prompt.thrown else points.cost(piece.referee, prompt))
                return settle(piece, request.total, request.action)
            case SetDifficulty():
                adjust = prompt.tweaks.adjust + request.value - prompt.facts[piece.referee.goal]
                return tweak(piece, prompt, adjust=adjust)
            case SetTerrain():
                _offered(piece, request.action)
                return tweak(piece, prompt, terrain=request.terrain)
            case SetDistance():
                leg = _held(piece, prompt, request.action)
                return _swap_leg(piece, prompt, leg.but(metres=request.metres, grounds=()))
            case SetMode():
                leg = _held(piece, prompt, request.action)
                return _swap_leg(piece, prompt, leg.but(mode=request.mode, metres=leg.span, grounds=()))
    raise AssertionError(request)


def _offered(piece: Piece, action: str) -> None:
    if action not in piece.referee.catalogue["actions"]:
        raise Refusal("not_applicable", f"This game has no {action}.", why="other_game")


def _held(piece: Piece, prompt: Prompt, action: str) -> Leg:
    _offered(piece, action)
    if not prompt.legs:
        raise Refusal("not_applicable", "No drag is waiting for this roll.", why="no_drag_waits")
    return prompt.legs[0]


def _swap_leg(piece: Piece, prompt: Prompt, leg: Leg) -> Verdict:
    piece.referee.check([leg])
    return tweak(piece, prompt.but(legs=(leg, *prompt.legs[1:])), aim=None)


def overrule_token(draft: Draft, request: TokenOverride) -> Verdict | None:
    piece = draft.piece(request.token)
    token = piece.token
    if request.rev not in (None, token.rev):
        raise Refusal("stale", "That token was overruled, or its round changed, since you looked.")
    if isinstance(request, Amend | Rewind) and token.drags:
        # They would send it along a drag that it made before it got on.
        need_own_feet(piece)
    enrol_if_obvious(piece)
    struck = (
        {"with_name": draft.piece(other).token.profile.label} if (other := vars(request).get("other")) else {}
    )
    with overruling(piece, request, **struck):
        match request:
            case Amend():
                return _amend(piece, request)
            case Rewind(action="restart"):
                if timed_referee(draft.settings, token):
                    raise Refusal(
                        "not_applicable", "A fight by segments has no round to restart.", why="no_round"
                    )
                restart(piece)
            case Rewind():
                if not token.drags:
                    raise Refusal("nothing_to_undo", "It has no move left to take back this round.")
                with taking_back(piece):
                    send_back(piece, 1)
            case Crash():
                collisions.collide(piece, None, Impact("obstacle"))
            case Collide():
                collisions.collide(piece, request.other, Impact(request.angle, request.yields))
            case SetModifier():
                token.house = token.house.but(modifier=request.value)
            case Exempt():
                token.house = token.house.but(exempt=request.exempt)
            case _:
                _act(piece, request)
        rejudge(piece)
    return None


def game_request(draft: Draft, request: TokenRequest) -> None:
    """A request of the game's own that is not the GM's alone."""
    piece = draft.piece(request.token)
    if piece.token.prompt and piece.token.prompt.thrown:
        raise Refusal("already_thrown", "The dice for its prompt are already thrown.")
    entries = _act(piece, request).entries
    rejudge(piece)
    fields = request.model_dump(mode="json")
    asked = fields["type"], {name: value for name, value in fields.items() if name not in _ENVELOPE}
    for code, data in (asked,) if entries is None else entries:
        piece.log(code, **data)


def _act(piece: Piece, request: TokenRequest) -> Change[Any]:
    change = piece.referee.act(request)
    if change is None:
        raise Refusal(
            "not_applicable", "That belongs to another game than the one in play.", why="other_game"
        )
    apply_change(piece, change)
    return change


def _amend(piece: Piece, request: Amend) -> Verdict:
    token = piece.token
    settle_if_thrown(piece)
    ids = [roll.prompt.id for roll in token.rolls]
    if request.roll not in ids:
        raise Refusal("stale", "That roll is not one of this round's any more.")
    index = ids.index(request.roll)
    prompt, booked = points.as_spent(token.rolls[index]), token.rolls[index].booked
    release(piece)
    drags = [drag.id for drag in token.drags]
    standing: tuple[SettledRoll, ...] = ()
    if prompt.legs and prompt.drag in drags:
        take_back(piece, len(drags) - 1 - drags.index(prompt.drag))
        edit_drag(piece, legs=token.drags[-1].legs[:booked], cut=prompt.cut, entered=False)
        _return_to_last_drag(piece)
        token.tally = tally_of(token.drags)
    else:
        # No drag waits on it, or its drag was undone: only the roll itself changes.
        tweaks = prompt.tweaks.but(aim=prompt.tweaks.aim or prompt.facts["metres"])
        legs = tuple(leg.but(metres=0.0, span=0.0) for leg in prompt.legs[:1])
        prompt = prompt.but(legs=legs, drag=None, tweaks=tweaks)
        if not piece.referee.rolls_after_moving or timed_referee(piece.draft.settings, token):
            # Later drags stay, and so must the rolls that they were made on.
            standing = token.rolls[index + 1 :]
    forgotten = ids[index : len(ids) - len(standing)]
    skids.forget_skids(piece, forgotten)
    with taking_back(piece):
        forget_rolls(piece, forgotten)
    token.rolls = token.rolls[:index]
    prompts.restore(piece, prompt)
    result = settle(piece, request.to, request.action)
    token.rolls += standing
    skids.skid_anew(piece)
    # What the amended roll proposes is part of the ruling, and is undone with it.
    collisions.review(piece.draft)
    return result


def _return_to_last_drag(piece: Piece) -> None:
    """Send the token back to where its last drag had taken it."""
    drag = piece.token.drags[-1]
    if path := path_of(piece.token.paths, drag.id):
        goals.send(piece, goals.end_of(path, drag))
    elif piece.token.goal and drag.origin:
        raise Refusal("stale", "That roll is too old to amend: its path is no longer known.", why="moved_on")


def notice_for(draft: Draft, request: AnswerNotice) -> tuple[Piece, Notice]:
    """The notice that a request answers, if it offers that choice, and its token."""
    found = (
        (key, notice)
        for key, token in draft.world.tokens.items()
        for notice in token.notices
        if notice.id == request.notice
    )
    key, notice = next(found, (None, None))
    if key is None or notice is None:
        raise Refusal("stale", "That notice has been answered, or has lapsed.")
    if request.choice not in notice.alert.choices:
        raise Refusal(
            "bad_request", f"That notice's choices are {', '.join(notice.alert.choices)}.", why="not_a_choice"
        )
    return draft.piece(key), notice


def answer_notice(draft: Draft, request: AnswerNotice) -> None:
    piece, notice = notice_for(draft, request)
    request = harm.added_up(request, notice.alert)
    mode = {"mode": notice.alert.data["mode"]} if "mode" in notice.alert.data else {}
    with overruling(piece, request, code=notice.alert.code, **mode):
        piece.token.notices = tuple(each for each in piece.token.notices if each is not notice)
        if request.choice == "collide":
            skids.note_answer(piece, notice, 0)
            collisions.confirm(piece, notice, request)
        elif request.choice != "dismiss":
            given = Answer(notice.roll, request.choice, request.total, request.metres, request.resistance)
            change = piece.referee.answer(notice.alert, given)
            if (change.skid or change.lower) and piece.token.profile.relayed:
                # A drag that waits would no longer start from where the token stands.
                drop_held(piece, "moved")
                change = piece.referee.answer(notice.alert, given)
            if change.skid or change.lower or change.alerts or change.ledger != piece.referee.ledger:
                path = skids.set_off(piece, change.skid) if change.skid else None
                metres = skids.stop_at_a_wall(piece, path, change.skid)
                sharers = tuple(each.key for each in harm.aboard(piece)) if change.share else ()
                skids.note_answer(
                    piece, notice, metres, path, crashed=request.choice == "crash", sharers=sharers
                )
            apply_change(piece, change, notice.roll, harm.throws_of(request, notice.alert))
            rejudge(piece)
