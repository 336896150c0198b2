"""Character Points and Fate Points: what may be spent, and what is taken from a sheet or given back.

No command charges anything itself. After each one, `keep_accounts` sets what the token's rolls cost against
what has been paid for them, and orders the difference. So a point is paid once however its roll was made, and
comes back however that roll was taken back.
"""

from collections.abc import Iterable
from typing import Any

from foulee_bridge.protocol.errors import Refusal
from foulee_bridge.protocol.relay import Offer, Offers
from foulee_bridge.table.games.referee import Referee
from foulee_bridge.table.games.views import dice_view
from foulee_bridge.table.state.draft import Draft, Piece
from foulee_bridge.table.state.relay import Payment
from foulee_bridge.table.state.world import Prompt, SettledRoll

BOOST_DIE = dice_view("1D", 6, plain=0, points=1)
# What a player's card offers on one roll, where the game system sets no limit.
_USUAL_LIMIT = 2
_MOST_POINTS = 20
_PAYMENTS_KEPT = 200
# The overrides that settle a prompt on a total, for which its points were declared.
_ROLLED = (None, "total", "amend")


def cost(referee: Referee[Any, Any, Any], prompt: Prompt) -> dict[str, int]:
    """By purse."""
    return referee.cost(prompt.facts, prompt.tweaks, prompt.thrown.boosts if prompt.thrown else 0)


def left(payer: Piece, kind: str) -> int | None:
    """What a purse will hold once the orders on their way have reached it. None where the sheet has none."""
    purse = payer.token.profile.purses.get(kind)
    if purse is None:
        return None
    coming = (
        order["changes"].get(purse.path, 0)
        for order in payer.draft.relay.orders.all().values()
        if order["kind"] == "points" and order["token"] == payer.key and order["id"] not in purse.receipts
    )
    return max(0, int(purse.count + sum(coming)))


def lacking(piece: Piece, points: dict[str, int]) -> str | None:
    """The first kind of these points that its payer has too few of."""
    purses = {kind: left(piece.payer, kind) for kind in points}
    return next((kind for kind, has in purses.items() if has is not None and has < points[kind]), None)


def afford(piece: Piece, points: dict[str, int]) -> None:
    if kind := lacking(piece, points):
        count, has = points[kind], left(piece.payer, kind)
        message = f"That takes {count} {kind} point(s), and the sheet has {has}."
        raise Refusal("not_applicable", message, why=f"no_{kind}_points", count=count, left=has)


def as_spent(roll: SettledRoll) -> Prompt:
    """Its prompt, less the points that were declared for dice that a ruling made needless."""
    prompt = roll.prompt
    if prompt.thrown or roll.forced in _ROLLED:
        return prompt
    return prompt.but(tweaks=prompt.tweaks.but(points=0, fate=False))


def spent_on(
    referee: Referee[Any, Any, Any], rolls: Iterable[SettledRoll], held: Prompt | None
) -> dict[str, dict[str, int]]:
    """By roll. An open prompt costs its points once its dice are thrown."""
    made = [*map(as_spent, rolls), *([held] if held and held.thrown else [])]
    return {prompt.id: points for prompt in made if (points := cost(referee, prompt))}


def offers(piece: Piece, prompt: Prompt) -> Offers:
    """A player is held to the limit of points on a roll, and to one kind of them. The GM may allow more."""
    spends, spent = prompt.facts["spends"], cost(piece.referee, prompt).get("character", 0)
    purse = piece.payer.token.profile.purses.get("character")
    has = left(piece.payer, "character")
    most = _MOST_POINTS if has is None else min(_MOST_POINTS, has + (spent if prompt.thrown else 0))
    limit = _USUAL_LIMIT if purse is None or purse.limit is None else purse.limit
    has_fate = "fate" in spends and left(piece.payer, "fate") != 0

    def offer(points: int, *, fate: bool) -> Offer:
        points = points if "points" in spends else 0
        return {"points": points, "fate": fate, "boost": BOOST_DIE if spent < points else None}

    return {
        "player": offer(0 if prompt.tweaks.fate else min(most, limit), fate=has_fate and not spent),
        "gm": offer(most, fate=has_fate),
    }


def keep_accounts(draft: Draft, pieces: dict[str, Piece]) -> None:
    payments = draft.relay.payments
    standing = set()
    for piece in pieces.values():
        token = piece.token
        if not (token.rolls or (token.prompt and token.prompt.thrown)):
            continue
        for roll, points in spent_on(piece.referee, token.rolls, token.prompt).items():
            standing.add(roll)
            _pay(piece, roll, points)
    for roll, paid in payments.all().items():
        if roll not in standing and paid.round is not None and paid.token in pieces:
            piece = pieces[paid.token]
            if piece.changed_clock:
                payments.put(roll, paid.but(round=None))
            elif paid.round >= (piece.token.round or 0):
                _order(draft, paid.payer, paid.points)
                payments.put(roll, None)
    payments.keep_newest(_PAYMENTS_KEPT)


def _pay(piece: Piece, roll: str, points: dict[str, int]) -> None:
    payments = piece.draft.relay.payments
    paid = payments.get(roll) or Payment(token=piece.key, payer=piece.payer.key, points={}, round=None)
    if paid.payer == paid.token:
        # A creature's new token takes over its rolls.
        paid = paid.but(payer=piece.key)
    change = {kind: paid.points.get(kind, 0) - points.get(kind, 0) for kind in paid.points | points}
    _order(piece.draft, paid.payer, change)
    payments.put(roll, paid.but(token=piece.key, points=points, round=piece.token.round))


def _order(draft: Draft, payer: str, change: dict[str, int]) -> None:
    """Points that the sheet does not show are the player's to count."""
    piece = draft.present(payer)
    purses = piece.token.profile.purses if piece else {}
    if changes := {purses[kind].path: count for kind, count in change.items() if count and kind in purses}:
        draft.order_relay("points", token=payer, changes=changes)
