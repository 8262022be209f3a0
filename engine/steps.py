"""A game is its seed and a list of these. Characters and questions go by stable id."""

from typing import NamedTuple


class Answered(NamedTuple):
    question: int
    answer: float


class Rejected(NamedTuple):
    character: int


Step = Answered | Rejected
Steps = tuple[Step, ...]


def answers_in(steps: Steps) -> list[Answered]:
    return [step for step in steps if type(step) is Answered]
