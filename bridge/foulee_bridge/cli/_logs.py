"""The log, on standard error: readable by default, or JSON lines."""

import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

import structlog
from structlog.typing import Processor

_BACKLOG_LINES = 10_000
_GATHER_SECONDS = 0.05


class _Sink:
    """Writes from a thread, so that a full pipe, or text selected in a Windows console, stalls no game."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=_BACKLOG_LINES)
        self._has_lines = threading.Event()
        self._is_closing = False
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def msg(self, line: str) -> None:
        self._lines.append(line)
        if not self._has_lines.is_set():
            self._has_lines.set()

    debug = info = warning = error = exception = critical = msg

    def close(self) -> None:
        self._is_closing = True
        self._has_lines.set()
        self._thread.join(timeout=1)

    def _drain(self) -> None:
        while self._lines or not self._is_closing:
            self._has_lines.wait()
            if not self._is_closing:
                self._has_lines.clear()
            text = "".join(f"{self._lines.popleft()}\n" for _ in range(len(self._lines)))
            with suppress(OSError, AttributeError), _own_stderr() as stderr:
                stderr.write(text)
            time.sleep(_GATHER_SECONDS)


def _own_stderr() -> TextIO:
    """Not `sys.stderr` itself, whose lock a stuck write would hold at exit. `pythonw` has none at all."""
    return open(sys.stderr.fileno(), "w", encoding=sys.stderr.encoding, errors="replace", closefd=False)


@contextmanager
def logging_to_stderr(*, as_json: bool, verbose: bool) -> Iterator[None]:
    processors: list[Processor] = [structlog.processors.add_log_level]
    if as_json:
        processors += [
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ]
    else:
        # Plain tracebacks show no local variables, where a secret might be; `repr` tames a client's text.
        renderer = structlog.dev.ConsoleRenderer(
            colors=False,
            repr_native_str=True,
            exception_formatter=structlog.dev.plain_traceback,
            pad_event_to=12,
        )
        processors += [structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False), renderer]
    sink = _Sink()
    structlog.configure(
        processors=processors,
        wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG if verbose else logging.INFO),
        logger_factory=lambda: sink,
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(handlers=[_LibraryHandler()], level=logging.ERROR)
    try:
        yield
    finally:
        sink.close()


class _LibraryHandler(logging.Handler):
    """Puts the errors of asyncio and websockets in the same log, in the same form."""

    def emit(self, record: logging.LogRecord) -> None:
        structlog.get_logger().error(record.getMessage(), library=record.name, exc_info=record.exc_info)
