"""Every other command, on a new database and on one with many finished games (a million, or the argument)."""

import asyncio
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median

import numpy as np

from benchmarks.common import (
    HUNCH,
    METRICS_PORT,
    environment,
    install,
    library_at,
    peak_megabytes,
    scratch,
    stalls,
    synthetic,
)
from benchmarks.crowd import Crowd, prepare, servers
from bot.games.people import Member
from bot.games.simulation import secrets
from bot.sources.catalog import DEFAULT_THEME, Catalog
from tests.support.fake_discord import FakeDiscord, Seat

PLAYERS, SERVERS, REPEATS = 50_000, 1000, 9
ANSWERS_A_GAME, PATHS = 18, 40


def age(database: Path, catalog: Catalog, games: int) -> None:
    """Fill the ledger and the scores as this many games would, through the schema's own triggers."""
    dice, questions = np.random.default_rng(0), catalog.bank.ids
    common = np.argsort(-np.bincount(catalog.facts.shares.indices))[:400]
    guilds, counts = np.array(servers(SERVERS)), np.bincount(secrets(catalog, games, 0))
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("PRAGMA cache_size = -2000000")
        for row in np.flatnonzero(counts).tolist():
            columns = dice.choice(common, PATHS, replace=False)
            shares = np.nan_to_num(catalog.facts.dense(np.array([row]), columns)[0], nan=0.5)
            players = dice.choice(PLAYERS, min(counts[row], PLAYERS), replace=False)
            asked = np.argsort(dice.random((len(players), PATHS)))[:, :ANSWERS_A_GAME]
            answers = 100 * (dice.random(asked.shape) < 0.03 + 0.87 * shares[asked])
            character, homes = catalog.roster.ids.item(row), guilds[players % SERVERS].tolist()
            ballots = zip(players.tolist(), homes, questions[columns[asked]].tolist(), answers.tolist(), strict=True)
            votes = [
                (character, question, player + 1, home, answer)
                for player, home, ids, grades in ballots
                for question, answer in ((0, 100), *zip(ids, grades, strict=True))
            ]
            db.executemany("INSERT INTO votes VALUES (?, ?, ?, ?, ?, 100)", sorted(votes))
        db.execute("INSERT INTO awards SELECT player, server, character FROM votes WHERE question = 0")
        db.execute("INSERT INTO scores SELECT server, 0, player, 2 * count(*) FROM awards GROUP BY server, player")
        db.execute("INSERT INTO records SELECT server, player, 'solo', points / 2, 0, 9 * points FROM scores")


async def in_discord(database: Path, catalog: Catalog) -> dict[str, float]:
    times: dict[str, list[float]] = {}

    async def timed(label: str, interaction):
        start, exchange = time.perf_counter(), await interaction
        times.setdefault(label, []).append(time.perf_counter() - start)
        return exchange.message

    start, log = time.perf_counter(), database.with_name("log")
    async with (
        FakeDiscord(servers(SERVERS)) as discord,
        discord.running(log, DATABASE=database, METRICS_PORT=METRICS_PORT) as bot,
    ):
        times["hunch run, to connected"] = [time.perf_counter() - start]
        await asyncio.sleep(3)
        crowd, before = Crowd(discord, catalog, REPEATS), await stalls()
        for number, player in enumerate(crowd.seats):
            await crowd.act(player)
            while crowd.label(player):
                await crowd.act(player)
            times.setdefault("the click that ends a game", []).append(crowd.latencies.pop())
            times["a click"] = crowd.latencies
            await timed("Game report", discord.press(player, crowd.tables[player][0], "Game report"))
            seat = Seat(number + 1, 900 + number, discord.guilds[number], moderator=True)
            await timed("autocomplete", discord.command(seat, "character", kind=4, name="luffy monky"))
            await timed("/character", discord.command(seat, "character", name="Pikachu"))
            for name, options in (("leaderboard", {"period": "all"}), ("stats", {}), ("review", {}), ("daily", {})):
                await timed(f"/{name}", discord.command(seat, name, **options))
            card = await timed("/teach", discord.command(seat, "teach", name=f"Qzxv {number}"))
            while "No" in card.seen.buttons:
                await timed("an interview answer", discord.press(seat, card, Random(card.edits).choice(["Yes", "No"])))
            await timed("confirming a lesson", discord.press(seat, card, "Confirm"))
            for name in ("play", "party", "letters", "reverse"):
                await discord.command(seat, "stop")
                card = await timed(f"/{name}", discord.command(seat, name))
            await timed("/ask", discord.command(seat, "ask", question="is she from an anime"))
            await timed("ending /reverse", discord.press(seat, card, "Give up"))
            await timed(
                "/forgetme", discord.press(seat, (await discord.command(seat, "forgetme")).message, "Forget me")
            )
        print(f"  The loop was held over 50 ms {await stalls() - before:.0f} times; {peak_megabytes(bot.pid):.0f} MB")
    return {label: median(seconds) for label, seconds in times.items()}


def in_terminal(database: Path) -> dict[str, float]:
    table, times = database.with_name("table.csv"), {}
    table.write_text("name,Colour,Is it big?\n" + "".join(f"Thing {n},c{n % 20},{n % 2}\n" for n in range(10_000)))
    for arguments in (
        ["play", "--json"],
        ["search", "pikachu"],
        ["export", "--format", "jsonl"],
        ["import", str(table)],
    ):
        start = time.perf_counter()
        subprocess.run([*HUNCH, *arguments], env=environment(database), input=b"", capture_output=True, check=True)
        times[f"hunch {arguments[0]}"] = time.perf_counter() - start
    return times


async def autocomplete_at_scale() -> None:
    with scratch() as database:
        async with library_at(database, packs=False) as library:
            await install(library, catalog := synthetic(1_000_000, 50))
            theme, times = await library.theme(DEFAULT_THEME), []
            for row in Random(0).sample(range(1_000_000), 20):
                name = catalog.roster.names[row]
                for typed in (name[:1], name[:3], name[:8], name[:7] + name[8:]):
                    start = time.perf_counter()
                    theme.names.search(typed, Member(1, 1), 25)
                    times.append(time.perf_counter() - start)
    print(f"Autocomplete among 1,000,000 names: median {1000 * median(times):.0f} ms, worst {1000 * max(times):.0f} ms")


if __name__ == "__main__":
    columns = []
    for games in (0, int(sys.argv[1]) if sys.argv[1:] else 1_000_000):
        with scratch() as path:
            bundled = asyncio.run(prepare(path))
            if games:
                age(path, bundled, games)
            print(f"{games:,} games, {path.stat().st_size / 1e6:,.0f} MB", flush=True)
            columns.append(asyncio.run(in_discord(path, bundled)) | in_terminal(path))
    for label in columns[0]:
        print(f"{label:<28}", *(f"{1000 * column[label]:9,.1f} ms" for column in columns))
    asyncio.run(autocomplete_at_scale())
