"""The real process under load: 100 kill -9s at random moments, or with `--soak MINUTES`, its memory over time."""

import argparse
import asyncio
import gc
import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.common import peak_megabytes, scratch
from benchmarks.crowd import Crowd, prepare, servers
from tests.support.fake_discord import FakeDiscord, Seat

RATE = 300


class Teacher:
    """Teaches one new character after another, and remembers which the bot confirmed."""

    def __init__(self, discord: FakeDiscord) -> None:
        self._discord, self._number, self._card, self.confirmed = discord, 0, None, set()

    async def run(self) -> None:
        while True:
            seat, name = Seat(9, 9, self._discord.guilds[self._number % 100], moderator=True), f"Pupil {self._number}"
            if self._card is None:
                self._card = (await self._discord.command(seat, "teach", name=name)).message
            elif labels := [
                one
                for one in ("Confirm", "Add as someone new", "That's enough", "Yes")
                if one in self._card.seen.buttons
            ]:
                await self._discord.press(seat, self._card, labels[0])
            else:
                self.confirmed.add(name)
                self._number, self._card = self._number + 1, None
            await asyncio.sleep(0.02)


def audit(database: Path, crowd: Crowd, teacher: Teacher) -> Counter[str]:
    """Hold the database against what the players' cards show."""
    faults: Counter[str] = Counter()
    with closing(sqlite3.connect(database)) as db:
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
    return faults


async def kills(database: Path, times: int) -> None:
    catalog, dice, faults = await prepare(database, guilds := servers(100)), Random(0), Counter()
    async with FakeDiscord(guilds) as discord:
        crowd, teacher = Crowd(discord, catalog, 200), Teacher(discord)
        for _ in range(times):
            async with discord.running(database.with_name("log"), DATABASE=database) as bot:
                load = asyncio.gather(crowd.paced(2 * RATE, 60), teacher.run())
                await asyncio.sleep(dice.uniform(0.1, 1))
                bot.kill()
                await bot.wait()
                await asyncio.sleep(0.05)  # for responses already on their way
                load.cancel()
                await asyncio.gather(load, return_exceptions=True)
            faults.update(audit(database, crowd, teacher))
    print(
        f"{times} kills over {len(crowd.latencies):,} clicks, {crowd.finished:,} games "
        f"and {len(teacher.confirmed)} lessons: {dict(faults)}"
    )


async def soak(database: Path, minutes: int) -> None:
    catalog = await prepare(database, guilds := servers(1000))
    async with FakeDiscord(guilds) as discord, discord.running(database.with_name("log"), DATABASE=database) as bot:
        await (crowd := Crowd(discord, catalog, 5000)).settle_in()
        gc.freeze()  # the load generator's own pauses would be counted against the bot
        for minute in range(1, minutes + 1):
            crowd.latencies.clear()
            await crowd.paced(RATE, 60)
            print(
                f"Minute {minute}: {peak_megabytes(bot.pid, 'VmRSS'):.0f} MB, {crowd.finished:,} games finished, "
                f"p99 {1000 * np.percentile(crowd.latencies, 99):.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, metavar="MINUTES")
    parser.add_argument("--kills", type=int, default=100)
    arguments = parser.parse_args()
    with scratch() as path:
        asyncio.run(soak(path, arguments.soak) if arguments.soak else kills(path, arguments.kills))
