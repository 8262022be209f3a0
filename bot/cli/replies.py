"""What a player can say besides an answer."""

from enum import Enum, auto


class Command(Enum):
    UNDO = auto()
    NEW = auto()
