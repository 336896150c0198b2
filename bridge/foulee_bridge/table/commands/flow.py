"""A drag's way through its legs: booking those granted, prompting for one that is held, settling the roll."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from foulee_bridge.protocol.fields import Mode
from foulee_bridge.protocol.prompts import Verdict
from foulee_bridge.table.commands import prompts, unchecked
from foulee_bridge.table.commands.goals import show
from foulee_bridge.table.games.referee import UNTWEAKED, Alert, Ask, Forced, Grant, Leg, Settlement, Tweaks
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.segments import timed_referee
from foulee_bridge.table.state.spans import as_it_stands
from foulee_bridge.table.state.world import Prompt, SettledRoll, can_keep_prompt, tally_of
from foulee_bridge.table.views.state import prompt_view
from foulee_rules import add

_NOT_LOGGED = ("dice", "spends", "steps")


def proceed(piece: Piece, legs: tuple[Leg, ...], *, told: bool = True) -> None:
    """Take the last drag on through `legs`, until one is cut or waits for a roll.

    Unless its mover was `told` of a cut already, or is about to be by the reply, the cut is announced.
    """
    token, next_mode = piece.token, None
    for index, leg in enumerate(legs):
        judgement = judge(piece, leg, token.prompt.tweaks if token.prompt else UNTWEAKED, legs[index + 1 :])
        if judgement.cut and not _by_its_own_roll(piece, judgement):
            edit_drag(piece, cut=True, shortfall=(judgement.why, _allowed(piece, judgement, legs[index:])))
            if not told:
                _announce_cut(piece)
        if isinstance(judgement, Ask):
            prompts.ask(piece, judgement, legs[index:], token.drags[-1])
            show(piece, next_mode=leg.mode)
            return
        if token.prompt and token.prompt.legs:
            # The leg that it held no longer needs it. Thrown dice are still the round's roll.
            if token.prompt.thrown and not token.house.exempt and (judgement.metres or not judgement.cut):
                settle_if_thrown(piece)
                return
            take(piece, _held_leg(token.prompt), judgement)
            if judgement.cut and not judgement.metres:
                prompts.tell_withdrawn(piece, "ruling")
            prompts.close(piece)
        else:
            take(piece, leg, judgement)
        for alert in judgement.alerts:
            piece.notify(alert)
        if judgement.cut:
            next_mode = leg.mode
            break
    _end_drag(piece, next_mode)


def _end_drag(piece: Piece, next_mode: Mode | None = None, *, enters: bool = False) -> None:
    """The last drag goes no farther. `next_mode` and `enters` are as for `show`."""
    show(piece, enters=enters, next_mode=next_mode)
    _unbook_short(piece)
    refresh(piece)


def _unbook_short(piece: Piece) -> None:
    token = piece.token
    if token.drags[-1].short:
        token.drags = (*token.drags[:-1], as_it_stands(token, token.drags[-1]))
        token.tally = tally_of(token.drags)


def _announce_cut(piece: Piece) -> None:
    drag = piece.token.drags[-1]
    if drag.shortfall and drag.tab:
        cut = {"why": drag.shortfall[0], "allowed": drag.shortfall[1], "dragged": drag.length}
        about = {"token": piece.key, "name": piece.token.profile.name, "tab": drag.tab, "group": drag.group}
        piece.draft.relay.news.append({"kind": "cut", **about, **cut})


def _by_its_own_roll(piece: Piece, judgement: Ask | Grant) -> bool:
    """A drag that its own missed roll shortens is not said to be cut."""
    own = (roll.outcome for roll in piece.token.rolls if roll.prompt.drag == piece.token.drags[-1].id)
    return judgement.why in ("roll", "down") and any(outcome not in ("free", "passed") for outcome in own)


def _allowed(piece: Piece, judgement: Ask | Grant, legs: tuple[Leg, ...]) -> float:
    """The metres of the last drag that a cut leaves it, if its rolls pass."""
    allowed, mode = piece.token.drags[-1].granted, legs[0].mode
    if isinstance(judgement, Grant):
        return add(allowed, judgement.metres)
    left = add(judgement.facts["metres"], -piece.token.tally.covered.get(mode, 0))
    for leg in legs:
        if leg.mode == mode and leg.metres > left:
            return add(allowed, max(0, left))
        allowed, left = add(allowed, leg.metres), add(left, -leg.metres if leg.mode == mode else 0)
    return allowed


def _held_leg(prompt: Prompt) -> Leg:
    """The leg that waits, on the terrain that the GM has given it."""
    leg, terrain = prompt.legs[0], prompt.tweaks.terrain
    return leg if terrain is None else leg.but(terrain=terrain, grounds=())


def judge(piece: Piece, leg: Leg, tweaks: Tweaks, ahead: tuple[Leg, ...] = ()) -> Ask | Grant:
    """`ahead` is the rest of its drag."""
    if piece.token.house.exempt:
        return Grant(leg.metres)
    referee = piece.referee
    referee.ahead = ahead
    return referee.judge(leg, tweaks)


def take(piece: Piece, leg: Leg, grant: Grant) -> None:
    """Book the granted metres of a leg to the last drag."""
    token = piece.token
    if grant.metres != leg.metres:
        if not grant.metres:
            return
        leg = leg.up_to(grant.metres)
    token.tally = token.tally.plus(leg)
    edit_drag(piece, legs=(*token.drags[-1].legs, leg))
    _judge_again(piece, grant.again)


def _judge_again(piece: Piece, total: int | None) -> None:
    """Only the roll itself and its latest judgement are kept, however often a drag is undone and redone."""
    token = piece.token
    if total is not None:
        token.rolls = token.rolls[:1]
        prompts.ask(piece, Ask(piece.referee.facts(UNTWEAKED)), (), token.drags[-1])
        record(piece, total, ruling=token.rolls[0].ruling if token.rolls else None, again=True)


def edit_drag(piece: Piece, **fields: object) -> None:
    drags = piece.token.drags
    piece.token.drags = (*drags[:-1], drags[-1].but(**fields))


def refresh(piece: Piece) -> None:
    """With no leg held: open, update or close the prompt that the game calls for by itself."""
    _keep_timeline(piece)
    token, referee = piece.token, piece.referee
    if token.rolls and token.drags:
        _judge_again(piece, referee.judged_anew(token.rolls[-1].prompt.facts))
    due = token.clock is not None and not (token.house.exempt or token.ride)
    ask = referee.standing(token.prompt.tweaks if token.prompt else UNTWEAKED) if due else None
    if ask is None:
        prompts.close(piece)
    else:
        prompts.ask(piece, ask, (), token.drags[-1] if referee.rolls_after_moving and token.drags else None)


def _keep_timeline(piece: Piece) -> None:
    """In a fight by segments: bring the ledger into step with the drags, and let a spare roll stand."""
    token, referee = piece.token, timed_referee(piece.draft.settings, piece.token)
    if referee is None:
        return
    spare, standing = referee.spare_rolls(), referee.standing_roll()
    token.ledger, aged = referee.tidied()
    # A drag of no length is no deed, and so would never grow old.
    token.drags = tuple(
        drag for drag in token.drags if drag.id not in aged and (drag.legs or drag is token.drags[-1])
    )
    if aged:
        token.rolls = tuple(roll for roll in token.rolls if roll.prompt.id not in aged)
        token.tally = tally_of(token.drags)
        piece.draft.archived.update(aged)
    # Nobody is exposed by a move that was undone.
    token.notices = tuple(notice for notice in token.notices if notice.roll not in spare)
    if standing:
        old = next(roll for roll in token.rolls if roll.prompt.id == standing.roll)
        token.rolls = tuple(roll for roll in token.rolls if roll is not old)
        prompts.revise(piece, old.prompt, facts=standing.facts, drag=token.drags[-1].id)
        is_alike = old.prompt.facts[referee.goal] == standing.facts[referee.goal]
        total: int | Forced = "waive" if old.total is None else old.total
        record(piece, total, old.forced if is_alike else None, ruling=old.ruling if is_alike else None)


def rejudge(piece: Piece) -> None:
    """Bring the prompt into line with a change to the token or the settings."""
    prompt = piece.token.prompt
    if prompt and prompt.legs:
        edit_drag(piece, cut=False, shortfall=None)
        proceed(piece, prompt.legs, told=prompt.cut)
    else:
        refresh(piece)


def change_footing(piece: Piece, why: str, **fields: object) -> None:
    """Change fields that its prompt rests on. A prompt that cannot stand on them is withdrawn."""
    token = piece.token
    if token.prompt and not can_keep_prompt(piece.draft.settings, token.but(**fields)):
        if not fields:
            prompts.revise(piece, token.prompt, thrown=None)
        # Dice already thrown count under the terms that they were thrown on.
        piece.notify(withdraw(piece, why))
    for name, value in fields.items():
        setattr(token, name, value)


def settle(piece: Piece, total: int | Forced, forced: str | None = None) -> Verdict:
    """Settle the open prompt, go on with its drag, and give the verdict."""
    prompt = piece.token.prompt
    assert prompt is not None
    result = record(piece, total, forced)
    outcome, granted = result.outcome, result.metres
    if prompt.legs and prompt.drag:
        leg = _held_leg(prompt)
        take(piece, leg, Grant(granted))
        if granted == leg.metres:
            proceed(piece, prompt.legs[1:], told=prompt.cut)
        else:
            _end_drag(piece, leg.mode, enters=result.enters and not granted)
    else:
        refresh(piece)
    if prompt.drag is None:
        return done(outcome)
    return verdict(piece)


def record(
    piece: Piece,
    total: int | Forced,
    forced: str | None = None,
    *,
    ruling: Forced | None = None,
    again: bool = False,
    overtaken: bool = False,
) -> Settlement[Any]:
    """Close the open prompt on this total, as one of the round's rolls. If `overtaken`, it moves nothing."""
    token, prompt = piece.token, piece.token.prompt
    assert prompt is not None
    result = piece.referee.settle(prompt.id, prompt.legs[0] if prompt.legs else None, prompt.tweaks, total)
    if overtaken and result.metres:
        result = replace(result, covered=add(result.covered, -result.metres), variant="overtaken")
    facts = {"total": result.total, "outcome": result.outcome, "covered": result.covered, "forced": forced}
    says = dict.fromkeys([*prompt.facts["says"], *result.remarks])
    variant = {"variant": result.variant} if result.variant else {}
    settled = prompt.but(facts={**prompt.facts, **variant, "says": list(says), "steps": []})
    facts["ruling"] = ruling if isinstance(total, int) or forced == "sure" else total
    booked = len(token.drags[-1].legs) if prompt.drag else 0
    token.rolls = (
        *token.rolls,
        SettledRoll.parse({"prompt": settled, "booked": booked, "again": again, **facts}),
    )
    token.ledger = result.ledger
    prompts.close(piece)
    if prompt.drag:
        edit_drag(piece, outcome=result.outcome)
    if outdated := piece.referee.outdated_by_a_roll:
        token.notices = tuple(each for each in token.notices if each.alert.code not in outdated)
    for alert in result.alerts:
        piece.notify(alert, prompt.id)
    logged = {name: value for name, value in settled.facts.items() if name not in _NOT_LOGGED}
    piece.log("roll", prompt={"id": prompt.id, **logged}, **facts)
    return result


