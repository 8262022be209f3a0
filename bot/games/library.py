"""The themes: loading each from its sources, and keeping it in step with the database."""

import asyncio
import io
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from bot.errors import Refusal
from bot.games.offload import Offload, in_a_thread
from bot.games.theme import Theme
from bot.settings import Settings
from bot.sources import archive
from bot.sources.catalog import DEFAULT_THEME, Catalog
from bot.sources.compiled import Cache, Compiled
from bot.sources.merge import merge
from bot.sources.packs import bundled_themes, load_packs
from bot.store import imports, ledger, lessons
from bot.store.database import Database
from bot.store.imports import Import
from bot.voice import play as voice

# Few enough that applying a batch never holds up the event loop for long.
SYNC_BATCH = 64


@dataclass
class _Shelf:
    theme: Theme
    imports: list[Import]
    seen: int = 0
    used: bool = True
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


def theme_key(name: str, server: int | None) -> str:
    """A theme that belongs to one server is filed under that server's id."""
    return name if server is None else f"{server}/{name}"


def theme_name(key: str) -> str:
    return key.rpartition("/")[2]


class Library:
    def __init__(self, settings: Settings, db: Database, clock: Callable[[], float]) -> None:
        self.settings, self.db, self.clock = settings, db, clock
        self.cache_folder = db.path.with_name(f"{db.path.name}.cache")
        self.imports: list[Import] = []
        self.offload: Offload = in_a_thread
        self._packs = bundled_themes() if settings.bundled_packs else {}
        self._shelves: dict[str, _Shelf] = {}
        self._loading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings, clock: Callable[[], float] = time.time) -> AsyncIterator[Self]:
        async with Database.open(settings.database) as db:
            library = cls(settings, db, clock)
            await library.refresh()
            yield library

    def keys(self, server: int) -> list[str]:
        """The themes that a server may play."""
        imported = (entry.theme for entry in self.imports if entry.server in (None, server))
        return list(dict.fromkeys([DEFAULT_THEME, *self._packs, *imported]))

    async def playable(self, server: int) -> list[str]:
        """The same, with any that another process has just imported."""
        self.imports = await imports.listed(self.db)
        return self.keys(server)

    def key_of(self, name: str | None, server: int) -> str:
        """The theme that a player means; a server's own comes before a shared one of that name."""
        keys = {theme_name(key).casefold(): key for key in sorted(self.keys(server), key=lambda key: "/" in key)}
        if key := keys.get((name or DEFAULT_THEME).strip().casefold()):
            return key
        raise Refusal(voice.NO_SUCH_THEME.format(themes=", ".join(sorted(keys))))

    async def find(self, name: str | None, server: int) -> Theme:
        """That theme, loaded and up to date."""
        await self.playable(server)
        await self._freshen(key := self.key_of(name, server))
        return await self.theme(key)

    async def theme(self, key: str) -> Theme:
        if key not in self._shelves:
            async with self._loading[key]:
                if key not in self._shelves:
                    self._shelves[key] = await self._load(key)
        self._shelves[key].used = True
        return self._shelves[key].theme

    def put_away(self) -> None:
        """Free servers' own themes that were not used since the last call. Each loads again when it is wanted."""
        for key, shelf in list(self._shelves.items()):
            if "/" in key and not shelf.used:
                del self._shelves[key]
            shelf.used = False

    async def catalog(self, key: str, layers: list[Import] | None = None) -> Catalog:
        """What a theme's sources say, with nothing learned."""
        archives = [
            await imports.archive_of(self.db, entry) for entry in (self.layers(key) if layers is None else layers)
        ]
        folder = self._packs.get(key)

        def read() -> Catalog:
            packs = [load_packs(folder)] if folder else []
            return merge(packs + [archive.load(Catalog, io.BytesIO(data)) for data in archives])

        return await self.offload(read)

    def layers(self, key: str) -> list[Import]:
        return [entry for entry in self.imports if entry.theme == key]

    async def refresh(self) -> None:
        """Pick up imports, lessons and votes in every theme, whichever process made them."""
        self.imports = await imports.listed(self.db)
        for key in list(self._shelves):
            await self._freshen(key)

    async def sync(self, theme: Theme) -> None:
        """Make what was just written take effect."""
        await self._catch_up(self._shelves[theme.key])

    async def _freshen(self, key: str) -> None:
        if (shelf := self._shelves.get(key)) is None:
            return
        # While one caller waits for a changed theme to load, the others play on with the old one.
        if shelf.imports == self.layers(key) or self._loading[key].locked():
            await self._catch_up(shelf)
        else:
            async with self._loading[key]:
                self._shelves[key] = await self._load(key)

    async def _load(self, key: str) -> _Shelf:
        layers = self.layers(key)
        cache = await asyncio.to_thread(Cache, self.cache_folder, key, self._packs.get(key), [e.id for e in layers])
        if (compiled := await asyncio.to_thread(cache.read)) is None:
            compiled = await self.offload(partial(Compiled.of, await self.catalog(key, layers)))
            await asyncio.to_thread(cache.write, compiled)
        shelf = _Shelf(await asyncio.to_thread(Theme, key, compiled), layers)
        await self._catch_up(shelf)
        return shelf

    async def _catch_up(self, shelf: _Shelf) -> None:
        async with shelf.lock:
            while changes := await ledger.changes(self.db, shelf.seen, SYNC_BATCH):
                await self._apply(shelf.theme, changes)
                shelf.seen = changes[-1].number
                if len(changes) < SYNC_BATCH:
                    break

    async def _apply(self, theme: Theme, changes: list[ledger.Change]) -> None:
        knowledge, taught = theme.knowledge, [change.subject for change in changes if change.is_lesson]
        found = [one for one in await lessons.by_ids(self.db, taught) if one.theme == theme.key] if taught else []
        others = (change.subject for change in changes if change.subject not in knowledge.columns)
        characters = {subject for subject in others if knowledge.row(subject) is not None}
        characters |= {lesson.id for lesson in found if lesson.kind == "character"}
        tallies = await ledger.tallies(self.db, characters) if characters else {}
        # A taught question's own change may come in a later batch than the votes that need its column.
        voted = set().union(*tallies.values()) - {ledger.PICKED}
        if unmet := [question for question in voted if question not in knowledge.columns]:
            found += await lessons.by_ids(self.db, unmet)
        fresh = {lesson.id: lesson for lesson in found}
        for lesson in found:
            if lesson.kind == "question":
                theme.put(lesson)
        for change in changes:
            # Nothing awaits between a lesson and its answers, so no game sees one without the other.
            if change.subject in fresh:
                await asyncio.sleep(0)  # filling in a taught row costs as much as several turns
                theme.put(fresh[change.subject])
            elif not change.is_lesson:
                theme.drop(change.subject)
            if change.subject in characters and (row := knowledge.row(change.subject)) is not None:
                theme.learn(change.subject, row, tallies[change.subject])
            elif (column := knowledge.columns.get(change.subject)) is not None:
                knowledge.trust.note_shrugs(column, change.unsure, change.total)
