"""Clicks through the real `hunch run`, with the full packs and learning on. Arguments: rate, latency."""

import asyncio
import gc
import sys
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.common import cpu_seconds, peak_megabytes, scratch
from benchmarks.crowd import PLAYERS, RATE, SERVERS, Crowd, prepare, servers
from tests.support.fake_discord import FakeDiscord

BOTS = {"do-nothing bot": ("-m", "benchmarks.null_bot"), "Hunch": ("-m", "bot.cli", "run")}
FLAT_OUT, SECONDS, ROUNDS = 64, 6, 3


async def rate(database: Path) -> None:
    catalog, figures = await prepare(database), {name: [] for name in BOTS}
    for number in range(ROUNDS):
        for name, command in BOTS.items():
            async with (
                FakeDiscord(servers(50)) as discord,
                discord.running(database.with_name("log"), command, DATABASE=database) as bot,
            ):
                crowd = Crowd(discord, catalog, FLAT_OUT, first=number * FLAT_OUT)
                await crowd.flat_out(2)
                before, clicks = cpu_seconds(bot.pid), await crowd.flat_out(SECONDS)
                figures[name].append((clicks / SECONDS, 1000 * (cpu_seconds(bot.pid) - before) / clicks))
    (theirs, their_cost), (ours, our_cost) = (map(median, zip(*rows, strict=True)) for rows in figures.values())
    print(f"Clicks a second: do-nothing bot {theirs:,.0f}, Hunch {ours:,.0f} ({ours / theirs:.0%})")
    print(f"CPU for each click: do-nothing bot {their_cost:.2f} ms, Hunch {our_cost:.2f} ms")


async def latency(database: Path) -> None:
    catalog = await prepare(database, guilds := servers(SERVERS))
    async with FakeDiscord(guilds) as discord, discord.running(database.with_name("log"), DATABASE=database) as bot:
        await (crowd := Crowd(discord, catalog, PLAYERS)).settle_in()
        gc.disable()  # the load generator's own pauses would be counted against the bot
        before = cpu_seconds(bot.pid)
        await crowd.paced(RATE, 40)
        p50, p99, worst = 1000 * np.percentile(crowd.latencies, [50, 99, 100])
        print(
            "5,000 games in 1,000 servers at 300 clicks a second: "
            f"median {p50:.1f} ms, p99 {p99:.1f} ms, worst {worst:.0f} ms; "
            f"{peak_megabytes(bot.pid):.0f} MB; {(cpu_seconds(bot.pid) - before) / 40:.0%} of a core"
        )


if __name__ == "__main__":
    for part in sys.argv[1:] or ("rate", "latency"):
        with scratch() as path:
            asyncio.run({"rate": rate, "latency": latency}[part](path))
