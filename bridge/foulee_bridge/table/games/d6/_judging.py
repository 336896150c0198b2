"""Ruling on a leg, and on the roll that it asks for."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice

from foulee_bridge.protocol.fields import Json, Mode, Refusal
from foulee_bridge.table.games.referee import (
    Alert,
    Ask,
    Forced,
    Grant,
    Leg,
    Settlement,
    Throw,
    Tweaks,
    dice_view,
    reasons_view,
)
from foulee_rules import add, d6, within

from ._records import D6Ledger, D6Roll
from ._terms import (
    D6Token,
    Terms,
    course_of,
    figures_of,
    footing,
    least_terrain,
    may_roll,
    must_stay_afloat,
    pool_of,
    reach,
    terms_of,
)

_STEPS_OFFERED = 7
_AFLOAT = Leg(mode="swim", metres=0, span=0)
_PROPOSAL = ("apply", "dismiss")
_TRIPS: dict[Mode, str] = {"run": "prone", "climb": "lost_grip", "fly": "lost_control"}


def judge(referee: D6Token, leg: Leg, tweaks: Tweaks) -> Ask | Grant:
    if not leg.metres:
        return Grant(0)
    terms = _leg_terms(referee, leg, tweaks)
    course = course_of(terms)
    before = referee.tally.covered.get(leg.mode, 0)
    wanted = add(before, leg.metres)
    can_roll = may_roll(referee, leg.mode)
    limit = figures_of(terms).top if can_roll else reach(referee, terms)
    metres = wanted if limit is None or within(wanted, limit) else limit
    cut = metres != wanted
    met = footing(referee, terms)
    if (cut and within(metres, before)) or (met is not None and not within(metres, met)):
        return Grant(0, cut=True)
    afloat = leg.mode == "swim" and must_stay_afloat(referee.ledger)
    declared = max(metres, float(course.cut(tweaks.aim))) if tweaks.aim else metres
    if can_roll and (afloat or course.needs_roll(declared)):
        return Ask(_facts(terms, metres, tweaks.aim or 0, pool_of(referee, leg.mode, tweaks)), cut)
    return Grant(add(metres, -before) if cut else leg.metres, cut)


def standing(referee: D6Token, tweaks: Tweaks) -> Ask | None:
    """A drowning token's roll to stay afloat."""
    if not must_stay_afloat(referee.ledger):
        return None
    terms = _leg_terms(referee, _AFLOAT, tweaks)
    if figures_of(terms).refused:
        return None
    metres = float(course_of(terms).cut(referee.tally.covered.get("swim", 0)))
    return Ask(_facts(terms, metres, tweaks.aim or 0, pool_of(referee, "swim", tweaks)))


def throw(referee: D6Token, facts: Json, tweaks: Tweaks, faces: Mapping[str, Sequence[int]]) -> Throw:
    pool = pool_of(referee, facts["mode"], tweaks)
    if pool is None:
        raise Refusal("no_sheet", "The sheet gives no dice for this roll; type its total.")
    wild = faces.get("wild", ())
    total = pool.total(faces.get("plain", ()), wild, faces.get("points", ()))
    if not pool.dice:
        return Throw(min(0, facts["difficulty"] - facts["bonus"] - 1))
    return Throw(total, complication=pool.wild_one == "complication" and 1 in wild[:1])


