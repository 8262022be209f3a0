"""Simulated play: sampled against exact gain, a party against one player, and the letter predictor."""

import asyncio
import sys
from dataclasses import replace
from random import Random
from statistics import fmean

from benchmarks.common import install, library_at, scratch, synthetic
from bot.games import letters, simulation
from bot.games.library import Library
from bot.games.simulation import Summary
from bot.games.solo import guesser_for
from bot.sources.catalog import DEFAULT_THEME
from engine.answers import pool
from engine.letters import CONTEXT, Predictor
from engine.noisy import NoisyPlayer

GAMES, PARTY_GAMES, VOTERS = 3000, 1000, 5


async def sampling(library: Library, label: str) -> None:
    theme, catalog = await library.theme(DEFAULT_THEME), await library.catalog(DEFAULT_THEME)
    fast, rows = guesser_for(library, theme, 0, None, curious=False), simulation.secrets(catalog, GAMES, 1)
    for name, guesser in (("sampled", fast), ("exact", replace(fast, rules=replace(fast.rules, draws=sys.maxsize)))):
        print(
            f"{label}, {name} gain: {simulation.run(simulation.bayes(guesser, catalog), catalog, rows, 1)}", flush=True
        )


async def party(library: Library) -> None:
    theme, catalog = await library.theme(DEFAULT_THEME), await library.catalog(DEFAULT_THEME)
    guesser = guesser_for(library, theme, 0, None, curious=False)

    def game(number: int, row: int, size: int) -> simulation.Result:
        voters = [NoisyPlayer(catalog.facts, row, number * VOTERS + seat) for seat in range(size)]
        secret = catalog.roster.ids.item(row)
        return simulation.play(
            guesser, secret, lambda column: pool([voter.answer(column) for voter in voters]), number
        )[1]

    for size in (1, VOTERS):
        games = enumerate(simulation.secrets(catalog, PARTY_GAMES, 2))
        print(f"A party of {size}: {Summary([game(number, row, size) for number, row in games])}", flush=True)


async def spelling(library: Library) -> None:
    names = sorted(set(letters.training_names(await library.theme(DEFAULT_THEME))))
    Random(0).shuffle(names)
    held_out, predictor = names[:400], Predictor(names[400:])
    for context in range(CONTEXT + 1):
        attempts = [predictor.attempt(name, place, context) for name in held_out for place in range(len(name))]
        guesses, bits = map(fmean, zip(*attempts, strict=True))
        print(f"Letters, context {context}: {guesses:.2f} guesses and {bits:.2f} bits a letter", flush=True)


async def main() -> None:
    with scratch() as database:
        async with library_at(database) as library:
            await spelling(library)
            await party(library)
            await sampling(library, "Bundled packs")
    with scratch() as database:
        async with library_at(database, packs=False) as library:
            await install(library, synthetic(10_000, 1000))
            await sampling(library, "10,000 × 1,000")


if __name__ == "__main__":
    asyncio.run(main())
