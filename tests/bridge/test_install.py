"""`foulee install-module`."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from foulee_bridge._module import browser_files
from foulee_bridge._problem import Problem
from foulee_bridge.cli._install import find_foundry_data, install, installed_folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "Local"))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    return tmp_path


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_an_install_replaces_the_old_module_and_equals_the_zip(foulee, tmp_path):
    module = tmp_path / "Foundry" / "Data" / "modules" / "foulee"
    module.mkdir(parents=True)
    (module / "stray.js").touch()
    foulee.output("install-module", "--data-path", "Foundry")
    foulee.output("install-module", "--zip", "hosted.zip")
    with zipfile.ZipFile(tmp_path / "hosted.zip") as archive:
        assert contents(module) == {name: archive.read(name) for name in archive.namelist()}
    assert json.loads((module / "module.json").read_bytes())["id"] == "foulee"
    assert list(module.parent.iterdir()) == [module]


def test_files_for_developers_are_left_out(tmp_path):
    for name in ("main.js", "tsconfig.json", "types.d.ts", ".DS_Store"):
        (tmp_path / name).touch()
    assert list(browser_files(tmp_path)) == ["main.js"]


def test_a_failed_install_leaves_the_old_module_whole(tmp_path, monkeypatch):
    install(tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(shutil, "copyfile", lambda *_: (tmp_path / "absent").read_bytes())
    with pytest.raises(OSError):
        install(tmp_path)
    assert contents(tmp_path) == before
    assert len(list(installed_folder(tmp_path).parent.iterdir())) == 1


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("win32", "Local/FoundryVTT"),
        ("darwin", "Library/Application Support/FoundryVTT"),
        ("linux", ".local/share/FoundryVTT"),
        ("linux", "FoundryVTT"),
    ],
)
def test_foundrys_folder_is_found_on_each_system_even_when_moved(home, platform, folder):
    (home / folder / "Data").mkdir(parents=True)
    assert find_foundry_data(None, platform) == home / folder
    (home / "moved" / "Data").mkdir(parents=True)
    (home / folder / "Config").mkdir()
    (home / folder / "Config" / "options.json").write_text(json.dumps({"dataPath": str(home / "moved")}))
    assert find_foundry_data(None, platform) == home / "moved"


@pytest.mark.parametrize("given", [".", "Data", "Data/modules"])
def test_a_path_that_goes_one_or_two_folders_too_deep_is_understood(tmp_path, given):
    (tmp_path / "Data" / "modules").mkdir(parents=True)
    assert find_foundry_data(tmp_path / given) == tmp_path


def test_without_foundry_it_says_what_to_give(home):
    with pytest.raises(Problem, match="--data-path"):
        install(None)
