"""Points and records."""

from typing import NamedTuple

from bot.store.database import Database

ALL_TIME = BOT = 0


class Record(NamedTuple):
    played: int = 0
    won: int = 0
    questions: int = 0


async def add_points(db: Database, server: int, week: int, player: int, points: int) -> None:
    await db.write(
        """INSERT INTO scores VALUES (?1, ?2, ?3, ?4), (?1, 0, ?3, ?4)
           ON CONFLICT DO UPDATE SET points = points + ?4""",
        (server, week, player, points),
    )


async def claim(db: Database, server: int, player: int, subject: int) -> bool:
    """False if this has been paid for before."""
    query = "INSERT INTO awards VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1"
    return bool(await db.write(query, (player, server, subject)))


async def leaders(db: Database, server: int, week: int, limit: int) -> list[tuple[int, int]]:
    query = "SELECT player, points FROM scores WHERE server = ? AND week = ? ORDER BY points DESC, player LIMIT ?"
    return await db.read(query, (server, week, limit))


async def standing(db: Database, server: int, week: int, player: int) -> tuple[int, int] | None:
    """A player's rank and points."""
    rows = await db.read(
        """SELECT (SELECT count(*) + 1 FROM scores WHERE server = ?1 AND week = ?2 AND points > mine.points), points
           FROM scores AS mine WHERE server = ?1 AND week = ?2 AND player = ?3""",
        (server, week, player),
    )
    return next(iter(rows), None)


async def prune_weeks(db: Database, before: int) -> None:
    await db.write("DELETE FROM scores WHERE week BETWEEN 1 AND ? - 1", (before,))


async def add_results(db: Database, server: int, mode: str, questions: int, won_by: dict[int, bool]) -> None:
    values = [value for player, won in won_by.items() for value in (server, player, mode, won, questions)]
    await db.write(
        f"""INSERT INTO records VALUES {", ".join(["(?, ?, ?, 1, ?, ?)"] * len(won_by))} ON CONFLICT DO UPDATE
            SET played = played + 1, won = won + excluded.won, questions = questions + excluded.questions""",
        values,
    )


async def records(db: Database, server: int, player: int) -> dict[str, Record]:
    query = "SELECT mode, played, won, questions FROM records WHERE player = ? AND server = ?"
    return {mode: Record(*counts) for mode, *counts in await db.read(query, (player, server))}


async def bot_record(db: Database) -> Record:
    """In every server together."""
    query = "SELECT total(played), total(won), total(questions) FROM records WHERE player = ?"
    return Record(*map(int, (await db.read(query, (BOT,)))[0]))
