"""A copy of the database is whole, damage is found, and a backup mends it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath
from random import Random

import pytest

from foulee_bridge._problem import Problem
from foulee_bridge.cli._transfer import export_to, import_from
from foulee_bridge.core import _room
from foulee_bridge.server.sqlite import Database, database_path
from foulee_bridge.server.sqlite._file import explain, uri_of
from tests.bridge.evening import play
from tests.bridge.harness import eventually


def test_the_one_file_is_whole_soon_after_the_last_change(data, gm, tmp_path):
    play(gm, Random(1), 30)
    eventually(lambda: (data / "foulee.sqlite3-wal").stat().st_size == 0)
    shutil.copy(database_path(data), tmp_path)
    with closing(Database(tmp_path)) as copy:
        assert copy.load("w").state.seq == gm.ok("state")["seq"]


def test_a_backup_put_back_beside_a_killed_bridges_log_names_that_log(data, tmp_path):
    data.mkdir()
    with closing(Database(data)) as database:
        database.name_world("w", None)
    shutil.copy(database_path(data), tmp_path)
    with closing(Database(data)) as database:
        for number in range(200):
            database.name_world(f"world {number}", "x" * 500)
    with closing(Database(data)) as database:
        database.name_world("last", "x" * 50_000)
        shutil.copy(data / "foulee.sqlite3-wal", tmp_path)
    with pytest.raises(Problem, match=r"move .*foulee\.sqlite3-wal away"):
        Database(tmp_path)
    (tmp_path / "foulee.sqlite3-wal").unlink()
    with closing(Database(tmp_path)) as database:
        assert database.worlds() == {"w": None}


def test_whatever_its_age_a_backup_beside_a_killed_bridges_log_opens_whole_or_is_left_untouched(
    data, bridge, gm, tmp_path
):
    play(gm, Random(1), 60)
    bridge.stop()
    with closing(Database(data)) as database:
        changes = list(database.changes("w"))
    refused = 0
    for saved in range(1, len(changes) - 3):
        live, restored = tmp_path / f"live-{saved}", tmp_path / f"restored-{saved}"
        live.mkdir()
        with closing(Database(live)) as database:
            database.name_world("w", None)
            database.commit(changes[:saved])
        backup = database_path(shutil.copytree(live, restored)).read_bytes()
        with closing(Database(live)) as database:
            database.commit(changes[saved : saved + 2])
        with closing(Database(live)) as database:
            database.commit(changes[saved + 2 : saved + 4])
            shutil.copy(live / "foulee.sqlite3-wal", restored)
        try:
            database = Database(restored)
        except Problem as problem:
            assert "-wal away" in str(problem) and database_path(restored).read_bytes() == backup
            refused += 1
        else:
            with closing(database):
                database.check()
    assert refused


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE events SET event = x'00' WHERE seq = 1",
        "UPDATE events SET result = x'7b' WHERE seq = 2",
        "DELETE FROM events WHERE seq = 2",
    ],
)
def test_a_damaged_old_event_is_found_and_a_backup_replaces_its_world(
    data, bridge, gm, tmp_path, monkeypatch, harm
):
    monkeypatch.setattr(_room, "_SMALLEST_SNAPSHOT_BYTES", 1)
    play(gm, Random(2), 30)
    state = gm.ok("state")
    bridge.stop()
    export_to(data, "w", tmp_path / "backup")
    with closing(sqlite3.connect(database_path(data), isolation_level=None)) as meddler:
        meddler.execute(harm)
    with closing(Database(data, read_only=True)) as database:
        assert database.load("w").state.seq == state["seq"]
        with pytest.raises(Problem, match=r"The world 'w' .* is damaged"):
            database.check()
    with pytest.raises(Problem, match="import --replace"):
        export_to(data, "w", tmp_path / "unreadable")
    bridge.start()
    assert bridge.join().call("export")["error"]["values"] == {"why": "storage_damaged"}
    bridge.stop()
    assert ".sqlite3" in import_from(data, tmp_path / "backup", None, replace=True)
    with closing(Database(data, read_only=True)) as database:
        database.check()
    bridge.start()
    assert bridge.join().ok("state") == state


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\foulee.sqlite3"), "file:////nas/games/foulee.sqlite3"),
        (PureWindowsPath(r"C:\My #1\a?.db"), "file:///C:/My%20%231/a%3F.db"),
        (PurePosixPath("/data/100%.db"), "file:///data/100%25.db"),
    ],
)
def test_any_path_reaches_sqlite_without_a_host(path, uri):
    assert uri_of(path) == uri


def test_a_database_that_another_program_holds_is_not_blamed_on_the_disk(data, gm):
    with closing(sqlite3.connect(database_path(data), isolation_level=None, timeout=10)) as other:
        other.execute("BEGIN IMMEDIATE")
        error = gm.call("token", token="new")["error"]
    assert (error["values"], "another program" in error["message"]) == ({"why": "storage_busy"}, True)
    gm.ok("token", token="new")


def test_an_export_whose_last_changes_are_missing_is_refused_and_does_not_page_for_ever(data, gm):
    with closing(sqlite3.connect(database_path(data), isolation_level=None, timeout=10)) as meddler:
        meddler.execute("DELETE FROM events WHERE seq > 2")
    assert gm.call("export")["error"]["values"] == {"why": "storage_damaged"}


def test_a_failure_on_a_network_path_is_blamed_on_that():
    error = sqlite3.OperationalError("disk I/O error")
    assert "network drive" in str(explain(error, PureWindowsPath(r"\\nas\games\foulee.sqlite3")))
    assert "network drive" not in str(explain(error, PureWindowsPath(r"C:\foulee.sqlite3")))
