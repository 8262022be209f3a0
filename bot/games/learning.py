"""Turning finished games into votes."""

from collections.abc import Sequence
from typing import Literal

from bot.games.library import Library
from bot.games.people import Member
from bot.games.theme import Theme
from bot.store import ledger, lessons, servers
from engine.answers import Answer
from engine.evidence import credibility
from engine.steps import Answered

LEAST_WEIGHT = 0.05


async def credit(
    library: Library, theme: Theme, member: Member, character: int, answers: Sequence[Answered]
) -> Literal["credited", "doubted", "ignored"]:
    """Record that these answers were about this character, with the weight that they earn.

    They take effect when the theme is next synced, which must be outside any transaction.
    """
    row = theme.knowledge.row(character)
    if row is None or (weight := credibility(theme.knowledge, row, answers)) < LEAST_WEIGHT:
        return "doubted"
    ballot = [*answers, Answered(ledger.PICKED, Answer.YES)]
    return "credited" if await vote(library, theme, member, character, ballot, weight) else "ignored"


async def vote(
    library: Library, theme: Theme, member: Member, character: int, answers: Sequence[Answered], weight: float
) -> bool:
    """False if it does not count: the member is barred, or the character is not in their games."""
    db = library.db
    async with db.transaction():
        if (
            not theme.knows(character, member.server, member.player)
            or await servers.is_barred(db, member.server, member.player)
            or (character in theme.lessons and not await lessons.one(db, character))
        ):
            return False
        ballot = {q: answer for q, answer in answers if q == ledger.PICKED or theme.question(q)}
        await ledger.cast(db, member.player, member.server, character, ballot, weight)
        return True
