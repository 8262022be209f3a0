"""`hunch play`: games one after another, on the keyboard or as JSON lines."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer

from bot.cli.common import PlayerOption, ThemeOption, with_library
from bot.cli.json_player import JsonPlayer
from bot.cli.keyboard_player import KeyboardPlayer
from bot.cli.player import Command, Player
from bot.errors import Refusal
from bot.games import learning, teaching
from bot.games.guessing import Ending, Guesser, Inquiry
from bot.games.library import Library
from bot.games.people import Member, at_terminal
from bot.games.solo import guesser_for
from bot.games.wording import Details
from bot.ids import fresh_id
from engine.game import Ask, GiveUp, Guess


def play(
    theme: ThemeOption = None,
    player: PlayerOption = "player",
    learn: Annotated[bool, typer.Option(help="Whether finished games teach the bot.")] = True,
    seed: Annotated[int | None, typer.Option(help="Start every game from this seed.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Speak JSON lines, for other programs.")] = False,
) -> None:
    """Play in the terminal."""

    async def games(library: Library) -> None:
        member = at_terminal(player)
        front: Player = JsonPlayer() if as_json else KeyboardPlayer()
        while True:
            chosen = await library.find(theme, member.server)
            guesser = guesser_for(library, chosen, member.server, member.player, curious=learn)
            front.begin(chosen)
            inquiry = _one_game(guesser, front, fresh_id() if seed is None else seed)
            await _conclude(library, guesser, inquiry, front, member, learn=learn)
            front.end(inquiry)

    with suppress(EOFError):
        with_library(games)


def _one_game(guesser: Guesser, player: Player, seed: int) -> Inquiry:
    inquiry, theme = guesser.begin(seed), guesser.theme
    while not inquiry.ending:
        match inquiry.move:
            case Ask(question, _, confidence) if text := theme.question(question):
                reply = player.question(len(inquiry.answers) + 1, text, confidence)
            case Guess(character, confidence) if found := theme.character(character):
                reply = player.guess(found, confidence)
        if reply is Command.NEW:
            return replace(inquiry, ending=Ending.STOPPED)
        inquiry = guesser.back(inquiry) if reply is Command.UNDO else guesser.answer(inquiry, reply)
    return inquiry


async def _conclude(
    library: Library, guesser: Guesser, inquiry: Inquiry, player: Player, member: Member, *, learn: bool
) -> None:
    theme = guesser.theme
    match inquiry.move:
        case Guess(character) if inquiry.ending is Ending.WON and learn:
            await learning.credit(library, theme, member, character, inquiry.answers)
        case GiveUp(nearest):
            candidates = [found for character in nearest if (found := theme.character(character))]
            while (who := player.reveal(candidates, theme, member)) and learn:
                try:
                    known = teaching.identify(theme, member, who, inquiry.answers) if isinstance(who, str) else who
                    subject = known.id if known else Details.typed(str(who))
                    await teaching.save(library, theme, member, subject, inquiry.answers)
                    return
                except Refusal as refusal:
                    player.refuse(str(refusal))
