"""Tools for people who write packs."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from bot.cli.common import ThemeOption, console, with_library
from bot.errors import HunchError
from bot.games.beliefs import SURE_FROM, beliefs
from bot.games.people import TERMINAL, at_terminal
from bot.games.theme import Theme
from bot.sources.pack_check import check
from bot.sources.pack_format import read_packs
from bot.sources.packs import bundled_themes

packs = typer.Typer(help="Work on the bundled packs.", no_args_is_help=True)

Name = Annotated[list[str], typer.Argument(metavar="NAME", help="A name or alias; typos are forgiven.")]
_AUTHOR = at_terminal("player")


@packs.command("check")
def check_packs(
    folders: Annotated[
        list[Path] | None, typer.Argument(help="Theme folders.", exists=True, file_okay=False, show_default="bundled")
    ] = None,
) -> None:
    """Find unknown traits, contradictions, duplicates, and rows that no question separates."""
    problems = 0
    for folder in folders or bundled_themes().values():
        found = check(read := read_packs(folder))
        problems += len(found)
        for problem in found:
            console.print(str(problem), soft_wrap=True)
        signed = sum(bool(row.signature) for row in read.rows)
        console.print(
            f"{folder.name}: {len(read.rows):,} rows, {len(read.questions):,} questions, {signed:,} signatures"
        )
    if problems:
        raise HunchError(f"{problems} problems in the packs.")


def search(name: Name, theme: ThemeOption = None, limit: Annotated[int, typer.Option(min=1)] = 10) -> None:
    """List the characters that a name could mean, the likeliest first."""
    if not (matches := _theme(theme).names.search(" ".join(name), _AUTHOR, limit)):
        raise HunchError("Nobody has a name like that.")
    for character, _ in matches:
        console.print(Text.assemble((character.name, "bold"), "  ", (character.description, "dim")), soft_wrap=True)


def show(name: Name, theme: ThemeOption = None) -> None:
    """Show what the bot believes about a character."""
    chosen = _theme(theme)
    if (character := chosen.names.best_match(" ".join(name), _AUTHOR)) is None:
        raise HunchError("Nobody has a name like that.")
    console.print(character.name, style="bold")
    about = {"": character.description, "Also: ": "; ".join(character.aliases), "Wikipedia: ": character.wikipedia}
    for label, value in about.items():
        if value:
            console.print(label + value)
    table = Table("Yes", "Question", box=None, caption="Anything else is a no, or nearly.", caption_justify="left")
    for question, chance in sorted(beliefs(chosen, character.id, _AUTHOR), key=lambda belief: belief[1] < SURE_FROM):
        table.add_row(f"{chance:4.0%}", question, style=None if chance >= SURE_FROM else "dim")
    console.print(table)


def _theme(name: str | None) -> Theme:
    return with_library(lambda library: library.find(name, TERMINAL))
