"""Turning finished games into votes."""

from collections.abc import Sequence

from bot.games.library import Library
from bot.games.people import Member
from bot.games.theme import Theme
from bot.store import ledger
from engine.answers import Answer
from engine.evidence import credibility
from engine.steps import Answered

LEAST_WEIGHT = 0.05


async def credit(library: Library, theme: Theme, member: Member, character: int, answers: Sequence[Answered]) -> float:
    """Record that these answers were about this character, and give the weight they earned.

    The caller syncs the theme once its transaction is over.
    """
    if (row := theme.knowledge.row(character)) is None or theme.character(character) is None:
        return 0.0
    weight = credibility(theme.knowledge, row, answers)
    if weight < LEAST_WEIGHT:
        return 0.0
    await vote(library, theme, member, character, [*answers, Answered(ledger.PICKED, Answer.YES)], weight)
    return weight


async def vote(
    library: Library, theme: Theme, member: Member, character: int, answers: Sequence[Answered], weight: float = 1.0
) -> None:
    ballot = {q: answer for q, answer in answers if q == ledger.PICKED or theme.question(q) is not None}
    await ledger.cast(library.db, member.player, member.server, character, ballot, weight)
