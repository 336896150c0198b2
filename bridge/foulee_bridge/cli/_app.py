"""The commands and their flags.

Each command imports its own machinery, so that a calculator starts without loading a server.
"""

import io
import sys
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from foulee_bridge._problem import Problem
from foulee_bridge.cli.calculators import Calculator, check, speeds, travel

_Host = Annotated[
    str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1: this machine only")
]
_Port = Annotated[int | None, typer.Option(help="The bridge's port.", show_default="30310")]
_Data = Annotated[
    Path | None,
    typer.Option(help="The bridge's data folder.", metavar="DIR", show_default="your data folder"),
]
_FoundryData = Annotated[
    Path | None,
    typer.Option(help="Foundry's user data folder, which holds Data.", metavar="DIR", show_default="found"),
]
_LogJson = Annotated[bool, typer.Option("--log-json", help="Write the log as JSON lines.")]
_Verbose = Annotated[bool, typer.Option("--verbose", help="Log every change too.")]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


# Typer's own --help would load pydantic on every run, and slow the calculators down.
@app.callback(invoke_without_command=True, add_help_option=False)
def _foulee(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    show_help: Annotated[bool, typer.Option("--help", help="Show this message and exit.")] = False,
) -> None:
    """Foulée: movement rules for Foundry VTT. Try `foulee demo`, and play with `foulee serve`."""
    if version:
        from foulee_bridge import _module

        typer.echo(f"foulee {_module.version()}")
        raise typer.Exit
    if show_help or context.invoked_subcommand is None:
        typer.echo(context.get_help())
        raise typer.Exit


@app.command()
def serve(
    host: _Host = None,
    port: _Port = None,
    data: _Data = None,
    log_json: _LogJson = False,
    verbose: _Verbose = False,
) -> None:
    """Run the bridge, until Ctrl+C."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._serve import run_bridge

    run_bridge(
        load_settings(host=host, port=port, data=data, log_json=log_json or None, verbose=verbose or None)
    )


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(help="The port.", show_default="30310, or a free one")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    log_json: _LogJson = False,
    verbose: _Verbose = False,
) -> None:
    """Try Foulée on a practice table, without Foundry. Nothing is kept."""
    from foulee_bridge.cli._serve import run_demo

    run_demo(open_browser=not no_browser, port=port, log_json=log_json or None, verbose=verbose or None)


@app.command("install-module")
def install_module(
    data_path: _FoundryData = None,
    zip_file: Annotated[
        Path | None, typer.Option("--zip", metavar="FILE", help="Write a zip for a hosted world instead.")
    ] = None,
) -> None:
    """Copy the module into Foundry."""
    from foulee_bridge.cli import _install

    if zip_file and data_path:
        raise Problem("Give --data-path or --zip, not both.")
    typer.echo(_install.write_zip(zip_file) if zip_file else _install.install(data_path))


@app.command()
def pair(port: _Port = None, data: _Data = None) -> None:
    """Print a fresh pairing code and console link. The bridge may be running."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._pairing import print_fresh_code

    print_fresh_code(load_settings(port=port, data=data))


@app.command()
def pairings(data: _Data = None) -> None:
    """List the browsers that are paired."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._pairing import print_pairings

    print_pairings(load_settings(data=data))


@app.command()
def revoke(
    pairing: Annotated[str | None, typer.Argument(help="An id from `foulee pairings`.")] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Revoke every pairing.")] = False,
    data: _Data = None,
) -> None:
    """End a pairing, and close its connections."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._pairing import revoke_pairings

    if (pairing is not None) == everyone:
        raise Problem("Give either an id from `foulee pairings`, or --all.")
    revoke_pairings(load_settings(data=data), pairing)


@app.command()
def doctor(
    host: _Host = None, port: _Port = None, data: _Data = None, data_path: _FoundryData = None
) -> None:
    """Check the port, the data, the module and the last connections, and say what to do."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._doctor import examine

    if not examine(load_settings(host=host, port=port, data=data), data_path):
        raise typer.Exit(1)


@app.command()
def export(
    world: Annotated[str | None, typer.Argument(help="The world's id, if there are several.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", show_default="WORLD.foulee.jsonl")
    ] = None,
    data: _Data = None,
) -> None:
    """Write a world to a file. The bridge may be running."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._transfer import export_to

    typer.echo(export_to(load_settings(data=data).data, world, output))


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A file from `foulee export`.")],
    world: Annotated[str | None, typer.Option(help="Import it under another id.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace a world of that id.")] = False,
    data: _Data = None,
) -> None:
    """Read a world from a file. Stop the bridge first."""
    from foulee_bridge._settings import load_settings
    from foulee_bridge.cli._transfer import import_from

    typer.echo(import_from(load_settings(data=data).data, file, world, replace=replace))


for _calculator in (check, speeds, travel):
    app.command(cls=Calculator, rich_help_panel="Calculators")(_calculator)


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        # A Windows console or pipe may lack a character; that is no reason to stop.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(prog_name="foulee", standalone_mode=False))
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except Problem as problem:
        _fail(str(problem))
    except OSError as error:
        _fail(f"{error.filename} cannot be used: {error.strerror}." if error.filename else f"{error}.")
    except typer.Abort:
        _fail("Interrupted.")


def _fail(sentence: str, status: int = 1) -> NoReturn:
    typer.echo(" ".join(sentence.splitlines()), err=True)
    sys.exit(status)
