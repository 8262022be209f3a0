"""Looking back over a finished game."""

from dataclasses import dataclass

from engine.answers import Answer
from engine.belief import Reasoner
from engine.knowledge import Scope
from engine.steps import Answered, Steps, answers_in

CHARTED = 4
# An answer differs when it is at least this far from the chance of yes that the bot holds.
SURPRISE = 0.55


@dataclass(frozen=True)
class Review:
    lifts: dict[Answered, float]  # how many times likelier each answer made the character
    differences: list[Answered]
    courses: dict[int, list[float]]  # the top candidates' chances, at the start and after each answer


def review(reasoner: Reasoner, scope: Scope, steps: Steps, character: int | None) -> Review:
    knowledge, answers = reasoner.knowledge, answers_in(steps)
    row = None if character is None else knowledge.row(character)
    peaks: dict[int, float] = {}
    for belief in reasoner.course(scope, tuple(answers)):
        if belief.leader is not None:
            peaks[belief.leader] = max(peaks.get(belief.leader, 0), belief.chance(belief.leader))
    rows = [*([] if row is None else [row]), *sorted(peaks, key=lambda peak: -peaks[peak]), *belief.top(CHARTED)]
    charted = list(dict.fromkeys(rows))[:CHARTED]
    chances = [[belief.chance(one) for one in charted] for belief in reasoner.course(scope, tuple(answers))]
    courses = {knowledge.character(one): [at[place] for at in chances] for place, one in enumerate(charted)}
    if character is None or row is None:
        return Review({}, [], courses)
    course, expected = courses[character], knowledge.matrix.row(row)
    lifts = {step: after / before for step, before, after in zip(answers, course, course[1:], strict=False) if before}
    differences = [
        step
        for step in answers
        if step.answer != Answer.UNKNOWN
        and step.question in knowledge.columns
        and abs(step.answer - expected[knowledge.columns[step.question]]) >= SURPRISE
    ]
    return Review(lifts, differences, courses)
