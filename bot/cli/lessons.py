"""`hunch lessons`: the operator's view of what players taught."""

from dataclasses import replace
from typing import Annotated

import typer
from rich.table import Table

from bot.cli.common import console, with_library
from bot.errors import HunchError
from bot.games.library import Library
from bot.games.people import TERMINAL
from bot.store import lessons

app = typer.Typer(help="List what players taught, and promote it to every server.", no_args_is_help=True)

Entry = Annotated[str, typer.Argument(help="A lesson's id, or its exact text.")]


@app.command("list")
def list_lessons(search: Annotated[str, typer.Argument(help="Only those whose text holds this.")] = "") -> None:
    """List taught characters and questions."""
    table = Table("Id", "Text", "Theme", "Where", "State", box=None)
    table.columns[0].no_wrap = True
    for one in with_library(lambda library: lessons.everywhere(library.db)):
        if search.casefold() in one.text.casefold():
            table.add_row(str(one.id), one.text, one.theme, _place(one.server), "live" if one.live else "pending")
    console.print(table)


@app.command()
def promote(entry: Entry) -> None:
    """Make a lesson live in every server."""

    async def work(library: Library) -> None:
        lesson = await _one(library, entry)
        if "/" in lesson.theme:
            raise HunchError("That lesson is in a theme that only its own server has.")
        await lessons.save(library.db, replace(lesson, server=None, live=True))
        console.print(f"Everyone now plays with {lesson.text}.")

    with_library(work)


@app.command()
def delete(entry: Entry) -> None:
    """Delete a lesson, with every answer about it."""

    async def work(library: Library) -> None:
        lesson = await _one(library, entry)
        await lessons.delete(library.db, lesson.id)
        console.print(f"Deleted {lesson.text}.")

    with_library(work)


def _place(server: int | None) -> str:
    if server is None:
        return "everywhere"
    if server == TERMINAL:
        return "terminal"
    return f"server {server}" if server > 0 else f"DM {-server}"


async def _one(library: Library, entry: str) -> lessons.Lesson:
    found = [
        one for one in await lessons.everywhere(library.db) if entry.casefold() in (str(one.id), one.text.casefold())
    ]
    if len(found) != 1:
        raise HunchError(f"{len(found) or 'No'} lessons match that. `hunch lessons list` shows their ids.")
    return found[0]
