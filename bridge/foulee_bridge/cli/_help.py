"""Typer's own words in `--help`, in the user's language."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

from foulee_bridge.cli._terminal import as_typed
from foulee_bridge.cli.calculators import Calculator, helped

SHOW_HELP = helped("Show this message and exit.", "Affiche cette aide.")
_PLACEHOLDERS = {
    "DEGREES": "DEGRÉS",
    "DIR": "DOSSIER",
    "FILE": "FICHIER",
    "GAIT": "ALLURE",
    "GAME": "JEU",
    "HOURS": "HEURES",
    "METRES": "MÈTRES",
    "NAME": "NOM",
    "NUMBER": "NOMBRE",
    "RATE": "CADENCE",
    "RULE": "RÈGLE",
    "SECONDS": "SECONDES",
}


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _word_headings()
        self.help = as_typed(self.help or "")
        for option in self.get_params(ctx):
            vars(option)["help"] = as_typed(vars(option)["help"] or "")
            if option.metavar in _PLACEHOLDERS:
                option.metavar = helped(option.metavar, _PLACEHOLDERS[option.metavar])
            if "--help" in option.opts:
                vars(option)["help"] = SHOW_HELP
        super().format_help(ctx, formatter)


class CalculatorCommand(Command, Calculator):
    pass


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _word_headings()
        self.subcommand_metavar = helped("COMMAND [ARGS]...", "COMMANDE [ARGUMENTS]...")
        super().format_help(ctx, formatter)


def _word_headings() -> None:
    from typer import rich_utils

    rich_utils.COMMANDS_PANEL_TITLE = helped("Commands", "Commandes")
    rich_utils.DEFAULT_STRING = helped("[default: {}]", "[par défaut : {}]")
    rich_utils.REQUIRED_LONG_STRING = helped("[required]", "[obligatoire]")
