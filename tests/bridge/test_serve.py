"""Starting and stopping `foulee serve` and `foulee demo`."""

import json
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from foulee_bridge._problem import Problem
from foulee_bridge._settings import load_settings
from foulee_bridge.server.sqlite import database_path
from tests.bridge.evening import run, set_table
from tests.bridge.harness import FOULEE, PATIENCE, SECRET, BridgeProcess, Client, environment, eventually


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        yield squatter.getsockname()[1]


def test_the_bridge_listens_on_loopback_unless_told_otherwise(data):
    settings = load_settings(data=data)
    assert (settings.host, settings.port, settings.secret) == ("127.0.0.1", 30310, None)


def test_a_flag_beats_a_variable_which_beats_the_settings_file(data, monkeypatch):
    data.mkdir()
    (data / "settings.env").write_text("FOULEE_PORT=1\nFOULEE_MAX_LEGS=1\nFOULEE_MAX_RATE=1", "utf-8-sig")
    monkeypatch.setenv("FOULEE_MAX_LEGS", "2")
    monkeypatch.setenv("FOULEE_MAX_RATE", "2")
    settings = load_settings(data=data, max_rate=3, host=None)
    assert (settings.port, settings.max_legs, settings.max_rate) == (1, 2, 3)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("FOULEE_PROT=1", "names no setting: did you mean FOULEE_PORT?"),
        ("secret=hunter2", "names no setting: did you mean FOULEE_SECRET?"),
        ("hunter2=1", "names no setting."),
        ("FOULEE_SECRET hunter2", "is not of the form NAME=value."),
        ("FOULEE_VERBOSE", "is not of the form NAME=value."),
    ],
)
def test_a_mistyped_line_of_the_settings_file_is_pointed_at_but_not_quoted(data, line, words):
    data.mkdir()
    file = data / "settings.env"
    file.write_bytes(f"# Mine\r\nfoulee_port = 1\r\n\r\n{line}\r\n".encode())
    with pytest.raises(Problem) as refused:
        load_settings(data=data)
    assert str(refused.value) == f"Line 4 of {file} {words}"


def test_a_wrong_setting_or_flag_is_named(data, foulee):
    assert "FOULEE_MAX_WORLDS" in foulee.complaint(
        "serve", "--port", 0, "--data", data, FOULEE_MAX_WORLDS="lots"
    )
    assert "--port" in foulee.complaint("serve", "--port", 70_000, "--data", data)
    assert "--prot" in foulee.complaint("serve", "--prot", 1)


def test_a_second_bridge_on_the_same_data_is_turned_away(data, foulee):
    with BridgeProcess.serving(data) as bridge:
        assert "already running" in foulee.complaint("serve", "--port", 0, "--data", data)
        set_table(bridge.join())


def test_a_port_in_use_gets_one_sentence(data, foulee, taken_port):
    assert "already in use" in foulee.complaint("serve", "--port", taken_port, "--data", data)
    assert "already in use" in foulee.complaint("demo", "--no-browser", "--port", taken_port)


def test_a_data_folder_that_is_a_file_gets_one_sentence(data, foulee):
    data.touch()
    assert "cannot be used" in foulee.complaint("serve", "--port", 0, "--data", data)


def _pragma(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA {statement}")

    return change


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "is damaged"),
        (_pragma("user_version = 99"), "newer version"),
        (_pragma("application_id = 7"), "not a Foulée database"),
    ],
    ids=["garbage", "cut short", "one bad page", "newer", "foreign"],
)
def test_a_database_that_cannot_be_used_gets_one_sentence_and_is_left_untouched(
    data, bridge, gm, foulee, harm, words
):
    bridge.stop()
    harm(database_path(data))
    before = database_path(data).read_bytes()
    assert words in foulee.complaint("serve", "--port", 0, "--data", data)
    assert database_path(data).read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl+C to every process of a console")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_ctrl_c_or_a_closed_terminal_says_goodbye_and_leaves_one_whole_file(data, stop):
    with BridgeProcess.serving(data) as bridge, socket.create_connection(("127.0.0.1", bridge.port)):
        client = bridge.join()
        set_table(client)
        bridge.process.send_signal(signal.Signals[stop])
        assert client.close_code() == 1001
        assert bridge.process.wait(PATIENCE) == 0
    assert "Traceback" not in bridge.output
    assert [path.name for path in data.glob("foulee.*")] == ["foulee.sqlite3"]


def test_the_log_is_json_by_a_flag(data):
    with BridgeProcess.serving(data, "--log-json") as bridge:
        bridge.join(world="a\nb")
        eventually(lambda: '"connected"' in bridge.output)
    line = json.loads(bridge.output.splitlines()[-1])
    assert (line["event"], line["level"], line["world"]) == ("connected", "info", "a\nb")


def test_a_log_that_no_one_reads_stalls_no_game(data):
    command = [*FOULEE, "serve", "--port", "0", "--data", data, "--verbose"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(FOULEE_SECRET=SECRET), **pipes) as process:
        try:
            with closing(Client(int(re.search(rb":(\d+)/", process.stdout.readline())[1]))) as client:
                client.hello(world="w" * 200)
                set_table(client)
                for _ in range(600):
                    client.ok("book", **run(0.01))
            process.terminate()
            assert process.wait(PATIENCE) == (1 if sys.platform == "win32" else 0)
        finally:
            process.kill()


def test_the_demo_finds_a_free_port_and_keeps_nothing(tmp_path, taken_port):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    command = (*FOULEE, "demo", "--no-browser")
    with BridgeProcess(tmp_path / "log", *command, FOULEE_PORT=taken_port, TMPDIR=scratch) as demo:
        assert demo.port != taken_port
        set_table(demo.join(**json.loads(demo.fetch("/practice/pairing.json").body)))
        assert demo.join().welcome["seq"] > 0
        assert any(scratch.iterdir())
        demo.process.terminate()
        demo.process.wait(PATIENCE)
    # Windows ends a process outright when it is terminated.
    assert sys.platform == "win32" or not any(scratch.iterdir())


def test_a_calculator_loads_no_server():
    probe = "import sys, foulee_bridge.cli; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", probe], text=True).split())
    assert not loaded & {"asyncio", "websockets", "sqlite3", "structlog", "dotenv"}


def test_the_bridge_loads_no_library_that_play_does_not_need(data):
    with BridgeProcess.serving(data, PYTHONPROFILEIMPORTTIME="1") as bridge:
        set_table(bridge.join())
    loaded = set(re.findall(r"^import time:.*\| +(\w+)\.", bridge.output, re.MULTILINE))
    assert "websockets" in loaded
    assert not loaded & {"rich", "pygments", "bs4", "pydantic_settings"}
