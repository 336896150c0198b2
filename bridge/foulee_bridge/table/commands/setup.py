"""A world's settings, and its tokens as Foundry describes them."""

from foulee_bridge.protocol.fields import Json
from foulee_bridge.table.commands.clocks import clear_round, find_clock, strike_off
from foulee_bridge.table.commands.flow import can_keep_prompt, rejudge, withdraw
from foulee_bridge.table.commands.requests import Configure, Forget, PutToken
from foulee_bridge.table.games.referee import Adjustments
from foulee_bridge.table.sheets.reading import read
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.world import Profile, SettingsRevert, TokenRevert


def configure(draft: Draft, request: Configure) -> None:
    given, old = request.settings.model_dump(exclude_unset=True), draft.settings.model_dump()
    changed = {name: value for name, value in given.items() if value != old[name]}
    if changed:
        draft.log("configure", {"settings": changed})
        apply_settings(draft, changed)
        draft.remember(
            SettingsRevert(seq=draft.seq, before={name: old[name] for name in changed}, after=changed)
        )


def apply_settings(draft: Draft, changed: Json) -> None:
    pieces = [draft.piece(key) for key in draft.world.tokens]
    if "ruleset" in changed:
        for piece in pieces:
            withdraw(piece)
            clear_round(piece)
            token = piece.token
            token.ledger, token.notices, token.past, token.gone = None, (), (), 0
            # A modifier that hinders in one game may help in another.
            token.house = Adjustments(exempt=token.house.exempt)
        draft.reverts = tuple(each for each in draft.reverts if not isinstance(each, TokenRevert))
    draft.settings = draft.settings.but(**changed)
    for piece in pieces:
        rejudge(piece)


def put_token(draft: Draft, request: PutToken) -> None:
    name = request.token if request.name is None else request.name
    profile = Profile(name=name, sheet=request.sheet, owners=request.owners, scene=request.scene)
    profile = profile.but(hidden=request.hidden, relayed=request.relayed)
    if request.source:
        reading = read(request.source)
        profile = profile.but(sheet=reading.sheet, purses=reading.purses, piloting=reading.piloting)
    if request.token not in draft.world.tokens:
        find_clock(draft.add(request.token, profile))
        return
    piece = draft.piece(request.token)
    old, piece.token.profile = piece.token.profile, profile
    if not can_keep_prompt(piece):
        # Dice already thrown count under the sheet that they were thrown with.
        piece.token.profile = old
        if withdrawn := withdraw(piece):
            piece.notify(withdrawn)
        piece.token.profile = profile
    rejudge(piece)


def forget(draft: Draft, request: Forget) -> None:
    if request.token in draft.world.tokens:
        draft.remove(request.token)
        for key, clock in draft.clocks.items():
            if request.token in clock.tokens:
                strike_off(draft, key, request.token)
        gone = [
            each for each in draft.reverts if isinstance(each, TokenRevert) and each.token == request.token
        ]
        draft.reverts = tuple(each for each in draft.reverts if each not in gone)
