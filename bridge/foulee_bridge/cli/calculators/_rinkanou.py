"""`foulee speeds` and `foulee travel`: RinKaNou's speed table, and how long or how far."""

import re
import sys
from fractions import Fraction
from typing import Annotated

import typer

from foulee_rules import parse_distance, parse_number, parse_time
from foulee_rules.rinkanou import GAITS, Gait, Journey, Speed, speed

from ._command import JsonOption, LangOption, Typed, answering, chosen, required
from ._language import Language, Phrase, helped, in_french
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
_FRENCH_NAMES = {
    "Souplesse": "la Souplesse",
    "distance": "la distance",
    "time": "la durée",
    "day's march": "la journée de marche",
}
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
_PARTY = Phrase(" (the slowest of {count})", " (le plus lent des {count})")
_DAYS = Phrase("Days of march", "Jours de marche")
_GAIT = Phrase("Gait", "Allure")

SouplesseOption = Annotated[
    Typed,
    typer.Option(
        metavar="NUMBER",
        help=helped("The character's Souplesse. Required.", "La Souplesse du personnage. Obligatoire."),
    ),
]
CombatOption = Annotated[
    bool,
    typer.Option(
        "--combat",
        help=helped("Careful movement in combat, at half speed.", "Déplacement de combat, à mi-vitesse."),
    ),
]


@in_french(
    "RinKaNou : la vitesse d'un personnage à chaque allure, en km/h, en m/s et en mètres par segment.\n\n"
    "Exemple : foulee speeds --souplesse 60 --combat"
)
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


@in_french(
    "RinKaNou : la durée d'un trajet, ou la distance parcourue en un temps donné.\n\n"
    "Exemple : foulee travel --souplesse 50 --gait pas de course --distance 15km\n\n"
    "Un groupe : foulee travel --souplesse 70 --souplesse 40 --distance 96km --hours-per-day 8"
)
def travel(
    souplesse: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NUMBER",
            help=helped(
                "A traveller's Souplesse. Required; repeat it for a party.",
                "La Souplesse d'un voyageur. Obligatoire ; à répéter pour un groupe.",
            ),
        ),
    ] = None,
    gait: Annotated[
        str,
        typer.Option(
            "--gait",
            metavar="GAIT",
            help=helped(
                f"{', '.join(GAITS)}; or in French: marche rapide.",
                ", ".join(name.fr for name in _GAITS.values()) + ".",
            ),
        ),
    ] = "walk",
    combat: CombatOption = False,
    distance: Annotated[
        Typed,
        typer.Option(
            metavar="METRES",
            help=helped(
                "Asks how long this takes: 800, 15 km, 30 ft.", "Donne la durée de ce trajet : 800, 15 km."
            ),
        ),
    ] = None,
    time: Annotated[
        Typed,
        typer.Option(
            metavar="SECONDS",
            help=helped(
                "Asks how far this carries: 90, 45 min, 2h30.",
                "Donne la distance parcourue en : 90, 45 min, 2h30.",
            ),
        ),
    ] = None,
    hours_per_day: Annotated[
        Typed,
        typer.Option(
            metavar="HOURS",
            help=helped(
                "Also gives days of so many hours of march: 8, 7h30.",
                "Donne aussi les jours, à tant d'heures de marche : 8, 7h30.",
            ),
        ),
    ] = None,
    lang: LangOption = None,
    json: JsonOption = False,
) -> None:
    """RinKaNou: how long a distance takes, or how far a time carries.

    Example: foulee travel --souplesse 50 --gait trot --distance 15km

    A party: foulee travel --souplesse 70 --souplesse 40 --distance 96km --hours-per-day 8
    """
    with answering(lang, _FRENCH_NAMES) as language:
        party = [_souplesse(each) for each in souplesse] if souplesse else [_souplesse(None)]
        its_gait = chosen(gait, "--gait", _GAITS, language)
        its_speed = min(speed(score, its_gait, careful=combat) for score in party)
        if distance is not None and time is None:
            journey = its_speed.over(parse_distance(distance))
        elif time is not None and distance is None:
            journey = its_speed.during(parse_time(time))
        else:
            raise Refusal(_ONE_QUESTION)
        days = {} if hours_per_day is None else {"days": journey.days(_hours(hours_per_day))}
    if json:
        fields = {**journey._asdict(), "segments": journey.segments, "gait": its_gait, **days}
        write(as_json({**fields, **_speed_fields(its_speed)}), sys.stdout)
        return
    pace = f"{language.number(its_speed.kmh)} km/h, {language.number(its_speed.m_per_s)} m/s"
    rows = [
        (language.say(_GAIT), f"{language.say(_GAITS[its_gait])} ({pace})"),
        ("Distance", _length(journey, language)),
        (language.say(Phrase("Time", "Durée")), _duration(journey, language)),
        ("Segments", language.number(journey.segments)),
    ]
    rows += [(language.say(_DAYS), language.number(count)) for count in days.values()]
    title = _title(min(party), combat, language) + (
        language.say(_PARTY, count=len(party)) if party[1:] else ""
    )
    write(f"{title}\n\n{table(rows, '<<')}", sys.stdout)


def _hours(text: str) -> Fraction:
    """Here a bare number is hours."""
    name = "day's march"
    return parse_time(text, name) / 3600 if re.search(r"\d\s*[a-zA-Z:]", text) else parse_number(text, name)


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
