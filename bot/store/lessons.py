"""Taught characters and questions."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from bot.store.database import Database, Parameters


@dataclass(frozen=True, slots=True)
class Lesson:
    id: int
    kind: Literal["character", "question"]
    theme: str
    server: int | None
    author: int
    live: bool
    text: str
    description: str
    aliases: tuple[str, ...]
    created: float


async def save(db: Database, lesson: Lesson) -> None:
    await db.write(
        """INSERT INTO lessons VALUES (:id, :kind, :theme, :server, :author, :live, :text, :description, :aliases, :created)
           ON CONFLICT DO UPDATE SET server = :server, live = :live, text = :text, description = :description,
                                     aliases = :aliases""",
        asdict(lesson) | {"aliases": json.dumps(lesson.aliases)},
    )


async def by_ids(db: Database, ids: Iterable[int]) -> list[Lesson]:
    return await _where(db, "id IN (SELECT value FROM json_each(?))", (json.dumps(list(ids)),))


async def in_theme(db: Database, theme: str) -> list[Lesson]:
    return await _where(db, "theme = ?", (theme,))


async def _where(db: Database, condition: str, parameters: Parameters) -> list[Lesson]:
    rows = await db.read(f"SELECT * FROM lessons WHERE {condition} ORDER BY created, id", parameters)
    return [
        Lesson(key, kind, theme, server, author, bool(live), text, description, tuple(json.loads(aliases)), created)
        for key, kind, theme, server, author, live, text, description, aliases, created in rows
    ]
