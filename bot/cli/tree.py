"""`hunch tree`: how a theme or a table splits."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import ThemeOption, with_library
from bot.cli.tables import DropOption, EncodingOption, SheetOption, read_file
from bot.errors import HunchError
from bot.games.library import Library
from bot.games.people import TERMINAL
from bot.sources.catalog import DEFAULT_THEME, Catalog


class Drawing(StrEnum):
    TEXT = "text"
    MERMAID = "mermaid"


def tree(
    file: Annotated[Path | None, typer.Argument(help="A table to split, instead of a theme.")] = None,
    target: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column to predict.", show_default="the character")
    ] = None,
    theme: ThemeOption = None,
    depth: Annotated[int, typer.Option(min=1, help="How many tests deep to draw.")] = 4,
    form: Annotated[Drawing, typer.Option("--format")] = Drawing.TEXT,
    incremental: Annotated[bool, typer.Option("--incremental", help="Use ID4 instead of ID3.")] = False,
    drop: DropOption = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Show how a theme or a table splits, with each node's entropy and gain."""
    from bot.cli.tree_drawing import as_mermaid, as_text
    from bot.games.importing import OPERATOR_LIMITS
    from bot.sources.examples import labelled_catalog, labelled_table
    from bot.sources.table import Options, quiet, read_table
    from bot.sources.table_catalog import catalog_of
    from engine.trees import id4, mistakes, windowed_id3

    async def theme_catalog(library: Library) -> Catalog:
        return await library.catalog(library.key_of(theme or DEFAULT_THEME, TERMINAL))

    if (file and theme) or (not file and (target or drop)):
        raise HunchError("Give either a file, with --target and --drop if you wish, or --theme.")
    if file is None:
        data = labelled_catalog(with_library(theme_catalog))
    else:
        options = Options(target, drop=tuple(drop or ()), sheet=sheet, encoding=encoding)
        table = read_table(read_file(file), file.name, options, OPERATOR_LIMITS, quiet)
        if target:
            data = labelled_table(table, options.drop)
        else:
            data = labelled_catalog(catalog_of(table, options, OPERATOR_LIMITS, quiet)[0])
    notes = list(data.notes)
    if incremental:
        root, total = id4(data.examples), len(data.examples)
        notes.append(f"The whole tree classifies {total - len(mistakes(data.examples, root)):,} of {total:,} rows.")
    else:
        root = windowed_id3(data.examples, depth)
    typer.echo("\n".join((as_text if form is Drawing.TEXT else as_mermaid)(data, root, depth)))
    for note in notes:
        typer.echo(note, err=True)
