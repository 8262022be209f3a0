"""The bot holds a secret, and players have twenty questions. /reverse and /daily share these rules."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from random import Random, SystemRandom
from typing import Literal, NamedTuple, Self

from bot.errors import Refusal
from bot.games.asking import understand
from bot.games.names import NEAR_MATCH
from bot.games.people import Member
from bot.games.theme import Theme
from bot.ids import fresh_id
from bot.sources.name_index import likeness
from bot.text import fold
from bot.voice import modes as voice
from engine import oracle
from engine.answers import Answer
from engine.knowledge import Scope
from engine.steps import Answered, Rejected, Steps

QUESTIONS, HINT_COST, SUGGESTIONS = 20, 5, 3
MOST_FREE_QUESTIONS = 30


class Level(IntEnum):
    EASY = 0
    MEDIUM = 1
    HARD = 2


# Each level's secrets, by popularity rank: up to this share of a theme, and to this rank at most.
_DEPTHS = ((0.0, 0), (0.15, 250), (0.5, 1200), (1.0, 5000))


class Turn(NamedTuple):
    player: int
    kind: Literal["question", "hint", "guess"]
    subject: int
    answer: float

    @property
    def cost(self) -> int:
        return HINT_COST if self.kind == "hint" else int(self.answer != Answer.UNKNOWN)


@dataclass(frozen=True)
class Riddle:
    theme: str
    secret: int
    level: Level
    day: int | None = None  # for the daily one
    seed: int = field(default_factory=fresh_id)
    turns: tuple[Turn, ...] = ()
    suggested: tuple[int, ...] = ()
    remaining: int = 0
    par: int | None = None  # once it is over
    points: int = 0
    streak: int = 0

    @property
    def solved(self) -> bool:
        return any(turn.kind == "guess" and turn.answer == Answer.YES for turn in self.turns[-1:])

    @property
    def used(self) -> int:
        """A wrong guess costs a question, and the right one is free."""
        return sum(turn.cost for turn in self.turns) - self.solved

    @property
    def left(self) -> int:
        return max(QUESTIONS - self.used, 0)

    @property
    def steps(self) -> Steps:
        return tuple(Rejected(t.subject) if t.kind == "guess" else Answered(t.subject, t.answer) for t in self.turns)

    def without(self, player: int) -> Self:
        return replace(
            self, turns=tuple(turn._replace(player=0) if turn.player == player else turn for turn in self.turns)
        )


def draw(theme: Theme, level: Level, fits: Callable[[int], bool] = lambda character: True) -> int:
    """A secret from the theme's sources, at random."""
    size = len(theme.names.by_fame)
    first, last = (min(round(share * size), rank) for share, rank in _DEPTHS[level : level + 2])
    everyone = theme.compiled.roster.ids[theme.names.by_fame[: _DEPTHS[-1][1]]].tolist()
    if not (pool := list(filter(fits, everyone[first:last])) or list(filter(fits, everyone))):
        raise Refusal(voice.EMPTY_THEME)
    return int(SystemRandom().choice(pool))


@dataclass(frozen=True)
class Riddler:
    """Each move takes a riddle and gives the next."""

    theme: Theme
    member: Member

    def pose(self, secret: int, level: Level, day: int | None = None) -> Riddle:
        return self._after(Riddle(self.theme.key, secret, level, day))

    def ask_typed(self, riddle: Riddle, text: str) -> Riddle:
        """The card shows the bank's wording with its own answer, so an opposite needs no flipping."""
        if (found := understand(self.theme, self.scope(riddle), text)) is None:
            raise Refusal(voice.NOT_UNDERSTOOD)
        return self.ask(riddle, found.question)

    def ask(self, riddle: Riddle, question: int) -> Riddle:
        knowledge, column = self.theme.knowledge, self.theme.knowledge.columns.get(question)
        if column is None or not knowledge.askable(self.scope(riddle))[column]:
            raise Refusal(voice.NOT_UNDERSTOOD)
        self._require_unasked(riddle, question)
        if not riddle.left or len(riddle.turns) >= QUESTIONS + MOST_FREE_QUESTIONS:
            raise Refusal(voice.ONLY_A_GUESS_LEFT)
        answer = oracle.Oracle(knowledge, self._row(riddle)).answer(question)
        return self._after(riddle, Turn(self.member.player, "question", question, answer.value))

    def hint(self, riddle: Riddle) -> Riddle:
        column = self.theme.knowledge.signature(self._row(riddle))
        if column is None or not may_hint(riddle):
            raise Refusal(voice.NO_HINT)
        self._require_unasked(riddle, question := self.theme.knowledge.questions[column])
        return self._after(riddle, Turn(self.member.player, "hint", question, 1.0))

    def guess_typed(self, riddle: Riddle, name: str) -> Riddle:
        """A name that fits the secret as well as it fits anyone is the secret."""
        guessed, secret, query = (
            self.theme.names.meant(name, self.member.in_public),
            self.theme.character(riddle.secret),
            fold(name),
        )
        close = secret and likeness(query, secret) >= max(NEAR_MATCH, likeness(query, guessed) - 1)
        return self.guess(riddle, riddle.secret if close else guessed.id)

    def guess(self, riddle: Riddle, character: int) -> Riddle:
        if not self.theme.knows(character, self.member.server, None):
            raise Refusal(voice.NOBODY_LIKE_THAT)
        if Rejected(character) in riddle.steps:
            raise Refusal(voice.GUESSED_ALREADY)
        return self._after(riddle, Turn(self.member.player, "guess", character, float(character == riddle.secret)))

    def concede(self, riddle: Riddle) -> Riddle:
        par = oracle.par(self.theme.reasoner, self.scope(riddle), riddle.secret, self._row(riddle))
        return replace(riddle, suggested=(), par=par)

    def scope(self, riddle: Riddle) -> Scope:
        """The daily one is the same everywhere, so no server's lessons are in it."""
        return Scope() if riddle.day else self.theme.scope(self.member.server, None)

    def _after(self, riddle: Riddle, *turn: Turn) -> Riddle:
        riddle = replace(riddle, turns=riddle.turns + turn)
        if riddle.solved or riddle.used > QUESTIONS:
            return self.concede(riddle)
        knowledge, scope, dice = self.theme.knowledge, self.scope(riddle), Random(riddle.seed + len(riddle.turns))
        suggested = oracle.suggestions(knowledge, scope, riddle.steps, SUGGESTIONS, dice) if riddle.left else []
        return replace(
            riddle, suggested=tuple(suggested), remaining=int(oracle.candidates(knowledge, scope, riddle.steps).sum())
        )

    def _require_unasked(self, riddle: Riddle, question: int) -> None:
        for turn in riddle.turns:
            if turn.subject == question:
                asked, answer = self.theme.question(question), voice.REPLIES[turn.answer]
                raise Refusal(voice.ASKED_ALREADY.format(question=asked, answer=answer))

    def _row(self, riddle: Riddle) -> int:
        if (row := self.theme.knowledge.row(riddle.secret)) is None:
            raise Refusal(voice.SECRET_REMOVED)
        return row


def may_hint(riddle: Riddle) -> bool:
    return riddle.left >= HINT_COST and all(turn.kind != "hint" for turn in riddle.turns)
