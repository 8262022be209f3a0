"""Adding characters and questions that players type."""

from collections.abc import Sequence

from bot.games import learning
from bot.games.library import Library
from bot.games.people import Member
from bot.games.theme import Theme
from bot.ids import fresh_id
from bot.sources.catalog import Character
from bot.store import ledger, lessons
from bot.store.lessons import Lesson
from bot.text import clean
from engine.evidence import credibility
from engine.steps import Answered


async def reveal(
    library: Library, theme: Theme, member: Member, who: Character | str, answers: Sequence[Answered]
) -> None:
    if isinstance(who, str) and (known := theme.named(who, member)):
        who = max(known, key=lambda c: credibility(theme.knowledge, theme.knowledge.row(c.id), answers))
    if isinstance(who, Character):
        await learning.credit(library, theme, member, who.id, answers)
        return
    lesson = Lesson(
        fresh_id(), "character", theme.key, member.server, member.player, True, clean(who), "", (), library.clock()
    )
    async with library.db.transaction():
        await lessons.save(library.db, lesson)
        await learning.vote(library, theme, member, lesson.id, [*answers, Answered(ledger.PICKED, 1.0)])
