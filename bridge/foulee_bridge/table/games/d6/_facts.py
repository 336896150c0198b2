"""What a prompt says of its roll."""

from functools import lru_cache
from itertools import islice

from foulee_bridge.protocol.prompts import Dice, ReasonView
from foulee_bridge.table.games.views import dice_view, reasons_view
from foulee_rules import d6

from ._attempt import Attempt
from ._pools import Pools
from ._terms import Terms, course_of, figures_of
from .wire import PromptView

_STEPS_OFFERED = 7


@lru_cache(maxsize=256)
def facts_of(attempt: Attempt, pools: Pools | None) -> PromptView:
    terms, metres, declared = attempt.terms, attempt.metres, attempt.declared
    course = course_of(terms)
    pool = pools and pools.at(course, declared)
    reasons = reasons_of(terms, declared)
    level = course.level(declared) if isinstance(course, d6.LevelCourse) else None
    notes = {
        "aim": declared > metres,
        "window": course.window,
        "short": metres and not course.is_action(metres),
        "no_other_action": level == "all_out" and not isinstance(course, d6.Drive),
        "house": terms.tables and course.reasons(declared) != _by_the_book(terms).reasons(declared),
    }
    afloat = terms.mode == "swim" and not metres
    if level:
        distance = "level" if metres else "still"
    else:
        distance = "afloat" if afloat else "moves" if _by_moves(terms) and course.moves(metres) else "metres"
    start = metres or (declared if level else 0)
    steps = islice(course.bands(start), 1 if terms.mode == "jump" else _STEPS_OFFERED)
    facts: PromptView = {
        "goal": "difficulty",
        "says": [distance, *(note for note, holds in notes.items() if holds)],
        "metres": metres,
        "mode": terms.mode,
        "difficulty": course.difficulty(declared),
        "bonus": course.bonus,
        "terrain": terms.terrain,
        "rate": float(course.rate),
        "moves": course.moves(metres),
        "window": figures_of(terms).window,
        "action": course.is_action(metres),
        "reasons": reasons,
        "chance": chance_of(course, declared, pools),
        "dice": None if pool is None else _dice(pool),
        "spends": _spends(pool, fated=pools.fated) if pool and pools else [],
        "steps": [
            {"metres": float(to), "difficulty": difficulty, "chance": chance_of(course, float(to), pools)}
            for to, difficulty in steps
        ],
    }
    if notes["aim"]:
        facts["aim"] = declared
    if not metres:
        facts["variant"] = "afloat" if afloat else "still"
    if level:
        facts["level"] = level
    return facts


def reasons_of(terms: Terms, metres: float) -> list[ReasonView]:
    reasons = course_of(terms).reasons(metres)
    views = reasons_view(reasons, extra="moves" if _by_moves(terms) else "steps")
    book = _by_the_book(terms).reasons(metres) if terms.tables else reasons
    for reason, view in zip(reasons, views, strict=True):
        if reason not in book:
            view["house"] = True
            if reason.code == "terrain":
                # A terrain's name is read from the book's number for it.
                view["word"] = "ground"
    return views


def chance_of(course: d6.BaseCourse, metres: float, pools: Pools | None) -> float | None:
    return None if pools is None else float(course.chance(metres, pools.at(course, metres)))


def _by_the_book(terms: Terms) -> d6.BaseCourse:
    return course_of(terms._replace(tables=None))


def _by_moves(terms: Terms) -> bool:
    return terms.mode not in ("climb", "jump")


def _spends(pool: d6.Pool, *, fated: bool) -> list[str]:
    return ["dice", *([] if fated else ["fate"]), *(["points"] if pool.dice else [])]


def _dice(pool: d6.Pool) -> Dice:
    if not pool.dice:
        return dice_view(str(pool), 6, plain=0)
    return dice_view(str(pool), 6, pool.pips, plain=pool.plain, wild=int(pool.wild), points=pool.points)
