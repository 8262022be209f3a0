"""What a member is offered when the channel already has a game."""

from typing import Any

from discord import ButtonStyle

from bot.chat.cards.parts import NOTHING, Card, address, button, link, mention, row, say, text
from bot.games.lobby import Game, Mode
from bot.games.people import Member
from bot.ids import stable_id
from bot.voice import play as voice


def wish(mode: Mode[Any], theme: str, level: int) -> tuple[int, ...]:
    """A game to start, as numbers that fit a button."""
    return stable_id(mode.name), stable_id(theme), level


def busy_card(game: Game[Any], member: Member, wanted: tuple[int, ...], *, idle: bool, threads: bool) -> Card:
    url = f"https://discord.com/channels/{game.server if game.server > 0 else '@me'}/{game.channel}/{game.message}"
    go = link(voice.GO_TO_GAME, url) if game.message else NOTHING
    thread = button(voice.OWN_THREAD, address("thread", *wanted), ButtonStyle.primary) if threads else NOTHING
    repost = button(voice.RESUME if idle else voice.REPOST, address("repost", game.id))
    if game.player != member.player:
        controls = row(thread, go, repost if member.moderator else NOTHING)
        return Card([text(say(voice.BUSY, player=mention(game.player))), controls])
    afresh = button(voice.START_OVER, address("afresh", game.id, *wanted))
    return Card([text(voice.YOURS_PAUSED if idle else voice.YOURS_RUNNING), row(repost, afresh, go, thread)])
