"""What a game in the terminal needs of whoever plays it."""

from enum import Enum, auto
from typing import Protocol

from bot.games.guessing import Inquiry
from bot.games.people import Member
from bot.games.theme import Theme
from bot.sources.catalog import Character
from engine.answers import Answer


class Command(Enum):
    """What a player can say besides an answer."""

    UNDO = auto()
    NEW = auto()


class Player(Protocol):
    """Each prompt raises EOFError once the player has gone."""

    def begin(self, theme: Theme) -> None: ...
    def question(self, number: int, text: str, confidence: float) -> Answer | Command: ...
    def guess(self, character: Character, confidence: float) -> Answer | Command: ...
    def reveal(self, candidates: list[Character], theme: Theme, member: Member) -> Character | str: ...
    def refuse(self, message: str) -> None: ...
    def end(self, inquiry: Inquiry) -> None: ...
