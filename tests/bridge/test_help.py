"""`--help` in both languages, and commands named as this install runs them."""

import json
import subprocess
import sys

import pytest

from foulee_bridge.cli import _terminal
from tests.bridge.harness import environment

TEXTS = """
import json, typer
from foulee_bridge.cli._app import app
group = typer.main.get_command(app)
commands = {"": group, **group.commands}
texts = {f"{name} {each.name}": each.help for name, command in commands.items() for each in command.params}
print(json.dumps(texts | {name: command.help for name, command in commands.items()}))
"""


def test_every_command_and_option_has_its_help_in_french():
    english, french = (
        json.loads(subprocess.check_output([sys.executable, "-c", TEXTS], env=environment(LANGUAGE=language)))
        for language in ("en", "fr")
    )
    assert [name for name, text in english.items() if not text or french[name] == text] == []


def test_the_frame_of_the_help_is_french_too(foulee):
    shown = foulee.output("--help", LANGUAGE="fr") + foulee.output("export", "--help", LANGUAGE="fr")
    assert all(word in shown for word in ("Commandes", "par défaut", "Affiche cette aide"))
    assert not any(word in shown for word in ("Commands", "default", "Show this"))


def test_advice_names_the_launcher_that_was_used(foulee, data):
    assert "run `python start.py serve`" in foulee.complaint(
        "pair", "--data", data, FOULEE_COMMAND="python start.py"
    )


@pytest.mark.parametrize("command", ["check", "revoke"])
def test_the_examples_of_the_help_name_it_too(foulee, command):
    shown = foulee.output(command, "--help", FOULEE_COMMAND="py start.py")
    assert shown.count("py start.py") > 1 and "foulee " not in shown


@pytest.mark.parametrize(
    ("script", "is_on_path", "program"),
    [("/my env/bin/foulee", True, "foulee"), ("/my env/bin/foulee", False, '"/my env/bin/foulee"')],
)
def test_a_command_that_is_on_no_path_is_named_in_full(monkeypatch, script, is_on_path, program):
    monkeypatch.setattr(sys, "argv", [script])
    monkeypatch.setattr(_terminal.shutil, "which", lambda name: script if is_on_path else None)
    assert _terminal.as_typed("Run `foulee serve`.") == f"Run `{program} serve`."
