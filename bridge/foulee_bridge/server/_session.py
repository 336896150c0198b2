"""One connection, from its `hello` to its close."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

import structlog
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from foulee_bridge._module import PROTOCOL, version
from foulee_bridge._settings import Settings
from foulee_bridge.core import HEARTBEAT, Hub, Member, failure, refusal_for, success
from foulee_bridge.server._allowance import Allowance
from foulee_bridge.server._attempts import Attempt, Attempts
from foulee_bridge.server._gate import Caller, Gate, Grant
from foulee_bridge.server._line import SocketLine
from foulee_bridge.server._requests import Beat, Hello, Log, Presence, read_envelope, salvage_id, validate
from foulee_bridge.table import COMMAND_TYPES, Query, Refusal

_MISSED_HEARTBEATS = 3
# How many requests of one client are read before the others get their turn.
_TURN = 32
# A client may send this many seconds' worth of its rate at once.
_BURST_SECONDS = 20

_log = structlog.get_logger()


@dataclass
class House:
    """What all sessions share. Strangers have yet to prove themselves, and are listed oldest first."""

    settings: Settings
    hub: Hub
    gate: Gate
    attempts: Attempts
    strangers: dict["Session", None] = field(default_factory=dict)
    admitted: set["Session"] = field(default_factory=set)


class Session:
    def __init__(self, house: House, socket: ServerConnection, caller: Caller) -> None:
        self.line = SocketLine(socket, house.settings.max_unread_bytes)
        self._house = house
        self._socket = socket
        self._caller = caller
        self._grant: Grant | None = None
        self._member: Member | None = None
        self._watches = False
        self._is_dismissed = False
        self._unanswered_heartbeats = 0
        self._read_this_turn = 0
        self._rate = Allowance(house.settings.max_rate * _BURST_SECONDS, _BURST_SECONDS)

    async def run(self) -> None:
        house, loop = self._house, asyncio.get_running_loop()
        if len(house.strangers) >= house.settings.max_connections:
            # The oldest makes way, so that idle strangers cannot keep a GM out.
            next(iter(house.strangers)).dismiss("Too many connections are waiting.")
        house.strangers[self] = None
        deadline = loop.call_later(house.settings.hello_seconds, self._check_greeted)
        try:
            while True:
                frame = await self._socket.recv()
                if self._is_dismissed:
                    continue
                if not self._read_this_turn:
                    loop.call_soon(self._end_turn)
                self._read_this_turn += 1
                self._unanswered_heartbeats = 0
                self._receive(frame)
                if self._read_this_turn >= _TURN:
                    await asyncio.sleep(0)
        except ConnectionClosed:
            pass
        finally:
            deadline.cancel()
            house.strangers.pop(self, None)
            house.admitted.discard(self)
            if self._member:
                house.hub.leave(self._member)
                _log.info("disconnected", role=self._member.role, world=self._member.world)

    def dismiss(self, reason: str, code: CloseCode = CloseCode.POLICY_VIOLATION) -> None:
        """Close the connection, and heed nothing more that it has sent."""
        self._is_dismissed = True
        self._house.strangers.pop(self, None)
        self._house.hub.flush()
        self.line.close(code, reason)

    def heartbeat(self) -> None:
        if not self._watches:
            return
        if self._unanswered_heartbeats >= _MISSED_HEARTBEATS:
            self.line.drop("it does not answer heartbeats")
        self._unanswered_heartbeats += 1
        self.line.send(HEARTBEAT)

    def check_pairing(self) -> None:
        if self._grant and not self._is_dismissed and self._house.gate.is_revoked(self._grant):
            self.dismiss("This pairing was revoked.")

    def _check_greeted(self) -> None:
        if self._grant is None:
            self.dismiss("No hello came in time.")

    def _end_turn(self) -> None:
        self._read_this_turn = 0

    def _receive(self, frame: str | bytes) -> None:
        request = None
        try:
            fields = read_envelope(frame, self._house.settings.max_nesting)
            request, kind = fields["id"], fields["type"]
            # A client that waits for each reply never has two requests in one turn of the loop.
            if self._read_this_turn > 1 and not self._rate.take():
                limit = self._house.settings.max_rate
                raise Refusal("limit", f"Send at most {limit} requests a second (FOULEE_MAX_RATE).")
            if kind == "hello":
                self._greet(fields, frame)
            elif self._grant is None:
                raise Refusal("unauthorized", "Say `hello` first.")
            elif kind in COMMAND_TYPES:
                self._house.hub.submit(self._seat(), validate(kind, frame))
            else:
                self._reply(success(request, self._answer(validate(kind, frame))))
        except Exception as error:
            self._reply(failure(salvage_id(frame) if request is None else request, refusal_for(error)))

    def _reply(self, frame: bytes) -> None:
        """Send a reply, after those of the changes that were asked for earlier."""
        self._house.hub.flush()
        self.line.send(frame)

    def _seat(self) -> Member:
        if self._member is None:
            raise Refusal("unauthorized", "Say `hello` again, naming a world.")
        return self._member

    def _answer(self, request: Beat | Presence | Log | Query) -> dict[str, Any]:
        hub = self._house.hub
        hub.flush()
        match request:
            case Beat():
                return {}
            case Presence():
                hub.set_users(self._seat(), [user.model_dump() for user in request.users])
                return {}
            case Log():
                return hub.log(self._seat(), request.token, request.before, request.limit)
            case _:
                return hub.ask(self._seat(), request)

    def _greet(self, fields: dict[str, Any], frame: str | bytes) -> None:
        attempt = Attempt(origin=self._caller.origin)
        details = {}
        try:
            # Looked at first, since another protocol's `hello` may hold other fields.
            theirs = fields.get("protocol")
            if type(theirs) is int and theirs != PROTOCOL:
                details["update"] = "bridge" if theirs > PROTOCOL else "module"
                message = (
                    f"The module and the bridge speak different protocols: update the {details['update']}."
                )
                raise Refusal("protocol_mismatch", message)
            hello: Hello = validate("hello", frame)
            attempt.role, attempt.world, attempt.version = hello.role, hello.world, hello.version
            self._reply(success(hello.id, self._enter(hello)))
        except Exception as error:
            refusal = refusal_for(error)
            attempt.problem = refusal.message
            self._reply(failure(fields["id"], refusal, **details))
            if refusal.code == "unauthorized":
                self.dismiss("Not authorised.")
        self._house.attempts.note(attempt)

    def _enter(self, hello: Hello) -> dict[str, Any]:
        house = self._house
        grant = house.gate.admit(hello, self._caller, self._grant)
        limit = house.settings.max_connections
        if self not in house.admitted and len(house.admitted) >= limit:
            raise Refusal("limit", f"This bridge takes at most {limit} connections (FOULEE_MAX_CONNECTIONS).")
        member = None
        if hello.world is not None:
            member = Member(self.line, hello.world, hello.role, hello.name, hello.watch)
            result = house.hub.join(member, hello.title, instead_of=self._member)
        else:
            result = {"worlds": house.hub.worlds()}
            if self._member:
                house.hub.leave(self._member)
        self._member = None
        try:
            # Last, so that a taken slot does not use up a code.
            self._grant, secret = house.gate.redeem(grant, hello, self._caller)
        except Refusal:
            if member:
                house.hub.leave(member)
            raise
        self._member, self._watches = member, hello.watch
        house.strangers.pop(self, None)
        house.admitted.add(self)
        return {**result, "version": version(), **secret}
