"""The real `hunch` command, with the small cast for its packs."""

import os

import bot.sources.packs
from bot.cli import main
from tests.support.cast import PACKS

if __name__ == "__main__":
    bot.sources.packs.PACKS = PACKS
    if seconds := os.environ.get("HUNCH_TEST_ROUND_SECONDS"):
        import bot.games.party

        bot.games.party.ROUND_SECONDS = float(seconds)
    main()