def settle(
    referee: D6Token, roll: str, leg: Leg | None, tweaks: Tweaks, total: int | Forced
) -> Settlement[D6Ledger]:
    leg = leg or _AFLOAT
    terms = _leg_terms(referee, leg, tweaks)
    course = course_of(terms)
    before = referee.tally.covered.get(leg.mode, 0)
    wanted = add(before, leg.metres)
    metres = course.cut(wanted)
    aim = course.cut(tweaks.aim or 0)
    needed = course.difficulty(max(metres, aim)) - course.bonus
    rolled = total if isinstance(total, int) else {"pass": needed, "fail": needed - 1, "waive": None}[total]
    result = None if rolled is None else course.resolve(metres, rolled, covered=before, aim=aim)
    outcome = result.outcome if result else "free"
    covered = float(result.covered) if result else max(float(metres), before)
    # Ground that the GM made worse is booked as such, and a token goes under in the water that the GM named.
    worst = terms.terrain if outcome == "drowning" else max(_worst_terrain(referee, leg), terms.terrain)
    made = D6Roll(
        id=roll,
        outcome=outcome,
        total=None if rolled is None else rolled + course.bonus,
        reach=float(result.reach) if result else None,
        terrain=worst,
        # Where the GM made the ground easier, later drags keep the benefit.
        adjust=tweaks.adjust + terms.terrain - worst,
        halt={**referee.tally.covered, leg.mode: covered} if outcome in ("tripped", "drowning") else None,
    )
    ledger = referee.ledger.but(rolls={**referee.ledger.rolls, leg.mode: made})
    gained = leg.metres if covered == wanted else add(covered, -before)
    return Settlement(ledger, outcome, rolled, gained, covered, _consequences(leg.mode, outcome))


def _consequences(mode: Mode, outcome: d6.Outcome) -> tuple[Alert, ...]:
    if outcome == "tripped":
        return (Alert(code=_TRIPS[mode], choices=_PROPOSAL),)
    if outcome == "drowning":
        return (Alert(code="drowning_damage", choices=_PROPOSAL, dice=dice_view("1D", 6, plain=1)),)
    if (mode, outcome) == ("jump", "failed"):
        return (Alert(code="fall", choices=_PROPOSAL),)
    return ()


def _worst_terrain(referee: D6Token, leg: Leg) -> int:
    return max(leg.terrain, referee.tally.terrain.get(leg.mode, 0), least_terrain(referee, leg.mode))


def _leg_terms(referee: D6Token, leg: Leg, tweaks: Tweaks) -> Terms:
    terrain = _worst_terrain(referee, leg) if tweaks.terrain is None else tweaks.terrain
    return terms_of(referee, leg.mode, terrain, tweaks.adjust)


def chance_view(course: d6.Course, metres: float, pool: d6.Pool | None) -> float | None:
    return None if pool is None else float(course.chance(metres, pool))


@lru_cache(maxsize=256)
def _facts(terms: Terms, metres: float, aim: float, pool: d6.Pool | None) -> Json:
    course = course_of(terms)
    declared = max(metres, float(course.cut(aim)))
    steps = islice(course.bands(metres), 1 if terms.mode == "jump" else _STEPS_OFFERED)
    by_moves = terms.mode not in ("climb", "jump")
    notes = {
        "aim": declared > metres,
        "window": course.window,
        "short": metres and not course.is_action(metres),
    }
    distance = "afloat" if not metres else "moves" if by_moves and course.moves(metres) else "metres"
    return {
        "goal": "difficulty",
        "says": [distance, *(note for note, holds in notes.items() if holds)],
        **({"aim": declared} if notes["aim"] else {}),
        **({} if metres else {"variant": "afloat"}),
        "metres": metres,
        "mode": terms.mode,
        "difficulty": course.difficulty(declared),
        "bonus": course.bonus,
        "terrain": terms.terrain,
        "rate": float(course.rate),
        "moves": course.moves(metres),
        "window": figures_of(terms).window,
        "action": course.is_action(metres),
        "reasons": reasons_view(course.reasons(declared), extra="moves" if by_moves else "steps"),
        "chance": chance_view(course, declared, pool),
        "dice": None if pool is None else _dice(pool),
        "spends": [] if pool is None else ["dice", "fate", "points"] if pool.dice else ["dice", "fate"],
        "steps": [
            {"metres": float(to), "difficulty": difficulty, "chance": chance_view(course, float(to), pool)}
            for to, difficulty in steps
        ],
    }


def _dice(pool: d6.Pool) -> Json:
    if not pool.dice:
        return dice_view(str(pool), 6, plain=0)
    return dice_view(str(pool), 6, pool.pips, plain=pool.plain, wild=int(pool.wild), points=pool.points)
