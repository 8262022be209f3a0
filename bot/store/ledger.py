"""Votes and their sums."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.store.database import Database
from engine.knowledge import Tally

PICKED = 0  # the "question" that popularity votes are filed under
_ONE_VOTE = 5000


class Change(NamedTuple):
    number: int
    subject: int
    is_lesson: bool
    unsure: float  # these two are for a question
    total: float


async def cast(
    db: Database, player: int, server: int, character: int, answers: Mapping[int, float], weight: float
) -> None:
    """Replace this player's votes on these cells. "Don't know" replaces nothing."""
    ballot = json.dumps({question: round(answer * 100) for question, answer in answers.items()})
    values = {
        "player": player,
        "server": server,
        "character": character,
        "ballot": ballot,
        "weight": round(weight * 100),
    }
    async with db.transaction():
        await db.write(
            """DELETE FROM votes WHERE character = :character AND player = :player
               AND question IN (SELECT CAST(key AS INTEGER) FROM json_each(:ballot) WHERE value != 50)""",
            values,
        )
        await db.write(
            """INSERT INTO votes SELECT :character, CAST(key AS INTEGER), :player, :server, value, :weight
               FROM json_each(:ballot) WHERE true ON CONFLICT DO NOTHING""",
            values,
        )


async def retract(db: Database, player: int, character: int, question: int) -> None:
    await db.write("DELETE FROM votes WHERE (character, question, player) = (?, ?, ?)", (character, question, player))


async def transfer(db: Database, source: int, target: int) -> None:
    """Copy the votes on one character to another, except where their voters have voted on it too."""
    await db.write(
        """INSERT INTO votes SELECT ?, question, player, server, answer, weight FROM votes WHERE character = ?
           ON CONFLICT DO NOTHING""",
        (target, source),
    )


async def changes(db: Database, after: int, limit: int) -> list[Change]:
    rows = await db.read(
        f"""SELECT number, subject, EXISTS (SELECT 1 FROM lessons WHERE id = subject),
                   ifnull(unsure, 0) / {_ONE_VOTE}.0, ifnull(total, 0) / {_ONE_VOTE}.0
            FROM changes LEFT JOIN question_tallies ON question = subject
            WHERE number > ? ORDER BY number LIMIT ?""",
        (after, limit),
    )
    return list(map(Change._make, rows))


async def tallies(
    db: Database, characters: Iterable[int], questions: Sequence[int] = ()
) -> defaultdict[int, dict[int, Tally]]:
    """The cells of these characters, and of these questions, which takes a pass over the whole table."""
    query, ids = "SELECT * FROM tallies WHERE character IN (SELECT value FROM json_each(?))", [list(characters)]
    if questions:
        query, ids = f"{query} OR question IN (SELECT value FROM json_each(?))", [*ids, list(questions)]
    found: defaultdict[int, dict[int, Tally]] = defaultdict(dict)
    for character, question, yes, total in await db.read(query, list(map(json.dumps, ids))):
        found[character][question] = Tally(yes / _ONE_VOTE, total / _ONE_VOTE)
    return found
