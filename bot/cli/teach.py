"""`hunch teach`."""

from typing import Annotated

import typer

from bot.cli.common import PlayerOption, ThemeOption, console, with_library
from bot.cli.keyboard_player import KeyboardPlayer, choose, press
from bot.cli.player import Command
from bot.errors import HunchError
from bot.games import teaching
from bot.games.drafts import Draft, Interviewer, Phase
from bot.games.library import Library
from bot.games.people import TERMINAL, at_terminal
from bot.games.wording import Details
from bot.sources.catalog import Character
from bot.voice import play
from bot.voice import teach as voice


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
        prompts = voice.ASK_NAME, voice.ASK_DESCRIPTION, voice.ASK_ALIASES
        typed = (name, description, aliases) if name else map(input, prompts)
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
    if draft.stage is Phase.PICK:
        who = choose([found for match in draft.matches if (found := theme.character(match))], play.ASK_WHICH)
        draft = interviewer.choose(draft, who.id) if isinstance(who, Character) else interviewer.add_new(draft)
    console.print(play.KEYS, style="dim")
    while draft.question is not None:
        reply = KeyboardPlayer().question(len(draft.answers) + 1, theme.question(draft.question) or "", None)
        draft = interviewer.back(draft) if isinstance(reply, Command) else interviewer.answer(draft, reply)
    while draft.rival and (rival := theme.character(draft.rival)):
        question = input(voice.ASK_QUESTION.format(rival=rival.name, name=details.name))
        try:
            return interviewer.write_question(draft, question)
        except HunchError as error:
            console.print(str(error), style="red")
    return draft
