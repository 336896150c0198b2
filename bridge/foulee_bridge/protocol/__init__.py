"""The messages between the core and its clients."""
