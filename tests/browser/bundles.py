"""Serves a page the packed scripts of `bundle.js`. FOULEE_UNPACKED=1 leaves them as Foundry gets them."""

import json
import os
import re
import subprocess
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


@cache
def _bundles():
    return json.loads(subprocess.check_output(["node", Path(__file__).with_name("bundle.js")]))


def _answer(route):
    path = urlsplit(route.request.url).path
    route.fulfill(body=_bundles()[path], content_type=_TYPES[Path(path).suffix])


def serve_bundles(context):
    if not os.environ.get("FOULEE_UNPACKED"):
        context.route(re.compile(f"({'|'.join(map(re.escape, _bundles()))})$"), _answer)
