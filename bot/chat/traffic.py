"""What is being handled right now, and keeping any one member from taking everyone's time."""

import asyncio
from collections.abc import Callable
from typing import Any

from cachetools import TTLCache

AT_ONCE, MOST_IN_FLIGHT = 2, 16
COMMAND_BURST, COMMAND_WINDOW = 40, 10.0


class Lane(asyncio.Semaphore):
    """One member's interactions. They hold it while they are worked on, and the rest wait."""

    in_flight = 0


class Traffic:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.tasks: set[asyncio.Task[Any] | None] = set()
        self._lanes: dict[int, Lane] = {}
        self._commands: TTLCache[int, list[int]] = TTLCache(100_000, COMMAND_WINDOW, clock)
        self.muted: TTLCache[int, bool] = TTLCache(100_000, COMMAND_WINDOW, clock)  # their keystrokes are ignored

    def enter(self, player: int, *, command: bool = False) -> tuple[Lane, float]:
        """Count an interaction in. With its lane comes the member's load, which is above 1 past a limit."""
        if (lane := self._lanes.get(player)) is None:
            lane = self._lanes[player] = Lane(AT_ONCE)
        lane.in_flight += 1
        load = lane.in_flight / MOST_IN_FLIGHT
        if command:
            count = self._commands.setdefault(player, [0])  # changed in place, so that its window does not restart
            count[0] += 1
            load = max(load, count[0] / COMMAND_BURST)
        return lane, load

    def leave(self, player: int) -> None:
        self.tasks.discard(asyncio.current_task())
        self._lanes[player].in_flight -= 1
        if not self._lanes[player].in_flight:
            del self._lanes[player]
