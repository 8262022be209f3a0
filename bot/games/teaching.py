"""Who may teach, and saving what they taught."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from bot.errors import Refusal
from bot.games import learning
from bot.games.library import Library
from bot.games.people import TERMINAL, Member
from bot.games.scoring import DAY
from bot.games.theme import Theme
from bot.games.wording import Details
from bot.ids import fresh_id
from bot.sources.catalog import Character
from bot.store import ledger, lessons, servers
from bot.store.lessons import Lesson
from bot.voice import teach as voice
from engine.answers import Answer
from engine.evidence import log_fit
from engine.steps import Answered

LESSONS_A_DAY, LESSONS_A_DAY_FOR_MODERATORS = 20, 200
MOST_PENDING, MOST_IN_A_SERVER = 20, 2000


@dataclass(frozen=True, slots=True)
class Outcome:
    character: int
    kind: Literal["added", "pending", "credited", "doubted", "ignored"]


async def require_teacher(library: Library, member: Member) -> bool:
    """Refuse a member who may not teach; otherwise, whether their lessons go live at once."""
    if await servers.is_barred(library.db, member.server, member.player):
        raise Refusal(voice.BARRED)
    if member.server <= TERMINAL or member.moderator:
        return True
    policy = await servers.policy(library.db, member.server)
    if not policy.members_teach or policy.teacher_role not in (None, *member.roles):
        raise Refusal(voice.NOT_A_TEACHER)
    return not policy.review


async def require_room(library: Library, member: Member) -> None:
    if member.server == TERMINAL:
        return
    total, pending = await lessons.count_in(library.db, member.server, pending_by=member.player)
    today = await servers.count_actions(library.db, member.server, member.player, "taught", library.clock() - DAY)
    daily = LESSONS_A_DAY_FOR_MODERATORS if member.moderator else LESSONS_A_DAY
    for count, limit, message in (
        (total, MOST_IN_A_SERVER, voice.SERVER_FULL),
        (today, daily, voice.DAILY_LIMIT),
        (pending, MOST_PENDING, voice.PENDING_LIMIT),
    ):
        if count >= limit:
            raise Refusal(message.format(limit=limit))


def identify(theme: Theme, member: Member, name: str, answers: Sequence[Answered]) -> Character | None:
    """The character with exactly this name; of namesakes, the one that the answers fit best."""

    def fit(character: Character) -> float:
        row = theme.knowledge.row(character.id)
        return -1e9 if row is None else log_fit(theme.knowledge, row, answers)

    return max(theme.names.exactly(name, member), key=fit, default=None)


async def save(
    library: Library, theme: Theme, member: Member, who: int | Details, answers: Sequence[Answered], question: str = ""
) -> Outcome:
    """Credit a known character or add a new one, with a question that is yes for it alone."""
    async with library.db.transaction():
        if isinstance(who, int):
            return Outcome(who, await learning.credit(library, theme, member, who, answers))
        live = await require_teacher(library, member)
        await require_room(library, member)
        await servers.renew_notice(library.db, member.server)
        character = await _add(library, theme, member, "character", who, live=live)
        ballot = {q: answer for q, answer in answers if theme.question(q)} | {ledger.PICKED: Answer.YES}
        if question:
            ballot[await _add(library, theme, member, "question", Details(question), live=live)] = Answer.YES
        await ledger.cast(library.db, member.player, member.server, character, ballot, 1.0)
        return Outcome(character, "added" if live else "pending")


async def _add(
    library: Library, theme: Theme, member: Member, kind: Literal["character", "question"], what: Details, *, live: bool
) -> int:
    now, author = library.clock(), member.player
    lesson = Lesson(
        fresh_id(), kind, theme.key, member.server, author, live, what.name, what.description, what.aliases, now
    )
    await lessons.save(library.db, lesson)
    await servers.record(library.db, member.server, servers.AuditEntry(now, author, "taught", author, what.name))
    return lesson.id
