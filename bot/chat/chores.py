"""Work that outlives the interaction that caused it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable

from bot.errors import Refusal

log = logging.getLogger(__name__)
Sleep = Callable[[float], Awaitable[None]]


class Chores:
    def __init__(self, sleep: Sleep) -> None:
        self.sleep = sleep
        self._running: dict[Hashable, asyncio.Task[None]] = {}

    def start(self, key: Hashable, work: Callable[[], Awaitable[None]]) -> None:
        """Begin some work, unless work of this key is under way."""

        async def run() -> None:
            try:
                await work()
            except Refusal:
                pass  # its game has gone
            except Exception:
                log.exception("A background task failed")
            finally:
                del self._running[key]

        if key not in self._running:
            self._running[key] = asyncio.create_task(run())

    def cancel(self) -> None:
        for task in self._running.values():
            task.cancel()
