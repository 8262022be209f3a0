"""The game turned round: the bot holds the secret, and answers."""

from bisect import bisect
from random import Random

from engine.answers import Answer
from engine.arrays import Bools
from engine.belief import Belief, Reasoner
from engine.game import Ask, Guess, Rules, next_move
from engine.knowledge import Knowledge, Scope
from engine.questions import Outlook
from engine.steps import Answered, Rejected, Steps, answers_in

# The chances of yes at which "no" turns into "probably not", then "not sure", "probably" and "yes".
FIRMNESS = (0.2, 0.38, 0.62, 0.8)
SUGGESTED_AMONG = 12


class Oracle:
    """Answers about one row, only as firmly as it is known."""

    def __init__(self, knowledge: Knowledge, row: int) -> None:
        self._columns, self._chances, self._known = knowledge.columns, knowledge.matrix.row(row), knowledge.known(row)

    def answer(self, question: int) -> Answer:
        column = self._columns.get(question)
        if column is None or not self._known[column]:
            return Answer.UNKNOWN
        return list(Answer)[bisect(FIRMNESS, self._chances.item(column))]


def candidates(knowledge: Knowledge, scope: Scope, steps: Steps) -> Bools:
    """The rows that no answer plainly contradicts, and no guess has ruled out."""
    possible = knowledge.prior(scope) > 0
    possible[: knowledge.model.strangers] = False
    for step in steps:
        match step:
            case Answered(question, answer) if answer != Answer.UNKNOWN and question in knowledge.columns:
                chances = knowledge.matrix.column(knowledge.columns[question])
                possible &= chances >= FIRMNESS[1] if answer > Answer.UNKNOWN else chances <= FIRMNESS[2]
            case Rejected(character) if (row := knowledge.row(character)) is not None:
                possible[row] = False
    return possible


def suggestions(knowledge: Knowledge, scope: Scope, steps: Steps, count: int, dice: Random) -> list[int]:
    """Good questions to ask next. They follow from the public answers alone, so they give nothing away."""
    belief = Belief(knowledge.prior(scope) * candidates(knowledge, scope, steps), knowledge.model.strangers)
    if belief.leader is None:
        return []
    view = Outlook(knowledge, belief, scope, answers_in(steps))
    view.rule_out(knowledge.signature_columns)  # the signature is the hint, and it has a price
    best = view.best(SUGGESTED_AMONG)
    return [knowledge.questions[column] for column in best[:1] + dice.sample(best[1:], min(count, len(best) or 1) - 1)]


def par(reasoner: Reasoner, scope: Scope, character: int, row: int) -> int:
    """How many questions the bot itself needs for this secret, given its own answers."""
    oracle = Oracle(reasoner.knowledge, row)
    steps: Steps = ()
    while True:
        match next_move(reasoner, scope, steps, 0, Rules()):
            case Ask(question):
                steps += (Answered(question, oracle.answer(question).value),)
            case Guess(guessed) if guessed != character:
                steps += (Rejected(guessed),)
            case _:
                return len(steps)
