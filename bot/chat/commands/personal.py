"""/help and /forgetme, which belong to no game and no server."""

from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.moderation import forget_card
from bot.chat.cards.parts import note
from bot.chat.incoming import Interaction
from bot.chat.routing import Commands, handle, route
from bot.errors import Refusal
from bot.games import upkeep
from bot.voice import moderate, play


@app_commands.command(name="help", description=play.COMMANDS["help"])
async def explain(interaction: Interaction) -> None:
    await handle(interaction, Call.whisper, play.HELP)


@app_commands.command(description=moderate.COMMANDS["forgetme"])
async def forgetme(interaction: Interaction) -> None:
    await handle(interaction, Call.whisper, forget_card(interaction.user.id))


@route("forget")
async def forget(call: Call, player: int) -> None:
    if player != call.member.player:
        raise Refusal(play.UNKNOWN_BUTTON)
    await upkeep.forget_player(call.lobby, player)
    await call.show(note(moderate.FORGOTTEN))


COMMANDS: Commands = (explain, forgetme)
