"""What the core sends, as bytes that are serialised once whoever reads them."""

from foulee_bridge.core._surroundings import Logger
from foulee_bridge.core.store import StorageError
from foulee_bridge.table import Refusal, encode

HEARTBEAT = b'{"type":"heartbeat"}'


def success(request: str, result: object) -> bytes:
    """`result` may be JSON already, as bytes."""
    body = result if isinstance(result, bytes) else encode(result)
    return b'{"id":%b,"ok":true,"result":%b}' % (encode(request), body)


def failure(request: str | None, refusal: Refusal, **details: str) -> bytes:
    error = {**refusal.view(), **details}
    return encode({"id": request, "ok": False, "error": error})


def refusal_for(error: Exception, logger: Logger) -> Refusal:
    """What to tell a client of any error. One that is not the client's doing is logged too."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StorageError):
        logger.error("storage failed", problem=str(error))
        return Refusal(
            "storage", f"Nothing was changed. {error}", **({"why": error.why} if error.why else {})
        )
    logger.error("request failed", exc_info=error)
    return Refusal("internal", "Nothing was changed: the engine met a fault of its own, which is in its log.")
