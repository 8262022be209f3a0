"""Many noisy players on the loopback Discord."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path
from random import Random

from benchmarks.common import library_at
from bot.games import teaching
from bot.games.people import Member
from bot.games.simulation import secrets
from bot.games.wording import Details
from bot.sources.catalog import DEFAULT_THEME, Catalog
from bot.voice.play import ANSWERS, READY
from engine.noisy import NoisyPlayer
from engine.steps import Answered
from tests.support.fake_discord import EPHEMERAL, Exchange, FakeDiscord, Message, Seat

FIRST_SERVER = 700_000_000_000_000_000
PLAYERS, SERVERS, RATE = 5000, 1000, 300  # the standard load; the rate is clicks a second
_COMMON_QUESTIONS = 330


def servers(number: int) -> list[int]:
    return [FIRST_SERVER + offset for offset in range(number)]


async def prepare(database: Path, taught_in: list[int] = (), each: int = 5) -> Catalog:
    """Compile the packs, and teach each of these servers a few characters of its own."""
    async with library_at(database) as library:
        theme, catalog, dice = await library.theme(DEFAULT_THEME), await library.catalog(DEFAULT_THEME), Random(0)
        for server in taught_in:
            for number in range(each):
                player = NoisyPlayer(catalog.facts, dice.randrange(len(catalog.roster)), 0)
                answers = [
                    Answered(theme.knowledge.questions[c], player.answer(c))
                    for c in dice.sample(range(_COMMON_QUESTIONS), 22)
                ]
                await teaching.save(
                    library, theme, Member(1, server, moderator=True), Details(f"Local hero {number}"), answers
                )
        return catalog


class Crowd:
    """One player for each channel. Each plays game after game, a click at a time."""

    def __init__(self, discord: FakeDiscord, catalog: Catalog, players: int, first: int = 0) -> None:
        self.discord, self._columns = discord, {text: column for column, text in enumerate(catalog.bank.texts.tolist())}
        rows = secrets(catalog, 500, 0)
        self._secrets = cycle([(catalog.roster.names[r], NoisyPlayer(catalog.facts, r, n)) for n, r in enumerate(rows)])
        homes: Iterator[int] = cycle(discord.guilds)
        self.seats = [Seat(100_000 + number, 200_000 + number, next(homes)) for number in range(first, first + players)]
        self.tables: dict[Seat, tuple[Message, str, NoisyPlayer]] = {}
        self.latencies: list[float] = []
        self.refusals: Counter[str] = Counter()
        self.finished = 0

    def label(self, seat: Seat) -> str | None:
        """What this player presses next, or None if they need a new game."""
        card, name, player = self.tables.get(seat, (None, "", None))
        if card is None or not (seen := card.seen).is_prompt:
            return None
        if seen.is_question:
            return ANSWERS[player.answer(self._columns.get(seen.heading, 10**9))]
        return "Yes" if seen.heading == name else "No"

    async def act(self, seat: Seat) -> None:
        label, start = self.label(seat), time.perf_counter()
        if label:
            card = await self.outcome(exchange := await self.discord.press(seat, self.tables[seat][0], label))
            self.latencies.append(time.perf_counter() - start)
        else:
            if finished := self.tables.pop(seat, None):
                self.finished += 1
                self.discord.messages.pop(finished[0].id, None)
            card = await self.outcome(exchange := await self.discord.command(seat, "play"))
            if card.seen.is_prompt:
                self.tables[seat] = card, *next(self._secrets)
            elif "Repost it" in card.seen.buttons:  # the last /play's card never arrived
                await self.discord.command(seat, "stop")
        del self.discord.exchanges[exchange.payload["token"]]
        if card.flags & EPHEMERAL:
            self.refusals[card.seen.text[:24]] += 1

    async def outcome(self, exchange: Exchange) -> Message:
        """What the player ends up seeing, even if the first response only asked them to wait."""
        if exchange.kind in (5, 6):
            message, edits = exchange.message, exchange.message.edits
            async with asyncio.timeout(60):
                while not exchange.followups and (message.edits == edits or message.seen.text == READY):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
        return exchange.followups[-1] if exchange.followups else exchange.message

    async def flat_out(self, seconds: float) -> int:
        """Everyone clicks as soon as they are answered. Gives the number of clicks."""
        deadline, before = time.perf_counter() + seconds, len(self.latencies)

        async def keep_going(seat: Seat) -> None:
            while time.perf_counter() < deadline:
                await self.act(seat)

        await asyncio.gather(*map(keep_going, self.seats))
        return len(self.latencies) - before

    async def paced(self, rate: float, seconds: float) -> None:
        """Players act in turn at a fixed rate, whether or not the last has been answered."""
        start, busy = time.perf_counter(), {}
        async with asyncio.TaskGroup() as group:
            for number in count():
                if number >= rate * seconds:
                    return
                await asyncio.sleep(start + number / rate - time.perf_counter())
                self.seats.append(seat := self.seats.pop(0))
                if seat not in busy or busy[seat].done():
                    busy[seat] = group.create_task(self.act(seat))

    async def settle_in(self) -> None:
        """Bring every player to a random point in a game."""
        dice, lanes = Random(0), asyncio.Semaphore(32)

        async def advance(seat: Seat, clicks: int) -> None:
            async with lanes:
                for _ in range(clicks):
                    await self.act(seat)

        await asyncio.gather(*(advance(seat, dice.randint(1, 20)) for seat in self.seats))
        self.latencies.clear()

    async def play_out(self) -> int:
        """Finish every open game, and give their number."""
        playing, lanes = [seat for seat in self.seats if self.label(seat)], asyncio.Semaphore(32)

        async def finish(seat: Seat) -> None:
            async with lanes, asyncio.timeout(60):
                while self.label(seat):
                    await self.act(seat)
            assert "Game report" in self.tables[seat][0].seen.buttons

        await asyncio.gather(*map(finish, playing))
        return len(playing)
