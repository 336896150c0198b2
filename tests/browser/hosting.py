"""The module's zip, unpacked and served as plain files with no Foulée process."""

import io
import shutil
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from foulee_bridge._module import module_zip, practice_folder
from foulee_bridge.runtime import engine_files


class PlainFiles(SimpleHTTPRequestHandler):
    """A host that knows nothing of Foulée, nor of WebAssembly, and lets other origins read."""

    def guess_type(self, path):
        return super().guess_type(path) if path.endswith((".js", ".css", ".html", ".svg")) else "text/plain"

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        self.server.asked.append(self.path)


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(PlainFiles, directory=folder)) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def lay_out_site(folder):
    """The practice table, and the module as Foundry's installer unpacks it. Gives the zip's size."""
    packed = module_zip(engine_files())
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        archive.extractall(folder / "modules" / "foulee")
    shutil.copytree(practice_folder(), folder / "practice")
    return len(packed)
