"""Questions for a lesson: enough to tell one character apart from all the others."""

from dataclasses import dataclass

from engine.belief import Reasoner
from engine.evidence import log_fit, support
from engine.knowledge import Scope
from engine.questions import Outlook
from engine.steps import Answered

MOST_QUESTIONS = 25
# Later players will slip and be asked other things, so a newcomer needs a wide lead: these log odds
# over its nearest look-alike, and no question left that splits its neighbours this well.
LEAD, STILL_TELLING = 7.0, 0.3
KNOWN_APART = 0.95
# Below one, this keeps a newcomer's wider neighbourhood in view once a single look-alike leads.
SHARPNESS = 0.75


@dataclass(frozen=True)
class Finding:
    question: int | None  # None once there is no more to ask
    rival: int | None  # a character that it could still be taken for


def interview(reasoner: Reasoner, scope: Scope, answers: list[Answered], known: int | None, left: int) -> Finding:
    """The next of at most `left` questions about a known character, or with None, a newcomer."""
    knowledge, belief = reasoner.knowledge, reasoner.belief(scope, tuple(answers))
    if belief.leader is None:
        return Finding(None, None)
    view = Outlook(knowledge, belief.tempered(SHARPNESS), scope, answers)
    view.rule_out(knowledge.signature_columns)  # they are no for anyone else already
    if known is None:
        lead = sum(support(answer, answer) for _, answer in answers) - log_fit(knowledge, belief.leader, answers)
        apart, rival = lead >= LEAD, knowledge.character(belief.leader)
        done, confusable = apart and next(view.ranked(), (0, 0))[1] < STILL_TELLING, lead < LEAD / 2
    else:
        done, confusable, rival = belief.chance(knowledge.row(known)) >= KNOWN_APART, False, None
    best = [] if done or left <= 0 else view.best(1)
    return Finding(knowledge.questions[best[0]] if best else None, rival if confusable else None)
