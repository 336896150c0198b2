"""Every change of a token's prompt. No other file assigns one.

A token has at most one prompt. It either *holds* the legs of a drag that wait for its roll, or is *standing*:
due whether or not the token moves on, as when it drowns, or in a game that rolls after moving.

                 ask                 revise(thrown)
    (no prompt) ─────▶  open  ─────────────────────────▶  thrown
         ▲              │  ↺ ask: judged anew               │  ↺ revise: a point is added
         │              │  ↺ revise: prepared, overruled    │
         └──── close ───┴───────────────────────────────────┘

It keeps its id for as long as it is open, and its `rev` moves whenever it changes. `flow` closes it in three
ways. It is *settled* by a total or a ruling, and becomes one of the round's rolls. It is *released* when its
drag is cancelled, replaced or undone, or no longer needs a roll. It is *withdrawn* by something that changed
under it, and both the GM and the player are told. Thrown dice are settled first, so only the GM can discard
them. `restore` brings a closed prompt back, to amend its roll or to undo a ruling.
"""

from foulee_bridge.table.games.referee import Ask, Leg
from foulee_bridge.table.state.draft import Piece
from foulee_bridge.table.state.world import Drag, Prompt, Withdrawn

_NO_DRAG = {"drag": None, "mover": None, "group": None, "cut": False}


def ask(piece: Piece, due: Ask, legs: tuple[Leg, ...], drag: Drag | None) -> None:
    """Open a prompt, or bring the open one up to date."""
    old = piece.token.prompt or Prompt.unchecked(id=piece.draft.new_id())
    about = {"drag": drag.id, "mover": drag.mover, "group": drag.group, "cut": drag.cut} if drag else _NO_DRAG
    fields = {"facts": due.facts, "legs": legs, **about}
    if not fields.items() <= vars(old).items():
        revise(piece, old, **fields)


def revise(piece: Piece, prompt: Prompt, **fields: object) -> None:
    piece.token.prompt = prompt.but(**fields, rev=piece.draft.seq)


def close(piece: Piece) -> None:
    piece.token.prompt = None


def tell_withdrawn(piece: Piece, why: str, prompt: Prompt | None = None) -> None:
    """Let its player know why a drag of theirs no longer has its prompt: the open one, by default."""
    prompt = prompt or piece.token.prompt
    if prompt and prompt.drag:
        piece.token.withdrawn = Withdrawn(prompt=prompt.id, why=why)


def restore(piece: Piece, prompt: Prompt | None) -> None:
    piece.token.prompt = prompt
    if prompt:
        piece.token.withdrawn = None
