"""Judging a leg, and the roll that the leg asks for."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.fields import Json, Mode
from foulee_bridge.table.games.referee import UNTWEAKED, Ask, Forced, Grant, Leg, Settlement, Throw, Tweaks
from foulee_rules import add, within

from ._attempt import Attempt, attempt_at, spread_of
from ._facts import facts_of
from ._falls import fall_alert
from ._pools import pools_of
from ._records import D6Ledger, D6Roll
from ._terms import (
    Aftermath,
    D6Token,
    Miss,
    course_of,
    difficulty_of,
    figures_of,
    footing,
    may_roll,
    needs_roll,
    reach,
    terms_of,
)


def judge(referee: D6Token, leg: Leg, tweaks: Tweaks) -> Ask | Grant:
    due = _grant_or_attempt(referee, leg, tweaks)
    return due if isinstance(due, Grant) else Ask(facts_of(due, pools_of(referee, leg.mode, tweaks)), due.cut)


def _grant_or_attempt(referee: D6Token, leg: Leg, tweaks: Tweaks) -> Grant | Attempt:
    if leg.falls:
        return Grant(0, cut=True, why="fall", alerts=(fall_alert("dropped", -leg.rise),))
    if not (leg.metres or leg.stunts):
        return Grant(0)
    own = attempt_at(referee, leg, tweaks, whole=False)
    terms, before, metres, cut, why = own.terms, own.before, own.metres, own.cut, "limit"
    can_roll = may_roll(referee, leg.mode)
    if not can_roll:
        limit, why = reach(referee, terms)
        if limit is not None and not within(metres, limit):
            metres, cut = limit, True
    if cut and within(metres, before):
        return Grant(0, cut=True, why=why)
    met = footing(referee, terms)
    if met is not None and not within(metres, met):
        return Grant(0, cut=True, why="ground")
    if can_roll and (referee.due() == leg.mode or needs_roll(terms, own.declared)):
        referee.check_pilot()
        return attempt_at(referee, leg, tweaks) if referee.ahead else own
    return Grant(add(metres, -before) if cut else leg.metres, cut, why=why)


def standing(referee: D6Token, tweaks: Tweaks) -> Ask | None:
    mode = referee.due()
    if mode is None or figures_of(terms_of(referee, mode)).refused:
        return None
    return Ask(facts_of(attempt_at(referee, _still(mode), tweaks), pools_of(referee, mode, tweaks)))


def _still(mode: Mode) -> Leg:
    return Leg(mode=mode, metres=0, span=0)


def spread(referee: D6Token, leg: Leg) -> Sequence[tuple[Fraction, float]] | None:
    attempt = _grant_or_attempt(referee, leg, UNTWEAKED)
    if isinstance(attempt, Grant):
        return [(Fraction(1), attempt.metres)]
    if (pools := pools_of(referee, leg.mode, UNTWEAKED)) is None:
        return None
    pool = pools.at(course_of(attempt.terms), attempt.declared)
    return [(chance, attempt.gained(leg, covered)) for chance, covered in spread_of(attempt, pool)]


def throw(referee: D6Token, facts: Json, tweaks: Tweaks, faces: Mapping[str, Sequence[int]]) -> Throw:
    pools = pools_of(referee, facts["mode"], tweaks)
    if pools is None:
        raise Refusal("no_sheet", "The sheet gives no dice for this roll; type its total.", why="no_dice")
    pool = pools.at(course_of(terms_of(referee, facts["mode"])), facts.get("aim") or facts["metres"])
    wild = faces.get("wild", ())
    total = pool.total(faces.get("plain", ()), wild, faces.get("points", ()))
    if not pool.dice:
        return Throw(min(0, facts["difficulty"] - facts["bonus"] - 1))
    note = pool.wild_one if 1 in wild[:1] else None
    return Throw(total, complication=note == "complication", note=note and f"wild_one.{note}")


def settle(
    referee: D6Token, roll: str, leg: Leg | None, tweaks: Tweaks, total: int | Forced
) -> Settlement[D6Ledger]:
    leg = leg or _still(referee.due() or referee.modes[0])
    attempt = attempt_at(referee, leg, tweaks)
    needed, bonus = attempt.needed, figures_of(attempt.terms).bonus
    rolled = total if isinstance(total, int) else {"pass": needed, "fail": needed - 1, "waive": None}[total]
    result, terms = (None, attempt.terms) if rolled is None else attempt.resolve(rolled)
    stops_short = terms is not attempt.terms
    outcome = result.outcome if result else "free"
    covered = float(result.covered) if result else max(attempt.metres, attempt.before)
    gained = attempt.gained(leg, covered)
    after = Aftermath(variant="short" if stops_short else None)
    if rolled is not None and outcome not in ("passed", "free"):
        declared = next((end for each, end in attempt.stops if each is terms), attempt.declared)
        by = difficulty_of(terms, declared) - bonus - rolled
        after = referee.aftermath(Miss(leg, terms, outcome, declared, by, gained))
    if after.halts:
        covered = min(covered, add(attempt.before, gained))
    # Ground that the GM made worse is booked as such, and a token goes under in the water that the GM named.
    worst = terms.terrain if stops_short or outcome == "drowning" else max(attempt.worst, terms.terrain)
    # Where the GM made the ground easier, later drags keep the benefit.
    eased = terms.terrain != worst and _difficulty_on(attempt, terms.terrain) - _difficulty_on(attempt, worst)
    made = D6Roll(
        id=roll,
        outcome=outcome,
        total=None if rolled is None else rolled + bonus,
        reach=float(result.reach) if result else None,
        terrain=worst,
        adjust=tweaks.adjust + eased,
        halt={**referee.tally.covered, leg.mode: covered} if after.halts else None,
        turn=terms.turn,
        stunts=tuple(sorted(terms.stunts)),
    )
    ledger = referee.ledger.but(rolls={**referee.ledger.rolls, leg.mode: made})
    return Settlement(
        ledger,
        outcome,
        rolled,
        gained,
        covered,
        after.alerts,
        enters=outcome == "drowning",
        variant=after.variant,
        remarks=("house",) if after.house else (),
    )


def _difficulty_on(attempt: Attempt, terrain: int) -> int:
    return difficulty_of(attempt.terms._replace(terrain=terrain), attempt.declared)
