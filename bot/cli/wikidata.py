"""`hunch wikidata`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import ThemeOption, with_library
from bot.cli.tables import AllOption, DryRunOption, finish, showing_progress
from bot.errors import HunchError
from bot.games.library import Library
from bot.sources.catalog import DEFAULT_THEME

QUERY_SERVICE = "https://query.wikidata.org/sparql"


def wikidata(
    dump: Annotated[
        Path | None, typer.Argument(help="A JSON dump: plain, .gz or .bz2.", show_default="the query service")
    ] = None,
    min_sitelinks: Annotated[int, typer.Option(min=1, help="How many wikis must have a page on someone.")] = 30,
    contact: Annotated[
        str | None, typer.Option(help="Your email or web address, which the query service requires.")
    ] = None,
    endpoint: Annotated[str, typer.Option(help="The query service.")] = QUERY_SERVICE,
    theme: ThemeOption = None,
    dry_run: DryRunOption = False,
    everything: AllOption = False,
) -> None:
    """Import well-known people and fictional characters from Wikidata."""
    import aiohttp

    from bot.games import importing
    from bot.sources.wikidata.dump import read_dump
    from bot.sources.wikidata.items import load_mapping
    from bot.sources.wikidata.query_client import QueryClient
    from bot.sources.wikidata.service import fetch

    async def work(library: Library) -> None:
        key = importing.key_for(library, theme or DEFAULT_THEME, None)  # refuse a bad name before hours of reading
        pages = library.db.path.with_name(f"{library.db.path.name}.wikidata")
        with showing_progress() as progress:
            if dump:
                harvest = read_dump(dump, load_mapping(), min_sitelinks, progress)
            elif contact and contact.isprintable():
                async with aiohttp.ClientSession() as session:
                    client = QueryClient(session, endpoint, contact, pages, progress)
                    harvest = await fetch(client, load_mapping(), min_sitelinks)
            else:
                raise HunchError("Name a dump file, or give --contact: Wikimedia asks every bot for an address.")
            progress("Making questions")
            await library.refresh()
            preview = await importing.preview_wikidata(library, harvest, key)
        await finish(library, [preview], dry_run=dry_run, everything=everything)
        if not dump and not dry_run:
            shutil.rmtree(pages, ignore_errors=True)

    with_library(work)
