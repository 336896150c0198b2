"""Numbers, distances and times, read as people type them in English or French."""

import re
import unicodedata
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ._errors import RulesError
from ._units import MAX_METRES, ZERO, amount, quoted

_LONGEST_TEXT = 100
_MOST_EXPONENT = 400  # Wider than any float's, and still instant to raise ten to.

_SAME_SIGNS = str.maketrans("−–’′″”èé", "--''\"\"ee")
_JOINING_WORDS = r",? (?:and|et) |(?<=[a-z]), "
_TERM = r"""([\d.,](?:[\d.,/ ]|'(?=\d{3}))*(?:e[-+]?\d+)?) ?(?:([^\W\d]+)(?:\.(?= |$))?|(''|'|"))? ?"""
# Each way to write a number, with the marks that only group its thousands.
_NOTATIONS = (
    (r"\d+(?:[.,]\d*)?|[.,]\d+", ""),
    (r"[1-9]\d{0,2}(?:[ ']\d{3})+(?:[.,]\d+)?", " '"),
    (r"[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?", ","),
    (r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?", "."),
)


class _Unit(NamedTuple):
    """A bare number after this unit, as in 2h30, must match `tail`, and counts in `parts` of it."""

    size: Fraction
    tail: str | None = None
    parts: int = 1


def _named(units: Mapping[str, _Unit]) -> dict[str, _Unit]:
    return {name: unit for names, unit in units.items() for name in names.split()}


_LENGTHS = _named(
    {
        "m metre metres meter meters": _Unit(Fraction(1), r"\d\d", 100),
        "km kms kilometre kilometres kilometer kilometers": _Unit(Fraction(1000), r"\d{3}", 1000),
        "cm centimetre centimetres centimeter centimeters": _Unit(Fraction("0.01")),
        "ft foot feet pied pieds pi '": _Unit(Fraction("0.3048"), r"\d|1[01]", 12),
        "in inch inches pouce pouces po \" ''": _Unit(Fraction("0.0254")),
        "yd yds yard yards": _Unit(Fraction("0.9144")),
        "mi mile miles": _Unit(Fraction("1609.344")),
    }
)
_DURATIONS = _named(
    {
        "s sec secs second seconds seconde secondes \" ''": _Unit(Fraction(1)),
        "min mins mn m minute minutes '": _Unit(Fraction(60), r"[0-5]?\d", 60),
        "h hr hrs hour hours heure heures": _Unit(Fraction(3600), r"[0-5]?\d", 60),
        "d day days j jour jours": _Unit(Fraction(24 * 3600)),
        "week weeks semaine semaines": _Unit(Fraction(7 * 24 * 3600)),
        "seg segs segment segments": _Unit(Fraction("0.1")),
    }
)


class _Kind(NamedTuple):
    code: str
    examples: str
    units: Mapping[str, _Unit]
    symbols: tuple[str, ...] = ()


_NUMBER = _Kind("bad_number", "12 or 7.5", {})
_DISTANCE = _Kind("bad_distance", "12.5, 3 km or 30 ft", _LENGTHS, ("m", "km", "cm", "ft", "in", "yd", "mi"))
_TIME = _Kind("bad_time", "90, 45 min or 2h30", _DURATIONS, ("s", "min", "h", "d", "seg"))


def parse_number(text: str, name: str = "number") -> Fraction:
    """A number of either sign, with a decimal point or comma. An error calls it by `name`.

    >>> [float(parse_number(text)) for text in ("12,5", "-3", "1 000", "1,000.5")]
    [12.5, -3.0, 1000.0, 1000.5]
    """
    number = _read(text, name, _NUMBER)
    if number < -MAX_METRES:
        message = f"The {name} cannot be less than {-MAX_METRES:,}."
        raise RulesError("too_small", message, name=name, least=-MAX_METRES)
    return number if number < 0 else amount(number, name)


def parse_distance(text: str, name: str = "distance") -> Fraction:
    """A distance in metres, which is also the unit of a bare number.

    >>> [float(parse_distance(text)) for text in ("12,5", "3 km", "30 ft", "1m50")]
    [12.5, 3000.0, 9.144, 1.5]
    """
    return amount(_read(text, name, _DISTANCE), name)


def parse_time(text: str, name: str = "time") -> Fraction:
    """A time in seconds, which is also the unit of a bare number. A day is 24 hours.

    >>> [int(parse_time(text)) for text in ("90", "45 min", "2h30", "1:00:05")]
    [90, 2700, 9000, 3605]
    """
    if clock := re.fullmatch(r"(\d{1,9}):([0-5]\d)(?::([0-5]\d(?:[.,]\d{1,9})?))?", text.strip()):
        first, second, third = clock.groups()
        if third is None:
            raise _ambiguous(text, name, f"{first}h{second}", f"{first}min{second}")
        text = f"{first}h{second}min{third.replace(',', '.')}s"
    return amount(_read(text, name, _TIME), name)


def _read(text: str, name: str, kind: _Kind) -> Fraction:
    if len(text) > _LONGEST_TEXT:
        message = f"The {name} cannot be longer than {_LONGEST_TEXT} characters."
        raise RulesError("too_long", message, name=name, most=_LONGEST_TEXT)
    words = unicodedata.normalize("NFC", text).lower().translate(_SAME_SIGNS).split()
    tidy = re.sub(_JOINING_WORDS, " ", " ".join(words))
    rest = re.sub(r"^[-+] ?", "", tidy)
    if rest in ("nan", "inf", "infinity", "infini", "∞"):
        return amount(float("inf"), name)
    unreadable = RulesError(
        kind.code,
        f"Cannot read {quoted(text)} as the {name}; write it like {kind.examples}.",
        name=name,
        value=text,
    )
    terms = list(re.finditer(_TERM, rest))
    if not terms or "".join(term[0] for term in terms) != rest:
        raise unreadable
    total, before = ZERO, None
    for term in terms:
        digits, word = term[1].strip(), term[2] or term[3]
        number = _number(digits, name)
        if number is None:
            raise unreadable
        if word is None:
            size = _bare_size(digits, before)
            if size is None or term is not terms[-1]:
                raise unreadable
        else:
            if word not in kind.units:
                raise _unknown_unit(word, name, kind) if kind.units and word.isalpha() else unreadable
            if before and kind.units[word].size >= before.size:
                raise unreadable
            before = kind.units[word]
            size = before.size
        total += number * size
    return -total if tidy.startswith("-") else total


def _bare_size(digits: str, before: _Unit | None) -> Fraction | None:
    if before is None:
        return Fraction(1)
    return before.size / before.parts if before.tail and re.fullmatch(before.tail, digits) else None


def _number(digits: str, name: str) -> Fraction | None:
    if ratio := re.fullmatch(r"(?:(\d+) )?(\d+)/([1-9]\d*)", digits):
        units, top, bottom = map(int, ratio.groups("0"))
        return units + Fraction(top, bottom)
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits):
        decimal = digits.replace(",", ".").rstrip("0").rstrip(".")
        raise _ambiguous(digits, name, digits.replace(",", ""), decimal)
    mantissa, _, exponent = digits.partition("e")
    power = min(int(exponent or 0), _MOST_EXPONENT)
    for pattern, marks in _NOTATIONS:
        if re.fullmatch(pattern, mantissa) and power >= -_MOST_EXPONENT:
            plain = mantissa.translate(str.maketrans("", "", marks)).replace(",", ".")
            return Fraction(plain) * Fraction(10) ** power
    return None


def _ambiguous(text: str, name: str, first: str, second: str) -> RulesError:
    message = f"The {name} {quoted(text)} can be read in two ways; write {first} or {second}."
    return RulesError("ambiguous", message, name=name, value=text, first=first, second=second)


def _unknown_unit(word: str, name: str, kind: _Kind) -> RulesError:
    message = f"The {name} has an unknown unit, {quoted(word)}; choose from {', '.join(kind.symbols)}."
    return RulesError("unknown_unit", message, name=name, value=word, choices=kind.symbols)
