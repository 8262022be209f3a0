"""`hunch export`."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import IO, Annotated

import typer

from bot.cli.common import with_library
from bot.errors import HunchError
from bot.games.library import Library, theme_name
from bot.games.people import TERMINAL
from bot.sources.catalog import DEFAULT_THEME


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"


def export(
    theme: Annotated[str | None, typer.Option(help="The theme.", show_default="characters; all for jsonl")] = None,
    form: Annotated[Format, typer.Option("--format", help="A table to import, or a line for each entry.")] = Format.CSV,
    output: Annotated[Path | None, typer.Option(help="A new file to write.", show_default="standard output")] = None,
) -> None:
    """Export a theme as a table, or every character as JSON lines."""
    from bot.games import exporting
    from bot.sources.table_export import write_table

    async def work(library: Library) -> None:
        everything = theme is None and form is Format.JSONL
        keys = library.keys(TERMINAL) if everything else [library.key_of(theme or DEFAULT_THEME, TERMINAL)]
        encoding = exporting.FILE_ENCODING if form is Format.CSV else "utf-8"
        with _new_file(output, encoding) if output else _standard_output() as file:
            for key in keys:
                catalog = await exporting.visible_catalog(library, key, TERMINAL)
                if form is Format.CSV:
                    write_table(catalog, file)
                else:
                    exporting.write_entries(theme_name(key), catalog.roster, file)

    with_library(work)


@contextmanager
def _standard_output() -> Iterator[IO[str]]:
    """In UTF-8 and with line endings as written, whatever the platform's habit."""
    stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8", newline="")
    try:
        yield stdout
    finally:
        stdout.detach()


@contextmanager
def _new_file(path: Path, encoding: str) -> Iterator[IO[str]]:
    try:
        file = path.open("x", encoding=encoding, newline="")
        try:
            with file:
                yield file
        except BaseException:
            path.unlink()  # half a table would pass for a whole one
            raise
    except OSError as error:
        raise HunchError(f"{path} cannot be written: {error.strerror}.") from None
