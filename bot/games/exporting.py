"""Exporting a theme. `server` is the place that asks, which decides the lessons that it may see."""

import asyncio
import json
from typing import IO

from bot.games.library import Library, theme_name
from bot.sources.catalog import Character
from bot.store import lessons
from bot.store.lessons import Lesson


async def write_entries(library: Library, key: str, server: int, file: IO[bytes]) -> None:
    """A line of JSON for each character."""
    roster = (await library.catalog(key)).roster
    taught = [_character(lesson) for lesson in await _visible(library, key, server) if lesson.kind == "character"]

    def write() -> None:
        for index in range(len(roster) + len(taught)):
            one = roster[index] if index < len(roster) else taught[index - len(roster)]
            entry = {"theme": theme_name(key), "name": one.name, "description": one.description, "aliases": one.aliases}
            file.write(json.dumps(entry, ensure_ascii=False).encode() + b"\n")

    await asyncio.to_thread(write)


async def _visible(library: Library, key: str, server: int) -> list[Lesson]:
    return [one for one in await lessons.in_theme(library.db, key) if one.live and one.server in (None, server)]


def _character(lesson: Lesson) -> Character:
    return Character(lesson.id, lesson.text, lesson.description, lesson.aliases)
