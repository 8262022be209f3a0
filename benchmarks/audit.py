"""Holding the database against what players were shown."""

import asyncio
import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.crowd import Crowd
from tests.support.fake_discord import FakeDiscord, Seat

_LESSON_BUTTONS = ("Confirm", "Add as someone new", "That's enough", "Yes")


class Teacher:
    """Teaches one new character after another, and remembers which the bot confirmed."""

    def __init__(self, discord: FakeDiscord) -> None:
        self._discord, self._number, self._card, self.confirmed = discord, 0, None, set()

    async def run(self) -> None:
        while True:
            guild, name = self._discord.guilds[self._number % 100], f"Pupil {self._number}"
            seat = Seat(1000 + self._number % 100, 9, guild, moderator=True)
            if self._card is None:
                self._card = (await self._discord.command(seat, "teach", name=name)).message
            elif label := next((one for one in _LESSON_BUTTONS if one in self._card.seen.buttons), None):
                await self._discord.press(seat, self._card, label)
            else:
                if "Got it" in self._card.seen.text:
                    self.confirmed.add(name)
                self._number, self._card = self._number + 1, None
            await asyncio.sleep(0.02)


def audit(database: Path, crowd: Crowd, teacher: Teacher) -> Counter[str]:
    faults: Counter[str] = Counter()
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("BEGIN")
        games = {
            key: (turn, json.loads(state), status)
            for key, turn, state, status in db.execute("SELECT id, turn, state, status FROM games")
        }
        for card, _, _ in crowd.tables.values():
            if card.seen.is_prompt:
                game, shown = map(int, card.seen.buttons["Yes"].split(":")[1:3])
                turn, state, status = games[game]
                faults["answers lost"] += turn < shown
                faults["answers counted twice"] += turn > shown + 1 or (
                    status == "open" and len(state["inquiry"]["steps"]) != turn
                )
            elif "Game report" in card.seen.buttons:
                faults["endings lost"] += games[int(card.seen.buttons["Game report"].split(":")[1])][2] != "over"
        taught = Counter(text for (text,) in db.execute("SELECT text FROM lessons WHERE text LIKE 'Pupil%'"))
        faults["lessons lost"] += len(teacher.confirmed - taught.keys())
        faults["lessons counted twice"] += taught.total() - len(taught)
        over = [state for _, state, status in games.values() if status == "over" and "points" in state]
        ((points, played),) = db.execute(
            "SELECT (SELECT total(points) FROM scores WHERE week = 0), total(played) FROM records WHERE player = 0"
        )
        faults["scores astray"] += points != sum(sum(state["points"].values()) for state in over) or played != len(over)
        faults["integrity"] += db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
    return +faults
