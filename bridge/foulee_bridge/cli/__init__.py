"""The `foulee` command."""

from foulee_bridge.cli._app import main

__all__ = ["main"]
