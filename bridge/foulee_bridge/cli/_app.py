"""The commands and their flags.

Each command imports its own machinery, so that a calculator starts without loading a server.
"""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from foulee_bridge._problem import Problem
from foulee_bridge.cli._failures import sentence_for
from foulee_bridge.cli._help import SHOW_HELP, CalculatorCommand, Command, Group
from foulee_bridge.cli._terminal import as_typed, program, say, worded
from foulee_bridge.cli.calculators import check, helped, language_named, speeds, travel

_Host = Annotated[
    str | None,
    typer.Option(
        help=helped("The address to listen on.", "L'adresse d'écoute."),
        show_default=helped("127.0.0.1: this machine only", "127.0.0.1 : cette machine seule"),
    ),
]
_Port = Annotated[
    int | None,
    typer.Option(help=helped("The bridge's port.", "Le port de la passerelle."), show_default="30310"),
]
_Data = Annotated[
    Path | None,
    typer.Option(
        help=helped("The bridge's data folder.", "Le dossier de données de la passerelle."),
        metavar="DIR",
        show_default=helped("your data folder", "votre dossier de données"),
    ),
]
_FoundryData = Annotated[
    Path | None,
    typer.Option(
        help=helped(
            "Foundry's user data folder, which holds Data.",
            "Le dossier des données utilisateur de Foundry, qui contient Data.",
        ),
        metavar="DIR",
        show_default=helped("found", "détecté"),
    ),
]
_LogJson = Annotated[
    bool,
    typer.Option(
        "--log-json", help=helped("Write the log as JSON lines.", "Écrit le journal en lignes JSON.")
    ),
]
_Verbose = Annotated[
    bool,
    typer.Option("--verbose", help=helped("Log every change too.", "Journalise aussi chaque changement.")),
]


def _check_language(name: str | None) -> None:
    if name is not None and language_named(name) is None:
        raise Problem("--lang is en or fr.", "--lang vaut en ou fr.")


# Declared to be checked and listed. `helped` reads it from the command line, as the help needs it first.
_Lang = Annotated[
    str | None,
    typer.Option(
        metavar="en|fr",
        callback=_check_language,
        help=helped("Language; by default, your system's.", "Langue ; par défaut, celle du système."),
    ),
]

_ABOUT = helped(
    "Foulée: movement rules for Foundry VTT. Try `foulee demo`, and install with `foulee install-module`.",
    "Foulée : les déplacements dans Foundry VTT. Essayez `foulee demo`, puis `foulee install-module`.",
)

app = typer.Typer(cls=Group, help=as_typed(_ABOUT), add_completion=False, pretty_exceptions_enable=False)


def _command(french: str) -> Callable[[Callable[..., None]], object]:
    """Registers a command, whose help is its docstring or this."""

    def register(run: Callable[..., None]) -> object:
        name = run.__name__.strip("_").replace("_", "-")
        return app.command(name, cls=Command, help=helped(run.__doc__ or "", french))(run)

    return register


def _load_the_log_without_rich() -> None:
    """structlog loads rich and pygments if it can: 4 MB, for coloured tracebacks that we never print."""
    if "rich" not in sys.modules:
        sys.modules["rich"] = None  # type: ignore[assignment]
        try:
            import structlog  # noqa: F401
        finally:
            del sys.modules["rich"]


# Typer's own --help would load pydantic on every run, and slow the calculators down.
@app.callback(invoke_without_command=True, add_help_option=False)
def _foulee(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help=helped("Print the version.", "Affiche la version."))
    ] = False,
    show_help: Annotated[bool, typer.Option("--help", help=SHOW_HELP)] = False,
) -> None:
    if version:
        from foulee_bridge import _module

        say(f"foulee {_module.version()}")
        raise typer.Exit
    if show_help or context.invoked_subcommand is None:
        say(context.get_help())
        raise typer.Exit


@_command("Lance la passerelle, jusqu'à Ctrl+C.")
def serve(
    host: _Host = None,
    port: _Port = None,
    data: _Data = None,
    log_json: _LogJson = False,
    verbose: _Verbose = False,
    lang: _Lang = None,
) -> None:
    """Run the bridge, until Ctrl+C."""
    _load_the_log_without_rich()
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._serve import run_bridge

    run_bridge(
        load_settings(host=host, port=port, data=data, log_json=log_json or None, verbose=verbose or None)
    )


@_command("Essayez Foulée sur une table d'entraînement, sans Foundry. Rien n'est conservé.")
def demo(
    port: Annotated[
        int | None,
        typer.Option(
            help=helped("The port.", "Le port."),
            show_default=helped("30310, or a free one", "30310, ou un port libre"),
        ),
    ] = None,
    no_browser: Annotated[
        bool,
        typer.Option("--no-browser", help=helped("Only print the address.", "Affiche seulement l'adresse.")),
    ] = False,
    log_json: _LogJson = False,
    verbose: _Verbose = False,
    lang: _Lang = None,
) -> None:
    """Try Foulée on a practice table, without Foundry. Nothing is kept."""
    _load_the_log_without_rich()
    from foulee_bridge.cli._serve import run_demo

    run_demo(open_browser=not no_browser, port=port, log_json=log_json or None, verbose=verbose or None)


