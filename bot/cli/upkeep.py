"""`hunch backup`, `hunch restore` and `hunch doctor`."""

import io
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import with_library
from bot.errors import HunchError
from bot.games.library import Library
from bot.settings import Settings, load_settings
from bot.sources import archive
from bot.sources.catalog import Catalog
from bot.sources.pack_check import check
from bot.sources.pack_format import read_packs
from bot.sources.packs import bundled_themes
from bot.store import backup as backups
from bot.store import imports


def backup(
    target: Annotated[
        str | None, typer.Argument(help="A new file, or a folder.", show_default="a folder beside the database")
    ] = None,
) -> None:
    """Copy the database. The bot may keep running."""
    # A Path would drop the final slash, and the missing folder's name would become the file's.
    if target and target.endswith(("/", os.sep)) and not Path(target).is_dir():
        raise HunchError(f"There is no folder {target}")
    typer.echo(f"Backed up to {backups.back_up(load_settings().database, Path(target) if target else None)}")


def restore(file: Annotated[Path, typer.Argument(help="A file made by `hunch backup`.")]) -> None:
    """Replace the database with a backup. Stop the bot first."""
    if kept := backups.restore(load_settings().database, file):
        typer.echo(f"The database that was there is kept as {kept}")
    typer.echo(f"Restored {file}")


def doctor() -> None:
    """Check the settings, the database and the packs. Exits 1 if anything is wrong."""
    settings = load_settings()
    checks: dict[str, Callable[[], str]] = {
        "settings": partial(_describe_settings, settings),
        "database": partial(with_library, _check_database),
    }
    if settings.bundled_packs:
        checks |= {f"packs/{name}": partial(_check_packs, folder) for name, folder in bundled_themes().items()}
    passed = [_passes(name, probe) for name, probe in checks.items()]
    if not all(passed):
        raise typer.Exit(1)


def _passes(name: str, probe: Callable[[], str]) -> bool:
    try:
        typer.echo(f"ok      {name}: {probe()}")
    except HunchError as error:
        typer.echo(f"FAILED  {name}: {error}")
        return False
    return True


def _describe_settings(settings: Settings) -> str:
    if settings.discord_token:
        return "valid, with a Discord token"
    return "valid, but `hunch run` also needs HUNCH_DISCORD_TOKEN"


async def _check_database(library: Library) -> str:
    if fault := await backups.first_fault(library.db):
        raise HunchError(f"{library.db.path} is corrupt ({fault}). `hunch restore` puts a backup in its place.")
    for entry in library.imports:
        try:
            archive.load(Catalog, io.BytesIO(await imports.archive_of(library.db, entry)))
        except archive.DAMAGED:
            raise HunchError(f"The import {entry.name} in {entry.theme} is damaged. Remove it.") from None
    return f"{library.db.path} is sound; imports: {len(library.imports)}"


def _check_packs(folder: Path) -> str:
    packs = read_packs(folder)
    if problems := check(packs):
        raise HunchError(f"{problems[0]}. `hunch packs check` lists all {len(problems):,} problems.")
    return f"{len(packs.rows):,} characters"
