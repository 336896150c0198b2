"""`foulee pair`, `pairings` and `revoke`, and the bridge's address as a person should type it."""

from datetime import datetime
from pathlib import Path

from foulee_bridge._problem import Problem
from foulee_bridge._settings import Settings
from foulee_bridge.cli._terminal import printable, say
from foulee_bridge.server import Keyring
from foulee_bridge.server.sqlite import database_path

_ADDRESS_FILE = "address.txt"


def site(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"


def remember_address(data: Path, address: str) -> None:
    (data / _ADDRESS_FILE).write_text(address, encoding="utf-8")


def known_address(settings: Settings) -> str:
    """Where a setting says that the bridge is, or else where it last listened."""
    remembered = settings.data / _ADDRESS_FILE
    if not settings.model_fields_set & {"host", "port"} and remembered.is_file():
        return remembered.read_text(encoding="utf-8", errors="replace")
    return site(settings.host, settings.port)


def invitation(settings: Settings, address: str) -> list[str]:
    code = Keyring(settings.data).issue_code(settings.code_seconds)
    return [
        f"  Pairing code: {code}",
        f"  Console:      {address}#code={code}",
        "",
        f"Type the code into Foulée in Foundry. It and the link each work once, for "
        f"{settings.code_seconds / 60:.3g} minutes.",
    ]


def when(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"


def print_fresh_code(settings: Settings) -> None:
    if not database_path(settings.data).exists():
        raise Problem(
            f"No bridge has run on {settings.data}: run `foulee serve`, or give the bridge's --data."
        )
    say("\n".join(invitation(settings, known_address(settings))))


def print_pairings(settings: Settings) -> None:
    pairings = Keyring(settings.data).pairings()
    for each in pairings:
        opens = "every world" if each.world is None else f"world {each.world}"
        who = f" ({each.name})" if each.name else ""
        say(printable(f"{each.id}  {when(each.created)}  {opens}, from {each.origin or 'a script'}{who}"))
    if not pairings:
        say("Nothing is paired yet: `foulee pair` gives a code.")


def revoke_pairings(settings: Settings, wanted: str | None) -> None:
    """Revoke the pairing of that id, or all of them."""
    keyring = Keyring(settings.data)
    chosen = [each for each in keyring.pairings() if wanted is None or each.id == wanted.strip().lower()]
    if wanted is not None and not chosen:
        raise Problem(f"No pairing has the id {wanted!r}: `foulee pairings` lists them.")
    for each in chosen:
        keyring.revoke(each)
    say(f"Revoked {len(chosen)} pairing{'' if len(chosen) == 1 else 's'}.")
