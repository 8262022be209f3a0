"""`hunch simulate`."""

from enum import StrEnum
from statistics import fmean
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from bot.cli.common import ThemeOption, console, with_library
from bot.errors import HunchError
from bot.games import simulation
from bot.games.library import Library
from bot.games.people import TERMINAL
from bot.games.solo import guesser_for
from bot.games.theme import Theme

MOST_CONFUSIONS = 10


class Method(StrEnum):
    BAYES = "bayes"
    ID3 = "id3"
    ID4 = "id4"


def simulate(
    theme: ThemeOption = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000)] = 1000,
    strategy: Method = Method.BAYES,
    seed: Annotated[int, typer.Option(help="The same seed gives every strategy the same player and secrets.")] = 0,
    evenly: Annotated[bool, typer.Option("--evenly", help="Pick secrets evenly, not by popularity.")] = False,
) -> None:
    """Play a theme against a noisy player. Nothing is learned."""
    from rich.progress import track

    from bot.sources.examples import catalog_examples
    from engine.trees import id3, id4

    async def work(library: Library) -> None:
        chosen = await library.find(theme, TERMINAL)
        if not len((catalog := await library.catalog(chosen.key)).roster):
            raise HunchError("That theme has no characters to play.")
        if strategy is Method.BAYES:
            method = simulation.bayes(guesser_for(library, chosen, TERMINAL, None, curious=False), catalog)
        else:
            tree = (id3 if strategy is Method.ID3 else id4)(catalog_examples(catalog))
            method = simulation.by_tree(tree, catalog, library.settings.max_questions)
        rows = simulation.secrets(catalog, games, seed, evenly=evenly)
        summary = simulation.run(
            method, catalog, track(rows, "Playing", console=Console(stderr=True), transient=True), seed
        )
        console.print(f"{games:,} games: {summary}")
        if strategy is Method.BAYES:
            console.print(_calibration(summary))
        if summary.confusions():
            console.print(_confusions(summary, chosen))

    with_library(work)


def _calibration(summary: simulation.Summary) -> Table:
    table = Table("Confidence from", "Guesses", "Stated", "Right", box=None, padding=(0, 2, 0, 0))
    for start, guesses in summary.calibration().items():
        stated, right = (fmean(column) for column in zip(*guesses, strict=True))
        table.add_row(f"{start:.0%}", str(len(guesses)), f"{stated:.0%}", f"{right:.0%}")
    return table


def _confusions(summary: simulation.Summary, theme: Theme) -> Table:
    table = Table("Secret", "Taken for", "Times", box=None, padding=(0, 2, 0, 0))
    for pair, times in summary.confusions().most_common(MOST_CONFUSIONS):
        table.add_row(*(found.name if (found := theme.character(one)) else "" for one in pair), str(times))
    return table
