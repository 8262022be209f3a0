"""Where heavy work runs: reading packs and tables, compiling a theme, and writing one out."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

T = TypeVar("T")
IDLE_SECONDS = 20


class Offload(Protocol):
    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]: ...


async def in_a_thread(work: Callable[[], T]) -> T:
    return await asyncio.to_thread(work)


async def in_a_process(work: Callable[[], T]) -> T:
    """For when people are playing: a busy thread takes the GIL for 5 ms at every numpy call of every click.

    All that `work` closes over is pickled. The process exits when it has been idle for a while.
    """
    from loky import get_reusable_executor  # type: ignore[import-untyped]

    worker = get_reusable_executor(1, timeout=IDLE_SECONDS, initializer=_give_way)
    return await asyncio.get_running_loop().run_in_executor(worker, work)


def _give_way() -> None:
    if sys.platform != "win32":
        os.nice(10)
