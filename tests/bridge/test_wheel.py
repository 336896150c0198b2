"""The wheel works outside the checkout, without Node."""

import json
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from foulee_bridge._module import browser_files, module_folder, practice_folder, version
from foulee_bridge.runtime import engine_files, prepare
from tests.bridge.evening import run, set_table
from tests.bridge.harness import BridgeProcess, environment


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The `foulee` of a new environment, which borrows only the dependencies of this one."""
    folder = tmp_path_factory.mktemp("wheel")
    checkout = Path(__file__).parents[2]
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=checkout, check=True
    )
    (wheel,) = folder.glob(f"foulee-{version()}-*.whl")
    home = folder / "venv"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    pip = [sys.executable, "-m", "pip", "--python", home, "--disable-pip-version-check"]
    alone = {name: value for name, value in environment().items() if name != "PYTHONPATH"}
    subprocess.run([*pip, "install", "--no-index", "--no-deps", wheel], env=alone, check=True)
    # The .pth files of a folder named in one are ignored, so the editable checkout stays out of sight.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    probe = "import foulee_bridge, foulee_rules; print(*foulee_bridge.__path__, *foulee_rules.__path__)"
    python = Path(paths["scripts"], "python")
    found = subprocess.check_output([python, "-c", probe], cwd=folder, env=alone, text=True)
    assert found.count(str(home)) == 2
    return Path(paths["scripts"], "foulee")


@pytest.fixture(autouse=True)
def _outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_serve_judges_a_move_and_serves_the_console(installed, tmp_path):
    with BridgeProcess(
        tmp_path / "log", installed, "serve", "--port", 0, "--data", "data", PATH=""
    ) as bridge:
        client = bridge.join()
        set_table(client)
        assert client.ok("move", **run(20))["prompt"]["difficulty"] == 5
        assert bridge.fetch("/").body == (module_folder() / "console" / "index.html").read_bytes()
        assert {
            bridge.fetch(f"/modules/foulee/{name}").status for name in browser_files(module_folder())
        } == {200}


def test_demo_serves_the_practice_table(installed, tmp_path):
    with BridgeProcess(tmp_path / "log", installed, "demo", "--port", 0, "--no-browser", PATH="") as demo:
        assert {
            demo.fetch(f"/practice/{name}").status for name in ["", *browser_files(practice_folder())]
        } == {200}
        assert demo.connect().hello(**json.loads(demo.fetch("/practice/pairing.json").body))["ok"]


def test_install_module_lays_down_the_same_engine_as_the_checkout(installed, tmp_path):
    prepare()
    subprocess.run([installed, "install-module", "--data-path", "."], env=environment(), check=True)
    module = tmp_path / "Data" / "modules" / "foulee"
    assert {name: (module / name).read_bytes() for name in engine_files()} == engine_files() != {}


def test_install_module_copies_every_file_without_node_and_says_what_it_leaves_out(installed, tmp_path):
    bare = environment(PATH="", HOME=tmp_path, XDG_CACHE_HOME=tmp_path / "cache")
    said = subprocess.check_output([installed, "install-module", "--data-path", "."], env=bare, text=True)
    assert "npm was not found" in said and "needs a bridge" in said
    assert (
        browser_files(tmp_path / "Data" / "modules" / "foulee").keys()
        == browser_files(module_folder()).keys()
    )
