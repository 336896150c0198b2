"""Which `Host` and `Origin` headers the bridge believes."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from foulee_bridge._settings import Settings


def is_loopback(name: str) -> bool:
    address = _address(name)
    return name.lower() == "localhost" if address is None else address.is_loopback


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _hostname(url: str) -> str:
    """The host of an http or https address, or nothing for any other text, such as the Origin `null`."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.scheme in ("http", "https") and "@" not in parts.netloc else ""


def _listed(setting: str) -> set[str]:
    return {item.rstrip("/") for item in setting.lower().replace(",", " ").split()}


class Addresses:
    def __init__(self, settings: Settings) -> None:
        self._origins = _listed(settings.allowed_origins)
        self._names = {
            _hostname(each if "//" in each else f"http://{each}") for each in _listed(settings.allowed_hosts)
        }
        self._is_public = not is_loopback(settings.host)
        if self._is_public:
            self._names |= {settings.host.lower(), socket.gethostname().lower()}

    def is_our_host(self, host: str) -> bool:
        """A name that we do not know may be a stranger's, pointed at this machine to read our pages."""
        name = _hostname(f"http://{host}")
        if not name or not all(letter.isalnum() or letter in ".-_:[]" for letter in host):
            return False
        return is_loopback(name) or name in self._names or (self._is_public and _address(name) is not None)

    def may_use_shared_secret(self, origin: str | None) -> bool:
        return origin is None or is_loopback(_hostname(origin)) or origin.lower() in self._origins

    @staticmethod
    def may_pair(origin: str | None) -> bool:
        """Every sandboxed page and local file has the Origin `null`, so a secret cannot be bound to it."""
        return origin is None or bool(_hostname(origin))

    @staticmethod
    def is_our_page(origin: str | None, host: str) -> bool:
        return origin in (f"http://{host}", f"https://{host}")
