"""The real process with 5,000 games at 300 clicks a second. Arguments: troubles, kills, soak."""

import asyncio
import gc
import sys
from collections import Counter
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.audit import Teacher, audit
from benchmarks.common import METRICS_PORT, peak_megabytes, scratch, stalls
from benchmarks.crowd import PLAYERS, RATE, SERVERS, Crowd, prepare, servers
from benchmarks.troubles import Troubles
from tests.support.fake_discord import FakeDiscord

KILLS, SOAK_MINUTES, TROUBLE_SECONDS = 100, 20, 20


async def troubles(database: Path) -> None:
    catalog, log = await prepare(database, guilds := servers(SERVERS)), database.with_name("log")
    async with (
        FakeDiscord(guilds) as discord,
        discord.running(log, DATABASE=database, METRICS_PORT=METRICS_PORT) as bot,
    ):
        crowd, teacher = Crowd(discord, catalog, PLAYERS), Teacher(discord)
        await crowd.settle_in()
        made = Troubles(discord, crowd, database, bot.pid)
        for name in (name for name in vars(Troubles) if not name.startswith("_")):
            crowd.latencies.clear()
            crowd.refusals.clear()
            before = await stalls()
            meanwhile = [asyncio.create_task(work) for work in (getattr(made, name)(), teacher.run())]
            asyncio.get_running_loop().call_later(TROUBLE_SECONDS, lambda tasks=meanwhile: [t.cancel() for t in tasks])
            await crowd.paced(RATE, TROUBLE_SECONDS)
            assert all(isinstance(end, asyncio.CancelledError) for end in await _ended(meanwhile)), meanwhile
            p50, p99, worst = 1000 * np.percentile(crowd.latencies, [50, 99, 100])
            print(
                f"{name.replace('_', ' '):<18} median {p50:,.1f} ms, p99 {p99:,.0f} ms, worst {worst:,.0f} ms; "
                f"{await stalls() - before} stalls; told {dict(crowd.refusals)}; "
                f"faults {dict(audit(database, crowd, teacher))}",
                flush=True,
            )
            gc.collect()
        print(
            f"Then {await crowd.play_out():,} open games were played to their end; "
            f"faults {dict(audit(database, crowd, teacher))}; {log.read_text().count('Traceback')} tracebacks"
        )


async def kills(database: Path) -> None:
    catalog, dice, faults = await prepare(database, guilds := servers(SERVERS)), Random(0), Counter()
    async with FakeDiscord(guilds) as discord:
        crowd, teacher = Crowd(discord, catalog, PLAYERS), Teacher(discord)
        for number in range(KILLS):
            async with discord.running(database.with_name("log"), DATABASE=database) as bot:
                if not number:
                    await crowd.settle_in()
                load = [asyncio.create_task(work) for work in (crowd.paced(RATE, 60), teacher.run())]
                await asyncio.sleep(dice.uniform(0.1, 2))
                bot.kill()
                await bot.wait()
                await asyncio.sleep(0.05)  # for responses already on their way
                for task in load:
                    task.cancel()
                await _ended(load)
            faults.update(audit(database, crowd, teacher))
            gc.collect()
    print(
        f"{KILLS} kills over {len(crowd.latencies):,} clicks, {crowd.finished:,} games "
        f"and {len(teacher.confirmed)} lessons; faults {dict(faults)}"
    )


async def soak(database: Path) -> None:
    catalog, log = await prepare(database, guilds := servers(SERVERS)), database.with_name("log")
    async with (
        FakeDiscord(guilds) as discord,
        discord.running(log, DATABASE=database, METRICS_PORT=METRICS_PORT) as bot,
    ):
        await (crowd := Crowd(discord, catalog, PLAYERS)).settle_in()
        for minute in range(1, SOAK_MINUTES + 1):
            crowd.latencies.clear()
            before = await stalls()
            await crowd.paced(RATE, 60)
            p99, worst = 1000 * np.percentile(crowd.latencies, [99, 100])
            print(
                f"Minute {minute}: {peak_megabytes(bot.pid, 'VmRSS'):.0f} MB, {crowd.finished:,} games finished, "
                f"p99 {p99:.0f} ms, worst {worst:.0f} ms, {await stalls() - before} stalls",
                flush=True,
            )
            gc.collect()


async def _ended(tasks: list[asyncio.Task]) -> list[object]:
    return await asyncio.gather(*tasks, return_exceptions=True)


if __name__ == "__main__":
    gc.disable()  # the load generator collects between measurements, so that its pauses are not taken for the bot's
    for part in sys.argv[1:] or ("troubles", "kills"):
        with scratch() as path:
            asyncio.run({"troubles": troubles, "kills": kills, "soak": soak}[part](path))
