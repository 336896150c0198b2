"""What the module needs to run the core in a browser: Pyodide, the libraries, and Foulée's own Python.

None of it is in the repository. The first two are fetched once, and kept in the user's cache folder.
"""

from foulee_bridge.runtime._build import cache_folder, engine_files, engine_readers, prepare
from foulee_bridge.runtime._tools import Unavailable

__all__ = ["Unavailable", "cache_folder", "engine_files", "engine_readers", "prepare"]
