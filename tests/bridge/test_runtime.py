"""The built-in engine's runtime: pinned, checked, licensed, and packed with the module."""

import io
import json
import shutil
import tomllib
import zipfile
from pathlib import Path

import pytest

from foulee_bridge._module import version
from foulee_bridge._problem import Problem
from foulee_bridge.cli import _install
from foulee_bridge.runtime import Unavailable, _build, _fetch, engine_files, prepare
from scripts.release import write_release

ROOT = Path(__file__).parents[2]
PINS = tomllib.loads(_fetch.PINS.read_text(encoding="utf-8"))


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(_build, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def names_in(data):
    return zipfile.ZipFile(io.BytesIO(data)).namelist()


def test_both_engines_run_the_same_versions_of_the_libraries():
    constraints = (ROOT / "constraints.txt").read_text(encoding="utf-8").replace("_", "-").splitlines()
    assert {f"{name}=={pin['version']}" for name, pin in PINS["pypi"].items()} <= set(constraints)


def test_a_release_is_a_small_zip_with_bytecode_licences_and_links_to_its_repository(tmp_path):
    write_release("https://forge.example/owner/name", f"v{version()}", tmp_path)
    manifest = json.loads((tmp_path / "module.json").read_bytes())
    assert manifest["manifest"] == "https://forge.example/owner/name/releases/latest/download/module.json"
    assert (
        manifest["download"] == f"https://forge.example/owner/name/releases/download/v{version()}/foulee.zip"
    )
    assert (tmp_path / "foulee.zip").stat().st_size <= 12e6
    with zipfile.ZipFile(tmp_path / "foulee.zip") as archive:
        assert json.loads(archive.read("module.json")) == manifest
        licences = " ".join(name for name in archive.namelist() if name.startswith("runtime/licences/"))
        assert all(name.replace("-", "_") in licences for name in PINS["pypi"])
        assert b"Mozilla Public License" in archive.read("runtime/licences/MPL-2.0.txt")
        own = names_in(archive.read("runtime/foulee.zip"))
    assert "foulee_bridge/builtin/__init__.pyc" in own
    assert not [name for name in own if name.endswith(".py") or "/server/" in name]


def test_a_tag_that_is_not_the_version_is_not_released(tmp_path):
    with pytest.raises(SystemExit, match=f"tag it v{version()}"):
        write_release("https://forge.example/owner/name", "v0.0.0", tmp_path)


def test_an_edit_of_the_sources_reaches_the_engine_with_no_rebuild(monkeypatch):
    prepare()
    edited = _build._own_sources() | {"foulee_rules/new.py": b""}
    monkeypatch.setattr(_build, "_own_sources", lambda: edited)
    assert names_in(engine_files()["runtime/foulee.zip"]) == list(edited)


def test_a_package_with_another_hash_is_refused_and_nothing_is_kept(empty_cache, monkeypatch):
    def fetch_another(*_, folder):
        (folder / f"pyodide-{PINS['npm']['pyodide']['version']}.tgz").write_bytes(b"something else")

    monkeypatch.setattr(_fetch, "run", fetch_another)
    with pytest.raises(Unavailable, match="hash"):
        prepare()
    assert list(empty_cache.iterdir()) == []


def test_offline_the_zip_is_still_written_and_the_cause_is_named(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    said = _install.write_zip(tmp_path)
    assert "fetching pyodide failed" in said and "ENOTCACHED" in said and "needs a bridge" in said
    names = names_in((tmp_path / "foulee.zip").read_bytes())
    assert "module.json" in names and not [name for name in names if name.startswith("runtime/")]


def test_a_python_that_redirects_its_writes_says_so(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    with pytest.raises(Problem, match="Microsoft Store"):
        _install.install(tmp_path / "Packages" / "LocalCache" / "FoundryVTT")
