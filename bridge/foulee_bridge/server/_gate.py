"""Who may come in, and to which worlds."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from foulee_bridge._settings import Settings
from foulee_bridge.core import Hello
from foulee_bridge.server._addresses import Addresses, is_loopback
from foulee_bridge.server._allowance import Allowance
from foulee_bridge.server._keyring import Keyring, Pairing, digest
from foulee_bridge.table import Refusal

_MINUTE = 60
# All callers together get this many callers' worth of guesses, since one page can own many origins.
_CALLERS_WORTH = 20
_CALLERS_REMEMBERED = 1_000


@dataclass(frozen=True)
class Caller:
    """What the handshake says of a client."""

    address: str
    host: str
    origin: str | None


@dataclass(frozen=True)
class Access:
    """Leave to enter one `world`, or all if None. It rests on a `pairing`, an unspent `code`, or neither."""

    world: str | None
    pairing: Pairing | None = None
    code: Path | None = None


class Gate:
    def __init__(self, settings: Settings, addresses: Addresses, shared_secrets: Sequence[str]) -> None:
        self._keyring = Keyring(settings.data)
        self._addresses = addresses
        self._shared = [digest(secret) for secret in shared_secrets]
        self._all_guesses = Allowance(settings.max_guesses * _CALLERS_WORTH, _MINUTE)
        self._guesses_of = lru_cache(_CALLERS_REMEMBERED)(lambda *_: Allowance(settings.max_guesses, _MINUTE))

    def admit(self, hello: Hello, caller: Caller, held: Access | None) -> Access:
        """`held` is what this connection has proved already, which it need not prove again."""
        if hello.code:
            access = self._by_code(hello.code, hello, caller)
        elif hello.secret:
            access = self._by_secret(hello.secret, caller)
        elif held:
            access = held
        else:
            raise _unauthorized("`hello` needs a secret or a pairing code.")
        if access.world not in (None, hello.world):
            raise _unauthorized("That secret was paired with another world: pair this one with a new code.")
        return access

    def redeem(self, access: Access, hello: Hello, caller: Caller) -> tuple[Access, dict[str, str]]:
        """Spend the code, if there is one. Gives the lasting access, and what to add to the reply."""
        if access.code is None:
            return access, {}
        try:
            secret, pairing = self._keyring.redeem(access.code, access.world, caller.origin, hello.name)
        except OSError as error:
            raise Refusal("storage", f"The pairing could not be saved: {error.strerror}.") from error
        return Access(access.world, pairing), {"secret": secret}

    def is_revoked(self, access: Access) -> bool:
        return access.pairing is not None and self._keyring.is_revoked(access.pairing)

    def _by_code(self, typed: str, hello: Hello, caller: Caller) -> Access:
        if not self._addresses.may_pair(caller.origin):
            raise _unauthorized("A page without an http or https address cannot be paired.")
        own = self._guesses_of("code", caller.address, caller.origin)
        if not (own.take() and self._all_guesses.take()):
            raise _unauthorized("Too many wrong pairing codes were tried: wait a minute, then try again.")
        code = self._keyring.find_code(typed, hello.role)
        if code is None:
            raise _unauthorized("That pairing code is wrong, used or expired: `foulee pair` gives a new one.")
        own.give_back()
        self._all_guesses.give_back()
        if hello.role == "console" and self._addresses.is_our_page(caller.origin, caller.host):
            return Access(None, code=code)
        if hello.world is None and caller.origin is not None:
            raise _unauthorized("Only the bridge's own console page can be paired with every world.")
        return Access(hello.world, code=code)

    def _by_secret(self, secret: str, caller: Caller) -> Access:
        if pairing := self._keyring.find_pairing(secret):
            if pairing.origin != caller.origin:
                raise _unauthorized("That secret was paired at another address: pair again with a new code.")
            return Access(pairing.world, pairing)
        if not self._addresses.may_use_shared_secret(caller.origin):
            # The same answer for the right secret as for a wrong one, or any page could guess at it.
            raise _unauthorized(
                "That secret is not paired with this page: pair with a code, or list the page in "
                "FOULEE_ALLOWED_ORIGINS to use FOULEE_SECRET."
            )
        # A person chose FOULEE_SECRET, so it may be weak: other machines get few guesses at it.
        guesses = self._guesses_of("secret", caller.address, None)
        if not guesses.take() and not is_loopback(caller.address):
            raise _unauthorized("Too many wrong secrets were tried: wait a minute, then try again.")
        offered = digest(secret)
        if not any(hmac.compare_digest(offered, shared) for shared in self._shared):
            raise _unauthorized("That secret is wrong or was revoked: `foulee pair` gives a new code.")
        guesses.give_back()
        return Access(None)


def _unauthorized(message: str) -> Refusal:
    return Refusal("unauthorized", message)