@_command("Copie le module dans Foundry.")
def install_module(
    data_path: _FoundryData = None,
    zip_file: Annotated[
        Path | None,
        typer.Option(
            "--zip",
            metavar="FILE",
            help=helped(
                "Write a zip for a hosted world instead.", "Écrit plutôt un zip, pour un monde hébergé."
            ),
        ),
    ] = None,
    lang: _Lang = None,
) -> None:
    """Copy the module into Foundry."""
    from foulee_bridge.cli import _install

    if zip_file and data_path:
        raise Problem("Give --data-path or --zip, not both.", "Indiquez --data-path ou --zip, pas les deux.")
    say(_install.write_zip(zip_file) if zip_file else _install.install(data_path))


@_command("Affiche un nouveau code d'appairage et le lien de la console. La passerelle peut tourner.")
def pair(port: _Port = None, data: _Data = None, lang: _Lang = None) -> None:
    """Print a fresh pairing code and console link. The bridge may be running."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._pairing import print_fresh_code

    print_fresh_code(load_settings(port=port, data=data))


@_command("Liste les navigateurs appairés.")
def pairings(data: _Data = None, lang: _Lang = None) -> None:
    """List the browsers that are paired."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._pairing import print_pairings

    print_pairings(load_settings(data=data))


@_command("Met fin à un appairage, et ferme ses connexions.")
def revoke(
    pairing: Annotated[
        str | None,
        typer.Argument(
            help=helped("An id from `foulee pairings`.", "Un identifiant donné par `foulee pairings`.")
        ),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help=helped("Revoke every pairing.", "Révoque tous les appairages."))
    ] = False,
    data: _Data = None,
    lang: _Lang = None,
) -> None:
    """End a pairing, and close its connections."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._pairing import revoke_pairings

    if (pairing is not None) == everyone:
        raise Problem(
            "Give either an id from `foulee pairings`, or --all.",
            "Indiquez soit un identifiant donné par `foulee pairings`, soit --all.",
        )
    revoke_pairings(load_settings(data=data), pairing)


@_command("Vérifie le port, les données, le module et les dernières connexions, et dit quoi faire.")
def doctor(
    host: _Host = None,
    port: _Port = None,
    data: _Data = None,
    data_path: _FoundryData = None,
    lang: _Lang = None,
) -> None:
    """Check the port, the data, the module and the last connections, and say what to do."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._doctor import examine

    if not examine(load_settings(host=host, port=port, data=data), data_path):
        raise typer.Exit(1)


@_command("Écrit un monde dans un fichier. La passerelle peut tourner.")
def export(
    world: Annotated[
        str | None,
        typer.Argument(
            help=helped(
                "The world's id, if there are several.", "L'identifiant du monde, s'il y en a plusieurs."
            )
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help=helped("The file to write.", "Le fichier à écrire."),
            show_default=helped("WORLD.foulee.jsonl", "MONDE.foulee.jsonl"),
        ),
    ] = None,
    data: _Data = None,
    lang: _Lang = None,
) -> None:
    """Write a world to a file. The bridge may be running."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._transfer import export_to

    say(export_to(load_settings(data=data).data, world, output))


@_command("Lit un monde depuis un fichier. Arrêtez d'abord la passerelle.")
def import_(
    file: Annotated[
        Path,
        typer.Argument(help=helped("A file from `foulee export`.", "Un fichier écrit par `foulee export`.")),
    ],
    world: Annotated[
        str | None,
        typer.Option(help=helped("Import it under another id.", "L'importe sous un autre identifiant.")),
    ] = None,
    replace: Annotated[
        bool,
        typer.Option(
            "--replace",
            help=helped("Replace a world of that id.", "Remplace le monde qui a cet identifiant."),
        ),
    ] = False,
    data: _Data = None,
    lang: _Lang = None,
) -> None:
    """Read a world from a file. Stop the bridge first."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._transfer import import_from

    say(import_from(load_settings(data=data).data, file, world, replace=replace))


for _calculator in (check, speeds, travel):
    app.command(cls=CalculatorCommand, rich_help_panel=helped("Calculators", "Calculatrices"))(_calculator)


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        # A Windows console or pipe may lack a character; that is no reason to stop.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(prog_name=program(), standalone_mode=False))
    except typer.TyperException as error:
        _fail(sentence_for(error), error.exit_code)
    except (Problem, OSError) as error:
        _fail(sentence_for(error))
    except typer.Abort:
        _fail(worded("Interrupted.", "Interrompu."))


def _fail(sentence: str, status: int = 1) -> NoReturn:
    say(" ".join(sentence.splitlines()), err=True)
    sys.exit(status)
