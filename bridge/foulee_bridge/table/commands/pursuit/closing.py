"""The end of a chase: the card that tells its players how it went, and the way back from a mis-click."""

from pydantic_core import to_jsonable_python

from foulee_bridge.table.commands import clocks
from foulee_bridge.table.commands.cards import foundry_id
from foulee_bridge.table.commands.pursuit import scenes
from foulee_bridge.table.commands.pursuit.requests import EndChase
from foulee_bridge.table.commands.pursuit.setup import log_override
from foulee_bridge.table.commands.requests import Command, End, SetRound
from foulee_bridge.table.pursuit.chase import Chase
from foulee_bridge.table.state.draft import Draft
from foulee_bridge.table.state.reverts import difference
from foulee_bridge.table.state.world import EndRevert
from foulee_bridge.table.views.story import story_view


def end_chase(draft: Draft, request: EndChase) -> None:
    """A combat in Foundry's tracker goes on, as a fight."""
    key, clock = request.clock, draft.clock(request.clock)
    if clock.tracker:
        log_override(draft, request)
        clocks.set_round(
            draft, SetRound(id=request.id, type="round", clock=key, round=clock.round, chase=False)
        )
        draft.put_clock(key, draft.clock(key).but(pursuit=None))
    else:
        clocks.end(draft, End(id=request.id, type="end", clock=key))


def close_chases(draft: Draft, command: Command) -> None:
    """After any command, for each chase that it ended."""
    world = draft.world
    for key, clock in world.clocks.items() if draft.clocks is not world.clocks else ():
        if clock.chase and clock.pursuit and not (key in draft.clocks and draft.clocks[key].pursuit):
            story = _tell_story(draft, Chase(key, clock, world.tokens, world.settings, world.grounds))
            scenes.leave_where_they_are(draft, key)
            # A combat that Foundry has deleted cannot come back.
            if isinstance(command, EndChase) or (isinstance(command, End) and not clock.tracker):
                _remember_end(draft, key, story)


def _tell_story(draft: Draft, chase: Chase) -> str | None:
    """Gives the id of its chat message, if it has readers and anything to tell."""
    profiles = (token.profile for token in chase.tokens.values())
    readers = sorted({user for profile in profiles if profile.relayed for user in profile.owners})
    if not (readers and (story := story_view(chase))):
        return None
    message = foundry_id(draft.new_id())
    draft.order_relay("story", message=message, readers=readers, story=to_jsonable_python(story))
    return message


def _remember_end(draft: Draft, key: str, story: str | None) -> None:
    """Only the latest end is kept, since it holds all the rounds of its chase."""
    known, seq = draft.world.tokens, draft.seq
    changes = (
        difference(seq, each.key, known[each.key], each.token, whole=True)
        for each in draft.touched()
        if each.token != known[each.key]
    )
    draft.reverts = tuple(each for each in draft.reverts if not isinstance(each, EndRevert))
    ended, left, tokens = draft.world.clocks[key], draft.clocks.get(key), tuple(filter(None, changes))
    draft.remember(EndRevert(seq=seq, clock=key, ended=ended, left=left, tokens=tokens, story=story))
