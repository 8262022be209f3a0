"""Starting and stopping games of any mode, and what happens when the channel is taken."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.lobby import busy_card, wish
from bot.chat.cards.parts import Card, Markdown, note, say
from bot.chat.incoming import Interaction
from bot.chat.routing import Commands, handle, route
from bot.chat.wire import CardView
from bot.errors import Refusal
from bot.games.lobby import ChannelBusy, Game, Lobby, Mode, require_control
from bot.games.people import Member
from bot.games.theme import Theme
from bot.text import clip
from bot.voice import play as voice

# A starter takes a theme and a level, which only some modes use.
Starter = Callable[[Lobby, Member, Theme, int], Awaitable[Game[Any]]]
_starters: dict[Mode[Any], Starter] = {}


def register(mode: Mode[Any], starter: Starter) -> None:
    _starters[mode] = starter


async def begin(call: Call, mode: Mode[Any], theme: str | None, level: int = 0) -> None:
    await _seat(call, mode, await call.library.find(theme, call.member.server), level, offer_paused=True)


async def _seat(call: Call, mode: Mode[Any], theme: Theme, level: int, *, offer_paused: bool) -> None:
    """Start a game here, or offer ways around the one that is here already."""
    lobby, game = call.lobby, await call.lobby.occupant(call.member)
    if game and await call.bot.stage.is_gone(game):
        await lobby.stop(game.id, None)
        game = None
    if game is None or (lobby.is_idle(game) and not offer_paused):
        try:
            await call.bot.stage.post(call, await _starters[mode](lobby, call.member, theme, level))
            return
        except ChannelBusy:
            if (game := await lobby.occupant(call.member)) is None:
                raise
    threads = isinstance(call.interaction.channel, discord.TextChannel) and not call.member.guest
    await call.whisper(
        busy_card(game, call.member, wish(mode, theme.key, level), idle=lobby.is_idle(game), threads=threads)
    )


async def _wished(call: Call, mode: int, theme: int, level: int) -> tuple[Mode[Any], Theme]:
    """What a button's numbers stand for."""
    for key in await call.library.playable(call.member.server):
        for wanted in _starters:
            if wish(wanted, key, level) == (mode, theme, level):
                return wanted, await call.library.theme(key)
    raise Refusal(voice.UNKNOWN_BUTTON)


@route("again")
async def again(call: Call, mode: int, theme: int, level: int) -> None:
    await _seat(call, *await _wished(call, mode, theme, level), level, offer_paused=False)


@route("afresh")
async def afresh(call: Call, game_id: int, mode: int, theme: int, level: int) -> None:
    wanted, chosen = await _wished(call, mode, theme, level)
    old = await call.lobby.stop(game_id, call.member)
    await call.show(note(voice.READY))
    await call.bot.stage.post(call, await _starters[wanted](call.lobby, call.member, chosen, level))
    await call.bot.stage.repaint(old)


@route("thread")
async def in_a_thread(call: Call, mode: int, theme: int, level: int) -> None:
    wanted, chosen = await _wished(call, mode, theme, level)
    channel, interaction = call.interaction.channel, call.interaction
    # The bot opens the thread on the member's behalf, so it must be one that they could speak in.
    if not (
        isinstance(channel, discord.TextChannel)
        and interaction.permissions.send_messages_in_threads
        and interaction.app_permissions.send_messages_in_threads
    ):
        raise Refusal(voice.NO_THREAD)
    await call.lobby.require_allowed(call.member)
    name = clip(voice.THREAD_NAME.format(name=interaction.user.display_name), 100)
    try:
        thread = await channel.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=1440
        )
    except discord.Forbidden:
        raise Refusal(voice.NO_THREAD) from None

    async def send(card: Card) -> int:
        return (await thread.send(view=CardView(card))).id

    game = await _starters[wanted](
        call.lobby, call.member._replace(channel=thread.id, parent=channel.id), chosen, level
    )
    await call.bot.stage.post(call, game, send)
    await call.show(note(say(voice.THREAD_READY, thread=Markdown(thread.mention))))


@route("repost")
async def repost(call: Call, game_id: int) -> None:
    game: Game[Any]
    async with call.lobby.hold(game_id, call.member) as game:
        require_control(game, call.member)
        if not game.mode.public:
            raise Refusal(voice.UNKNOWN_BUTTON)
        game = await call.lobby.save(game)
    await call.show(note(voice.READY))
    await call.bot.stage.post(call, game)
    await call.bot.stage.repaint(game, note(voice.MOVED))


@route("stop")
async def stop_clicked(call: Call, game_id: int) -> None:
    await call.bot.stage.show(call, await call.lobby.stop(game_id, call.member))


@app_commands.command(description=voice.COMMANDS["stop"])
async def stop(interaction: Interaction) -> None:
    await handle(interaction, _stop)


async def _stop(call: Call) -> None:
    if (game := await call.lobby.occupant(call.member, anyones=call.member.moderator)) is None:
        raise Refusal(voice.NOTHING_TO_STOP)
    game = await call.lobby.stop(game.id, call.member)
    await call.whisper(voice.STOPPED_BY_YOU)
    await call.bot.stage.repaint(game)


COMMANDS: Commands = (stop,)
