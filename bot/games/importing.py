"""Importing and removing tables, for the terminal and for Discord. `server` is None for a shared theme."""

import asyncio
import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import PurePath

import numpy as np

from bot.errors import HunchError, Refusal
from bot.games.library import Library, theme_key, theme_name
from bot.ids import fresh_id
from bot.sources import archive
from bot.sources.catalog import DEFAULT_THEME, Catalog
from bot.sources.cells import shown
from bot.sources.compiled import Cache, Compiled, discard
from bot.sources.identity import identify
from bot.sources.merge import merge
from bot.sources.pack_format import read_packs
from bot.sources.packs import bundled_themes
from bot.sources.report import Report, Twins, find_twins, report_lines
from bot.sources.table import Options, Progress, quiet, read_table
from bot.sources.table_catalog import catalog_of
from bot.sources.table_files import Limits
from bot.sources.wikidata.catalog import harvest_catalog
from bot.sources.wikidata.items import Harvest, load_mapping
from bot.store import imports
from bot.store.imports import Import
from bot.text import clean, clip

OPERATOR_LIMITS = Limits(
    bytes=500_000_000, unpacked_bytes=1_000_000_000, rows=2_000_000, columns=20_000, cells=250_000_000, questions=50_000
)
SERVER_LIMITS = Limits(
    bytes=8_000_000, unpacked_bytes=40_000_000, rows=20_000, columns=1000, cells=2_000_000, questions=5000
)
MOST_SERVER_IMPORTS = 10
LONGEST_THEME, LONGEST_FILE_NAME = 50, 100
ABANDONED_SECONDS = 600
WIKIDATA = "wikidata"


@dataclass(frozen=True)
class Draft:
    """A catalog that is ready to become a layer of a theme."""

    key: str
    server: int | None
    name: str
    digest: str
    catalog: Catalog


@dataclass(frozen=True)
class Preview:
    draft: Draft
    report: Report
    merged: int  # how many rows name a character already in the theme
    twins: Twins

    def lines(self, examples: int = 3) -> list[str]:
        """The preview in plain words, with this many of each column's questions."""
        return list(report_lines(self.draft.catalog, self.report, self.twins, self.merged, examples))


def key_for(library: Library, theme: str, server: int | None) -> str:
    """The theme of this name in any case, or else a new one."""
    name = clean(theme)
    if not name or "/" in name or len(name) > LONGEST_THEME:
        raise Refusal(f"A theme's name has 1 to {LONGEST_THEME} characters, and no “/”.")
    key, existing = theme_key(name, server), [DEFAULT_THEME, *bundled_themes(), *(e.theme for e in library.imports)]
    return next((other for other in existing if other.casefold() == key.casefold()), key)


async def preview(
    library: Library,
    data: bytes,
    file_name: str,
    *,
    server: int | None,
    theme: str | None = None,
    options: Options | None = None,
    progress: Progress = quiet,
) -> Preview:
    """Read a table without storing anything. `progress` is called from another thread."""
    name, options = clean(PurePath(file_name).name), options or Options()
    limits = OPERATOR_LIMITS if server is None else SERVER_LIMITS
    if theme is None:
        alone = server is None and not library.settings.bundled_packs
        theme = DEFAULT_THEME if alone else PurePath(name).stem[:LONGEST_THEME]
    key, label = key_for(library, theme, server), clip(name, LONGEST_FILE_NAME)

    def read() -> tuple[Catalog, Report, str]:
        table = read_table(data, name, options, limits, progress)
        digest = blake2b(data, digest_size=16)
        digest.update((options.sheet or "").casefold().encode())
        return *catalog_of(table, options, limits, progress), digest.hexdigest()

    try:
        catalog, report, digest = await library.offload(read)
    except HunchError as error:
        raise Refusal(f"{label}: {error}") from None
    progress("Matching names")
    known = await library.catalog(key)

    def compare() -> Preview:
        identified = identify(catalog, key, known)
        return _previewed(Draft(key, server, label, digest, identified), report, known, identified)

    return await library.offload(compare)


