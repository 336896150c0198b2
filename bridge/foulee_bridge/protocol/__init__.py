"""The messages between the core and its clients, typed once.

Requests are pydantic models, since they are checked. What the core sends is a `TypedDict`, which is free at
run time. `python -m scripts.protocol` writes the JSON Schema and the JavaScript types from every such type in
this package, and adds the fields that each game declares in its own `wire.py`. A name that a request or a
stored record also bears ends in `View` here, and loses that ending in JavaScript.
"""
