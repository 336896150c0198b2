"""`foulee pair`, `pairings` and `revoke`, and the bridge's address as a person should type it."""

from datetime import datetime
from pathlib import Path

from foulee_bridge._problem import Problem
from foulee_bridge._settings import Settings
from foulee_bridge.cli._terminal import printable, say, worded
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
    link, minutes = f"{address}#code={code}", f"{round(settings.code_seconds / 60, 2):g}"
    return [
        worded(f"  Pairing code: {code}", f"  Code d'appairage : {code}"),
        worded(f"  Console:      {link}", f"  Console :          {link}"),
        "",
        worded(
            f"Type the code into Foulée in Foundry. It and the link each work once, for {minutes} minutes.",
            "Saisissez ce code dans Foulée, sous Foundry. Le code et le lien servent une fois chacun, "
            f"pendant {minutes.replace('.', ',')} minutes.",
        ),
    ]


def when(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"


def coming_from(origin: str | None) -> str:
    return worded(f"from {origin or 'a script'}", f"depuis {origin or 'un script'}")


def print_fresh_code(settings: Settings) -> None:
    if not database_path(settings.data).exists():
        raise Problem(
            f"No bridge has run on {settings.data}: run `foulee serve`, or give the bridge's --data.",
            f"Rien n'a tourné sur {settings.data} : lancez `foulee serve`, ou indiquez le bon --data.",
        )
    say("\n".join(invitation(settings, known_address(settings))))


def print_pairings(settings: Settings) -> None:
    pairings = Keyring(settings.data).pairings()
    for each in pairings:
        opens = worded(f"world {each.world}", f"monde {each.world}")
        if each.world is None:
            opens = worded("every world", "tous les mondes")
        who = f" ({each.name})" if each.name else ""
        say(printable(f"{each.id}  {when(each.created)}  {opens}, {coming_from(each.origin)}{who}"))
    if not pairings:
        say(
            worded(
                "Nothing is paired yet: `foulee pair` gives a code.",
                "Rien n'est encore appairé : `foulee pair` donne un code.",
            )
        )


def revoke_pairings(settings: Settings, wanted: str | None) -> None:
    """Revoke the pairing of that id, or all of them."""
    keyring = Keyring(settings.data)
    chosen = [each for each in keyring.pairings() if wanted is None or each.id == wanted.strip().lower()]
    if wanted is not None and not chosen:
        raise Problem(
            f"No pairing has the id {wanted!r}: `foulee pairings` lists them.",
            f"Aucun appairage n'a l'identifiant {wanted!r} : `foulee pairings` en donne la liste.",
        )
    for each in chosen:
        keyring.revoke(each)
    count = len(chosen)
    say(worded(f"Revoked {count} pairing{'' if count == 1 else 's'}.", f"Appairages révoqués : {count}."))
