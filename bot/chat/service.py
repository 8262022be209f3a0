"""Running the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat.client import Hunch
from bot.errors import HunchError
from bot.games import asking, letters
from bot.games.library import Library
from bot.games.lobby import Lobby
from bot.games.offload import in_a_process
from bot.games.people import TERMINAL
from bot.settings import Settings

log = logging.getLogger(__name__)

BAD_TOKEN = "Discord refused HUNCH_DISCORD_TOKEN. Reset it under Bot at https://discord.com/developers/applications."


async def serve(settings: Settings, token: str) -> None:
    _point_at_proxies(settings)
    async with AsyncExitStack() as stack:
        library = await stack.enter_async_context(Library.open(settings))
        bot = await stack.enter_async_context(Hunch(Lobby(library)))
        for key in await library.playable(TERMINAL):
            await asking.prepare(theme := await library.theme(key))
            await letters.predictor(theme)
        library.offload = in_a_process
        gc.freeze()  # what is loaded by now stays, so later collections need not walk it
        if settings.metrics_port:
            await stack.enter_async_context(
                bot.metrics.served(settings.metrics_host, settings.metrics_port, bot.is_connected)
            )
        try:
            await _until_signalled(bot, token)
        except discord.LoginFailure:
            raise HunchError(BAD_TOKEN) from None
        except (discord.HTTPException, discord.ConnectionClosed, discord.GatewayNotFound) as error:
            raise HunchError(f"Discord would not start the bot: {error}") from None
        except (aiohttp.ClientError, OSError) as error:
            raise HunchError(f"Discord cannot be reached: {error}") from None


async def _until_signalled(bot: Hunch, token: str) -> None:
    signalled = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, signalled.set)
    running, waiting = asyncio.create_task(bot.start(token)), asyncio.create_task(signalled.wait())
    try:
        await asyncio.wait((running, waiting), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()
        log.info("Stopping.")
    finally:
        await bot.drain()
        running.cancel()
        waiting.cancel()


def _point_at_proxies(settings: Settings) -> None:
    if settings.discord_api_url:
        discord.http.Route.BASE = str(settings.discord_api_url).rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))
