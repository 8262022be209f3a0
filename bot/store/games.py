"""Games in progress, and those lately finished."""

import sqlite3
from typing import Literal, NamedTuple

from bot.store.database import Database, Parameters

Status = Literal["open", "over", "stopped"]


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


async def insert(db: Database, row: GameRow) -> None:
    await _claiming(db, f"INSERT INTO games VALUES ({', '.join('?' * len(row))})", row)


async def update(db: Database, row: GameRow) -> bool:
    """False if the game has been deleted."""
    # Naming an indexed column costs a write to its index, so the usual click leaves them alone.
    if await db.write(
        """UPDATE games SET message = ?7, turn = ?8, state = ?9, touched = ?12
           WHERE id = ?1 AND player = ?5 AND status = ?10 AND seated = ?11 AND due IS ?13 RETURNING 1""",
        row,
    ):
        return True
    return await _claiming(
        db,
        """UPDATE games SET player = ?5, message = ?7, turn = ?8, state = ?9, status = ?10, seated = ?11,
                            touched = ?12, due = ?13 WHERE id = ?1 RETURNING 1""",
        row,
    )


async def _claiming(db: Database, sql: str, row: GameRow) -> bool:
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


async def mentioning(db: Database, player: int) -> list[GameRow]:
    return await _where(db, "instr(state, ?)", (str(player),))


async def count_seated(db: Database, since: float) -> int:
    ((count,),) = await db.read("SELECT count(*) FROM games WHERE seated AND touched > ?", (since,))
    return int(count)


async def prune(db: Database, before: float, most: int) -> int:
    query = "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE touched < ? LIMIT ?) RETURNING 1"
    return len(await db.write(query, (before, most)))


async def _where(db: Database, condition: str, parameters: Parameters) -> list[GameRow]:
    return list(map(GameRow._make, await db.read(f"SELECT * FROM games WHERE {condition}", parameters)))
