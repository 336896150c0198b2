"""`foulee check`: one OpenD6 move, judged with no server."""

from ._check import check

__all__ = ["check"]
