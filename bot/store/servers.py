"""Each server's settings, barred members and audit log."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.store.database import Database
from bot.store.lessons import WAITING


class Policy(NamedTuple):
    members_teach: bool = True
    teacher_role: int | None = None
    review: bool = True
    channels: tuple[int, ...] = ()
    notice_channel: int | None = None


class AuditEntry(NamedTuple):
    at: float
    actor: int | None
    action: str
    member: int | None
    subject: str


async def policy(db: Database, server: int) -> Policy:
    for teach, role, review, channels, notices in await db.read(
        f"SELECT {', '.join(Policy._fields)} FROM servers WHERE id = ?", (server,)
    ):
        return Policy(bool(teach), role, bool(review), tuple(json.loads(channels)), notices)
    return Policy()


async def set_policy(db: Database, server: int, new: Policy) -> None:
    await db.write(
        f"""INSERT INTO servers (id, {", ".join(Policy._fields)}) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
            ON CONFLICT DO UPDATE SET ({", ".join(Policy._fields)}) = (?2, ?3, ?4, ?5, ?6)""",
        (server, *new[:3], json.dumps(new.channels), new.notice_channel),
    )


async def claim_notice(db: Database, server: int, now: float, unless_since: float) -> bool:
    """Note that moderators are being told of a lesson, unless they were told lately."""
    query = """INSERT INTO servers (id, noticed) VALUES (?1, ?2)
               ON CONFLICT DO UPDATE SET noticed = ?2 WHERE noticed < ?3 RETURNING 1"""
    return bool(await db.write(query, (server, now, unless_since)))


async def renew_notice(db: Database, server: int) -> None:
    """Call this before adding to the moderators' queue: the first arrival in an empty one is always news."""
    query = f"UPDATE servers SET noticed = 0 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM lessons WHERE {WAITING})"
    await db.write(query, (server,))


async def mark_present(db: Database, servers: Iterable[int]) -> None:
    await db.write(
        "INSERT INTO servers (id) SELECT value FROM json_each(?) WHERE true ON CONFLICT DO UPDATE SET removed = NULL",
        (json.dumps(list(servers)),),
    )


async def mark_removed(db: Database, servers: Iterable[int], now: float) -> None:
    query = """INSERT INTO servers (id, removed) SELECT value, ?1 FROM json_each(?2) WHERE true
               ON CONFLICT DO UPDATE SET removed = ifnull(removed, ?1)"""
    await db.write(query, (now, json.dumps(list(servers))))


async def present(db: Database) -> set[int]:
    return {server for (server,) in await db.read("SELECT id FROM servers WHERE removed IS NULL")}


async def removed_before(db: Database, moment: float) -> list[int]:
    return [server for (server,) in await db.read("SELECT id FROM servers WHERE removed < ?", (moment,))]


async def is_barred(db: Database, server: int, player: int) -> bool:
    return bool(await db.read("SELECT 1 FROM bars WHERE server = ? AND player = ?", (server, player)))


async def set_barred(db: Database, server: int, player: int, *, barred: bool) -> None:
    query = "REPLACE INTO bars VALUES (?, ?)" if barred else "DELETE FROM bars WHERE server = ? AND player = ?"
    await db.write(query, (server, player))


async def record(db: Database, server: int, entry: AuditEntry) -> None:
    await db.write("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?)", (server, *entry))


async def audit_log(db: Database, server: int, limit: int) -> list[AuditEntry]:
    query = f"SELECT {', '.join(AuditEntry._fields)} FROM audit WHERE server = ? ORDER BY at DESC, id DESC LIMIT ?"
    return list(map(AuditEntry._make, await db.read(query, (server, limit))))


async def count_actions(db: Database, server: int, actor: int, action: str, since: float) -> int:
    query = "SELECT count(*) FROM audit WHERE server = ? AND at > ? AND actor = ? AND action = ?"
    ((count,),) = await db.read(query, (server, since, actor, action))
    return int(count)


async def prune_audit(db: Database, before: float) -> None:
    await db.write("DELETE FROM audit WHERE at < ?", (before,))
