"""`foulee serve` and `foulee demo`: putting the parts together, and stopping them cleanly."""

import asyncio
import errno
import gc
import secrets
import signal
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from foulee_bridge._module import version
from foulee_bridge._problem import Problem
from foulee_bridge._settings import Settings, load_settings
from foulee_bridge.cli._logs import logging_to_stderr
from foulee_bridge.cli._pairing import invitation, remember_address, site
from foulee_bridge.cli._terminal import say
from foulee_bridge.server import is_loopback, listen
from foulee_bridge.server.sqlite import Database, lock_folder

_SHORT_SECRET = 16
_OPEN_FILES = 10_240
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class _CannotListen(Problem):
    pass


def run_bridge(settings: Settings) -> None:
    def announce(address: str) -> None:
        lines = [
            f"Foulée {version()} is listening at {address}",
            f"Its data is in {settings.data.resolve()}",
            "",
        ]
        try:
            remember_address(settings.data, address)
            lines += [*invitation(settings, address), "For new ones, run `foulee pair`."]
        except OSError as error:
            lines.append(f"No pairing code could be saved ({error.strerror}); paired browsers still work.")
        if not is_loopback(settings.host):
            lines += ["", "Other machines can reach this bridge, unencrypted: put TLS in front of it."]
            if settings.secret and len(settings.secret) < _SHORT_SECRET:
                lines.append(f"FOULEE_SECRET is easy to guess: use {_SHORT_SECRET} characters or more.")
        say("\n".join([*lines, "", "Leave this window open while you play. Ctrl+C stops the bridge."]))

    with logging_to_stderr(as_json=settings.log_json, verbose=settings.verbose):
        _run(settings, announce)


def run_demo(*, open_browser: bool, **flags: Any) -> None:
    with TemporaryDirectory(prefix="foulee-demo-", ignore_cleanup_errors=True) as folder:
        # The practice table hands its secret to whoever asks, so it never listens beyond this machine.
        settings = load_settings(host="127.0.0.1", data=Path(folder), **flags)

        def announce(address: str) -> None:
            page = f"{address}practice/"
            lines = [f"The practice table is at {page}", "", *invitation(settings, address)]
            say("\n".join([*lines, "", "Nothing here is kept. Ctrl+C stops the demo."]))
            if open_browser:
                threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()

        secret = secrets.token_urlsafe(32)
        with logging_to_stderr(as_json=settings.log_json, verbose=settings.verbose):
            try:
                _run(settings, announce, secret)
            except _CannotListen:
                if flags["port"] is not None:
                    raise
                _run(settings.model_copy(update={"port": 0}), announce, secret)


def _run(settings: Settings, announce: Callable[[str], None], practice_secret: str | None = None) -> None:
    async def serve(database: Database) -> None:
        stop = _stop_signal()
        async with AsyncExitStack() as stack:
            try:
                port = await stack.enter_async_context(listen(settings, database, practice_secret))
            except (OSError, UnicodeError) as error:
                raise _cannot_listen(settings, error) from None
            # What is loaded by now lives for ever and worlds hold no cycles, so the collector can rest.
            gc.freeze()
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            announce(site(settings.host, port))
            await stop.wait()

    _allow_many_sockets()
    with lock_folder(settings.data), closing(Database(settings.data)) as database:
        asyncio.run(serve(database))


def _cannot_listen(settings: Settings, error: Exception) -> Problem:
    if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
        return _CannotListen(
            f"Port {settings.port} is already in use, perhaps by another bridge: stop that, or choose "
            "another --port."
        )
    return _CannotListen(f"The bridge cannot listen on {settings.host}, port {settings.port}: {error}.")


def _stop_signal() -> asyncio.Event:
    """Set by Ctrl+C, or by closing the terminal. Not `loop.add_signal_handler`, which Windows lacks."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def request_stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for name in ("SIGINT", "SIGTERM", "SIGBREAK", "SIGHUP"):
        number = getattr(signal, name, None)
        # Under `nohup`, the bridge is meant to outlive its terminal.
        if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
            signal.signal(number, request_stop)
    return stop


def _allow_many_sockets() -> None:
    """macOS allows a process 256 open files unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
