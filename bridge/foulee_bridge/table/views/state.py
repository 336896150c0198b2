"""The state as clients see it. Views share parts with the state and with caches: never change one."""

from collections.abc import Iterable
from typing import cast

from foulee_bridge.protocol.catalogue import Catalogue
from foulee_bridge.protocol.fields import Json
from foulee_bridge.protocol.prompts import Dice, PromptView
from foulee_bridge.protocol.pushes import UpdatePush
from foulee_bridge.protocol.state import ClockView, NoticeView, SheetView, StateView, TokenView
from foulee_bridge.table.games.catalogue import catalogue_view
from foulee_bridge.table.games.memo import by_identity
from foulee_bridge.table.games.referee import PREPARED
from foulee_bridge.table.games.registry import GAMES, Settings, Sheet
from foulee_bridge.table.sheets.reading import wanted
from foulee_bridge.table.state.draft import serial_of
from foulee_bridge.table.state.events import Event
from foulee_bridge.table.state.reverts import changes_revertible, revertible
from foulee_bridge.table.state.world import (
    Notice,
    Prompt,
    Token,
    World,
    label_of,
    referee_of,
)
from foulee_bridge.table.views.chase import changed_chases, chases_view
from foulee_bridge.table.views.goals import map_view
from foulee_bridge.table.views.segments import changed_tracks, timing_view

_DRAGS_SHOWN = 20
# More than a round can hold, but a fight by segments has no rounds.
_ROLLS_SHOWN = 10


def state_view(world: World) -> StateView:
    tokens = world.tokens.items()
    notices = [_notice_view(key, token, notice) for key, token in tokens for notice in token.notices]
    return {
        "seq": world.seq,
        "settings": world.settings.model_dump(),
        "catalogue": _catalogue(world),
        "clocks": {key: _clock_view(world, key) for key in world.clocks},
        "chases": chases_view(world),
        "tokens": {key: token_view(world.settings, key, token) for key, token in tokens},
        "prompts": [prompt_view(key, token, token.prompt) for key, token in tokens if token.prompt],
        "notices": sorted(notices, key=lambda notice: serial_of(notice["id"])),
        "revertible": revertible(world),
    }


def update_view(before: World, after: World, event: Event) -> UpdatePush:
    """The `update` push for one event, without its bands."""
    update: Json = {"type": "update", "seq": event.seq}
    if event.settings is not None:
        update |= {
            "settings": after.settings.model_dump(),
            "catalogue": _catalogue(after),
        }
    clocks = {
        key: _clock_view(after, key) if key in after.clocks else None
        for key in (*event.clocks, *sorted(changed_tracks(before, after, event) - event.clocks.keys()))
    }
    tokens: Json = {}
    prompts: Json = {}
    notices: Json = {}
    for key in touched(after, event):
        old, new = before.tokens.get(key), after.tokens.get(key)
        tokens[key] = new and token_view(after.settings, key, new)
        renamed = old is None or new is None or old.profile is not new.profile or old.driver is not new.driver
        if old and old.prompt and (renamed or (new and new.prompt is not old.prompt)):
            # It may have passed to another token, which has been looked at already.
            prompts.setdefault(old.prompt.id, None)
        if new and new.prompt and (renamed or (old and new.prompt is not old.prompt)):
            prompts[new.prompt.id] = prompt_view(key, new, new.prompt)
        if renamed or (old and new and old.notices is not new.notices):
            for notice in old.notices if old else ():
                notices.setdefault(notice.id, None)
            notices |= {notice.id: _notice_view(key, new, notice) for notice in new.notices} if new else {}
    entries = [vars(entry) for entry in event.entries]
    parts = {"clocks": clocks, "tokens": tokens, "prompts": prompts, "notices": notices, "entries": entries}
    if (
        after.reverts is not before.reverts
        or event.settings
        or changes_revertible(before, after, event.tokens)
    ):
        update["revertible"] = revertible(after)
    parts["chases"] = changed_chases(before, after, event)
    return cast(UpdatePush, update | {name: part for name, part in parts.items() if part})


