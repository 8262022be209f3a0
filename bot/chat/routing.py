"""Taking each command and click to its handler, through the one error handler."""

import asyncio
import inspect
import logging
import re
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord
from cachetools import TTLCache
from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.parts import plain
from bot.chat.incoming import Incoming, Interaction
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
        self._in_flight: dict[int, int] = {}
        self._commands: TTLCache[int, list[int]] = TTLCache(100_000, COMMAND_WINDOW, clock)

    def enter(self, player: int, *, command: bool) -> float:
        """Count a player's interaction in. Above 1 when that takes them over a limit."""
        self._in_flight[player] = self._in_flight.get(player, 0) + 1
        load = self._in_flight[player] / MOST_IN_FLIGHT
        if command:
            count = self._commands.setdefault(player, [0])
            count[0] += 1
            load = max(load, count[0] / COMMAND_BURST)
        return load

    def leave(self, player: int) -> None:
        self.tasks.discard(asyncio.current_task())
        if others := self._in_flight.pop(player) - 1:
            self._in_flight[player] = others


def dispatch(incoming: Incoming) -> None:
    """Start on a click or a form."""
    match = _ADDRESS.fullmatch(incoming.data["custom_id"])
    numbers = list(map(int, match[2].split(":")[1:])) if match else []
    handler, arity = _routes.get(match[1] if match else "", (_unknown, -1))
    if len(numbers) != arity or max(numbers, default=0) >= 2**63:
        handler, numbers = _unknown, []
    incoming.bot.traffic.tasks.add(asyncio.create_task(_serve(incoming, handler, *numbers)))


async def _unknown(call: Call) -> None:
    raise Refusal(voice.UNKNOWN_BUTTON)


async def handle(
    interaction: Interaction,
    handler: Callable[Concatenate[Call, P], Awaitable[None]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Serve a slash command."""
    interaction.client.traffic.tasks.add(asyncio.current_task())
    await _serve(Incoming.behind(interaction), handler, *args, **kwargs)


async def _serve(incoming: Incoming, handler: Handler, *args: Any, **kwargs: Any) -> None:
    """Whatever happens, the player hears of it."""
    call, outcome, started = Call(incoming), "done", perf_counter()
    traffic, player = call.bot.traffic, call.member.player
    try:
        excess = traffic.enter(player, command=incoming.is_command)
        if excess <= 1:
            await handler(call, *args, **kwargs)
        elif excess <= 2:
            raise Refusal(voice.TOO_FAST)
        else:  # even a refusal would be taken from other players' time
            outcome = "ignored"
    except Exception as error:
        outcome, message = _explain(error)
        with suppress(*UNDELIVERED, discord.InteractionResponded):
            await call.whisper(plain(message))
    finally:
        call.close()
        traffic.leave(player)
        call.bot.metrics.handled(outcome, perf_counter() - started)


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
