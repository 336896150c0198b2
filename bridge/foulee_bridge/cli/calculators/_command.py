"""What the calculators share: reading a command line, and turning a refusal into one sentence."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Annotated, Any, NoReturn, TypeAlias, TypeVar

import typer
from typer.core import TyperCommand

from foulee_rules import RulesError, parse_number

from ._language import Language, Phrase, helped, language_named, system_language, unaccented
from ._output import write
from ._refusals import Refusal, rules_sentence

Choice = TypeVar("Choice", bound=str)

# Every value reaches a command as text, so that what is wrong with it is said in the user's language.
Typed: TypeAlias = str | None
JsonOption = Annotated[
    bool,
    typer.Option(
        "--json",
        help=helped("Print one JSON object, for scripts.", "Affiche un objet JSON, pour les scripts."),
    ),
]
LangOption = Annotated[
    Typed,
    typer.Option(
        metavar="en|fr",
        help=helped("Language; by default, your system's.", "Langue ; par défaut, celle du système."),
    ),
]

_USAGE_ERROR = 2
_UNKNOWN_OPTION = Phrase(
    "There is no option {value}; --help lists them.",
    "L'option {value} n'existe pas ; --help en donne la liste.",
)
_MISSPELT_OPTION = Phrase(
    "There is no option {value}; did you mean {option}?",
    "L'option {value} n'existe pas ; vouliez-vous dire {option} ?",
)
_STRAY_WORD = Phrase(
    "{value} belongs to no option; --help gives examples.",
    "{value} ne se rapporte à aucune option ; --help donne des exemples.",
)
_NEEDS_VALUE = Phrase("{option} needs a value.", "{option} attend une valeur.")
_TAKES_NO_VALUE = Phrase("{option} takes no value.", "{option} ne prend pas de valeur.")
_MISSING = Phrase(
    "Give {option}, as in {option} {example}.", "Indiquez {option}, par exemple {option} {example}."
)
_UNKNOWN_CHOICE = Phrase(
    "{option} cannot be {value}; choose from {choices}.",
    "{option} ne peut pas valoir {value} ; choisissez parmi {choices}.",
)


class Calculator(TyperCommand):
    """A command whose values may be several unquoted words, and whose usage errors are one sentence.

    Its options are text or flags, and are handed over as they are. Typer's own conversion would load
    pydantic, which takes longer than all the rest of the command.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if asked_help := set(args) & set(ctx.help_option_names):
            return super().parse_args(ctx, list(asked_help))
        params = {option: param for param in self.get_params(ctx) for option in param.opts}
        takes_value = {option: not getattr(param, "is_flag", False) for option, param in params.items()}
        ctx.params.update({param.name: param.default for param in self.params})
        groups = _grouped(args)
        try:
            for option, words in groups:
                _check_usage(option, words, takes_value)
                param, value = params[option], " ".join(words) if words else True
                ctx.params[param.name] = [*(ctx.params[param.name] or ()), value] if param.multiple else value
        except Refusal as refusal:
            asked = language_named(" ".join(dict(groups).get("--lang", ())))
            _refuse(refusal.sentence(asked or system_language()))
        return []


def _grouped(args: list[str]) -> list[tuple[str, list[str]]]:
    """Each option with the words that follow it. Words before the first one go with an empty option."""
    groups: list[tuple[str, list[str]]] = []
    for word in args:
        if re.match(r"--|-[a-zA-Z]$", word):
            option, equals, value = word.partition("=")
            groups.append((option, [value] if equals else []))
        elif groups:
            groups[-1][1].append(word)
        else:
            groups.append(("", [word]))
    return groups


def _check_usage(option: str, words: list[str], takes_value: Mapping[str, bool]) -> None:
    if not option:
        raise Refusal(_STRAY_WORD, value=words[0])
    if option not in takes_value:
        close = get_close_matches(option[:40], takes_value, n=1, cutoff=0.7)
        raise Refusal(_MISSPELT_OPTION if close else _UNKNOWN_OPTION, value=option, option="".join(close))
    if takes_value[option] != bool(words):
        raise Refusal(_TAKES_NO_VALUE if words else _NEEDS_VALUE, option=option)


@contextmanager
def answering(lang: Typed, french_names: Mapping[str, str]) -> Iterator[Language]:
    """The language to answer in. Input that is refused within the block ends the command."""
    asked = None if lang is None else language_named(lang)
    language = asked or system_language()
    try:
        if lang is not None and asked is None:
            raise Refusal(_UNKNOWN_CHOICE, option="--lang", value=lang, choices=("en", "fr"))
        yield language
    except Refusal as refusal:
        _refuse(refusal.sentence(language))
    except RulesError as error:
        _refuse(rules_sentence(error, language, french_names))


def _refuse(sentence: str) -> NoReturn:
    write(sentence, sys.stderr)
    raise typer.Exit(_USAGE_ERROR)


def required(text: Typed, option: str, example: str) -> str:
    if text is None:
        raise Refusal(_MISSING, option=option, example=example)
    return text


def whole_number(text: str, name: str) -> int:
    number = parse_number(text, name)
    if number.denominator != 1:
        raise RulesError("not_whole", f"The {name} must be a whole number.", name=name)
    return int(number)


def chosen(text: str, option: str, names: Mapping[Choice, Phrase], language: Language) -> Choice:
    """The choice that `text` is the code or either name of, whatever its case, accents or hyphens."""
    for code, name in names.items():
        if _folded(text) in (_folded(code), *map(_folded, name)):
            return code
    offered = tuple(code if language is Language.EN else name.fr for code, name in names.items())
    raise Refusal(_UNKNOWN_CHOICE, option=option, value=text, choices=offered)


def _folded(name: str) -> str:
    return re.sub(r"[-_\s]+", "", unaccented(name).lower())
