"""Seats clients in worlds, and answers them."""

import asyncio
from typing import Any

import structlog

from foulee_bridge.core._batch import Batch
from foulee_bridge.core._room import Member, Room
from foulee_bridge.store import StorageError, Store
from foulee_bridge.table import Command, Limits, Query, Refusal, answer

# The worlds that were left last stay in memory, so that a GM who reloads Foundry waits for no replay.
_EMPTY_ROOMS_KEPT = 4

_log = structlog.get_logger()


class Hub:
    """Nothing here awaits, so no request ever sees another half done."""

    def __init__(self, store: Store, limits: Limits, max_worlds: int) -> None:
        self._store = store
        self._limits = limits
        self._max_worlds = max_worlds
        self._titles = store.worlds()
        self._rooms: dict[str, Room] = {}
        self._waiting: list[tuple[Member, Command]] = []

    def worlds(self) -> list[dict[str, Any]]:
        played = {world for world, room in self._rooms.items() if room.foundry}
        return [
            {"world": world, "title": title or world, "connected": world in played}
            for world, title in sorted(self._titles.items())
        ]

    def join(
        self, member: Member, title: str | None = None, instead_of: Member | None = None
    ) -> dict[str, Any]:
        """Seat a member, and return the state and presence. `instead_of` is a seat that it will now leave."""
        self.flush()
        room = self._rooms.get(member.world) or Room(self._store.load(member.world))
        if member.role == "foundry" and room.foundry not in (None, instead_of):
            raise Refusal("slot_taken", "Another Foundry window is already connected to this world.")
        view = room.view_for(member)
        self._register(member.world, title)
        self._rooms[member.world] = room
        room.members.append(member)
        if instead_of:
            self.leave(instead_of)
        room.announce_presence(but=member)
        return {**view, "presence": room.presence()}

    def leave(self, member: Member) -> None:
        self.flush()
        room = self._rooms[member.world]
        room.members.remove(member)
        room.announce_presence()
        if not room.members:
            self._rooms[member.world] = self._rooms.pop(member.world)
            empty = [world for world, each in self._rooms.items() if not each.members]
            for world in empty[:-_EMPTY_ROOMS_KEPT]:
                del self._rooms[world]

    def set_users(self, member: Member, users: list[dict[str, Any]]) -> None:
        if member.role != "foundry":
            raise Refusal("not_applicable", "Only the Foundry connection says who is in the world.")
        member.users = users
        self._rooms[member.world].announce_presence()

    def ask(self, member: Member, query: Query) -> dict[str, Any]:
        room = self._rooms[member.world]
        return room.view_for(member) if query.type == "state" else answer(room.state, query, self._limits)

    def log(self, member: Member, token: str | None, before: int | None, limit: int) -> dict[str, Any]:
        entries, following = self._store.log(member.world, token, before, limit)
        return {"entries": entries, "next": following}

    def submit(self, member: Member, command: Command) -> None:
        """Queue a change. All that arrive in one turn of the event loop share a commit."""
        if not self._waiting:
            asyncio.get_running_loop().call_soon(self.flush)
        self._waiting.append((member, command))

    def flush(self) -> None:
        """Decide, commit and answer every change that waits.

        The sync happens on the event loop: that is quicker than a thread on a fast disk, and on a slow one
        the next batch simply grows.
        """
        if not self._waiting:
            return
        waiting, self._waiting = self._waiting, []
        batch = Batch(self._store, self._limits)
        for member, command in waiting:
            batch.add(self._rooms[member.world], member, command)
        for record in batch.commit_and_send():
            _log.debug("changed", world=record.world, seq=record.event.seq, request=record.request)
            room = self._rooms[record.world]
            room.bytes_since_snapshot += len(record.body)
            if room.snapshot_is_due:
                self._snapshot(record.world, room)

    def _snapshot(self, world: str, room: Room) -> None:
        room.bytes_since_snapshot = 0
        try:
            room.snapshot_bytes = self._store.save_snapshot(world, room.state)
        except Exception as error:
            # The events are safe, so this only costs a slower start.
            _log.warning("no snapshot was saved", world=world, problem=str(error))

    def _register(self, world: str, title: str | None) -> None:
        known = world in self._titles
        if known and title in (None, self._titles[world]):
            return
        if not known and len(self._titles) >= self._max_worlds:
            raise Refusal(
                "limit", f"This bridge keeps at most {self._max_worlds} worlds (FOULEE_MAX_WORLDS)."
            )
        try:
            self._store.name_world(world, title)
        except StorageError:
            # A new title that cannot be saved is no reason to keep a GM out.
            if not known:
                raise
        self._titles[world] = title
