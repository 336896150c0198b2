"""A check's answer, worded for people."""

from fractions import Fraction
from itertools import islice

from foulee_rules import Reason, within
from foulee_rules.d6 import Mode, Outcome

from .._language import Language, Phrase
from .._output import table
from ._answer import Answer
from ._names import MODES

_STEPS_BEFORE, _STEPS_SHOWN = 4, 7

_TITLE = Phrase("{mode}: {metres}, at {rate} a Move", "{mode} : {metres}, à {rate} par Déplacement")
_WINDOW = Phrase("Legal this round: {low} to {high}.", "Permis ce round : de {low} à {high}.")
_CUT = Phrase(
    "The distance is cut from {asked} to {metres}.", "La distance est ramenée de {asked} à {metres}."
)
_OWED = Phrase("That slows too hard, by {metres}.", "C'est ralentir trop fort : il manque {metres}.")
_SHORT = Phrase("So short a move is not an action.", "Un déplacement aussi court n'est pas une action.")
_IGNORED = Phrase("{option} changes nothing here.", "{option} ne change rien ici.")
_NO_ROLL_NEEDED = Phrase("No roll is needed.", "Aucun jet n'est nécessaire.")
_RUN_UP = Phrase("The run-up adds {bonus} to the total.", "L'élan ajoute {bonus} au total.")
_CHANCE = Phrase("Chance with {dice}: {chance}.", "Chances avec {dice} : {chance}.")
_RESULT = Phrase(
    "Total {total}: {outcome}; covers {metres}.", "Total {total} : {outcome} ; parcourt {metres}."
)
_DIFFICULTY = Phrase("Difficulty", "Difficulté")
_NO_ROLL = Phrase("no roll", "sans jet")
_OUTCOMES: dict[Outcome, Phrase] = {
    "free": _NO_ROLL,
    "passed": Phrase("passes", "réussit"),
    "held": Phrase("misses, but holds the pace", "rate, mais tient la cadence"),
    "slowed": Phrase("misses, and slows", "rate et ralentit"),
    "stopped": Phrase("misses, and stops", "rate et s'arrête"),
    "failed": Phrase("fails", "échoue"),
    "tripped": Phrase("misses, and trips", "rate et trébuche"),
    "drowning": Phrase("is drowning, for 1D of damage", "se noie et subit 1D de dommages"),
}
_TRIPS: dict[Mode, Phrase] = {
    "climb": Phrase("misses, and loses grip", "rate et lâche prise"),
    "fly": Phrase("misses, and loses control", "rate et perd le contrôle"),
}
_EXTRA_MOVES = Phrase("extra Move", "Déplacement de plus"), Phrase("extra Moves", "Déplacements de plus")
_EXTRA_STEPS = Phrase("extra step", "palier de plus"), Phrase("extra steps", "paliers de plus")
_FAILED_ROUNDS = Phrase("failed round", "round raté"), Phrase("failed rounds", "rounds ratés")


def report(answer: Answer, language: Language) -> str:
    blocks = (_limits, _sum, _roll, _steps)
    return "\n\n".join(filter(None, (block(answer, language) for block in blocks)))


def _limits(answer: Answer, language: Language) -> str:
    course, metres, say = answer.course, language.metres(answer.metres), language.say
    mode = say(MODES[course.mode]).capitalize()
    lines = [say(_TITLE, mode=mode, metres=metres, rate=language.metres(course.rate))]
    if course.window:
        low, high = course.window
        lines.append(say(_WINDOW, low=language.number(low), high=language.metres(high)))
    if answer.metres != answer.asked:
        lines.append(say(_CUT, asked=language.metres(answer.asked), metres=metres))
    if owed := course.owed(answer.metres):
        lines.append(say(_OWED, metres=language.metres(owed)))
    if not course.is_action(answer.metres):
        lines.append(say(_SHORT))
    return "\n".join(lines + [say(_IGNORED, option=option) for option in answer.ignored])


def _sum(answer: Answer, language: Language) -> str:
    rows = [
        (_label(reason, answer.course.mode, language), ("+" if index else "") + language.number(reason.value))
        for index, reason in enumerate(answer.reasons)
    ]
    return table([*rows, (language.say(_DIFFICULTY), language.number(answer.difficulty))], "<>")


def _label(reason: Reason, mode: Mode, language: Language) -> str:
    if reason.count is None:
        return reason.code.capitalize()  # Base and Terrain, in both languages.
    if reason.code == "drowning":
        return language.count(reason.count, *_FAILED_ROUNDS)
    return language.count(reason.count, *(_EXTRA_STEPS if mode in ("climb", "jump") else _EXTRA_MOVES))


def _roll(answer: Answer, language: Language) -> str:
    course, say = answer.course, language.say
    if not course.needs_roll(answer.metres):
        return say(_NO_ROLL_NEEDED)
    lines = [say(_RUN_UP, bonus=course.bonus)] if course.bonus else []
    if answer.pool is not None:
        chance = language.percent(course.chance(answer.metres, answer.pool))
        lines.append(say(_CHANCE, dice=answer.pool, chance=chance))
    if answer.total is not None:
        outcome, covered, _ = course.resolve(answer.metres, answer.total)
        phrase = _TRIPS[course.mode] if outcome == "tripped" and course.mode in _TRIPS else _OUTCOMES[outcome]
        lines.append(say(_RESULT, total=answer.total, outcome=say(phrase), metres=language.metres(covered)))
    return "\n".join(lines)


def _steps(answer: Answer, language: Language) -> str:
    """The steps on either side of the one asked about, which is marked."""
    course, pool = answer.course, answer.pool
    first, *second = islice(course.bands(), 2)
    stride = second[0].to - first.to if second else Fraction(0)
    bands = list(islice(course.bands(max(Fraction(0), answer.metres - _STEPS_BEFORE * stride)), _STEPS_SHOWN))
    own = next((band for band in bands if within(answer.metres, band.to)), None)
    heading = language.say(Phrase("Up to", "Jusqu'à")), language.say(_DIFFICULTY)
    rows = [("", *heading, "" if pool is None else str(pool))]
    for band in bands:
        difficulty = language.number(band.difficulty) if band.difficulty > 0 else language.say(_NO_ROLL)
        chance = "" if pool is None else language.percent(course.chance(band.to, pool))
        rows.append((">" if band is own else "", language.metres(band.to), difficulty, chance))
    return table(rows, "<>>>")