def _catalogue(world: World) -> Catalogue:
    ruleset = world.settings.ruleset
    numbers = list(GAMES[ruleset].terrain_numbers(world.settings))
    return {**catalogue_view(ruleset), "terrain_numbers": numbers, "sources": wanted()}


def labels(world: World) -> dict[str, str]:
    """Of the tokens that the log can name, deleted ones included."""
    deleted = {key: label_of(each.name, each.number) for key, each in world.deleted.items()}
    return deleted | {key: token.profile.label for key, token in world.tokens.items()}


def opened_prompts(before: World, after: World, event: Event) -> list[PromptView]:
    opened = []
    for key in event.tokens:
        old, new = before.tokens.get(key), after.tokens.get(key)
        if new and new.prompt and not (old and old.prompt and old.prompt.id == new.prompt.id):
            opened.append(prompt_view(key, new, new.prompt))
    return opened


def touched(after: World, event: Event) -> Iterable[str]:
    return event.tokens if event.settings is None else after.tokens


def token_view(settings: Settings, key: str, token: Token) -> TokenView:
    profile, referee = token.profile, referee_of(settings, token)
    view = {
        "token": key,
        "name": profile.name,
        "label": profile.label,
        "sheet": _sheet_view(profile.sheet),
        "kind": referee.kind,
        "owners": list(profile.owners),
        "scene": profile.scene,
        "clock": token.clock,
        "round": token.round,
        "rev": token.rev,
        "exempt": token.house.exempt,
        "modifier": token.house.modifier,
        "missing": [name for name in referee.catalogue["needs"] if getattr(profile.sheet, name) is None],
        "mode": token.tally.mode,
        "covered": token.tally.covered,
        "terrain": token.tally.terrain,
        "drags": [drag.id for drag in token.drags[-_DRAGS_SHOWN:]],
        "rolls": [
            {
                "id": roll.prompt.id,
                "prompt": prompt_view(key, token, roll.prompt),
                "total": roll.total,
                "outcome": roll.outcome,
                "covered": roll.covered,
                "forced": roll.forced,
                "ruling": roll.ruling,
            }
            for roll in token.rolls[-_ROLLS_SHOWN:]
        ],
        "withdrawn": token.withdrawn and vars(token.withdrawn),
        "riding": token.ride is not None,
        "carrier": token.ride and token.ride.on,
        "pilot": bool(token.ride and token.ride.pilot),
        "riders": list(token.riders),
        "piloted_by": token.driver and token.driver.token,
        **map_view(token),
        **referee.view(),
    }
    return cast(TokenView, view)


@by_identity
def _sheet_view(sheet: Sheet) -> SheetView:
    return sheet.model_dump(mode="json", exclude_defaults=True)


def prompt_view(key: str, token: Token, prompt: Prompt) -> PromptView:
    view = {
        **prompt.facts,
        "id": prompt.id,
        "rev": prompt.rev,
        "token": key,
        "name": token.profile.name,
        "label": token.profile.label,
        "clock": token.clock,
        "round": token.round,
        "drag": prompt.drag,
        "mover": prompt.mover,
        "group": prompt.group,
        "leg": prompt.legs[0].metres if prompt.legs else None,
        "cut": prompt.cut,
        "pilot": token.driver and token.driver.token,
        "prepared": {name: value for name, value in vars(prompt.tweaks).items() if name in PREPARED},
        "thrown": prompt.thrown and prompt.thrown.dump(),
        **({"stretch": prompt.legs[0].name} if prompt.legs and prompt.legs[0].name else {}),
    }
    return cast(PromptView, view)


def _notice_view(key: str, token: Token, notice: Notice) -> NoticeView:
    alert = notice.alert
    return {
        "id": notice.id,
        "token": key,
        "name": token.profile.name,
        "label": token.profile.label,
        "round": notice.round,
        "code": alert.code,
        "data": alert.data,
        "choices": list(alert.choices),
        "dice": cast("Dice | None", alert.dice),
        "consequence": "apply" in alert.choices,
    }


def _clock_view(world: World, key: str) -> ClockView:
    fields = world.clocks[key].dump(exclude={"listed", "pursuit", "turned", "segments"})
    return cast(ClockView, {"clock": key, **fields, **timing_view(world, key)})
