"""A person at the terminal, answering with single keys."""

import sys
from collections.abc import Mapping
from typing import TypeVar

import typer
from rich.panel import Panel
from rich.text import Text

from bot.cli.common import console
from bot.cli.player import Command
from bot.games.guessing import Ending, Inquiry
from bot.games.library import theme_name
from bot.games.names import NEAR_MATCH
from bot.games.people import Member
from bot.games.theme import Theme
from bot.sources.catalog import Character
from bot.voice import play as voice
from engine.answers import Answer

T = TypeVar("T")

_TO_GUESS: dict[str, Answer | Command] = {"y": Answer.YES, "n": Answer.NO, "b": Command.UNDO}
_TO_QUESTION = _TO_GUESS | {"d": Answer.UNKNOWN, "p": Answer.PROBABLY, "o": Answer.PROBABLY_NOT}
_COLOURS: dict[object, str] = {Answer.YES: "green", Answer.NO: "red"}


class KeyboardPlayer:
    def begin(self, theme: Theme) -> None:
        console.print(f"\n{voice.invitation(theme_name(theme.key))}", style="bold magenta")
        console.print(f"{voice.KEYS}\n", style="dim")

    def question(self, number: int, text: str, confidence: float | None) -> Answer | Command:
        meter = "" if confidence is None else voice.mood(confidence).split()[0]
        console.print(Text.assemble((f"{number:>2} ", "dim"), (meter, "magenta"), f" {text} "), end="")
        return _echoed(press(_TO_QUESTION, voice.KEYS))

    def guess(self, character: Character, confidence: float) -> Answer | Command:
        who = Text.assemble((character.name, "bold"), f"\n{character.description}".rstrip())
        title = voice.TERMINAL_GUESS.format(percent=min(max(round(100 * confidence), 1), 99))
        console.print(Panel(who, title=title, title_align="left", border_style="yellow", expand=False, padding=(0, 2)))
        console.print(f"{voice.GUESS_KEYS} ", style="dim", end="")
        return _echoed(press(_TO_GUESS, voice.GUESS_KEYS))

    def reveal(self, candidates: list[Character], theme: Theme, member: Member) -> Character | str:
        console.print(f"\n{voice.LOST} {voice.NEAREST if candidates else voice.NO_IDEAS}", style="bold")
        who = choose(candidates, voice.ASK_WHO)
        if isinstance(who, Character) or not who:
            return who
        similar = [match.character for match in theme.names.search(who, member, 5) if match.likeness >= NEAR_MATCH]
        return (choose(similar, voice.ASK_WHICH) if similar else "") or who

    def refuse(self, message: str) -> None:
        console.print(message, style="red")

    def end(self, inquiry: Inquiry) -> None:
        if inquiry.ending is Ending.WON:
            console.print(
                f"\n{voice.WON[inquiry.misses]} ({voice.counted(len(inquiry.answers), 'question')})", style="bold green"
            )
        console.print(voice.AGAIN_KEYS, style="dim")
        press(dict.fromkeys(("", "y"), True), voice.AGAIN_KEYS)


def press(keys: Mapping[str, T], reminder: str) -> T:
    """Wait for one of these keys. With input from a pipe, each line is a key."""
    while (key := (typer.getchar() if sys.stdin.isatty() else input()).strip().lower()[:1]) not in keys:
        if key == "q":
            console.print()
            raise EOFError
        console.print(f"\n{reminder} ", style="dim", end="")
    return keys[key]


def choose(characters: list[Character], prompt: str) -> Character | str:
    """One of a numbered list, or whatever else was typed."""
    numbered = {str(number): character for number, character in enumerate(characters, 1)}
    for number, character in numbered.items():
        console.print(Text.assemble(f"  {number}. {character.name}  ", (character.description, "dim")))
    typed = input(prompt).strip()
    return numbered.get(typed, typed)


def _echoed(reply: Answer | Command) -> Answer | Command:
    console.print(voice.ANSWERS[reply] if isinstance(reply, Answer) else voice.BACK, style=_COLOURS.get(reply, "cyan"))
    return reply
