"""`foulee speeds` and `foulee travel`: RinKaNou's speed table, and how long or how far."""

import sys
from fractions import Fraction
from typing import Annotated

import typer

from foulee_rules import parse_distance, parse_number, parse_time
from foulee_rules.rinkanou import GAITS, Gait, Journey, Speed, speed

from ._command import JsonOption, LangOption, Typed, answering, chosen, required
from ._language import Language, Phrase
from ._output import as_json, table, write
from ._refusals import Refusal

_GAITS: dict[Gait, Phrase] = {
    "stroll": Phrase("stroll", "marche posée"),
    "walk": Phrase("walk", "marche"),
    "brisk": Phrase("brisk walk", "marche rapide"),
    "trot": Phrase("trot", "pas de course"),
    "run": Phrase("run", "course"),
    "sprint": Phrase("sprint", "sprint"),
}
_FRENCH_NAMES = {"Souplesse": "la Souplesse", "distance": "la distance", "time": "la durée"}
_OUT_OF_COMBAT = Phrase("Souplesse {souplesse}, out of combat", "Souplesse {souplesse}, hors combat")
_IN_COMBAT = Phrase(
    "Souplesse {souplesse}, careful movement in combat", "Souplesse {souplesse}, déplacement de combat"
)
_COMBAT_NOTE = Phrase(
    "The character sheet records m/s and m/segment. Reckless movement is twice as fast.",
    "La feuille de personnage note les m/s et les m/segment. Un imprudent va deux fois plus vite.",
)
_ONE_QUESTION = Phrase(
    "Give either --distance, for how long it takes, or --time, for how far it carries.",
    "Indiquez soit --distance, pour connaître la durée, soit --time, pour connaître la distance.",
)
_GAIT = Phrase("Gait", "Allure")

SouplesseOption = Annotated[
    Typed, typer.Option(metavar="NUMBER", help="The character's Souplesse. Required.")
]
CombatOption = Annotated[bool, typer.Option("--combat", help="Careful movement in combat, at half speed.")]


def speeds(
    souplesse: SouplesseOption = None,
    combat: CombatOption = False,
    lang: LangOption = None,
    json: JsonOption = False,
) -> None:
    """RinKaNou: a character's speed at each gait, in km/h, m/s and metres per segment.

    Example: foulee speeds --souplesse 60 --combat
    """
    with answering(lang, _FRENCH_NAMES) as language:
        score = _souplesse(souplesse)
        by_gait = {gait: speed(score, gait, careful=combat) for gait in GAITS}
    if json:
        write(as_json({gait: _speed_fields(each) for gait, each in by_gait.items()}), sys.stdout)
        return
    rows: list[tuple[str, ...]] = [(language.say(_GAIT), "km/h", "m/s", "m/segment")]
    for gait, each in by_gait.items():
        columns = (each.kmh, 2), (each.m_per_s, 2), (each.m_per_segment, 3)
        figures = (language.number(value, places, padded=True) for value, places in columns)
        rows.append((language.say(_GAITS[gait]), *figures))
    note = [language.say(_COMBAT_NOTE)] if combat else []
    write("\n\n".join([_title(score, combat, language), table(rows, "<>>>"), *note]), sys.stdout)


def travel(
    souplesse: SouplesseOption = None,
    gait: Annotated[
        str, typer.Option("--gait", metavar="GAIT", help=f"{', '.join(GAITS)}; or in French: marche rapide.")
    ] = "walk",
    combat: CombatOption = False,
    distance: Annotated[
        Typed, typer.Option(metavar="METRES", help="Asks how long this takes: 800, 15 km, 30 ft.")
    ] = None,
    time: Annotated[
        Typed, typer.Option(metavar="SECONDS", help="Asks how far this carries: 90, 45 min, 2h30.")
    ] = None,
    lang: LangOption = None,
    json: JsonOption = False,
) -> None:
    """RinKaNou: how long a distance takes, or how far a time carries.

    Example: foulee travel --souplesse 50 --gait trot --distance 15km
    """
    with answering(lang, _FRENCH_NAMES) as language:
        score = _souplesse(souplesse)
        its_gait = chosen(gait, "--gait", _GAITS, language)
        its_speed = speed(score, its_gait, careful=combat)
        if distance is not None and time is None:
            journey = its_speed.over(parse_distance(distance))
        elif time is not None and distance is None:
            journey = its_speed.during(parse_time(time))
        else:
            raise Refusal(_ONE_QUESTION)
    if json:
        fields = {**journey._asdict(), "segments": journey.segments, "gait": its_gait}
        write(as_json({**fields, **_speed_fields(its_speed)}), sys.stdout)
        return
    pace = f"{language.number(its_speed.kmh)} km/h, {language.number(its_speed.m_per_s)} m/s"
    rows = [
        (language.say(_GAIT), f"{language.say(_GAITS[its_gait])} ({pace})"),
        ("Distance", _length(journey, language)),
        (language.say(Phrase("Time", "Durée")), _duration(journey, language)),
        ("Segments", language.number(journey.segments)),
    ]
    write(f"{_title(score, combat, language)}\n\n{table(rows, '<<')}", sys.stdout)


def _souplesse(text: Typed) -> Fraction:
    return parse_number(required(text, "--souplesse", "60").strip().removesuffix("%"), "Souplesse")


def _speed_fields(its_speed: Speed) -> dict[str, Fraction]:
    return {"kmh": its_speed.kmh, "m_per_s": its_speed.m_per_s, "m_per_segment": its_speed.m_per_segment}


def _title(souplesse: Fraction, combat: bool, language: Language) -> str:
    return language.say(_IN_COMBAT if combat else _OUT_OF_COMBAT, souplesse=language.number(souplesse))


def _length(journey: Journey, language: Language) -> str:
    if journey.metres < 1000:
        return language.metres(journey.metres)
    return f"{language.number(journey.metres / 1000)} km"


def _duration(journey: Journey, language: Language) -> str:
    """In hours at most, since a day on the road is not 24 of them."""
    if journey.seconds < 60:
        return f"{language.number(journey.seconds)} s"
    minutes, seconds = divmod(round(journey.seconds), 60)
    parts = zip((*divmod(minutes, 60), seconds), ("h", "min", "s"), strict=True)
    return " ".join(f"{language.number(number)} {unit}" for number, unit in parts if number)
