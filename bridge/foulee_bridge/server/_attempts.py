"""The last attempts to connect, kept in a file for `foulee doctor`."""

import time
from collections import deque
from contextlib import suppress
from pathlib import Path

import structlog
from pydantic import BaseModel, Field, TypeAdapter

from foulee_bridge.server._files import write_private

_FILE = "attempts.json"
_KEPT = 20

_log = structlog.get_logger()


class Attempt(BaseModel):
    at: float = Field(default_factory=time.time)
    origin: str | None
    role: str | None = None
    world: str | None = None
    version: str | None = None
    problem: str | None = None


_ATTEMPTS = TypeAdapter(list[Attempt])


def read_attempts(data: Path) -> list[Attempt]:
    """Oldest first."""
    try:
        return _ATTEMPTS.validate_json((data / _FILE).read_bytes())
    except (OSError, ValueError):
        return []


class Attempts:
    def __init__(self, data: Path) -> None:
        self._path = data / _FILE
        self._recent = deque(read_attempts(data), maxlen=_KEPT)
        self._unsaved = False

    def note(self, attempt: Attempt) -> None:
        facts = attempt.model_dump(exclude={"at"}, exclude_none=True)
        # A client that retries for ever fills neither the log nor the list.
        if (
            attempt.problem
            and self._recent
            and self._recent[-1].model_copy(update={"at": attempt.at}) == attempt
        ):
            self._recent.pop()
            _log.debug("refused again", **facts)
        elif attempt.problem:
            _log.warning("refused", **facts)
        else:
            _log.info("connected", **facts)
        self._recent.append(attempt)
        self._unsaved = True

    def save(self) -> None:
        if self._unsaved:
            with suppress(OSError):
                write_private(self._path, _ATTEMPTS.dump_json(list(self._recent)))
                self._unsaved = False
