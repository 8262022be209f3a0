"""Exporting a theme. `server` is the place that asks, which decides the lessons that it may see."""

import io
import json
from functools import partial
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from bot.errors import Refusal
from bot.games.library import Library
from bot.sources.catalog import Bank, Catalog, Character, Roster, Strings
from bot.sources.merge import merge
from bot.sources.plain import plain_facts, sparse_rows
from bot.sources.table_export import write_table
from bot.store import ledger, lessons
from bot.store.lessons import Lesson
from bot.voice import packs as voice
from engine.knowledge import Tally

# The mark at the start is what tells Excel that a CSV file is UTF-8.
FILE_ENCODING = "utf-8-sig"
_ZIPPED_NAME = "theme.csv"


class TableFile(NamedTuple):
    data: bytes
    zipped: bool


async def table_file(library: Library, key: str, server: int, most_bytes: int) -> TableFile:
    """A theme as a CSV file, zipped if that is over `most_bytes`, and refused as soon as the zip is too."""
    return await library.offload(partial(_fitted, await visible_catalog(library, key, server), most_bytes))


def _fitted(catalog: Catalog, most_bytes: int) -> TableFile:
    class Bounded(io.BytesIO):
        def write(self, data: Any) -> int:
            if self.tell() + len(data) > most_bytes:
                raise Refusal(voice.TOO_BIG_TO_SEND)
            return super().write(data)

    # Zipped as it is written, so that a table of any size takes no more memory than the limit.
    with ZipFile(packed := Bounded(), "w", ZIP_DEFLATED) as folder:
        with io.TextIOWrapper(folder.open(_ZIPPED_NAME, "w"), FILE_ENCODING, newline="") as file:
            write_table(catalog, file)
        if folder.getinfo(_ZIPPED_NAME).file_size <= most_bytes:
            return TableFile(folder.read(_ZIPPED_NAME), zipped=False)
    return TableFile(packed.getvalue(), zipped=True)


def write_entries(theme: str, roster: Roster, file: IO[str]) -> None:
    """A line of JSON for each character."""
    for one in map(roster.__getitem__, range(len(roster))):
        entry = {"theme": theme, "name": one.name, "description": one.description, "aliases": one.aliases}
        file.write(json.dumps(entry, ensure_ascii=False) + "\n")


async def visible_catalog(library: Library, key: str, server: int) -> Catalog:
    """What the theme's sources say, plus its live lessons from this place and its promoted ones."""
    sources = await library.catalog(key)
    if not (taught := await lessons.live_in(library.db, key, server)):
        return sources
    characters, questions = ([one.id for one in taught if one.kind == kind] for kind in ("character", "question"))
    tallies = await ledger.tallies(library.db, characters, questions)
    return await library.offload(lambda: merge([sources, _lesson_catalog(sources, taught, tallies)]))


def _lesson_catalog(sources: Catalog, taught: list[Lesson], tallies: dict[int, dict[int, Tally]]) -> Catalog:
    """Votes fill only the cells that no source has: those of a taught character or a taught question."""
    questions = {one.id: one.text for one in taught if one.kind == "question"}
    newcomers = {
        one.id: Character(one.id, one.text, one.description, one.aliases) for one in taught if one.kind == "character"
    }
    ids = [*sources.bank.ids.tolist(), *questions]
    places = {question: place for place, question in enumerate(ids)}
    known = set(sources.roster.ids.tolist())
    characters = [*newcomers.values(), *(Character(id_, "") for id_ in sorted(known & tallies.keys()))]
    cells = [
        {
            places[question]: round(yes / total, 3)
            for question, (yes, total) in tallies.get(one.id, {}).items()
            if question in (places if one.id in newcomers else questions)
        }
        for one in characters
    ]
    bank = Bank(np.array(ids, np.int64), Strings.of([*sources.bank.texts.tolist(), *questions.values()]))
    judged, covers = np.zeros((len(cells), 0), bool), np.zeros((0, len(ids)), bool)
    facts = plain_facts(sparse_rows(cells, len(ids)), judged, covers, np.ones(len(cells), np.float32))
    return Catalog(Roster.of(characters), bank, facts)
