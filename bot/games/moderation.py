"""What moderators can do about lessons and members. Every function checks who is asking."""

from dataclasses import dataclass, replace
from typing import Any

from bot.errors import Refusal
from bot.games.library import Library
from bot.games.people import Member
from bot.games.wording import Details, typed_question
from bot.store import erasure, ledger, lessons, servers
from bot.store.lessons import Lesson
from bot.store.servers import AuditEntry, Policy
from bot.voice import moderate as voice

NOTICE_EVERY = 60 * 60
AUDIT_LINES = 20


@dataclass(frozen=True)
class Footprint:
    """All that one member has taught in a server."""

    lessons: list[Lesson]
    answers: int
    characters: int


def require_moderator(member: Member) -> None:
    if not member.moderator:
        raise Refusal(voice.MODERATORS_ONLY)


async def queue(library: Library, member: Member) -> list[Lesson]:
    require_moderator(member)
    return await lessons.waiting(library.db, member.server)


async def inspect(library: Library, member: Member, lesson_id: int) -> Lesson:
    require_moderator(member)
    return await _local(library, member, lesson_id)


async def find(library: Library, member: Member, typed: str) -> list[Lesson]:
    """This server's lessons whose text holds what was typed, the newest first."""
    require_moderator(member)
    return [
        one
        for one in reversed(await lessons.in_server(library.db, member.server))
        if typed.casefold() in one.text.casefold()
    ]


async def approve(library: Library, member: Member, lesson_id: int) -> None:
    async with library.db.transaction():
        lesson = await inspect(library, member, lesson_id)
        await lessons.save(library.db, replace(lesson, live=True))
        await lessons.dismiss_reports(library.db, lesson.id)
        await audit(library, member, "approved", lesson.author, lesson.text)
    await _take_effect(library, lesson)


async def edit(library: Library, member: Member, lesson_id: int, text: str, description: str, aliases: str) -> None:
    async with library.db.transaction():
        lesson = await inspect(library, member, lesson_id)
        new = Details(typed_question(text)) if lesson.kind == "question" else Details.typed(text, description, aliases)
        await lessons.save(library.db, replace(lesson, text=new.name, description=new.description, aliases=new.aliases))
        await audit(library, member, "edited", lesson.author, new.name)
    await _take_effect(library, lesson)


async def merge(library: Library, member: Member, lesson_id: int, target: int) -> None:
    """The lesson goes, and the answers about it become votes on the target."""
    theme = await library.theme((await inspect(library, member, lesson_id)).theme)
    async with library.db.transaction():
        lesson = await inspect(library, member, lesson_id)
        if lesson.kind != "character" or target == lesson.id or not theme.knows(target, member.server, None):
            raise Refusal(voice.NO_MERGE_TARGET)
        await ledger.transfer(library.db, lesson.id, target)
        await lessons.delete(library.db, lesson.id)
        await audit(library, member, "merged", lesson.author, lesson.text)
    await _take_effect(library, lesson)


def may_delete(lesson: Lesson, member: Member) -> bool:
    return lesson.server == member.server and (member.moderator or lesson.author == member.player)


async def delete(library: Library, member: Member, lesson_id: int) -> Lesson:
    async with library.db.transaction():
        lesson = await _local(library, member, lesson_id)
        if not may_delete(lesson, member):
            raise Refusal(voice.MODERATORS_ONLY)
        await lessons.delete(library.db, lesson.id)
        await audit(library, member, "deleted", lesson.author, lesson.text)
    await _take_effect(library, lesson)
    return lesson


async def report(library: Library, member: Member, lesson_id: int) -> None:
    async with library.db.transaction():
        lesson = await _local(library, member, lesson_id)
        await servers.renew_notice(library.db, member.server)
        if lesson.live and await lessons.report(library.db, lesson.id, member.player):
            await audit(library, member, "reported", lesson.author, lesson.text)


async def notice_due(library: Library, server: int) -> Policy | None:
    """The server's settings if its moderators should now be told that something waits."""
    now, waiting = library.clock(), len(await lessons.waiting(library.db, server))
    if server > 0 and waiting and await servers.claim_notice(library.db, server, now, now - NOTICE_EVERY):
        return await servers.policy(library.db, server)
    return None


async def set_barred(library: Library, member: Member, player: int, *, barred: bool) -> None:
    require_moderator(member)
    async with library.db.transaction():
        await servers.set_barred(library.db, member.server, player, barred=barred)
        await audit(library, member, "barred" if barred else "unbarred", player)


async def footprint(library: Library, member: Member, player: int) -> Footprint:
    require_moderator(member)
    taught = [lesson for lesson in await lessons.in_server(library.db, member.server) if lesson.author == player]
    return Footprint(taught, *await erasure.votes_of_member(library.db, member.server, player))


async def undo(library: Library, member: Member, player: int) -> None:
    require_moderator(member)
    await erasure.erase_member(library.db, member.server, player)
    await audit(library, member, "undid", player)
    await library.refresh()


async def configure(library: Library, member: Member, **changes: Any) -> Policy:
    require_moderator(member)
    async with library.db.transaction():
        policy = await servers.policy(library.db, member.server)
        if changes:
            policy = policy._replace(**changes)
            await servers.set_policy(library.db, member.server, policy)
            await audit(library, member, "configured", None)
    return policy


async def audit_log(library: Library, member: Member) -> list[AuditEntry]:
    require_moderator(member)
    return await servers.audit_log(library.db, member.server, AUDIT_LINES)


async def _local(library: Library, member: Member, lesson_id: int) -> Lesson:
    lesson = await lessons.one(library.db, lesson_id)
    if lesson is None or lesson.server != member.server:
        raise Refusal(voice.NO_SUCH_LESSON)
    return lesson


async def audit(library: Library, member: Member, action: str, about: int | None, subject: str = "") -> None:
    await servers.record(library.db, member.server, AuditEntry(library.clock(), member.player, action, about, subject))


async def _take_effect(library: Library, lesson: Lesson) -> None:
    await library.sync(await library.theme(lesson.theme))
