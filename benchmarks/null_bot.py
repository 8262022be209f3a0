"""The baseline: a discord.py bot that answers every interaction with a fixed card the size of Hunch's."""

import os

import discord
import yarl
from discord import ui

discord.http.Route.BASE = os.environ["HUNCH_DISCORD_API_URL"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["HUNCH_DISCORD_GATEWAY_URL"])


def buttons(*labels: str) -> ui.ActionRow:
    return ui.ActionRow(
        *(ui.Button(label=label, custom_id=f"answer:1234567890123456789:12:{label}") for label in labels)
    )


class Null(discord.Client):
    async def setup_hook(self) -> None:
        words = "-# Question 12 · ●●●○○  Getting warmer\n## Is your character from a video game?\n"
        words += "-# <@100000> · Does your character have special powers? **Yes**"
        answers = buttons("Yes", "No", "Don't know", "Probably", "Probably not")
        card = ui.Container(ui.TextDisplay(words), answers, ui.Separator(), buttons("Back", "Stop", "I know it!"))
        self.card = ui.LayoutView(timeout=None).add_item(card)
        self.card.stop()  # built once and never stored, so that the baseline does as little as it can

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await (interaction.response.edit_message if interaction.message else interaction.response.send_message)(
            view=self.card
        )


if __name__ == "__main__":
    client = Null(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
    )
    client.run(os.environ["HUNCH_DISCORD_TOKEN"], log_handler=None)
