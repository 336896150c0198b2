"""The read-only HTTP routes. None of them holds anything of a world."""

import json
from functools import cached_property
from http import HTTPStatus
from pathlib import PurePosixPath
from urllib.parse import unquote

import structlog
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from foulee_bridge._module import (
    MODULE_ID,
    browser_files,
    manifest,
    module_folder,
    module_zip,
    practice_folder,
    version,
)
from foulee_bridge.core import PROTOCOL
from foulee_bridge.runtime import Unavailable, engine_files, engine_readers, prepare

_MODULE = f"/modules/{MODULE_ID}/"

# Not `mimetypes`, which on Windows reads the registry, where scripts are often `text/plain`.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".hbs": "text/plain; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".ico": "image/x-icon",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".so": "application/wasm",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
_CONSOLE_POLICY = (
    "default-src 'self'; connect-src 'self' ws://{host} wss://{host}; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'self'"
)
# The practice table stands in for Foundry, where no policy shields a module or limits where it connects.
_PRACTICE_POLICY = "object-src 'none'; frame-ancestors 'self'"
_ANY_PAGE_MAY_READ = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Private-Network": "true"}

_log = structlog.get_logger()


def plain(status: HTTPStatus, text: str) -> Response:
    return _response(status, ".txt", f"{text}\n".encode())


def _response(status: HTTPStatus, suffix: str, body: bytes) -> Response:
    headers = Headers(
        {
            "Connection": "close",
            "Content-Type": _TYPES.get(suffix, "application/octet-stream"),
            "Content-Length": str(len(body)),
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return Response(status.value, status.phrase, headers, body)


def _json(value: object) -> Response:
    return _response(HTTPStatus.OK, ".json", json.dumps(value).encode())


class Pages:
    """A request's path is only ever looked up in a map, never joined to a folder."""

    def __init__(self, practice_secret: str | None) -> None:
        self._practice_secret = practice_secret
        folders = {_MODULE: module_folder()}
        if practice_secret:
            folders["/practice/"] = practice_folder()
        self._files = {
            prefix + name: path
            for prefix, folder in folders.items()
            for name, path in browser_files(folder).items()
        }

    @staticmethod
    def is_slow(request: Request) -> bool:
        """Whether it should be answered away from the event loop."""
        return unquote(request.path).startswith((f"{_MODULE}runtime/", "/foulee.zip"))

    def respond(self, request: Request, host: str) -> Response:
        path = unquote(request.path.partition("?")[0])
        if request.method in ("GET", "HEAD") or (request.method, path) == ("OPTIONS", "/health"):
            scheme = "https" if request.headers.get_all("X-Forwarded-Proto") == ["https"] else "http"
            response = self._page(path, f"{scheme}://{host}")
        else:
            response = plain(HTTPStatus.METHOD_NOT_ALLOWED, "These pages are read-only.")
            response.headers["Allow"] = "GET, HEAD"
        policy = _PRACTICE_POLICY if path.startswith("/practice/") else _CONSOLE_POLICY.format(host=host)
        response.headers["Content-Security-Policy"] = policy
        if request.method == "HEAD":
            response.body = b""
        return response

    def _page(self, path: str, site: str) -> Response:
        match path:
            case "/health":
                response = _json({"ok": True, "name": MODULE_ID, "version": version(), "protocol": PROTOCOL})
                response.headers.update(_ANY_PAGE_MAY_READ)
                return response
            case "/module.json":
                return _json(manifest() | {"manifest": site + path, "download": f"{site}/foulee.zip"})
            case "/foulee.zip":
                return _response(HTTPStatus.OK, ".zip", self._zip)
            case "/practice/pairing.json" if self._practice_secret:
                return _json({"secret": self._practice_secret})
            case "/practice" if self._practice_secret:
                response = plain(HTTPStatus.FOUND, "The practice table is at /practice/.")
                response.headers["Location"] = "/practice/"
                return response
            case "/":
                return self._file(f"{_MODULE}console/index.html")
            case "/practice/":
                return self._file("/practice/index.html")
            case _ if path.startswith(f"{_MODULE}runtime/"):
                return self._engine_file(path)
            case _:
                return self._file(path)

    @cached_property
    def _zip(self) -> bytes:
        return module_zip(engine_files())

    def _engine_file(self, name: str) -> Response:
        """Only the practice table has the runtime fetched. Any bridge serves it once it is in the cache."""
        try:
            if self._practice_secret:
                prepare(compiled=False, on_fetch=lambda: _log.info("fetching the built-in engine, once"))
        except Unavailable as why:
            _log.warning("no built-in engine", problem=str(why))
        read = engine_readers().get(name.removeprefix(_MODULE))
        return _response(HTTPStatus.OK, PurePosixPath(name).suffix, read()) if read else self._file(name)

    def _file(self, name: str) -> Response:
        try:
            return _response(HTTPStatus.OK, PurePosixPath(name).suffix, self._files[name].read_bytes())
        except (KeyError, OSError):
            return plain(HTTPStatus.NOT_FOUND, "There is no such page.")