async def preview_wikidata(library: Library, harvest: Harvest, theme: str) -> Preview:
    """A theme has one Wikidata layer, which each import replaces."""
    key, year = key_for(library, theme, None), datetime.fromtimestamp(library.clock(), UTC).year
    under = await library.catalog(key, [entry for entry in library.layers(key) if entry.digest != WIKIDATA])

    def build() -> Preview:
        questions = read_packs(bundled_themes()[DEFAULT_THEME]).questions
        catalog, report = harvest_catalog(harvest, load_mapping(), questions, key, under, year)
        return _previewed(Draft(key, None, WIKIDATA, WIKIDATA, catalog), report, under, merge([under, catalog]))

    return await library.offload(build)


def _previewed(draft: Draft, report: Report, known: Catalog, compared: Catalog) -> Preview:
    merged = int(np.isin(draft.catalog.roster.ids, known.roster.ids).sum())
    return Preview(draft, report, merged, find_twins(compared))


async def commit(
    library: Library, drafts: Sequence[Draft], *, replace: bool = False, progress: Progress = quiet
) -> list[Import]:
    """Make all of the drafts count, or none. With `replace`, each also displaces earlier files of its name."""
    db, drafts = library.db, list({(draft.key, draft.digest): draft for draft in drafts}.values())
    ids = [fresh_id() for _ in drafts]

    def displaced(entry: Import) -> bool:
        return any(
            entry.theme == draft.key and (entry.digest == draft.digest or (replace and entry.name == draft.name))
            for draft in drafts
        )

    # Compiled first, so that a running bot finds the theme ready and a failure here stores nothing.
    kept = [entry for entry in await imports.listed(db) if not displaced(entry)]
    _check_room(kept, drafts)
    for key in dict.fromkeys(draft.key for draft in drafts):
        progress(f"Compiling {theme_name(key)}")
        added = {id_: draft.catalog for id_, draft in zip(ids, drafts, strict=True) if draft.key == key}
        await _compile(library, key, [entry for entry in kept if entry.theme == key], added)
    progress("Saving")
    entries = []
    for id_, draft in zip(ids, drafts, strict=True):
        packed = await asyncio.to_thread(_packed, draft.catalog)
        rows = len(draft.catalog.roster)
        entries.append(Import(id_, draft.key, draft.server, draft.name, draft.digest, rows, library.clock()))
        await imports.stage(db, entries[-1], packed)
    async with db.transaction():
        current = await imports.listed(db)
        _check_room([entry for entry in current if not displaced(entry)], drafts)
        for entry in filter(displaced, current):
            await imports.withdraw(db, entry)
        for entry in entries:
            await imports.publish(db, entry)
    await _settle(library)
    return entries


def listed(library: Library, server: int | None) -> list[Import]:
    """The imports that this place may remove, the undermost first."""
    return [entry for entry in library.imports if entry.server == server]


async def remove(library: Library, theme: str, file_name: str | None = None, *, server: int | None) -> list[Import]:
    """Remove a theme's imports, or only those of one file. Votes stay, and count again if it returns."""
    key = key_for(library, theme, server)
    gone = [entry for entry in library.layers(key) if file_name is None or entry.name == clean(file_name)]
    if not gone:
        raise Refusal(f"{shown(theme)} has no import{f' called {shown(file_name)}' if file_name else 's'} here.")
    async with library.db.transaction():
        for entry in gone:
            await imports.withdraw(library.db, entry)
    await asyncio.to_thread(discard, library.cache_folder, key)
    await _settle(library)
    return gone


def _check_room(kept: list[Import], drafts: Sequence[Draft]) -> None:
    servers = [entry.server for entry in kept] + [draft.server for draft in drafts]
    if any(draft.server is not None and servers.count(draft.server) > MOST_SERVER_IMPORTS for draft in drafts):
        raise Refusal(f"A server may keep {MOST_SERVER_IMPORTS} imports. Remove one first.")


async def _compile(library: Library, key: str, kept: list[Import], added: dict[int, Catalog]) -> None:
    packs = bundled_themes().get(key) if library.settings.bundled_packs else None
    under = [await library.catalog(key, kept)] if kept or packs else []
    cache = await asyncio.to_thread(Cache, library.cache_folder, key, packs, [*(entry.id for entry in kept), *added])
    await library.offload(lambda: cache.write(Compiled.of(merge([*under, *added.values()]))))


def _packed(catalog: Catalog) -> bytes:
    archive.dump(catalog, file := io.BytesIO(), compress=True)
    return file.getvalue()


async def _settle(library: Library) -> None:
    await imports.sweep(library.db, library.clock() - ABANDONED_SECONDS)
    await library.refresh()
