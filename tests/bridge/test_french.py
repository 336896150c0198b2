"""What a GM who follows the French manual meets at the command line."""

import sys

import pytest

from foulee_bridge._problem import Problem
from foulee_bridge._settings import load_settings
from foulee_bridge.cli import main
from foulee_bridge.server import read_attempts
from tests.bridge.harness import BridgeProcess, eventually


@pytest.fixture
def in_french(monkeypatch, capsys, tmp_path):
    """Runs a command in this process, as on a French terminal, and gives all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["foulee", *map(str, words)])
        monkeypatch.setenv("LANGUAGE", "fr")
        for stream in (sys.stdout, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        with pytest.raises(SystemExit):
            main()
        return "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("serv", "La commande 'serv' n'existe pas ; vouliez-vous dire 'serve' ?"),
        ("zzz", "La commande 'zzz' n'existe pas ; --help en donne la liste."),
        ("pair --dat x", "L'option --dat n'existe pas ; vouliez-vous dire --data ?"),
        ("pair --zzzzzzzz", "L'option --zzzzzzzz n'existe pas ; --help en donne la liste."),
        ("pair --port", "L'option '--port' attend une valeur."),
        ("pair --port trente", "L'option '--port' attend un nombre entier."),
        ("pair --port 70000 --data d", "La valeur de --port est refusée : il faut au plus 65535."),
        ("revoke --all=oui", "L'option '--all' ne prend pas de valeur."),
        (
            "pair --data Mes Jeux",
            "Mots en trop : Jeux. Mettez entre guillemets un chemin qui contient des espaces.",
        ),
        ("pair --lang de", "--lang vaut en ou fr."),
        ("import", "Indiquez le fichier à lire."),
        ("import absent --data d", "Impossible d'utiliser absent : fichier ou dossier introuvable."),
        ("import --lang en", "Missing argument 'file'."),
    ],
)
def test_a_mistyped_command_is_refused_in_french(in_french, line, sentence):
    assert in_french(*line.split()) == f"{sentence}\n"


def test_the_bridge_greets_in_french_on_an_english_system_when_asked(data):
    with BridgeProcess.serving(data, "--lang", "fr") as bridge:
        eventually(lambda: "Ctrl+C arrête la passerelle" in bridge.output)
    assert "Code d'appairage : " in bridge.output
    assert not any(word in bridge.output for word in (" is ", " the ", "Pairing"))


def test_a_script_reads_english_on_a_french_system(data, foulee):
    with BridgeProcess.serving(data, LANGUAGE="fr") as bridge:
        eventually(lambda: "Pairing code: " in bridge.output)
    assert "Pairing code: " in foulee.output("pair", "--data", data, LANGUAGE="fr")
    assert "No such option" in foulee.complaint("pair", "--zzz", LANGUAGE="fr")


def test_the_doctor_explains_refusals_in_french(in_french, data, bridge, tmp_path):
    bridge.join(role="foundry")
    for hello in ({"role": "foundry"}, {"code": "AAAA-AAAA"}, {"secret": "wrong"}, {"protocol": 0}):
        assert not bridge.connect().hello(**hello)["ok"]
    eventually(lambda: len(read_attempts(data)) == 5)
    report = in_french("doctor", "--port", bridge.port, "--data", data, "--data-path", tmp_path)
    wanted = (
        "répond",
        "en bon état",
        "À FAIRE",
        "autre onglet",
        "code est faux",
        "ne vaut pas",
        "trop ancien",
    )
    assert [words for words in wanted if words not in report] == []
    assert not any(word in report for word in (" is ", " the ", "from", "FIX"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("FOULEE_MAX_TOKENS=beaucoup", "il faut un nombre entier"),
        ("FOULEE_MAX_TOKENS=0", "il faut plus de 0"),
        ("FOULEE_MAX_NESTING=2", "il faut au moins 8"),
        ("FOULEE_CODE_SECONDS=1.800", "deux façons"),
        ("FOULEE_CODE_SECONDS=x", "il faut une durée"),
        ("FOULEE_VERBOSE=bof", "il faut oui ou non"),
        ("FOULEE_PROT=1", "vouliez-vous dire FOULEE_PORT ?"),
    ],
)
def test_a_wrong_setting_is_refused_in_french(data, line, words):
    data.mkdir()
    (data / "settings.env").write_text(line)
    with pytest.raises(Problem) as refused:
        load_settings(data=data)
    assert "ligne 1 de" in refused.value.french and words in refused.value.french
