"""What is printed for a person, naming commands as they must type them."""

import os
import re
import shutil
import sys
from pathlib import Path

import typer

from foulee_bridge.cli.calculators import helped


def worded(english: str, french: str) -> str:
    """In the language of `--lang`, or else the system's on a terminal. A script reads English anywhere."""
    is_asked = any(word.partition("=")[0] == "--lang" for word in sys.argv)
    is_terminal = all(stream and stream.isatty() for stream in (sys.stdout, sys.stderr))
    return helped(english, french) if is_asked or is_terminal else english


def program() -> str:
    """`foulee`, unless this run shows that typing that would not work."""
    if launcher := os.environ.get("FOULEE_COMMAND"):
        return launcher
    script = sys.argv[0]
    if Path(script).stem == "foulee" and not shutil.which("foulee"):
        return f'"{script}"' if " " in script else script
    if Path(script).parent.name == "foulee_bridge" and not shutil.which("foulee"):
        return f"{sys.orig_argv[0]} -m foulee_bridge"
    return "foulee"


def as_typed(text: str) -> str:
    """With this install's command in each `foulee …`, and in each "Example: foulee check …"."""
    return re.sub(r"(?<=`)foulee(?= )|(?<=: )foulee(?= [a-z]+ --)", lambda _: program(), text)


def say(text: str, *, err: bool = False) -> None:
    typer.echo(as_typed(text), err=err)


def printable(text: str) -> str:
    """A client's text, without the control characters that a terminal would obey."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
