"""`hunch import` and `hunch export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import console, with_library
from bot.games.library import Library
from bot.games.people import TERMINAL


def import_tables(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False)],
    name_column: str | None = None,
    theme: str | None = None,
) -> None:
    """Import characters from CSV, TSV, xlsx or JSON files."""
    from bot.games import importing
    from bot.sources.table import Options

    async def work(library: Library) -> None:
        options = Options(name_column)
        previews = [
            await importing.preview(library, path.read_bytes(), path.name, server=None, theme=theme, options=options)
            for path in files
        ]
        for entry in await importing.commit(library, [preview.draft for preview in previews]):
            console.print(f"Imported {entry.rows:,} characters into {entry.theme}.")

    with_library(work)


def export(form: Annotated[str, typer.Option("--format")] = "jsonl") -> None:
    """Write every character as a line of JSON."""
    from bot.games import exporting

    async def work(library: Library) -> None:
        for key in library.keys(TERMINAL):
            await exporting.write_entries(library, key, TERMINAL, sys.stdout.buffer)

    with_library(work)
