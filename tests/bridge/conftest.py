import os
import subprocess
from contextlib import ExitStack

import pytest
from structlog.testing import capture_logs

from tests.bridge.evening import set_table
from tests.bridge.harness import FOULEE, PATIENCE, BridgeThread, environment


@pytest.fixture(autouse=True)
def _no_settings_of_the_developer(monkeypatch):
    for name in os.environ:
        if name.startswith(("FOULEE_", "FOUNDRY_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def log_lines():
    with capture_logs() as lines:
        yield lines


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def start(data):
    """Starts a bridge with the given settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(BridgeThread(**{"data": data, **settings}))


@pytest.fixture
def bridge(start):
    return start()


@pytest.fixture
def gm(bridge):
    """A console in a chase of three tokens."""
    client = bridge.join()
    set_table(client)
    return client


class Command:
    """The `foulee` command, run in a folder of its own."""

    def __init__(self, folder):
        self._folder = folder

    def run(self, *arguments, **variables):
        return subprocess.run(
            [*FOULEE, *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            cwd=self._folder,
            env=environment(**variables),
            timeout=PATIENCE,
        )

    def output(self, *arguments, **variables):
        done = self.run(*arguments, **variables)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def complaint(self, *arguments, **variables):
        """The one line that it fails with."""
        done = self.run(*arguments, **variables)
        assert done.returncode != 0
        (sentence,) = done.stderr.splitlines()
        return sentence


@pytest.fixture
def foulee(tmp_path):
    return Command(tmp_path)
