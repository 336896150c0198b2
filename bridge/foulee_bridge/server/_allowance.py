"""A token bucket."""

import time


class Allowance:
    """Holds up to `size` uses, and refills from empty in `seconds`."""

    def __init__(self, size: int, seconds: float) -> None:
        self._size = size
        self._per_second = size / seconds
        self._left = float(size)
        self._counted_at = time.monotonic()

    def take(self) -> bool:
        """Use one, if one is left."""
        now = time.monotonic()
        self._left = min(self._size, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def give_back(self) -> None:
        self._left += 1
