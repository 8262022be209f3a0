"""Small things that the bot remembers about itself."""

from bot.store.database import Database


async def get(db: Database, key: str) -> str | None:
    return next((value for (value,) in await db.read("SELECT value FROM notes WHERE key = ?", (key,))), None)


async def put(db: Database, key: str, value: str) -> None:
    await db.write("REPLACE INTO notes VALUES (?, ?)", (key, value))
