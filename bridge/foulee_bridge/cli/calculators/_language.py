"""English or French: which one the user reads, and how each writes a number."""

import locale
import os
import re
import sys
import unicodedata
from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from typing import NamedTuple, TypeVar

Command = TypeVar("Command", bound=Callable[..., None])


class Phrase(NamedTuple):
    """One text in both languages. It keeps to Latin-1, which every Western Windows code page can print."""

    en: str
    fr: str


class Language(Enum):
    EN = "en"
    FR = "fr"

    def say(self, phrase: Phrase, **values: object) -> str:
        return (phrase.fr if self is Language.FR else phrase.en).format(**values)

    def count(self, number: int, one: Phrase, many: Phrase) -> str:
        singular = number == 1 or (number == 0 and self is Language.FR)
        return f"{self.number(number)} {self.say(one if singular else many)}"

    def number(self, value: Fraction | int, places: int = 2, *, padded: bool = False) -> str:
        """Rounded half up. Thousands are spaced, as a comma there is ambiguous."""
        units, decimals = divmod(int(abs(value) * 10**places + Fraction(1, 2)), 10**places)
        digits = f"{units:,}".replace(",", " " if units >= 10_000 else "")
        if tail := f"{decimals:0{places}}".rstrip("" if padded else "0"):
            digits += ("," if self is Language.FR else ".") + tail
        return f"-{digits}" if value < 0 else digits

    def metres(self, value: Fraction) -> str:
        return f"{self.number(value)} m"

    def percent(self, chance: Fraction) -> str:
        """Never 0 or 100 for what is only nearly so."""
        shown = min(max(chance, Fraction(1, 1000)), Fraction(999, 1000)) if 0 < chance < 1 else chance
        hedge = "" if shown == chance else "< " if chance < shown else "> "
        return hedge + self.say(Phrase("{number}%", "{number} %"), number=self.number(100 * shown, 1))


def unaccented(text: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFD", text) if not unicodedata.combining(sign))


def language_named(name: str) -> Language | None:
    """The language of `fr`, `fr-CA`, `fr_FR.UTF-8` or `français`, if it is one of ours."""
    word = re.split(r"[-_.:@]", unaccented(name).strip().lower())[0]
    if word in ("fr", "french", "francais"):
        return Language.FR
    return Language.EN if word in ("en", "english", "anglais") else None


def system_language() -> Language:
    """That of the locale variables, in gettext's order, else that of Windows' menus, else English."""
    settings = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    names = next(filter(None, settings), None) or _windows_locale()
    return next(filter(None, map(language_named, names.split(":"))), Language.EN)


def helped(english: str, french: str) -> str:
    """A text of `--help`: in the language that `--lang` asks for, or else the system's."""
    asked = re.search(r"--lang[= ](\S+)", " ".join(sys.argv))
    language = (asked and language_named(asked[1])) or system_language()
    return french if language is Language.FR else english


def in_french(text: str) -> Callable[[Command], Command]:
    """Gives a command this `--help` in place of its docstring, for those who read French."""

    def describe(command: Command) -> Command:
        command.__doc__ = helped(command.__doc__ or "", text)
        return command

    return describe


def _windows_locale() -> str:
    name = ""
    if sys.platform == "win32":
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return name
