"""Games in progress, and those lately finished."""

import asyncio
import json
import sqlite3
from collections.abc import AsyncIterator
from typing import Literal, NamedTuple

from bot.store.database import Database, Parameters

Status = Literal["open", "over", "stopped"]
MOST_AT_ONCE = 1000  # well within SQLite's 32,766 parameters


class GameRow(NamedTuple):
    id: int
    mode: str
    server: int
    channel: int
    player: int
    guest: bool
    message: int | None
    turn: int
    state: str
    status: Status
    seated: bool
    touched: float
    due: float | None


class SeatTaken(Exception):
    """Another game holds the channel."""


async def insert(db: Database, row: GameRow) -> bool:
    return await _claiming(db, f"INSERT INTO games VALUES ({', '.join('?' * len(row))}) RETURNING 1", row)


async def update(db: Database, row: GameRow) -> bool:
    """False if the game has been deleted."""
    query = """UPDATE games SET (player, message, turn, state, status, seated, touched, due)
                              = (:player, :message, :turn, :state, :status, :seated, :touched, :due)
               WHERE id = :id RETURNING 1"""
    return await _claiming(db, query, row._asdict())


class Turns:
    """Commits the usual click, which changes no indexed column. Those that arrive together share one commit."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._waiting: list[GameRow] = []
        self._commit: asyncio.Task[bool] | None = None

    async def save(self, row: GameRow) -> bool:
        """As `update`."""
        if self._db.in_transaction or len(self._waiting) >= MOST_AT_ONCE:
            return await update(self._db, row)
        self._waiting.append(row)
        self._commit = self._commit or asyncio.create_task(self._commit_all())
        return await asyncio.shield(self._commit) or await update(self._db, row)

    async def _commit_all(self) -> bool:
        """False if a game has lost its seat or been deleted meanwhile, so that each must find out for itself."""
        try:
            await self._db.idle()
        finally:
            rows, self._waiting, self._commit = self._waiting, [], None
        slots = ", ".join(["(?, ?, ?, ?, ?, ?)"] * len(rows))
        changed = await self._db.change(
            f"""UPDATE games SET (message, turn, touched, state) = (column3, column4, column5, column6)
                FROM (VALUES {slots}) WHERE id = column1 AND seated = column2""",
            [value for row in rows for value in (row.id, row.seated, row.message, row.turn, row.touched, row.state)],
        )
        return changed == len(rows)


async def _claiming(db: Database, sql: str, row: Parameters) -> bool:
    try:
        return bool(await db.write(sql, row))
    except sqlite3.IntegrityError as error:
        if error.sqlite_errorname == "SQLITE_CONSTRAINT_UNIQUE":
            raise SeatTaken from error
        raise


async def unseat(db: Database, channel: int, idle_since: float, unsent_since: float) -> list[int]:
    """Free a channel from a game that is idle, or whose card was never sent."""
    rows = await db.write(
        """UPDATE games SET seated = false
           WHERE channel = ? AND seated AND (touched <= ? OR message IS NULL AND touched <= ?) RETURNING id""",
        (channel, idle_since, unsent_since),
    )
    return [game for (game,) in rows]


async def by_id(db: Database, game: int) -> GameRow | None:
    return next(iter(await _where(db, "id = ?", (game,))), None)


async def open_in(db: Database, channel: int, player: int, since: float) -> list[GameRow]:
    """The game that holds a channel, then this player's other open ones there, the latest first."""
    condition = "channel = ? AND status = 'open' AND (seated OR player = ?) AND touched > ?"
    return await _where(db, f"{condition} ORDER BY seated DESC, touched DESC", (channel, player, since))


async def with_timers(db: Database) -> list[GameRow]:
    return await _where(db, "due IS NOT NULL", ())


async def mentioning(db: Database, player: int) -> list[int]:
    return [game async for page in _scan(db, "player = ?1 OR instr(state, ?1)", player) for game in page]


async def count_seated(db: Database, since: float) -> int:
    ((count,),) = await db.read("SELECT count(*) FROM games WHERE seated AND touched > ?", (since,))
    return int(count)


async def prune(db: Database, before: float) -> None:
    await delete(db, "touched < ?1", before)


async def delete(db: Database, condition: str, value: float) -> None:
    async for page in _scan(db, condition, value):
        query = f"DELETE FROM games WHERE id IN (SELECT value FROM json_each(?2)) AND {condition}"
        await db.write(query, (value, json.dumps(page)))


async def _scan(db: Database, condition: str, value: float) -> AsyncIterator[list[int]]:
    """The games that meet a condition on `?1`. A busy day leaves a million, so they are read a page at a time."""
    query = f"""SELECT max(id), json_group_array(id) FILTER (WHERE {condition})
                FROM (SELECT * FROM games WHERE id > ?2 ORDER BY id LIMIT {MOST_AT_ONCE})"""
    last = 0
    while last is not None:
        ((last, found),) = await db.read(query, (value, last))
        if page := json.loads(found):
            yield page


async def _where(db: Database, condition: str, parameters: Parameters) -> list[GameRow]:
    return list(map(GameRow._make, await db.read(f"SELECT * FROM games WHERE {condition}", parameters)))
