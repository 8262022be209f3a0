"""`hunch run`."""

import logging
import sys
from typing import Annotated

import typer

from bot.cli.play import play
from bot.errors import HunchError
from bot.settings import load_settings

NO_TOKEN = """No Discord token is set. To get one:
  1. Create an application at https://discord.com/developers/applications
  2. Under Bot, choose Reset Token and copy it.
  3. Put HUNCH_DISCORD_TOKEN=<the token> in a file named .env, and run this again."""


def run(
    or_play: Annotated[bool, typer.Option("--or-play", help="With no token, play in the terminal instead.")] = False,
) -> None:
    """Run the Discord bot."""
    settings = load_settings()
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token and or_play:
        print(f"{NO_TOKEN}\n\nMeanwhile, here is a game in the terminal.", file=sys.stderr)
        play()
    elif not token:
        raise HunchError(NO_TOKEN)
    elif not (token.isascii() and token.isprintable()):
        raise HunchError("HUNCH_DISCORD_TOKEN holds characters that no token has. Copy it again.")
    else:
        import discord

        from bot.chat.service import serve

        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        # Only Hunch's own level can be lowered: discord.py's debug lines hold tokens and typed text.
        logging.getLogger("bot").setLevel(logging.INFO)
        if sys.platform == "win32":
            from asyncio import run as run_loop
        else:
            from uvloop import run as run_loop
        run_loop(serve(settings, token))
