"""One theme as a player sees it: the sources, plus the lessons that reach them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from bot.errors import Refusal
from bot.games.people import Member
from bot.sources.catalog import Character
from bot.sources.compiled import Compiled
from bot.sources.name_index import likeness
from bot.store.ledger import PICKED
from bot.store.lessons import Lesson
from bot.text import fold
from bot.voice.modes import NOBODY_LIKE_THAT
from engine.arrays import Floats, Ints
from engine.belief import Reasoner
from engine.evidence import resemblance
from engine.knowledge import Knowledge, Scope, Tally
from engine.steps import Answered

SHORTLIST = 60
LEAST_LIKENESS, NEAR_MATCH = 62, 80
# How many points of likeness the best-known character gets over the least known.
FAME_WORTH = 7.0
_PROPER_NAME = re.compile(r"character (?:from|in|a member of|one of) (?:the )?([A-Z].*)\?")


class Match(NamedTuple):
    character: Character
    likeness: float


class Theme:
    def __init__(self, key: str, compiled: Compiled) -> None:
        self.key, self.compiled = key, compiled
        self.knowledge = Knowledge(compiled.model, compiled.roster.ids, compiled.bank.ids)
        self.reasoner = Reasoner(self.knowledge)
        self.lessons: dict[int, Lesson] = {}
        self._by_server: defaultdict[int | None, dict[int, Lesson]] = defaultdict(dict)

    def reaching(self, server: int, player: int | None) -> Iterator[Lesson]:
        """The lessons in play for a player, or with None, those that a whole server may see."""
        yield from self._by_server[None].values()
        for lesson in self._by_server.get(server, {}).values():
            if lesson.live or lesson.author == player:
                yield lesson

    def scope(self, server: int, player: int | None) -> Scope:
        lessons = list(self.reaching(server, player))
        return Scope(*(tuple(one.id for one in lessons if one.kind == kind) for kind in ("character", "question")))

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
            return _taught(lesson) if lesson.kind == "character" else None
        row, model = self.knowledge.row(character), self.knowledge.model
        return None if row is None or row >= len(model.kinds) else self.compiled.roster[row - model.strangers]

    def question(self, question: int) -> str | None:
        if lesson := self.lessons.get(question):
            return lesson.text if lesson.kind == "question" else None
        column, texts = self.knowledge.columns.get(question), self.compiled.bank.texts
        return None if column is None or column >= len(texts) else texts[column]

    def named(self, name: str, member: Member) -> list[Character]:
        """Those whose name is exactly this; failing that, those with it as an alias."""
        found = [self.compiled.roster[index] for index in self.compiled.names.exactly(name).tolist()]
        found += self._taught_characters(member)
        folded = fold(name)
        return (
            [c for c in found if c.name.casefold() == name.casefold()]
            or [c for c in found if fold(c.name) == folded]
            or [c for c in found if folded in map(fold, c.aliases)]
        )

    def search(self, query: str, member: Member, limit: int) -> list[Match]:
        folded, roster, fame = fold(query[:200]), self.compiled.roster, self.fame
        found = [(roster[i], fame.item(i)) for i in self.compiled.names.shortlist(folded, fame, SHORTLIST)]
        taught = self._taught_characters(member)
        labels = [" ".join((character.name, *character.aliases)) for character in taught]
        close = process.extract(folded, labels, scorer=fuzz.WRatio, processor=fold, limit=SHORTLIST)
        found += [(taught[place], 0.8) for _, _, place in close]
        scored = [(Match(c, likeness(folded, c) if folded else LEAST_LIKENESS), known) for c, known in found]
        scored.sort(key=lambda pair: -pair[0].likeness - FAME_WORTH * pair[1])
        return [match for match, _ in scored if match.likeness >= LEAST_LIKENESS][:limit]

    def best_match(self, query: str, member: Member) -> Character | None:
        return next((match.character for match in self.search(query, member, 1)), None)

    def meant(self, name: str, member: Member) -> Character:
        """Who a guess names, forgiving typos."""
        for character, score in self.search(name, member, 1):
            if score >= NEAR_MATCH - 5:
                return character
        raise Refusal(NOBODY_LIKE_THAT)

    @cached_property
    def by_fame(self) -> Ints:
        """The source characters' places in the roster, the best known first."""
        return np.argsort(-self.fame, kind="stable")

    @cached_property
    def fame(self) -> Floats:
        """Each source character's popularity on a logarithmic scale from 0 to 1."""
        logs = np.log(self.compiled.model.prior[self.compiled.model.strangers :] + np.float32(1e-30))
        fame: Floats = (logs - logs.min()) / max(np.ptp(logs), np.float32(1)) if len(logs) else logs
        return fame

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
        named = ((_PROPER_NAME.search(bank.texts[column]), column) for column in np.flatnonzero(plain)[::-1].tolist())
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

    def _taught_characters(self, member: Member) -> list[Character]:
        return [_taught(one) for one in self.reaching(member.server, member.player) if one.kind == "character"]


def _taught(lesson: Lesson) -> Character:
    return Character(lesson.id, lesson.text, lesson.description, lesson.aliases)
