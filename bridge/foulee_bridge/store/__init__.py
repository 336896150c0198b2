"""Every world's events, the replies that acknowledged them, and snapshots, in one SQLite file."""

from foulee_bridge.store._database import StorageError, database_path, lock_folder
from foulee_bridge.store._store import Loaded, Record, Store
from foulee_bridge.store._transfer import export_world, import_world

__all__ = [
    "Loaded",
    "Record",
    "StorageError",
    "Store",
    "database_path",
    "export_world",
    "import_world",
    "lock_folder",
]
