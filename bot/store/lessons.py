"""Taught characters and questions."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Literal

from bot.store.database import Database, Parameters

# Those that a moderator should look at: not yet approved, or reported.
WAITING = "server = ?1 AND (NOT live OR id IN (SELECT lesson FROM reports))"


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
        """INSERT INTO lessons
           VALUES (:id, :kind, :theme, :server, :author, :live, :text, :description, :aliases, :created)
           ON CONFLICT DO UPDATE SET server = :server, live = :live, text = :text, description = :description,
                                     aliases = :aliases""",
        asdict(lesson) | {"aliases": json.dumps(lesson.aliases)},
    )


async def by_ids(db: Database, ids: Iterable[int]) -> list[Lesson]:
    return await _where(db, "id IN (SELECT value FROM json_each(?))", (json.dumps(list(ids)),))


async def live_in(db: Database, theme: str, server: int) -> list[Lesson]:
    """Those of a theme that everyone in a server plays with."""
    return await _where(db, "theme = ? AND live AND (server = ? OR server IS NULL)", (theme, server))


async def one(db: Database, lesson: int) -> Lesson | None:
    return next(iter(await by_ids(db, [lesson])), None)


async def in_server(db: Database, server: int) -> list[Lesson]:
    return await _where(db, "server = ?", (server,))


async def everywhere(db: Database) -> list[Lesson]:
    return await _where(db, "true", ())


async def waiting(db: Database, server: int) -> list[Lesson]:
    return await _where(db, WAITING, (server,))


async def count_in(db: Database, server: int, *, pending_by: int) -> tuple[int, int]:
    """How many lessons a server has, and how many of one author's await review."""
    query = "SELECT count(*), count(*) FILTER (WHERE author = ? AND NOT live) FROM lessons WHERE server = ?"
    ((total, pending),) = await db.read(query, (pending_by, server))
    return total, pending


async def delete(db: Database, lesson: int) -> None:
    await db.write("DELETE FROM lessons WHERE id = ?", (lesson,))


async def report(db: Database, lesson: int, player: int) -> bool:
    """False if this player had reported it already."""
    return bool(
        await db.write("INSERT INTO reports VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING 1", (lesson, player))
    )


async def dismiss_reports(db: Database, lesson: int) -> None:
    await db.write("DELETE FROM reports WHERE lesson = ?", (lesson,))


async def picture(db: Database, lesson: int) -> bytes | None:
    return next((image for (image,) in await db.read("SELECT image FROM pictures WHERE lesson = ?", (lesson,))), None)


async def hold_picture(db: Database, draft: int, image: bytes) -> None:
    await db.write("INSERT INTO draft_pictures VALUES (?, ?)", (draft, image))


async def adopt_picture(db: Database, draft: int, lesson: int) -> None:
    await db.write("INSERT INTO pictures SELECT ?, image FROM draft_pictures WHERE game = ?", (lesson, draft))
    await db.write("DELETE FROM draft_pictures WHERE game = ?", (draft,))


async def _where(db: Database, condition: str, parameters: Parameters) -> list[Lesson]:
    rows = await db.read(f"SELECT * FROM lessons WHERE {condition} ORDER BY created, id", parameters)
    return [
        Lesson(key, kind, theme, server, author, bool(live), text, description, tuple(json.loads(aliases)), created)
        for key, kind, theme, server, author, live, text, description, aliases, created in rows
    ]
