"""Fetch the runtime now, if it is not in the cache: `python -m foulee_bridge.runtime`."""

import sys

from foulee_bridge.runtime import Unavailable, prepare

try:
    prepare()
except Unavailable as why:
    sys.exit(f"The built-in engine's runtime cannot be had: {why}.")
