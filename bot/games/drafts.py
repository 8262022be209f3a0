"""A lesson in progress: find out who it is, interview the teacher, and confirm."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.errors import Refusal
from bot.games.names import NEAR_MATCH
from bot.games.people import Member
from bot.games.teaching import Outcome
from bot.games.theme import Theme
from bot.games.wording import Details, typed_question
from bot.voice import teach as voice
from engine.answers import Answer
from engine.interview import MOST_QUESTIONS, interview
from engine.steps import Answered

MATCHES = 10
QUESTIONS_AFTER_A_GAME = 6


class Phase(StrEnum):
    PICK = "pick"
    INTERVIEW = "interview"
    SUMMARY = "summary"


@dataclass(frozen=True, slots=True)
class Draft:
    theme: str
    stage: Phase = Phase.PICK
    details: Details | None = None  # as typed
    matches: tuple[int, ...] = ()
    known: int | None = None
    game: int | None = None  # the lost game that it explains
    inherited: tuple[Answered, ...] = ()  # that game's answers
    answers: tuple[Answered, ...] = ()
    question: int | None = None
    rival: int | None = None
    own_question: str = ""
    outcome: Outcome | None = None

    @property
    def all_answers(self) -> list[Answered]:
        return [*self.inherited, *self.answers]

    @property
    def says_nothing(self) -> bool:
        """Whether questions were put, and the teacher could answer none and wrote none."""
        return {answer for _, answer in self.all_answers} == {Answer.UNKNOWN} and not self.own_question

    @property
    def who(self) -> int | Details:
        if (who := self.known or self.details) is None:
            raise Refusal(voice.NO_NAME)
        return who


@dataclass(frozen=True, slots=True)
class Interviewer:
    """Each step takes a draft and gives the next. A step that does not fit the stage changes nothing."""

    theme: Theme
    member: Member

    def search(self, draft: Draft, details: Details) -> Draft:
        if draft.stage is not Phase.PICK:
            return draft
        found = self.theme.names.search(details.name, self.member, MATCHES)
        matches = tuple(match.character.id for match in found if draft.game or match.likeness >= NEAR_MATCH)
        draft = replace(draft, details=details, matches=matches)
        return draft if matches or draft.game else self.add_new(draft)

    def choose(self, draft: Draft, character: int) -> Draft:
        if draft.stage is not Phase.PICK or not self.theme.knows(character, self.member.server, self.member.player):
            return draft
        draft = replace(draft, known=character)
        return self.finish(draft) if draft.game else self._ask(draft)

    def add_new(self, draft: Draft) -> Draft:
        if draft.stage is not Phase.PICK or not draft.details:
            return draft
        # Asking first about the series that the description names saves a long walk to it.
        cue = self.theme.cue(draft.details.description)
        if cue is None or cue in dict(draft.inherited):
            return self._ask(draft)
        return replace(draft, stage=Phase.INTERVIEW, question=cue)

    def answer(self, draft: Draft, grade: float) -> Draft:
        if draft.question is None:
            return draft
        return self._ask(replace(draft, answers=(*draft.answers, Answered(draft.question, float(grade)))))

    def back(self, draft: Draft) -> Draft:
        if not draft.answers:
            return draft
        return replace(draft, stage=Phase.INTERVIEW, answers=draft.answers[:-1], question=draft.answers[-1].question)

    def finish(self, draft: Draft) -> Draft:
        if draft.stage is Phase.INTERVIEW and (draft.says_nothing or not draft.all_answers):
            raise Refusal(voice.NEEDS_ANSWERS)
        return replace(draft, stage=Phase.SUMMARY, question=None) if draft.known or draft.details else draft

    def edit(self, draft: Draft, details: Details) -> Draft:
        return replace(draft, details=details)

    def write_question(self, draft: Draft, text: str) -> Draft:
        return replace(draft, own_question=typed_question(text) if text.strip() else "")

    def _ask(self, draft: Draft) -> Draft:
        left = (QUESTIONS_AFTER_A_GAME if draft.game else MOST_QUESTIONS) - len(draft.answers)
        scope = self.theme.scope(self.member.server, self.member.player)
        finding = interview(self.theme.reasoner, scope, draft.all_answers, draft.known, left)
        stage = Phase.SUMMARY if finding.question is None else Phase.INTERVIEW
        return replace(draft, stage=stage, question=finding.question, rival=finding.rival)
