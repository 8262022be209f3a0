"""Every transition of a game: when to ask, when to guess, and when to give up."""

from dataclasses import dataclass
from random import Random

from engine.belief import Reasoner
from engine.knowledge import Knowledge, Scope
from engine.questions import DRAWS, Outlook
from engine.steps import Answered, Rejected, Steps, answers_in

GUESS_BY = (25, 35, 45)  # each guess comes by this question, however unsure
GUESSES = len(GUESS_BY)
# The confidence that a guess needs eases from the first figure to the second over these questions.
SURE, SURE_ENOUGH, EASING = 0.95, 0.85, 14
SURE_AFTER_A_MISS = 0.75
SIGNATURE_FROM = 0.55
# The first questions are picked among those with at least this share of the best gain.
OPENINGS, MOST_OPENINGS, NEAR_BEST = 2, 6, 0.8
CURIOSITY = 0.25
CANDIDATES = 5
# With this few questions left, those whom it will guess anyway need no telling apart.
ENDGAME = 4


@dataclass(frozen=True)
class Rules:
    max_questions: int = 40
    curious: bool = False  # whether it may spend a question on learning
    draws: int = DRAWS


@dataclass(frozen=True)
class Ask:
    question: int
    leader: int | None
    confidence: float


@dataclass(frozen=True)
class Guess:
    character: int
    confidence: float


@dataclass(frozen=True)
class GiveUp:
    candidates: tuple[int, ...]


Move = Ask | Guess | GiveUp


def next_move(reasoner: Reasoner, scope: Scope, steps: Steps, seed: int, rules: Rules) -> Move:
    knowledge, belief, answers = reasoner.knowledge, reasoner.advance(seed, scope, steps), answers_in(steps)
    leader, misses = belief.leader, len(steps) - len(answers)
    if leader is None or misses >= GUESSES:
        return GiveUp(tuple(map(knowledge.character, belief.top(CANDIDATES))))
    confidence = belief.chance(leader)
    guess = Guess(knowledge.character(leader), confidence)
    if (left := min(rules.max_questions, GUESS_BY[misses]) - len(answers)) <= 0:
        return guess

    def outlook() -> Outlook:
        ending = rules.max_questions - len(answers) <= ENDGAME
        return Outlook(knowledge, belief.levelled(GUESSES - misses) if ending else belief, scope, answers, rules.draws)

    bar = SURE_AFTER_A_MISS if misses else max(SURE_ENOUGH, SURE - (SURE - SURE_ENOUGH) * len(answers) / EASING)
    signature = knowledge.signature(leader)
    column: int | None
    if confidence >= SIGNATURE_FROM and signature is not None and _unasked(knowledge, signature, answers):
        column = signature
    elif confidence >= bar and steps and type(steps[-1]) is Answered and belief.former_leader == leader:
        dice = Random(seed * 64 + len(answers))
        curious = rules.curious and not misses and left > 5 and dice.random() < CURIOSITY
        column = _unknown_of(knowledge, leader, outlook(), dice) if curious else None
    else:
        column = _most_telling(outlook(), len(steps), seed)
    return guess if column is None else Ask(knowledge.questions[column], guess.character, confidence)


def undo(reasoner: Reasoner, scope: Scope, steps: Steps) -> tuple[Steps, Ask | Guess]:
    """Take back the last step. The same prompt returns, whatever has been learned since."""
    belief = reasoner.belief(scope, steps[:-1])
    match steps[-1]:
        case Answered(question, _):
            return steps[:-1], Ask(question, None, belief.chance(belief.leader))
        case Rejected(character):
            return steps[:-1], Guess(character, belief.chance(reasoner.knowledge.row(character)))


def _unasked(knowledge: Knowledge, column: int, answers: list[Answered]) -> bool:
    return knowledge.questions[column] not in dict(answers)


def _most_telling(view: Outlook, turn: int, seed: int) -> int | None:
    if turn < OPENINGS and (near_best := view.best(MOST_OPENINGS, NEAR_BEST)):
        # Each is picked half as often as the one before.
        return Random(seed + turn).choices(near_best, [0.5**place for place in range(len(near_best))])[0]
    return next(view.ranked(), (None,))[0]


def _unknown_of(knowledge: Knowledge, leader: int, view: Outlook, dice: Random) -> int | None:
    """A question that no source and no player has answered for the leader."""
    unknown: list[int] = view.columns[~knowledge.known(leader)[view.columns]].tolist()
    dice.shuffle(unknown)
    return next(filter(view.is_sensible, unknown), None)