def forget_rolls(piece: Piece, rolls: Collection[str]) -> None:
    """Forget these rolls, with the notices and statuses that came of them."""
    token = piece.token
    token.ledger = piece.referee.forget(rolls)
    token.rolls = tuple(roll for roll in token.rolls if roll.prompt.id not in rolls)
    piece.drop_notices(lambda notice: bool(notice.roll) and notice.roll in rolls)
    piece.set_effects({name: roll for name, roll in token.effects.items() if roll not in rolls})


def forget_round(piece: Piece) -> None:
    """Forget every roll of this round, and what the GM did to the token in it."""
    forget_rolls(piece, ["", *(roll.prompt.id for roll in piece.token.rolls)])


def settle_if_thrown(piece: Piece) -> None:
    prompt = piece.token.prompt
    if prompt and prompt.thrown:
        settle(piece, prompt.thrown.total)


def release(piece: Piece) -> None:
    """Let go of the legs that the prompt holds. Those granted stay booked; thrown dice count first."""
    settle_if_thrown(piece)
    token = piece.token
    if token.prompt and token.prompt.legs:
        _unbook_short(piece)
        if not token.drags[-1].legs:
            token.drags = token.drags[:-1]
        refresh(piece)


def abandon(piece: Piece) -> None:
    """The token cannot follow its held drag any more. Dice thrown for it count, and move nothing."""
    token, prompt = piece.token, piece.token.prompt
    if prompt and prompt.thrown and prompt.legs:
        record(piece, prompt.thrown.total, overtaken=True)
        if not token.drags[-1].legs:
            token.drags = token.drags[:-1]
        refresh(piece)


