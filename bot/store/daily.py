"""The daily secret, and who has played it."""

from typing import NamedTuple

from bot.store.database import Database


class Habit(NamedTuple):
    day: int = 0
    game: int = 0
    solved: int = 0
    streak: int = 0
    best: int = 0

    def streak_on(self, day: int) -> int:
        return self.streak if self.solved >= day - 1 else 0


async def secrets_since(db: Database, day: int) -> dict[int, int]:
    return dict(await db.read("SELECT day, character FROM daily_secrets WHERE day >= ?", (day,)))


async def set_secret(db: Database, day: int, character: int) -> None:
    await db.write("REPLACE INTO daily_secrets VALUES (?, ?)", (day, character))


async def habit(db: Database, player: int) -> Habit:
    rows = await db.read(f"SELECT {', '.join(Habit._fields)} FROM daily_players WHERE player = ?", (player,))
    return Habit(*rows[0]) if rows else Habit()


async def set_habit(db: Database, player: int, new: Habit) -> None:
    await db.write("REPLACE INTO daily_players VALUES (?, ?, ?, ?, ?, ?)", (player, *new))
