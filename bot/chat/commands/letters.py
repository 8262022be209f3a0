"""/letters."""

from typing import TYPE_CHECKING

from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.letters import letters_card
from bot.chat.cards.parts import Card
from bot.chat.commands import seating, suggest
from bot.chat.incoming import Interaction
from bot.chat.routing import Commands, handle, route
from bot.chat.stage import painter
from bot.games import letters
from bot.games.letters import LETTERS, Spelling
from bot.games.lobby import Game
from bot.games.theme import Theme
from bot.voice import modes as voice
from engine.letters import ALPHABET

if TYPE_CHECKING:
    from bot.chat.client import Hunch

seating.register(LETTERS, lambda lobby, member, theme, _: letters.start(lobby, member, theme))


@painter(LETTERS)
async def paint(bot: "Hunch", game: Game[Spelling], theme: Theme) -> Card:
    return letters_card(game, theme, await bot.portraits.of(theme, game.state.secret))


@app_commands.command(name="letters", description=voice.COMMANDS["letters"])
@app_commands.describe(theme=voice.COMMANDS["theme"])
@app_commands.autocomplete(theme=suggest.themes)
async def spell(interaction: Interaction, theme: str | None = None) -> None:
    await handle(interaction, seating.begin, LETTERS, theme)


@route("letter")
async def letter(call: Call, game_id: int, turn: int, number: int) -> None:
    await call.bot.stage.show(
        call, await letters.guess(call.lobby, call.member, game_id, turn, ALPHABET[number : number + 1])
    )


COMMANDS: Commands = (spell,)
