"""The real bot in simcord's Discord, with a server and a few members."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import discord
import simcord

from bot.chat.client import Hunch
from bot.games.library import Library
from bot.games.lobby import Lobby
from bot.settings import Settings
from tests.support.cards import Seen
from tests.support.cast import TRUTH


def seen(source):
    """The card in a message, or the last one sent in reply to an interaction."""
    if isinstance(source, simcord.InteractionResult):
        source = source.followups[-1] if source.followups else source.response
    return Seen([part if isinstance(part, dict) else part.to_dict() for part in source.components])


class Server:
    def __init__(self, env, name):
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("games")
        self.staff = self.guild.create_role("Staff", permissions=discord.Permissions(manage_messages=True))
        self.mod = self.guild.add_member(env.create_user("Morgan"), roles=[self.staff])
        self.ana, self.ben, self.cy = (self.guild.add_member(env.create_user(name)) for name in ("Ana", "Ben", "Cy"))

    @property
    def public(self):
        """Every card that a bystander sees in the channel."""
        return [seen(message) for message in self.channel.history(viewer=self.cy)]

    async def start(self, member, command="play", /, **options):
        return (await member.slash(self.channel, command, **options)).response

    async def say(self, member, command, /, **options):
        return seen(await member.slash(self.channel, command, **options))

    async def play(self, member, secret):
        return await play_out(member, await self.start(member), secret)

    async def teach(self, member, name, like="Zorblax", **options):
        """Answer the interview as for `like`, and confirm."""
        card = await self.start(member, "teach", name=name, **options)
        if "Add as someone new" in seen(card).buttons:
            await member.click(card, label="Add as someone new")
        await play_out(member, card, like)
        await member.click(card, label="Confirm")
        return card


async def play_out(member, card, secret, until=lambda shown: False, truth=TRUTH):
    while seen(card).is_prompt and not until(seen(card)):
        await member.click(card, label=seen(card).honest(secret, truth))
    return card


async def fill(member, card, label, *texts):
    """Press a button that opens a form, and submit it."""
    return await member.submit_modal(
        await member.click(card, label=label), {str(n): text for n, text in enumerate(texts)}
    )


class Hall(Server):
    def __init__(self, stack):
        self._stack, self._skipped = stack, 0

    async def open(self):
        self.env = simcord.Env(await self._new_bot(), shard_count=1, settle_timeout=20)
        await self.env.start()
        self._stack.push_async_callback(self.env.shutdown)
        super().__init__(self.env, "Home")
        await self.env.settle()

    @property
    def lobby(self):
        return self.env.bot.lobby

    async def restart(self):
        await self.env.restart_bot(await self._new_bot())

    async def wait(self, seconds):
        """Only the last hour is lived through, which is enough for the hourly upkeep to run."""
        self._skipped += max(seconds - 3600, 0)
        await self.env.advance_time(min(seconds, 3600))

    async def rows(self, sql):
        return await self.lobby.db.read(sql)

    async def _new_bot(self):
        """Its clock and its timers run on simcord's virtual time."""
        library = await self._stack.enter_async_context(
            Library.open(Settings(), lambda: self.env.now().timestamp() + self._skipped)
        )
        await library.theme("characters")
        return Hunch(Lobby(library), lambda seconds: self.env.external_wait(asyncio.sleep(seconds), reason="a timer"))


@asynccontextmanager
async def open_hall():
    async with AsyncExitStack() as stack:
        await (hall := Hall(stack)).open()
        yield hall
        hall.env.raise_errors()
