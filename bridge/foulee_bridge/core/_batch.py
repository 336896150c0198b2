"""The changes that share one commit. Until it succeeds, no room and no client knows of them."""

import time
from collections import defaultdict

from foulee_bridge.core._frames import failure, refusal_for, success
from foulee_bridge.core._room import Mail, Member, Room
from foulee_bridge.store import Record, Store
from foulee_bridge.table import Command, Limits, World, decide, encode, evolve


class Batch:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._states: dict[Room, World] = {}
        self._records: dict[tuple[str, str], Record] = {}
        self._mail: Mail = []
        # The replies that are only true if the commit succeeds, by their place in the mail.
        self._provisional: dict[int, str] = {}
        self._replies: list[int] = []

    def add(self, room: Room, sender: Member, command: Command) -> None:
        try:
            stored = self._store.result_of(sender.world, command.id)
            reply = success(command.id, stored or self._decide(room, sender, command))
        except Exception as error:
            stored, reply = None, failure(command.id, refusal_for(error))
        if room in self._states and not stored:
            self._provisional[len(self._mail)] = command.id
        self._replies.append(len(self._mail))
        self._mail.append((sender, reply))

    def _decide(self, room: Room, sender: Member, command: Command) -> bytes:
        key = (sender.world, command.id)
        if key not in self._records:
            before = self._states.get(room, room.state)
            decision = decide(before, command, time.time(), self._limits)
            event = decision.event
            after = evolve(before, event)
            record = Record(sender.world, command.id, event, event.to_json(), encode(decision.result))
            self._mail += room.pushes(before, after, decision, sender)
            self._states[room] = after
            self._records[key] = record
        return self._records[key].result

    def commit_and_send(self) -> list[Record]:
        """Returns what is now on disk."""
        records = list(self._records.values())
        try:
            if records:
                self._store.commit(records)
        except Exception as error:
            self._send(self._withdrawn(error))
            return []
        for room, state in self._states.items():
            room.state = state
        self._send(self._mail)
        return records

    def _withdrawn(self, error: Exception) -> Mail:
        refusal = refusal_for(error)
        mail = list(self._mail)
        for place, request in self._provisional.items():
            mail[place] = (mail[place][0], failure(request, refusal))
        return [mail[place] for place in self._replies]

    @staticmethod
    def _send(mail: Mail) -> None:
        frames: defaultdict[Member, list[bytes]] = defaultdict(list)
        for member, frame in mail:
            frames[member].append(frame)
        for member, own in frames.items():
            member.line.send(*own)
