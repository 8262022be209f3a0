"""The bot guessing: the part that solo games, parties and the terminal have in common."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.games.theme import Theme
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


@dataclass(frozen=True, slots=True)
class Guesser:
    theme: Theme
    scope: Scope
    rules: Rules

    def begin(self, seed: int) -> Inquiry:
        return self._after(seed, ())

    def answer(self, inquiry: Inquiry, answer: float) -> Inquiry:
        """Answer the question on the table, or say yes or no to the guess."""
        match inquiry.move:
            case Ask(question):
                return self._after(inquiry.seed, (*inquiry.steps, Answered(question, float(answer))))
            case Guess() if answer > 0.5:
                return replace(inquiry, ending=Ending.WON)
            case Guess(character):
                return self._after(inquiry.seed, (*inquiry.steps, Rejected(character)))
            case GiveUp():
                return inquiry

    def back(self, inquiry: Inquiry) -> Inquiry:
        if not inquiry.steps:
            return inquiry
        return self.mended(Inquiry(inquiry.seed, *undo(self.theme.reasoner, self.scope, inquiry.steps)))

    def mended(self, inquiry: Inquiry) -> Inquiry:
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
