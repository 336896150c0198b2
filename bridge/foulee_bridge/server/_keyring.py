"""Pairing codes and the secrets that they earn.

Each is one file that holds only a digest, so `foulee pair` and `foulee revoke` need no lock and no line to
a running bridge: adding a file issues a code, and deleting one revokes a pairing.
"""

import hashlib
import hmac
import secrets
import time
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from foulee_bridge.server._files import write_private

# No 0, 1, I, L, O or U: nothing that is misread from a screen.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_ID_LENGTH = 8

_Model = TypeVar("_Model", bound=BaseModel)


class _Code(BaseModel):
    digest: str
    role: str
    expires: float


class Pairing(BaseModel):
    """What a secret opens: one `world`, or all if None, from one `origin`."""

    digest: str
    world: str | None
    origin: str | None
    name: str | None
    created: float

    @property
    def id(self) -> str:
        return self.digest[:_ID_LENGTH]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _code_digest(typed: str) -> str:
    return digest("".join(filter(str.isalnum, typed)).upper())


def _read(path: Path, model: type[_Model]) -> _Model | None:
    try:
        return model.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None


class Keyring:
    def __init__(self, data: Path) -> None:
        self._codes = data / "codes"
        self._pairings = data / "pairings"

    def issue_code(self, seconds: float) -> str:
        """A code that pairs one Foundry world and one console."""
        self._live_codes()
        code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(2))
        for role in ("foundry", "console"):
            entry = _Code(digest=_code_digest(code), role=role, expires=time.time() + seconds)
            write_private(self._codes / f"{secrets.token_hex(8)}.json", entry.model_dump_json().encode())
        return code

    def find_code(self, typed: str, role: str) -> Path | None:
        """The file to hand to `redeem`, if that code is good for that role."""
        offered = _code_digest(typed)
        for path, code in self._live_codes().items():
            if hmac.compare_digest(code.digest, offered) and code.role == role:
                return path
        return None

    def redeem(
        self, code: Path, world: str | None, origin: str | None, name: str | None
    ) -> tuple[str, Pairing]:
        """Spend a code, and return the new secret with its pairing."""
        secret = secrets.token_urlsafe(32)
        pairing = Pairing(digest=digest(secret), world=world, origin=origin, name=name, created=time.time())
        write_private(self._path(pairing.digest), pairing.model_dump_json().encode())
        code.unlink(missing_ok=True)
        return secret, pairing

    def find_pairing(self, secret: str) -> Pairing | None:
        offered = digest(secret)
        pairing = _read(self._path(offered), Pairing)
        return pairing if pairing and hmac.compare_digest(pairing.digest, offered) else None

    def pairings(self) -> list[Pairing]:
        found = (_read(path, Pairing) for path in self._pairings.glob("*.json"))
        return sorted(filter(None, found), key=lambda pairing: pairing.created)

    def is_revoked(self, pairing: Pairing) -> bool:
        return not self._path(pairing.digest).exists()

    def revoke(self, pairing: Pairing) -> None:
        self._path(pairing.digest).unlink(missing_ok=True)

    def _path(self, secret_digest: str) -> Path:
        return self._pairings / f"{secret_digest[: 2 * _ID_LENGTH]}.json"

    def _live_codes(self) -> dict[Path, _Code]:
        """The codes that have not expired. The others are deleted."""
        live = {}
        for path in self._codes.glob("*.json"):
            code = _read(path, _Code)
            if code and code.expires > time.time():
                live[path] = code
            elif code:
                path.unlink(missing_ok=True)
        return live
