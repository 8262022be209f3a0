"""What the bot believes about one character."""

import numpy as np

from bot.games.people import Member
from bot.games.theme import Theme

UNSURE_FROM, SURE_FROM = 0.4, 0.7


def beliefs(theme: Theme, character: int, member: Member) -> list[tuple[str, float]]:
    """The questions that are not a no, with their chances of yes; the most distinctive first."""
    knowledge, scope = theme.knowledge, theme.scope(member.server, member.player)
    if (row := knowledge.row(character)) is None:
        return []
    chances = knowledge.matrix.row(row)
    usual, _ = knowledge.matrix.average(*theme.reasoner.belief(scope, ()).sample(1024))
    columns = np.flatnonzero((chances >= UNSURE_FROM) & knowledge.askable(scope))
    ranked = columns[np.argsort(usual[columns] - chances[columns], kind="stable")].tolist()
    return [(text, chances.item(column)) for column in ranked if (text := theme.question(knowledge.questions[column]))]
