"""/leaderboard and /stats."""

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.call import Call
from bot.chat.cards.scores import leaderboard_card, stats_card
from bot.chat.incoming import Interaction
from bot.chat.routing import Commands, handle
from bot.games import scoring
from bot.voice import modes as voice


@app_commands.command(description=voice.COMMANDS["leaderboard"])
@app_commands.describe(period=voice.COMMANDS["leaderboard.period"])
@app_commands.choices(
    period=[Choice(name=name, value=value) for name, value in zip(voice.PERIODS, ("week", "all"), strict=True)]
)
async def leaderboard(interaction: Interaction, period: str = "week") -> None:
    async def show(call: Call, *, all_time: bool) -> None:
        await call.post(
            leaderboard_card(await scoring.standings(call.library, call.member, all_time=all_time), all_time=all_time)
        )

    await handle(interaction, show, all_time=period == "all")


@app_commands.command(description=voice.COMMANDS["stats"])
async def stats(interaction: Interaction) -> None:
    async def show(call: Call) -> None:
        await call.whisper(stats_card(await scoring.stats(call.library, call.member)))

    await handle(interaction, show)


COMMANDS: Commands = (leaderboard, stats)
