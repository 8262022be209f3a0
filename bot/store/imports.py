"""Imported catalogs, kept as opaque archives."""

from typing import NamedTuple

from bot.store.database import Database

PART_BYTES = 1 << 20


class Import(NamedTuple):
    id: int
    theme: str
    server: int | None
    name: str
    digest: str
    rows: int
    created: float


async def listed(db: Database) -> list[Import]:
    """Every finished import, the undermost first."""
    rows = await db.read(
        f"SELECT {', '.join(Import._fields)} FROM imports WHERE position IS NOT NULL ORDER BY position"
    )
    return list(map(Import._make, rows))


async def stage(db: Database, entry: Import, archive: bytes) -> None:
    """Store an archive without making it count."""
    await db.write("INSERT INTO imports VALUES (?, ?, ?, ?, ?, ?, ?, NULL)", entry)
    for part, start in enumerate(range(0, len(archive), PART_BYTES)):
        await db.write(
            "INSERT INTO import_parts VALUES (?, ?, ?)", (entry.id, part, archive[start : start + PART_BYTES])
        )


async def publish(db: Database, entry: Import) -> None:
    await db.write(
        "UPDATE imports SET position = (SELECT ifnull(max(position), 0) + 1 FROM imports) WHERE id = ?", (entry.id,)
    )


async def archive_of(db: Database, entry: Import) -> bytes:
    return b"".join(
        data for (data,) in await db.read("SELECT data FROM import_parts WHERE import = ? ORDER BY part", (entry.id,))
    )


async def withdraw(db: Database, entry: Import) -> None:
    """Stop an import from counting. Its date is cleared, so that the next sweep takes it."""
    await db.write("UPDATE imports SET position = NULL, created = 0 WHERE id = ?", (entry.id,))


async def sweep(db: Database, before: float) -> None:
    """Delete what was withdrawn, or staged before this time by a process that then died."""
    await db.write("DELETE FROM imports WHERE position IS NULL AND (created = 0 OR created < ?)", (before,))
