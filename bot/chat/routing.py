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

_ADDRESS = re.compile(r"([a-z.]+)((?::[0-9]{1,19})*)")
_routes: dict[str, tuple[Handler, int]] = {}


def route(name: str) -> Callable[[H], H]:
    """Handle the components whose `custom_id` is this name and a number for each further parameter."""

    def register(handler: H) -> H:
        _routes[name] = handler, len(inspect.signature(handler).parameters) - 1
        return handler

    return register


def dispatch(incoming: Incoming) -> None:
    """Start on a click, a form or a keystroke in an option."""
    work = _suggest(incoming) if incoming.is_keystroke else _serve(incoming, *_target(incoming.data["custom_id"]))
    incoming.bot.traffic.tasks.add(asyncio.create_task(work))


def _target(custom_id: str) -> tuple[Handler, *tuple[int, ...]]:
    match = _ADDRESS.fullmatch(custom_id)
    numbers = list(map(int, match[2].split(":")[1:])) if match else []
    handler, arity = _routes.get(match[1] if match else "", (_unknown, -1))
    return (handler, *numbers) if len(numbers) == arity and max(numbers, default=0) < 2**63 else (_unknown,)


async def _suggest(incoming: Incoming) -> None:
    traffic, player = incoming.bot.traffic, incoming.member.player
    lane, load = traffic.enter(player)
    try:
        if load > 1:  # nobody types that fast
            traffic.muted[player] = True
        elif player not in traffic.muted:
            async with lane:
                await incoming.autocomplete()
    finally:
        traffic.leave(player)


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
    lane, load = traffic.enter(player, command=incoming.is_command)
    try:
        if load <= 1:
            async with lane:
                await handler(call, *args, **kwargs)
        elif load <= 2:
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
