"""Taking each command and click to its handler, through the one error handler."""

import asyncio
import inspect
import logging
import re
import sqlite3
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord
from cachetools import TTLCache
from discord import app_commands

from bot.chat.call import Call, Interaction
from bot.chat.cards.parts import plain
from bot.errors import HunchError, Refusal
from bot.voice import play as voice

log = logging.getLogger(__name__)
P = ParamSpec("P")
Handler = Callable[..., Awaitable[None]]
Commands = tuple[app_commands.Command[Any, ..., None] | app_commands.Group, ...]
H = TypeVar("H", bound=Handler)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
MOST_IN_FLIGHT = 16
COMMAND_BURST, COMMAND_WINDOW = 40, 10.0

_ADDRESS = re.compile(r"([a-z.]+)((?::[0-9]{1,19})*)")
_routes: dict[str, tuple[Handler, int]] = {}


def route(name: str) -> Callable[[H], H]:
    """Handle the components whose `custom_id` is this name and a number for each further parameter."""

    def register(handler: H) -> H:
        _routes[name] = handler, len(inspect.signature(handler).parameters) - 1
        return handler

    return register


class Traffic:
    """What is being handled right now, and how much each player has lately asked for."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.tasks: set[asyncio.Task[Any] | None] = set()
        self.in_flight: Counter[int] = Counter()
        self._commands: TTLCache[int, list[int]] = TTLCache(100_000, COMMAND_WINDOW, clock)

    def excess(self, player: int, *, command: bool) -> float:
        """Above 1 when a player is over a limit."""
        load = self.in_flight[player] / MOST_IN_FLIGHT
        if command:
            count = self._commands.setdefault(player, [0])
            count[0] += 1
            load = max(load, count[0] / COMMAND_BURST)
        return load


async def dispatch(interaction: Interaction) -> None:
    data: Any = interaction.data
    match = _ADDRESS.fullmatch(data["custom_id"])
    numbers = [int(number) for number in match[2].split(":")[1:]] if match else []
    handler, arity = _routes.get(match[1] if match else "", (_unknown, -1))
    if len(numbers) == arity and max(numbers, default=0) < 2**63:
        await handle(interaction, handler, *numbers)
    else:
        await handle(interaction, _unknown)


async def _unknown(call: Call) -> None:
    raise Refusal(voice.UNKNOWN_BUTTON)


async def handle(
    interaction: Interaction,
    handler: Callable[Concatenate[Call, P], Awaitable[None]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Whatever happens, the player hears of it."""
    call, task = Call(interaction), asyncio.current_task()
    traffic, player, started = call.bot.traffic, call.member.player, asyncio.get_running_loop().time()
    traffic.tasks.add(task)
    traffic.in_flight[player] += 1
    outcome = "done"
    try:
        excess = traffic.excess(player, command=interaction.type is discord.InteractionType.application_command)
        if excess <= 1:
            await handler(call, *args, **kwargs)
        elif excess <= 2:  # beyond this, even a refusal would be taken from other players' time
            raise Refusal(voice.TOO_FAST)
    except Exception as error:
        outcome, message = _explain(error)
        with suppress(*UNDELIVERED, discord.InteractionResponded):
            await call.whisper(plain(message))
    finally:
        call.close()
        traffic.tasks.discard(task)
        traffic.in_flight[player] -= 1
        if not traffic.in_flight[player]:
            del traffic.in_flight[player]
        call.bot.metrics.handled(outcome, asyncio.get_running_loop().time() - started)


def _explain(error: Exception) -> tuple[str, str]:
    """Log a failure, and give its kind and what to tell the player."""
    if isinstance(error, HunchError):
        return "refused", str(error)[:1500]
    if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
        log.warning("The database refused a write: %s", error)
        return "storage", voice.STORAGE_FAILED
    if isinstance(error, UNDELIVERED) and getattr(error, "code", None) != 50035:  # a malformed card is our fault
        log.warning("Discord did not take a response: %s", describe(error))
        return "undelivered", voice.UNDELIVERED
    log.error("A handler failed", exc_info=error)
    return "failed", voice.BROKEN


def describe(error: Exception) -> str:
    """Without the URL, which holds the interaction's token."""
    return (
        f"HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
    )
