"""Deleting all that a player or a server left behind."""

from bot.store import games
from bot.store.database import Database

_VOTES_AT_ONCE = 2000

# A promoted lesson belongs to everyone, and would be an empty name without its teacher's answers.
_UNPROMOTED = """NOT EXISTS (
    SELECT 1 FROM lessons WHERE id = character AND author = player AND lessons.server IS NULL
)"""
_BY_MEMBER = ("scores", "awards", "records")
_OF_A_PLAYER = (
    "DELETE FROM lessons WHERE author = ?1",
    *(f"DELETE FROM {table} WHERE player = ?1" for table in (*_BY_MEMBER, "reports", "daily_players")),
    "UPDATE audit SET member = NULL, subject = '' WHERE member = ?1",
    "UPDATE audit SET actor = NULL WHERE actor = ?1",
)
_OF_A_SERVER = (
    *(f"DELETE FROM {table} WHERE server = ?1" for table in (*_BY_MEMBER, "lessons", "bars", "audit", "imports")),
    "DELETE FROM servers WHERE id = ?1",
)


async def votes_of_member(db: Database, server: int, player: int) -> tuple[int, int]:
    """How many answers a member has on record, and about how many characters."""
    query = (
        "SELECT count(*) FILTER (WHERE question), count(DISTINCT character) FROM votes WHERE server = ? AND player = ?"
    )
    ((answers, characters),) = await db.read(query, (server, player))
    return answers, characters


async def erase_member(db: Database, server: int, player: int) -> None:
    await _erase_votes(db, f"server = ? AND player = ? AND {_UNPROMOTED}", server, player)
    await db.write("DELETE FROM lessons WHERE server = ? AND author = ?", (server, player))


async def erase_player(db: Database, player: int) -> None:
    await _erase_votes(db, "player = ?", player)
    await games.delete(db, "player = ?1", player)
    await _run(db, _OF_A_PLAYER, player)


async def erase_server(db: Database, server: int) -> None:
    await _erase_votes(db, f"server = ? AND {_UNPROMOTED}", server)
    await games.delete(db, "server = ?1", server)
    await _run(db, _OF_A_SERVER, server)


async def _erase_votes(db: Database, condition: str, *values: int) -> None:
    """In batches, so that other players' clicks get their turn at the writer."""
    keys = "character, question, player"
    query = f"DELETE FROM votes WHERE ({keys}) IN (SELECT {keys} FROM votes WHERE {condition} LIMIT ?) RETURNING 1"
    while len(await db.write(query, (*values, _VOTES_AT_ONCE))) == _VOTES_AT_ONCE:
        pass


async def _run(db: Database, statements: tuple[str, ...], subject: int) -> None:
    async with db.transaction():
        for statement in statements:
            await db.write(statement, (subject,))
