"""One job at a time, in the order of arrival, however long the store makes any of them wait."""

from collections import deque
from collections.abc import Awaitable, Callable

from foulee_bridge.core._surroundings import Surroundings

Job = Callable[[], Awaitable[None]]


class Turns:
    """A turn takes all the jobs that wait, then `after_each`: what came during a commit shares the next."""

    def __init__(self, surroundings: Surroundings, after_each: Job) -> None:
        self._schedule = surroundings.schedule
        self._logger = surroundings.logger
        self._after_each = after_each
        self._waiting: deque[Job] = deque()
        # Kept, as a scheduler may hold its tasks only weakly.
        self._worker: object = None
        self._is_working = False

    def add(self, job: Job) -> None:
        self._waiting.append(job)
        if not self._is_working:
            self._is_working = True
            self._worker = self._schedule(self._work())

    async def _work(self) -> None:
        try:
            while self._waiting:
                for _ in range(len(self._waiting)):
                    await self._run(self._waiting.popleft())
                await self._run(self._after_each)
        finally:
            self._is_working = False

    async def _run(self, job: Job) -> None:
        try:
            await job()
        except Exception as error:
            self._logger.error("a job failed", exc_info=error)
