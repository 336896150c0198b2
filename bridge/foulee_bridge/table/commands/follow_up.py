"""What follows from any command, for the tokens that it touched: points, cards, and dice to be thrown."""

from foulee_bridge.table.commands import automatic, cards, points
from foulee_bridge.table.state.draft import Draft


def follow_up(draft: Draft) -> None:
    """Only for tokens that a relay described: a script in Foundry's place does all this itself."""
    pieces = {piece.key: piece for piece in draft.touched() if piece.token.profile.relayed}
    if pieces or draft.removes():
        points.keep_accounts(draft, pieces)
        cards.keep_cards(draft, pieces)
        automatic.order_throws(draft, pieces)
