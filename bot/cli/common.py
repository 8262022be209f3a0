"""What the commands share."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Annotated, TypeVar

import typer
from rich.console import Console

from bot.games.library import Library
from bot.settings import load_settings

T = TypeVar("T")

ThemeOption = Annotated[str | None, typer.Option(help="The theme to use.", show_default="characters")]
PlayerOption = Annotated[str, typer.Option(help="Whose votes these are.")]

# Names and questions come from files and players, so nothing printed is read as markup.
console = Console(markup=False, emoji=False, highlight=False)


def with_library(work: Callable[[Library], Awaitable[T]]) -> T:
    async def run() -> T:
        async with Library.open(load_settings()) as library:
            return await work(library)

    # Unlike asyncio.run, this leaves Ctrl-C free to interrupt a blocking read of the keyboard.
    with asyncio.Runner() as runner:
        try:
            return runner.get_loop().run_until_complete(run())
        except KeyboardInterrupt:
            sys.exit(130)
