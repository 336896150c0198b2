"""A websocket proxy on loopback, between the module and a test's bridge, that can misbehave on demand."""

import json
import threading
import time
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve


class Proxy:
    def __init__(self, bridge, delay=0):
        """`delay` is the seconds that each request is held for."""
        self._delay = delay
        self.requests = []
        self.is_refusing = False
        self._upstream = f"{bridge.address}/ws"
        self._open = {"requests": threading.Event(), "replies": threading.Event()}
        self._lines = set()
        self._doomed = None
        for gate in self._open.values():
            gate.set()
        self._server = serve(self._carry, "127.0.0.1", 0, max_size=None, close_timeout=0.1)
        self.address = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_refusing = True
        self.cut()
        self._server.shutdown()

    @contextmanager
    def delaying(self, way):
        """Holds back all `requests` or all `replies`, and lets them go in order at the end."""
        self._open[way].clear()
        try:
            yield
        finally:
            self._open[way].set()

    @contextmanager
    def away(self):
        self.is_refusing = True
        self.cut()
        yield
        self.is_refusing = False

    def drop_next(self, kind, way):
        """Loses the next request of that type, or all that answers it, and then cuts the line."""
        self._doomed = (kind, way)

    def cut(self):
        for line in list(self._lines):
            line.close()

    def sent(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    def _carry(self, browser):
        if self.is_refusing:
            return
        self._lines.add(browser)
        unanswered = []
        with connect(self._upstream, proxy=None, max_size=None) as bridge, suppress(ConnectionClosed):
            threading.Thread(target=self._answer, args=(bridge, browser, unanswered), daemon=True).start()
            for frame in browser:
                request = json.loads(frame)
                self.requests.append(request)
                if self._doomed and self._doomed[0] == request["type"]:
                    (_, way), self._doomed = self._doomed, None
                    if way == "requests":
                        break
                    unanswered.append(request["id"])
                self._open["requests"].wait()
                time.sleep(self._delay)
                bridge.send(frame)
        self._lines.discard(browser)

    def _answer(self, bridge, browser, unanswered):
        with suppress(ConnectionClosed):
            for frame in bridge:
                self._open["replies"].wait()
                if not unanswered:
                    browser.send(frame)
                elif json.loads(frame).get("id") in unanswered:
                    break
        browser.close()
