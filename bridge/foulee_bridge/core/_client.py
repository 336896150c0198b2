"""One client's requests, from its `hello` to its leaving: each frame goes to what answers it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Protocol, cast

from foulee_bridge.core._frames import failure, refusal_for, success
from foulee_bridge.core._hub import Hub
from foulee_bridge.core._requests import (
    PROTOCOL,
    Beat,
    Export,
    FingerprintOf,
    Hello,
    Import,
    Log,
    Presence,
    View,
    asker_of,
    read_envelope,
    salvage_id,
    validate,
)
from foulee_bridge.core._room import Line, Member
from foulee_bridge.core._scratch import ScratchStore
from foulee_bridge.core._surroundings import Surroundings
from foulee_bridge.core._transfer import Upload, fingerprint
from foulee_bridge.core._turns import Turns
from foulee_bridge.core.permissions import permitted
from foulee_bridge.protocol.state import UserView
from foulee_bridge.table import COMMAND_TYPES, Query, Refusal, Survey


class Gatekeeper(Protocol):
    """An engine's say in one client's `hello`. The first two may raise a `Refusal`."""

    def admit(self, hello: Hello) -> None:
        """Called before the client enters its world."""

    def welcome(self, hello: Hello) -> dict[str, Any]:
        """Called once it has entered. Gives what to add to the reply."""

    def greeted(self, hello: Hello | None, refusal: Refusal | None) -> None:
        """Called after the reply. `hello` is None if it could not be read."""


class Client:
    """Its methods return at once: the work waits its turn, and answers go down the line."""

    def __init__(
        self, surroundings: Surroundings, hub: Hub, turns: Turns, line: Line, gatekeeper: Gatekeeper
    ) -> None:
        self._surroundings = surroundings
        self._hub = hub
        self._has_own_hub = False
        self._turns = turns
        self._line = line
        self._gatekeeper = gatekeeper
        self._member: Member | None = None
        self._upload = Upload(surroundings.store)
        self._is_admitted = False
        self._is_shut_out = False

    def receive(self, frame: str | bytes) -> None:
        self._turns.add(partial(self._dispatch, frame))

    def refuse(self, frame: str | bytes, refusal: Refusal) -> None:
        """Answer a frame with this refusal, in its turn."""
        self._turns.add(partial(self._reply, failure(salvage_id(frame), refusal)))

    def leave(self) -> None:
        self._turns.add(self._leave)

    async def _leave(self) -> None:
        await self._upload.drop()
        if member := self._member:
            self._member = None
            await self._hub.leave(member)
            self._surroundings.logger.info("disconnected", role=member.role, world=member.world)

    async def _dispatch(self, frame: str | bytes) -> None:
        if self._is_shut_out:
            return
        request = None
        try:
            fields = read_envelope(frame, self._surroundings.capacity.nesting)
            request, kind = fields["id"], fields["type"]
            if fields.get("asker") is not None and self._is_admitted:
                fields = permitted(asker_of(fields), fields)
            if kind == "hello":
                await self._greet(fields)
            elif not self._is_admitted:
                raise Refusal("unauthorized", "Say `hello` first.")
            elif kind in COMMAND_TYPES:
                await self._hub.submit(self._in_world(), validate(fields))
                if self._has_own_hub:
                    # The end of a turn commits only for the hub that all share.
                    await self._hub.flush()
            elif kind == "import":
                await self._import(self._in_world(), validate(fields))
            else:
                await self._reply(success(request, await self._answer(validate(fields))))
        except Exception as error:
            refusal = refusal_for(error, self._surroundings.logger)
            await self._reply(failure(salvage_id(frame) if request is None else request, refusal))

    async def _reply(self, frame: bytes) -> None:
        """Send a reply, after those of the changes that were asked for earlier."""
        await self._hub.flush()
        self._line.send(frame)

    def _in_world(self) -> Member:
        if self._member is None:
            raise Refusal("unauthorized", "Say `hello` again, naming a world.")
        return self._member

    async def _answer(
        self, request: Beat | Presence | View | Log | Export | FingerprintOf | Survey | Query
    ) -> Mapping[str, Any]:
        hub = self._hub
        await hub.flush()
        match request:
            case Beat():
                return {}
            case Presence():
                hub.set_users(self._in_world(), [cast(UserView, user.model_dump()) for user in request.users])
                return {}
            case View():
                return hub.view(self._in_world(), request.tab, request.viewer)
            case Survey():
                hub.survey(self._in_world(), request)
                return {}
            case Log():
                return await hub.log(self._in_world(), request)
            case Export():
                return await hub.export(self._in_world(), request.after)
            case FingerprintOf():
                return await fingerprint(self._surroundings.store, self._in_world().world, request.seq)
            case _:
                return hub.ask(self._in_world(), request)

    async def _import(self, member: Member, request: Import) -> None:
        changes = await self._hub.take_part(member, self._upload, request)
        await self._reply(success(request.id, {"changes": changes}))
        if request.last:
            self._hub.announce_replacement(member)

    async def _greet(self, fields: dict[str, Any]) -> None:
        hello, refusal, details = None, None, {}
        try:
            # Looked at first, since another protocol's `hello` may hold other fields.
            theirs = fields.get("protocol")
            if type(theirs) is int and theirs != PROTOCOL:
                details["update"] = "bridge" if theirs > PROTOCOL else "module"
                message = (
                    f"The module and the bridge speak different protocols: update the {details['update']}."
                )
                raise Refusal("protocol_mismatch", message)
            hello = validate(fields)
            await self._reply(success(hello.id, await self._enter(hello)))
        except Exception as error:
            refusal = refusal_for(error, self._surroundings.logger)
            self._is_shut_out = refusal.code == "unauthorized"
            await self._reply(failure(fields["id"], refusal, **details))
        self._gatekeeper.greeted(hello, refusal)

    def _take_scratch_table(self) -> None:
        if self._is_admitted:
            raise Refusal("not_applicable", "Only a connection's first `hello` can ask for a scratch table.")
        self._surroundings = replace(self._surroundings, store=ScratchStore())
        self._hub, self._has_own_hub = Hub(self._surroundings), True
        self._upload = Upload(self._surroundings.store)

    async def _enter(self, hello: Hello) -> dict[str, Any]:
        self._gatekeeper.admit(hello)
        if hello.scratch:
            self._take_scratch_table()
        hub = self._hub
        member = None
        if hello.world is not None and not hello.pair_only:
            member = Member(self._line, hello.world, hello.role, hello.name, hello.watch, hello.relay)
            result = await hub.join(member, hello.title, instead_of=self._member)
        else:
            result = {"worlds": [] if hello.pair_only else await hub.worlds()}
            if self._member:
                await hub.leave(self._member)
        self._member = None
        await self._upload.drop()
        try:
            # Last, so that a taken slot does not use up a pairing code.
            extra = self._gatekeeper.welcome(hello)
        except Refusal:
            if member:
                await hub.leave(member)
            raise
        self._member, self._is_admitted = member, True
        return {**result, **extra}