def remove_drags(piece: Piece, ids: Collection[str]) -> None:
    """Take these drags out of this round. Their rolls stand, except those that were judged again."""
    token = piece.token
    token.drags = tuple(drag for drag in token.drags if drag.id not in ids)
    token.tally = tally_of(token.drags)
    unchecked.retract(piece, lambda part: part.drag in ids)
    for again in [roll for roll in token.rolls if roll.again and roll.prompt.drag in ids]:
        token.rolls = tuple(roll for roll in token.rolls if roll is not again)
        first = token.rolls[0] if token.rolls and token.rolls[0].outcome == again.outcome else None
        token.notices = tuple(
            notice.but(roll=first.prompt.id) if first and notice.roll == again.prompt.id else notice
            for notice in token.notices
            if first or notice.roll != again.prompt.id
        )


def withdraw(piece: Piece, why: str, only: Prompt | None = None) -> Alert | None:
    """Close the prompt unanswered, if it is still the `only` one meant. Gives what the GM should be told."""
    settle_if_thrown(piece)
    prompt = piece.token.prompt
    if prompt is None or (only and only.id != prompt.id):
        return None
    metres = prompt.facts["metres"]
    prompts.tell_withdrawn(piece, why)
    release(piece)
    prompts.close(piece)
    piece.log("withdrawn", metres=metres, why=why)
    cause = {} if why == "round" else {"why": why, "cause": "change"}
    return Alert(code="withdrawn", data={"metres": metres, **cause}, expires=True)


