"""`--help` in both languages, and commands named as this install runs them."""

import sys

import pytest

from foulee_bridge.cli import _terminal


def test_the_frame_of_the_help_is_french_too(foulee):
    shown = foulee.output("--help", LANGUAGE="fr") + foulee.output("export", "--help", LANGUAGE="fr")
    assert all(word in shown for word in ("Commandes", "par défaut", "Affiche cette aide"))
    assert not any(word in shown for word in ("Commands", "default", "Show this"))


def test_advice_names_the_launcher_that_was_used(foulee, data):
    assert "run `python start.py serve`" in foulee.complaint(
        "pair", "--data", data, FOULEE_COMMAND="python start.py"
    )


@pytest.mark.parametrize(
    ("script", "is_on_path", "program"),
    [("/my env/bin/foulee", True, "foulee"), ("/my env/bin/foulee", False, '"/my env/bin/foulee"')],
)
def test_a_command_that_is_on_no_path_is_named_in_full(monkeypatch, script, is_on_path, program):
    monkeypatch.setattr(sys, "argv", [script])
    monkeypatch.setattr(_terminal.shutil, "which", lambda name: script if is_on_path else None)
    assert _terminal.as_typed("Run `foulee serve`.") == f"Run `{program} serve`."
