"""Finding a theme's characters by name: the sources', and the taught ones that reach a player."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from bot.errors import Refusal
from bot.games.people import Member
from bot.sources.catalog import Character
from bot.sources.compiled import Compiled
from bot.sources.name_index import likeness
from bot.store.lessons import Lesson
from bot.text import fold
from bot.voice.modes import NOBODY_LIKE_THAT
from engine.arrays import Floats, Ints

SHORTLIST = 60
# Likeness runs to 100. These are enough to be listed, to be taken for a guess, and to be a likely duplicate.
LEAST_LIKENESS, GOOD_GUESS, NEAR_MATCH = 62, 75, 80
# How many points of likeness the best-known character gets over the least known.
FAME_WORTH, TAUGHT_FAME = 7.0, 0.8


class Match(NamedTuple):
    character: Character
    likeness: float


class Names:
    def __init__(self, compiled: Compiled, reaching: Callable[[int, int], Iterable[Lesson]]) -> None:
        self._compiled, self._roster, self._reaching = compiled, compiled.roster, reaching

    def exactly(self, name: str, member: Member) -> list[Character]:
        """Those whose name is exactly this; failing that, those with it as an alias."""
        found = [self._roster[index] for index in self._compiled.names.exactly(name).tolist()]
        found += map(taught, self._lessons(member))
        folded = fold(name)
        return (
            [c for c in found if c.name.casefold() == name.casefold()]
            or [c for c in found if fold(c.name) == folded]
            or [c for c in found if folded in map(fold, c.aliases)]
        )

    def search(self, query: str, member: Member, limit: int) -> list[Match]:
        folded, fame, lessons = fold(query[:200]), self.fame, self._lessons(member)
        found = [(self._roster[i], fame.item(i)) for i in self._compiled.names.shortlist(folded, fame, SHORTLIST)]
        labels = [_label(lesson.text, *lesson.aliases) for lesson in lessons]
        close = process.extract(folded, labels, scorer=fuzz.WRatio, limit=SHORTLIST)
        found += [(taught(lessons[place]), TAUGHT_FAME) for _, _, place in close]
        scored = [(Match(c, likeness(folded, c) if folded else LEAST_LIKENESS), known) for c, known in found]
        scored.sort(key=lambda pair: -pair[0].likeness - FAME_WORTH * pair[1])
        return [match for match, _ in scored if match.likeness >= LEAST_LIKENESS][:limit]

    def best_match(self, query: str, member: Member) -> Character | None:
        return next((match.character for match in self.search(query, member, 1)), None)

    def meant(self, name: str, member: Member) -> Character:
        """Who a guess names, forgiving typos."""
        for character, score in self.search(name, member, 1):
            if score >= GOOD_GUESS:
                return character
        raise Refusal(NOBODY_LIKE_THAT)

    @cached_property
    def by_fame(self) -> Ints:
        """The source characters' places in the roster, the best known first."""
        return np.argsort(-self.fame, kind="stable")

    @cached_property
    def fame(self) -> Floats:
        """Each source character's popularity on a logarithmic scale from 0 to 1."""
        model = self._compiled.model
        logs = np.log(model.prior[model.strangers :] + np.float32(1e-30))
        fame: Floats = (logs - logs.min()) / max(np.ptp(logs), np.float32(1)) if len(logs) else logs
        return fame

    def _lessons(self, member: Member) -> list[Lesson]:
        return [one for one in self._reaching(member.server, member.player) if one.kind == "character"]


def taught(lesson: Lesson) -> Character:
    return Character(lesson.id, lesson.text, lesson.description, lesson.aliases)


@lru_cache(maxsize=16_384)  # autocomplete searches a server's every lesson at each keystroke
def _label(*names: str) -> str:
    return fold(" ".join(names))