def drop_held(piece: Piece, why: str) -> None:
    """Withdraw a prompt that holds a drag, and move nothing."""
    if (prompt := piece.token.prompt) and prompt.legs:
        abandon(piece)
        piece.notify(withdraw(piece, why, prompt))


def verdict(piece: Piece, drag_id: str | None = None) -> Verdict:
    """Where a drag stands: the last one, by default."""
    token = piece.token
    drag = next(each for each in reversed(token.drags) if drag_id in (None, each.id))
    waits = token.prompt is not None and token.prompt.drag == drag.id
    result: Verdict = {
        "status": "roll" if waits else "done",
        "granted": drag.granted,
        "cut": drag.cut,
        "outcome": None if waits else drag.outcome,
        "prompt": prompt_view(piece.key, token, token.prompt) if token.prompt and waits else None,
    }
    if drag.cut and drag.shortfall:
        result["why"], result["allowed"] = drag.shortfall
    return result


def prompt_verdict(piece: Piece, before: Prompt) -> Verdict:
    """The verdict after a change to a prompt that did not settle it."""
    if before.drag is not None:
        return verdict(piece)
    if (prompt := piece.token.prompt) is None:
        return done()
    return {
        **done(),
        "status": "roll",
        "outcome": None,
        "prompt": prompt_view(piece.key, piece.token, prompt),
    }


def done(outcome: str = "free", granted: float = 0, *, cut: bool = False) -> Verdict:
    """A verdict that waits for nothing."""
    return {"status": "done", "granted": granted, "cut": cut, "outcome": outcome, "prompt": None}
