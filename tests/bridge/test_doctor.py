"""`foulee doctor`."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from foulee_bridge._module import version
from foulee_bridge._settings import load_settings
from foulee_bridge.cli._doctor import examine
from foulee_bridge.cli._install import install, installed_folder
from foulee_bridge.server import read_attempts
from foulee_bridge.server.sqlite import database_path
from tests.bridge.harness import eventually


@pytest.fixture
def foundry(tmp_path):
    install(tmp_path / "Foundry")
    return tmp_path / "Foundry"


@pytest.fixture
def advice(data, foundry, capsys):
    """The lines that ask for a fix, from a doctor who looks at a port that nothing answers on by default."""
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))

        def examine_at(port=None):
            healthy = examine(load_settings(data=data, port=port or unused.getsockname()[1]), foundry)
            fixes = [line for line in capsys.readouterr().out.splitlines() if line.startswith("  FIX")]
            assert healthy == (not fixes)
            return "\n".join(fixes)

        yield examine_at


def test_a_healthy_table_needs_nothing(data, bridge, foundry, foulee):
    bridge.join(role="foundry", version=version())
    eventually(lambda: read_attempts(data))
    report = foulee.output("doctor", "--port", bridge.port, "--data", data, "--data-path", foundry)
    assert [line.split()[0] for line in report.splitlines() if line.startswith(" ")] == ["ok"] * 4


def test_the_doctor_creates_nothing(data, advice):
    assert advice() == ""
    assert not data.exists()


def test_another_program_on_the_port_is_noticed(advice):
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as other:
        threading.Thread(target=other.handle_request, daemon=True).start()
        assert "Another program" in advice(other.server_port)


def test_a_damaged_database_is_noticed(data, advice):
    data.mkdir()
    database_path(data).write_bytes(b"not a database" * 100)
    assert "is damaged" in advice()


def test_an_old_or_missing_module_is_noticed(foundry, advice):
    manifest = installed_folder(foundry) / "module.json"
    manifest.write_text(json.dumps({"version": "0.1.0"}))
    assert "0.1.0: run `foulee install-module`" in advice()
    manifest.unlink()
    assert "not installed" in advice()


def test_the_last_refusal_is_explained_once_however_often_it_is_retried(data, bridge, advice):
    for _ in range(3):
        bridge.connect("https://table.example").hello(protocol=0)
    bridge.stop()
    assert len(read_attempts(data)) == 1
    assert "https://table.example" in (fix := advice()) and "update the module" in fix
