"""`hunch import` and `hunch imports`."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.text import Text

from bot.cli.common import with_library
from bot.errors import HunchError
from bot.games.library import Library

if TYPE_CHECKING:
    from bot.games.importing import Preview

imports_app = typer.Typer(help="List and remove imports.", no_args_is_help=True)

DropOption = Annotated[list[str] | None, typer.Option(metavar="COLUMN", help="Ignore this column. May be repeated.")]
SheetOption = Annotated[str | None, typer.Option(help="The sheet of a workbook to read.")]
EncodingOption = Annotated[str | None, typer.Option(help="The text encoding.", show_default="detected")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Show what would be imported, and store nothing.")]
AllOption = Annotated[bool, typer.Option("--all", help="List every question in the report.")]
ALL_EXAMPLES = 100_000


def import_tables(
    files: Annotated[list[Path], typer.Argument(help="CSV, TSV, xlsx or JSON files, with a row for each character.")],
    theme: Annotated[str | None, typer.Option(help="The theme to add to.", show_default="the file's name")] = None,
    name_column: Annotated[str | None, typer.Option(metavar="COLUMN", help="The column of names.")] = None,
    popularity_column: Annotated[str | None, typer.Option(metavar="COLUMN", help="The column of popularity.")] = None,
    drop: DropOption = None,
    word: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=QUESTION", help="Word a column's questions, with {} for the value."),
    ] = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    decimal_comma: Annotated[
        bool | None, typer.Option("--decimal-comma/--decimal-point", help="How to read 1,234.", show_default="detected")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Remove earlier imports of the same file name.")] = False,
    dry_run: DryRunOption = False,
    everything: AllOption = False,
) -> None:
    """Import characters from tables: all of the files, or none."""
    from bot.games import importing
    from bot.sources.table import Options

    wording = dict(map(_wording, word or ()))
    options = Options(name_column, popularity_column, tuple(drop or ()), wording, sheet, encoding, decimal_comma)

    async def work(library: Library) -> None:
        with showing_progress() as progress:
            previews = [
                await importing.preview(
                    library, read_file(path), path.name, server=None, theme=theme, options=options, progress=progress
                )
                for path in files
            ]
        await finish(library, previews, dry_run=dry_run, everything=everything, replace=replace)

    with_library(work)


@imports_app.command("list")
def list_imports() -> None:
    """List the shared imports; later ones lie over earlier ones."""
    from bot.games import importing

    async def work(library: Library) -> None:
        lines = [
            f"{entry.theme}\t{entry.name}\t{entry.rows:,} rows\t{datetime.fromtimestamp(entry.created, UTC):%Y-%m-%d}"
            for entry in importing.listed(library, None)
        ]
        typer.echo("\n".join(lines) or "Nothing has been imported.")

    with_library(work)


@imports_app.command("remove")
def remove_imports(
    theme: str, file: Annotated[str | None, typer.Argument(help="Only the imports of this file name.")] = None
) -> None:
    """Remove a theme's imports."""
    from bot.games import importing

    async def work(library: Library) -> None:
        for entry in await importing.remove(library, theme, file, server=None):
            typer.echo(f"Removed {entry.name} from the theme {entry.theme}.")

    with_library(work)


async def finish(
    library: Library, previews: "list[Preview]", *, dry_run: bool, everything: bool, replace: bool = False
) -> None:
    """Print the previews, then store them."""
    from bot.games import importing

    for preview in previews:
        lines = preview.lines(ALL_EXAMPLES) if everything else preview.lines()
        typer.echo(f"{preview.draft.name}: " + "\n".join(lines))
    if dry_run:
        typer.echo("Nothing was stored.")
        return
    with showing_progress() as progress:
        entries = await importing.commit(library, [one.draft for one in previews], replace=replace, progress=progress)
    for entry in entries:
        typer.echo(f"Imported {entry.name} into the theme {entry.theme}.")


def read_file(path: Path) -> bytes:
    from bot.games.importing import OPERATOR_LIMITS

    try:
        OPERATOR_LIMITS.check("bytes", path.stat().st_size)
        with path.open("rb") as file:
            return file.read(OPERATOR_LIMITS.bytes + 1)  # a pipe states no size
    except (OSError, HunchError) as error:
        raise HunchError(f"{path}: {getattr(error, 'strerror', error)}") from None


@contextmanager
def showing_progress() -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal; elsewhere, such as in a log, a line every few seconds."""
    errors = Console(stderr=True)
    with errors.status("") as status:
        printed = -math.inf

        def show(message: str) -> None:
            nonlocal printed
            status.update(Text(message))
            if not errors.is_terminal and errors.get_time() > printed + 2:
                printed = errors.get_time()
                typer.echo(message, err=True)

        yield show


def _wording(option: str) -> tuple[str, str]:
    column, equals, question = option.partition("=")
    if not equals:
        raise HunchError('--word takes a column and a question, as in --word "house=Is your character in {}?"')
    return column, question
