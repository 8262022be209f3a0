"""What goes wrong around a bot. Each of these lasts until it is cancelled."""

import asyncio
import resource
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from aiohttp import web

from benchmarks.crowd import Crowd
from tests.support.fake_discord import FakeDiscord, Seat, rate_limited, reply

SHARE = 0.1  # of requests or interactions that a trouble touches
FLOOD_RATE, FORGERY_RATE = 1000, 100


@dataclass
class Troubles:
    discord: FakeDiscord
    crowd: Crowd
    database: Path
    process: int
    dice: Random = field(default_factory=lambda: Random(0))

    async def nothing(self) -> None:
        await asyncio.Future()

    async def dropped_gateways(self) -> None:
        while True:
            await self.discord.drop_gateway()
            await self.discord.ready.wait()
            await asyncio.sleep(3)

    async def rate_limits(self) -> None:
        await self._meddle(lambda: asyncio.sleep(0, rate_limited(0.5)))

    async def server_errors(self) -> None:
        await self._meddle(lambda: asyncio.sleep(0, reply({}, 503)))

    async def slow_replies(self) -> None:
        await self._meddle(lambda: asyncio.sleep(2.5))

    async def replays(self) -> None:
        self.discord.echo = lambda: self.dice.random() < SHARE
        try:
            await asyncio.Future()
        finally:
            self.discord.echo = None

    async def a_locked_database(self) -> None:
        with closing(sqlite3.connect(self.database, check_same_thread=False)) as other:
            await asyncio.to_thread(other.execute, "BEGIN IMMEDIATE")
            await asyncio.Future()

    async def a_full_disk(self) -> None:
        resource.prlimit(self.process, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        try:
            await asyncio.Future()
        finally:
            resource.prlimit(self.process, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))

    async def a_flood(self) -> None:
        """One member sends commands and autocomplete keystrokes without pause."""
        seat = Seat(7, 7, self.discord.guilds[0])
        await self._repeat(
            FLOOD_RATE, lambda: self.discord.command(seat, "character", kind=self.dice.choice((2, 4)), name="pikachoo")
        )

    async def imports_and_exports(self) -> None:
        """A moderator imports a table of the most rows allowed and exports the bundled characters, over and over."""
        seat, outcome = Seat(8, 8, self.discord.guilds[0], moderator=True), self.crowd.outcome
        lines = (f"Thing {n},c{n % 97},k{n % 211},s{n % 13},{n % 2}\n" for n in range(20_000))
        table = ("name,Colour,Kind,Size,Is it big?\n" + "".join(lines)).encode()
        while True:
            card = await outcome(await self.discord.command(seat, "pack import", file=table))
            await self.discord.press(seat, card, "Import")
            exported = await outcome(await self.discord.command(seat, "pack export", theme="characters"))
            assert "unzip" in exported.seen.text.lower(), exported.seen.text

    async def forgeries(self) -> None:
        """Strangers press other people's buttons, and players press buttons that were never sent."""

        async def forge() -> None:
            seat = self.dice.choice(self.crowd.seats)
            if seat in self.crowd.tables and (card := self.crowd.tables[seat][0]).seen.is_prompt:
                target = card.seen.buttons["Yes"]
                stranger = Seat(seat.user + 10**6, seat.channel, seat.guild)
                who, target = self.dice.choice([(stranger, target), (seat, f"{target}7"), (seat, f"lesson.{target}")])
                assert (await self.discord.click(who, card, target)).kind == 4, "a forged click changed a card"

        await self._repeat(FORGERY_RATE, forge)

    async def _meddle(self, instead: Callable[[], Awaitable[web.Response | None]]) -> None:
        async def fault(request: web.Request) -> web.Response | None:
            return await instead() if self.dice.random() < SHARE else None

        self.discord.fault = fault
        try:
            await asyncio.Future()
        finally:
            self.discord.fault = None

    async def _repeat(self, rate: int, act: Callable[[], Awaitable[object]]) -> None:
        async def briefly() -> None:
            with suppress(TimeoutError):  # a flood is not answered
                await asyncio.wait_for(act(), 1)

        async with asyncio.TaskGroup() as group:
            while True:
                for _ in range(rate // 100):
                    group.create_task(briefly())
                await asyncio.sleep(0.01)
