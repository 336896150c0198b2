"""Settings: from flags, else `FOULEE_…` variables, else `settings.env` in the data folder."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Annotated, Any

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError

from foulee_bridge._problem import Problem
from foulee_bridge.core import Capacity
from foulee_bridge.protocol.text import text_of
from foulee_bridge.table import Limits
from foulee_rules import RulesError, parse_time

SETTINGS_FILE = "settings.env"

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,\s'])\d{3}(\1\d{3})*")
_FRENCH_FLAGS = {"oui": True, "vrai": True, "non": False, "faux": False}
_TWO_WAYS = "it can be read in two ways, so write it without a mark for thousands"
_NO_TIME = "it should be a time, such as 90, 0.5 or 15 min"
# By our own sentence, or by the start of pydantic's name for the fault.
_FRENCH_FAULTS = {
    _TWO_WAYS: "elle peut se lire de deux façons, écrivez-la donc sans séparateur de milliers",
    _NO_TIME: "il faut une durée, comme 90, 0,5 ou 15 min",
    "int_": "il faut un nombre entier",
    "bool_": "il faut oui ou non",
    "greater_than_equal": "il faut au moins {ge}",
    "greater_than": "il faut plus de {gt:g}",
    "less_than_equal": "il faut au plus {le}",
}


def _whole(value: object) -> object:
    """In a whole number, 2.000 and 2,000 can only be two thousand."""
    if isinstance(value, str) and (grouped := _THOUSANDS.fullmatch(value.strip())):
        return grouped[0].replace(grouped[1], "")
    return value


def _duration(value: object) -> object:
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}\s*[^\W\d]*", value.strip()):
        raise ValueError(_TWO_WAYS)
    try:
        return float(parse_time(value))
    except RulesError:
        raise ValueError(_NO_TIME) from None


def _flag(value: object) -> object:
    return _FRENCH_FLAGS.get(value.strip().lower(), value.strip()) if isinstance(value, str) else value


_Whole = Annotated[int, BeforeValidator(_whole)]
_Most = Annotated[int, Field(gt=0), BeforeValidator(_whole)]
_Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False), BeforeValidator(_duration)]
_Flag = Annotated[bool, BeforeValidator(_flag)]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    host: str = Field(default="127.0.0.1", min_length=1)
    port: _Whole = Field(default=30310, ge=0, le=65535)
    data: Path = Field(default_factory=lambda: user_data_path("foulee", appauthor=False))
    secret: SecretStr | None = None
    allowed_hosts: str = ""
    allowed_origins: str = ""
    log_json: _Flag = False
    verbose: _Flag = False

    code_seconds: _Seconds = 900
    hello_seconds: _Seconds = 10
    heartbeat_seconds: _Seconds = 5
    ping_seconds: _Seconds = 20

    max_message_bytes: _Most = 2**20
    # A request is stored a few levels down, and the parser that reads it back stops at 200.
    max_nesting: int = Field(default=32, ge=8, le=128)
    max_legs: _Most = Limits().legs
    max_tokens: _Most = Limits().tokens
    max_clocks: _Most = Limits().clocks
    max_worlds: _Most = 10_000
    max_connections: _Most = 1_000
    max_rate: _Most = 1_000
    max_unread_bytes: _Most = 8 * 2**20
    max_guesses: _Most = 10

    @property
    def capacity(self) -> Capacity:
        table = Limits(tokens=self.max_tokens, clocks=self.max_clocks, legs=self.max_legs)
        return Capacity(table, worlds=self.max_worlds, nesting=self.max_nesting)


_NAMES = {f"FOULEE_{name.upper()}": name for name in Settings.model_fields}


def load_settings(**flags: Any) -> Settings:
    """The settings in force. A flag that is None was not given."""
    given = {name: value for name, value in flags.items() if value is not None}
    given_as_flags, file, lines = set(given), Path(), {}
    for variable, value in os.environ.items():
        if value and variable.upper() in _NAMES:
            given.setdefault(_NAMES[variable.upper()], value)
    try:
        outer = Settings(**given)
        # Under the Microsoft Store's Python, a folder in AppData is really somewhere else.
        given["data"] = outer.data.expanduser().resolve()
        file = given["data"] / SETTINGS_FILE
        for name, value, number in _lines_of(file):
            if name != "data" and name not in outer.model_fields_set:
                given[name], lines[name] = value, number
        return Settings(**given)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0])
        why = first["msg"].removeprefix("Value error, ").lower()
        known = (
            text for start, text in _FRENCH_FAULTS.items() if start == why or first["type"].startswith(start)
        )
        french = next(known, "elle ne convient pas").format(**first.get("ctx", {}))
        place = lieu = f"--{name}" if name in given_as_flags else f"FOULEE_{name.upper()}"
        if name in lines:
            place, lieu = f"Line {lines[name]} of {file}, {place},", f"{lieu}, ligne {lines[name]} de {file},"
        raise Problem(f"{place} is wrong: {why}.", f"La valeur de {lieu} est refusée : {french}.") from None


def _lines_of(file: Path) -> Iterator[tuple[str, str, int]]:
    """Each setting, its value as written, and its line. A bad line is not quoted: it may hold a secret."""
    if not file.is_file():
        return
    lines = StringIO(text_of(file.read_bytes()), newline=None)
    for name, value, (text, start), is_unreadable in parse_stream(lines):
        if name is None and not is_unreadable:
            continue
        # A statement starts with the blank lines before it.
        number = start + text.removesuffix(text.lstrip()).count("\n")
        place, lieu = f"Line {number} of {file}", f"La ligne {number} de {file}"
        if "\0" in text:
            raise Problem(
                f"{place} is in another encoding, as PowerShell's >> leaves it: type it again in an editor.",
                f"{lieu} est dans un autre encodage, comme après un >> de PowerShell : retapez-la.",
            )
        if name is None or value is None:
            raise Problem(
                f"{place} is not of the form NAME=value.", f"{lieu} n'est pas de la forme NOM=valeur."
            )
        if name.upper() not in _NAMES:
            close = get_close_matches(f"FOULEE_{name.upper().rpartition('FOULEE_')[2]}", _NAMES, 1, 0.8)
            raise Problem(
                f"{place} names no setting{f': did you mean {close[0]}?' if close else '.'}",
                f"{lieu} ne nomme aucun réglage{f' : vouliez-vous dire {close[0]} ?' if close else '.'}",
            )
        if value:
            yield _NAMES[name.upper()], value, number
