"""The Discord client."""

import asyncio
import json
import logging
import sqlite3

import discord
from discord import app_commands
from discord.ext import tasks

from bot.chat import routing
from bot.chat.chores import Chores, Sleep
from bot.chat.commands import (
    letters,
    moderation,
    packs,
    party,
    personal,
    review,
    riddles,
    scores,
    seating,
    solo,
    teaching,
)
from bot.chat.incoming import Interaction, receive
from bot.chat.metrics import Metrics
from bot.chat.portraits import Portraits
from bot.chat.stage import Stage
from bot.chat.traffic import Traffic
from bot.errors import Refusal
from bot.games import upkeep
from bot.games.lobby import Lobby
from bot.ids import stable_id
from bot.store import notes, servers
from bot.voice import play as voice

log = logging.getLogger(__name__)

FEATURES = (solo, seating, party, riddles, letters, scores, teaching, review, moderation, packs, personal)
DRAIN_SECONDS = 8
# Replies to interactions need none. These are for threads, notices, and cards that change unclicked.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


class Tree(app_commands.CommandTree["Hunch"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        async def fail(_: object) -> None:
            outdated = isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch)
            raise Refusal(voice.UNKNOWN_BUTTON) if outdated else error

        await routing.handle(interaction, fail)


class Hunch(discord.AutoShardedClient):
    def __init__(self, lobby: Lobby, sleep: Sleep = asyncio.sleep) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            activity=discord.Game("/play"),
        )
        self.lobby, self.chores = lobby, Chores(sleep)
        self.stage, self.portraits = Stage(self), Portraits(lobby.library)
        self.traffic, self.metrics = Traffic(lobby.clock), Metrics(lobby)
        self.workshop = packs.Workshop()
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for feature in FEATURES:
            for command in feature.COMMANDS:
                self.tree.add_command(command)
        receive(self, routing.dispatch)

    async def setup_hook(self) -> None:
        if self.shard_count is None and self.lobby.library.settings.discord_gateway_url:
            # Left to find the count itself, discord.py would also take Discord's own gateway address.
            self.shard_count, _, _ = await self.http.get_bot_gateway()
        await self._sync_commands()
        self._tidy.start()
        for game in await self.lobby.with_timers():
            party.watch(self, game)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Logged in as %s. Invite the bot with %s", self.user, invite)

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        commands = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()])
        key, digest = f"commands/{self.application_id}", str(stable_id(commands))
        if await notes.get(self.lobby.db, key) != digest:
            await self.tree.sync()
            await notes.put(self.lobby.db, key, digest)

    async def on_ready(self) -> None:
        log.info("Ready in %s.", voice.counted(len(self.guilds), "server"))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await servers.mark_present(self.lobby.db, [guild.id])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await servers.mark_removed(self.lobby.db, [guild.id], self.lobby.clock())

    @tasks.loop(hours=1)
    async def _tidy(self) -> None:
        try:
            await upkeep.tidy(self.lobby, {guild.id for guild in self.guilds})  # unavailable ones are still listed
        except sqlite3.OperationalError as error:
            log.warning("Old games were not pruned this hour: %s", error)
        except Exception:  # which would end the loop for good
            log.exception("The hourly upkeep failed")

    @_tidy.before_loop
    async def _once_servers_are_known(self) -> None:
        await self.wait_until_ready()

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def drain(self) -> None:
        """Let what is being handled finish, and then disconnect."""
        self._tidy.cancel()
        if pending := [task for task in self.traffic.tasks if task]:
            await asyncio.wait(pending, timeout=DRAIN_SECONDS)
        self.chores.cancel()
        await self.close()
