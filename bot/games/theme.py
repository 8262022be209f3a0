"""One theme as a player sees it: the sources, plus the lessons that reach them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from bot.games.names import Names, taught
from bot.sources.catalog import Character
from bot.sources.compiled import Compiled
from bot.store.ledger import PICKED
from bot.store.lessons import Lesson
from bot.text import fold
from engine.belief import Reasoner
from engine.evidence import resemblance
from engine.knowledge import Knowledge, Scope, Tally
from engine.steps import Answered

_PROPER_NAME = re.compile(r"character (?:from|in|a member of|one of) (?:the )?([A-Z].*)\?")


class Theme:
    def __init__(self, key: str, compiled: Compiled) -> None:
        self.key, self.compiled = key, compiled
        self.knowledge = Knowledge(compiled.model, compiled.roster.ids, compiled.bank.ids)
        self.reasoner, self.names = Reasoner(self.knowledge), Names(compiled, self.reaching)
        self._texts = compiled.bank.texts.tolist()
        self.lessons: dict[int, Lesson] = {}
        self._by_server: defaultdict[int | None, dict[int, Lesson]] = defaultdict(dict)

    def reaching(self, server: int, player: int | None) -> Iterator[Lesson]:
        """The lessons in play for a player, or with None, those that a whole server may see."""
        yield from self._by_server[None].values()
        for lesson in self._by_server.get(server, {}).values():
            if lesson.live or lesson.author == player:
                yield lesson

    def scope(self, server: int, player: int | None) -> Scope:
        characters: list[int] = []
        questions: list[int] = []
        for lesson in self.reaching(server, player):
            (characters if lesson.kind == "character" else questions).append(lesson.id)
        return Scope(tuple(characters), tuple(questions))

    def knows(self, character: int, server: int, player: int | None) -> bool:
        if lesson := self.lessons.get(character):
            return (
                lesson.kind == "character"
                and lesson.server in (None, server)
                and not self.is_private(character, player)
            )
        return self.character(character) is not None

    def is_private(self, subject: int, viewer: int | None = None) -> bool:
        """Whether a character's or question's text is still for its author alone, and this is not they."""
        lesson = self.lessons.get(subject)
        return lesson is not None and not lesson.live and lesson.author != viewer

    def character(self, character: int) -> Character | None:
        """None once it has been removed."""
        if lesson := self.lessons.get(character):
            return taught(lesson) if lesson.kind == "character" else None
        row, model = self.knowledge.row(character), self.knowledge.model
        return None if row is None or row >= len(model.kinds) else self.compiled.roster[row - model.strangers]

    def question(self, question: int) -> str | None:
        if lesson := self.lessons.get(question):
            return lesson.text if lesson.kind == "question" else None
        column, texts = self.knowledge.columns.get(question), self._texts
        return None if column is None or column >= len(texts) else texts[column]

    def cue(self, description: str) -> int | None:
        """A question about the series, team or place that a description names."""
        words = fold(description).split()[:40]
        phrases = (
            " ".join(words[start : start + size]) for size in range(8, 0, -1) for start in range(len(words) - size + 1)
        )
        return next((self._by_proper_name[phrase] for phrase in phrases if phrase in self._by_proper_name), None)

    @cached_property
    def _by_proper_name(self) -> dict[str, int]:
        bank, plain = self.compiled.bank, np.ones(len(self.compiled.bank.ids), bool)
        plain[self.knowledge.signature_columns] = False
        named = ((_PROPER_NAME.search(self._texts[column]), column) for column in np.flatnonzero(plain)[::-1].tolist())
        return {fold(match[1]): bank.ids.item(column) for match, column in named if match}

    def put(self, lesson: Lesson) -> None:
        self.drop(lesson.id)
        self.lessons[lesson.id] = self._by_server[lesson.server][lesson.id] = lesson
        if lesson.kind == "question":
            self.knowledge.add_question(lesson.id)
        else:
            self.knowledge.add_character(lesson.id)

    def drop(self, lesson: int) -> None:
        if old := self.lessons.pop(lesson, None):
            del self._by_server[old.server][lesson]

    def learn(self, character: int, row: int, tallies: Mapping[int, Tally]) -> None:
        picks = tallies[PICKED].yes if PICKED in tallies else 0.0
        if character in self.lessons:
            answers = [Answered(q, 0.5 + (yes - total / 2) / max(total, 1)) for q, (yes, total) in tallies.items() if q]
            kind, suggested = resemblance(self.reasoner, answers)
            self.knowledge.matrix.move(row, kind)
            self.knowledge.learn(row, tallies, picks, suggested)
        elif row < len(self.knowledge.model.kinds):
            self.knowledge.learn(row, tallies, picks)
