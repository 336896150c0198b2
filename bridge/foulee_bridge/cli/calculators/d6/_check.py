"""The options of `foulee check`, read into a question for the rules."""

import sys
from fractions import Fraction
from typing import Annotated

import typer

from foulee_rules import parse_distance, parse_number
from foulee_rules.d6 import TERRAINS, Course, Mode, Pool, rate

from .._command import JsonOption, LangOption, Typed, answering, chosen, required, whole_number
from .._language import Language
from .._output import as_json, write
from . import _names
from ._answer import Answer
from ._report import report

_CHASE, _GROUND, _ROLL = "In a chase", "Terrain and modes", "The roll"


def _option(metavar: str, help: str, panel: str | None = None) -> object:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=panel)


def check(
    move: Annotated[Typed, _option("METRES", "The character's Move. Required, except to fly.")] = None,
    distance: Annotated[
        Typed, _option("METRES", "All it covers this round: 40, 12,5 m, 30 ft. Required.")
    ] = None,
    mode: Annotated[str, _option("NAME", "run, swim, climb, jump or fly; or in French: course.")] = "run",
    pace: Annotated[
        Typed, _option("METRES", "What it covered last round. Turns on fixed acceleration.", _CHASE)
    ] = None,
    acceleration: Annotated[
        Typed, _option("RULE", "fixed, doubling or off. Off by default, without --pace.", _CHASE)
    ] = None,
    max_moves: Annotated[Typed, _option("N", "Cut the distance at this many Moves.", _CHASE)] = None,
    terrain: Annotated[
        str, _option("N", f"Added to the difficulty; or one of {', '.join(TERRAINS)}.", _GROUND)
    ] = "0",
    trained: Annotated[
        bool, typer.Option("--trained", help="It has the climbing skill.", rich_help_panel=_GROUND)
    ] = False,
    fly: Annotated[Typed, _option("RATE", "Its flying rate, for --mode fly.", _GROUND)] = None,
    run_up: Annotated[
        str, _option("ROUNDS", "Run-up to a jump: +5 to the total each, up to +10.", _GROUND)
    ] = "0",
    failed_rounds: Annotated[str, _option("N", "Swimming rolls failed so far: +3 each.", _GROUND)] = "0",
    dice: Annotated[Typed, _option("CODE", "Gives the exact chance with these dice: 3D+2.", _ROLL)] = None,
    wild_one: Annotated[
        str, _option("RULE", "What a 1 on the wild die does: complication or cancel.", _ROLL)
    ] = "complication",
    total: Annotated[
        Typed, _option("N", "Gives the outcome of this total, before any run-up.", _ROLL)
    ] = None,
    lang: LangOption = None,
    json: JsonOption = False,
) -> None:
    """OpenD6: how hard one move is, the chance of making it, and what a total brings.

    Example: foulee check --move 10 --distance 40 --dice 3D+2

    In a chase: foulee check --move 10 --distance 50 --pace 20 --total 12
    """
    with answering(lang, _names.FRENCH_NAMES) as language:
        its_mode = chosen(mode, "--mode", _names.MODES, language)
        its_rate = _rate(its_mode, move, fly, trained)
        asked = parse_distance(required(distance, "--distance", "40"))
        if acceleration is None:
            acceleration = "off" if pace is None else "fixed"
        rounds, failed = (
            whole_number(run_up, "run-up"),
            whole_number(failed_rounds, "number of failed rounds"),
        )
        course = Course(
            its_mode,
            its_rate,
            pace=0 if pace is None else parse_distance(pace, "pace"),
            acceleration=chosen(acceleration, "--acceleration", _names.ACCELERATIONS, language),
            max_moves=None if max_moves is None else parse_number(max_moves, "number of Moves"),
            terrain=_terrain(terrain, language),
            run_up=rounds,
            failed_rounds=failed,
        )
        wild_rule = chosen(wild_one, "--wild-one", _names.WILD_ONES, language)
        unused = {
            "--trained": trained and its_mode != "climb",
            "--fly": fly is not None and its_mode != "fly",
            "--run-up": rounds and its_mode != "jump",
            "--failed-rounds": failed and its_mode != "swim",
            "--pace": pace is not None and course.window is None,
            "--max-moves": max_moves is not None and its_mode == "jump",
        }
        answer = Answer(
            course,
            asked,
            pool=None if dice is None else Pool.parse(dice, wild_one=wild_rule),
            total=None if total is None else whole_number(total, "total"),
            ignored=[option for option, is_unused in unused.items() if is_unused],
        )
    write(as_json(answer.fields()) if json else report(answer, language), sys.stdout)


def _rate(mode: Mode, move: Typed, fly: Typed, trained: bool) -> Fraction:
    if mode == "fly":
        required(fly, "--fly", "30")
    else:
        required(move, "--move", "10")
    return rate(
        mode,
        None if move is None else parse_distance(move, "Move"),
        fly=None if fly is None else parse_distance(fly, "flying rate"),
        trained=trained,
    )


def _terrain(text: str, language: Language) -> int:
    if text.strip()[:1].isalpha():
        return TERRAINS[chosen(text, "--terrain", _names.TERRAINS, language)]
    return whole_number(text, "terrain")
