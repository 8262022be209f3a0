"""`hunch teach`, and the operator's view of what players taught."""

from dataclasses import replace
from typing import Annotated

import typer
from rich.table import Table

from bot.cli.common import PlayerOption, ThemeOption, console, with_library
from bot.cli.keyboard_player import KeyboardPlayer, choose, press
from bot.cli.replies import Command
from bot.errors import HunchError
from bot.games import teaching
from bot.games.drafts import Draft, Interviewer, Stage
from bot.games.library import Library
from bot.games.people import TERMINAL, at_terminal
from bot.games.wording import Details
from bot.sources.catalog import Character
from bot.store import lessons
from bot.voice import play
from bot.voice import teach as voice

app = typer.Typer(help="List what players taught, and promote it to every server.", no_args_is_help=True)


def teach(
    name: Annotated[str, typer.Argument(help="Who to learn.")] = "",
    description: Annotated[str, typer.Option(help=voice.COMMANDS["teach.description"])] = "",
    aliases: Annotated[str, typer.Option(help=voice.COMMANDS["teach.aliases"])] = "",
    theme: ThemeOption = None,
    player: PlayerOption = "player",
) -> None:
    """Teach a character by answering questions about them."""

    async def lesson(library: Library) -> None:
        member, chosen = at_terminal(player), await library.find(theme, TERMINAL)
        typed = (
            (name, description, aliases)
            if name
            else map(input, (voice.ASK_NAME, voice.ASK_DESCRIPTION, voice.ASK_ALIASES))
        )
        draft = _interview(Interviewer(chosen, member), Details.typed(*typed))
        subject = chosen.character(draft.known) if draft.known else draft.details
        assert subject is not None
        console.print(
            f"\n{subject.name}: {play.counted(len(draft.answers), 'answer')}. {voice.CONFIRM_KEYS}", style="bold"
        )
        if not press({"y": True, "n": False}, voice.CONFIRM_KEYS):
            raise EOFError
        outcome = await teaching.save(library, chosen, member, draft.who, draft.all_answers, draft.own_question)
        console.print(voice.NOT_CONVINCED if outcome.kind == "doubted" else play.NOTED)

    try:
        with_library(lesson)
    except EOFError:
        console.print(voice.CANCELLED)


def _interview(interviewer: Interviewer, details: Details) -> Draft:
    theme = interviewer.theme
    draft = interviewer.search(Draft(theme.key), details)
    if draft.stage is Stage.PICK:
        who = choose([found for match in draft.matches if (found := theme.character(match))], play.ASK_WHICH)
        draft = interviewer.choose(draft, who.id) if isinstance(who, Character) else interviewer.add_new(draft)
    console.print(play.KEYS, style="dim")
    while draft.question is not None:
        reply = KeyboardPlayer().question(len(draft.answers) + 1, theme.question(draft.question) or "", None)
        draft = interviewer.back(draft) if isinstance(reply, Command) else interviewer.answer(draft, reply)
    while draft.rival and (rival := theme.character(draft.rival)):
        try:
            return interviewer.write_question(
                draft, input(voice.ASK_QUESTION.format(rival=rival.name, name=details.name))
            )
        except HunchError as error:
            console.print(str(error), style="red")
    return draft


@app.command("list")
def list_lessons(search: Annotated[str, typer.Argument(help="Only those whose text holds this.")] = "") -> None:
    """List taught characters and questions."""
    table = Table("Id", "Text", "Theme", "Where", "State", box=None)
    table.columns[0].no_wrap = True
    for one in with_library(lambda library: lessons.everywhere(library.db)):
        if search.casefold() in one.text.casefold():
            place = {None: "everywhere", TERMINAL: "terminal"}.get(
                one.server
            ) or f"{'server' if (one.server or 0) > 0 else 'DM'} {abs(one.server or 0)}"
            table.add_row(str(one.id), one.text, one.theme, place, "live" if one.live else "pending")
    console.print(table)


@app.command()
def promote(entry: Annotated[str, typer.Argument(help="A lesson's id, or its exact text.")]) -> None:
    """Make a lesson live in every server."""

    async def work(library: Library) -> None:
        lesson = await _one(library, entry)
        if "/" in lesson.theme:
            raise HunchError("That lesson is in a theme that only its own server has.")
        await lessons.save(library.db, replace(lesson, server=None, live=True))
        console.print(f"Everyone now plays with {lesson.text}.")

    with_library(work)


@app.command()
def delete(entry: Annotated[str, typer.Argument(help="A lesson's id, or its exact text.")]) -> None:
    """Delete a lesson, with every answer about it."""

    async def work(library: Library) -> None:
        lesson = await _one(library, entry)
        await lessons.delete(library.db, lesson.id)
        console.print(f"Deleted {lesson.text}.")

    with_library(work)


async def _one(library: Library, entry: str) -> lessons.Lesson:
    found = [
        one for one in await lessons.everywhere(library.db) if entry.casefold() in (str(one.id), one.text.casefold())
    ]
    if len(found) != 1:
        raise HunchError(f"{len(found) or 'No'} lessons match that. `hunch lessons list` shows their ids.")
    return found[0]
