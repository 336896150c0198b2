"""`python -m foulee_bridge` is the `foulee` command."""

from foulee_bridge.cli import main

main()
