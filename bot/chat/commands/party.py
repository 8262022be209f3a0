"""/party, its buttons and its round timer."""

import logging
import sqlite3
from typing import TYPE_CHECKING

from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.parts import Card
from bot.chat.cards.party import party_card, secret_card
from bot.chat.commands import seating, suggest
from bot.chat.commands.solo import picture_for
from bot.chat.incoming import Interaction
from bot.chat.routing import Commands, handle, route
from bot.chat.stage import painter
from bot.chat.wire import Field
from bot.games import party
from bot.games.guessing import grade_of
from bot.games.lobby import Game
from bot.games.party import PARTY, Party
from bot.games.theme import Theme
from bot.games.wording import LONGEST_NAME
from bot.voice import modes as voice

if TYPE_CHECKING:
    from bot.chat.client import Hunch

log = logging.getLogger(__name__)
RETRY_SECONDS = 3

seating.register(PARTY, lambda lobby, member, theme, _: party.start(lobby, member, theme))


@painter(PARTY)
async def paint(bot: "Hunch", game: Game[Party], theme: Theme) -> Card:
    return party_card(game, theme, await picture_for(bot, theme, game.state.inquiry))


@app_commands.command(name="party", description=voice.COMMANDS["party"])
@app_commands.describe(theme=voice.COMMANDS["theme"])
@app_commands.autocomplete(theme=suggest.themes)
async def throw(interaction: Interaction, theme: str | None = None) -> None:
    await handle(interaction, seating.begin, PARTY, theme)


@route("party.join")
async def join(call: Call, game_id: int) -> None:
    await call.bot.stage.show_soon(call, await party.join(call.lobby, call.member, game_id))


@route("party.hide")
async def hide(call: Call, game_id: int) -> None:
    if typed := call.typed:
        await call.bot.stage.show(call, await party.hide(call.lobby, call.member, game_id, typed[0]))
        await peek(call, game_id)
    else:
        party.as_host(call.lobby, await call.lobby.get(game_id, call.member, Party), call.member)
        await call.ask(voice.SECRET_TITLE, Field(voice.NAME_FIELD, LONGEST_NAME))


@route("party.peek")
async def peek(call: Call, game_id: int) -> None:
    game = await call.lobby.get(game_id, call.member, Party)
    await call.whisper(
        secret_card(
            await call.library.theme(game.state.theme),
            party.secret_for(game, call.member),
            changeable=not game.state.started,
        )
    )


@route("party.begin")
async def begin(call: Call, game_id: int) -> None:
    await call.bot.stage.show(call, await party.begin(call.lobby, call.member, game_id))


@route("party.back")
async def back(call: Call, game_id: int, turn: int) -> None:
    await call.bot.stage.show(call, await party.back(call.lobby, call.member, game_id, turn))


@route("party.vote")
async def vote(call: Call, game_id: int, turn: int, hundredths: int) -> None:
    game = await party.vote(call.lobby, call.member, game_id, turn, grade_of(hundredths))
    if game.awaits(turn):
        watch(call.bot, game)
        await call.bot.stage.show_soon(call, game)
    else:
        await call.bot.stage.show(call, game)


def watch(bot: "Hunch", game: Game[Party]) -> None:
    """Close the round when its time is up, unless the last vote gets there first."""

    async def close() -> None:
        await bot.chores.sleep(max((game.due or 0) - bot.lobby.clock(), 0))
        while True:
            try:
                if closed := await party.time_up(bot.lobby, game.id, game.turn):
                    await bot.stage.repaint(closed)
                return
            except sqlite3.OperationalError as error:
                log.warning("A round could not be closed yet: %s", error)
                await bot.chores.sleep(RETRY_SECONDS)

    bot.chores.start(("round", game.id, game.turn), close)


COMMANDS: Commands = (throw,)
