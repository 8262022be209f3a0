"""The bot guessing: the part that solo games, parties and the terminal have in common."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.errors import Refusal
from bot.games.theme import Theme
from bot.voice import play as voice
from engine.answers import Answer
from engine.game import Ask, GiveUp, Guess, Move, Rules, next_move, undo
from engine.knowledge import Scope
from engine.steps import Answered, Rejected, Steps, answers_in


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"
    STOPPED = "stopped"


@dataclass(frozen=True, slots=True)
class Inquiry:
    """A seed, what has been asked and answered, and the move now on the table."""

    seed: int
    steps: Steps
    move: Move
    ending: Ending | None = None

    @property
    def answers(self) -> list[Answered]:
        return answers_in(self.steps)

    @property
    def misses(self) -> int:
        return len(self.steps) - len(self.answers)

    @property
    def subject(self) -> int | None:
        """The question or character on the table."""
        match self.move:
            case Ask(subject) | Guess(subject):
                return subject
        return None


def grade_of(hundredths: int) -> Answer:
    """The answer that a button's number stands for."""
    try:
        return Answer(hundredths / 100)
    except ValueError:
        raise Refusal(voice.UNKNOWN_BUTTON) from None


@dataclass(frozen=True, slots=True)
class Guesser:
    theme: Theme
    scope: Scope
    rules: Rules

    def begin(self, seed: int) -> Inquiry:
        return self._after(seed, ())

    def answer(self, inquiry: Inquiry, answer: float) -> Inquiry:
        """Answer the question on the table, or say yes or no to the guess."""
        if (mended := self._mended(inquiry)) is not inquiry:
            return mended
        match inquiry.move:
            case Ask(question):
                return self._after(inquiry.seed, (*inquiry.steps, Answered(question, float(answer))))
            case Guess() if answer > Answer.UNKNOWN:
                return replace(inquiry, ending=Ending.WON)
            case Guess(character) if answer < Answer.UNKNOWN:
                return self._after(inquiry.seed, (*inquiry.steps, Rejected(character)))
        return inquiry

    def back(self, inquiry: Inquiry) -> Inquiry:
        if not inquiry.steps:
            return inquiry
        return self._mended(Inquiry(inquiry.seed, *undo(self.theme.reasoner, self.scope, inquiry.steps)))

    def _mended(self, inquiry: Inquiry) -> Inquiry:
        """The same, unless what is on the table has been removed from the theme."""
        match inquiry.move:
            case Ask(question) if self.theme.question(question) is None:
                return self._after(inquiry.seed, inquiry.steps)
            case Guess(character) if self.theme.character(character) is None:
                return self._after(inquiry.seed, inquiry.steps)
        return inquiry

    def _after(self, seed: int, steps: Steps) -> Inquiry:
        move = next_move(self.theme.reasoner, self.scope, steps, seed, self.rules)
        return Inquiry(seed, steps, move, Ending.LOST if type(move) is GiveUp else None)
