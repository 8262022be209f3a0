"""Matching a typed question to the bank. A miss costs the player nothing, so doubt gives None."""

import asyncio
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from rapidfuzz import fuzz

from bot.games.language.index import Index
from bot.games.language.meaning import Link, Meaning, links_agree, meaning, unframed
from bot.games.language.phrasebook import NOT, phrasebook, words
from bot.games.language.phrasings import phrasings
from bot.games.language.readings import Reading, taught_readings
from bot.games.theme import Theme
from engine.knowledge import Scope

LONGEST_TYPED, MOST_WORDS = 300, 40
# What each liberty adds to a match's doubt. The least doubtful match wins.
UNUSED_WORD, REPHRASED, PARTIAL, OTHER_LINK, FILLED_IN, WIDER, MAYBE_A_TITLE = 1, 1, 2, 3, 7, 8, 20
LEAST_RELEVANCE = 0.5

_indexes: WeakKeyDictionary[Theme, Index] = WeakKeyDictionary()


class Found(NamedTuple):
    question: int
    opposite: bool = False


async def prepare(theme: Theme) -> None:
    """Build the theme's index off the event loop, so that the first question does not wait for it."""
    if theme not in _indexes:
        _indexes[theme] = await asyncio.to_thread(Index, theme.compiled)


def understand(theme: Theme, scope: Scope, typed: str) -> Found | None:
    """The question that was meant; failing that, the one whose exact opposite was typed."""
    return _Search(theme, scope, typed).best()


def completions(theme: Theme, scope: Scope, typed: str, limit: int) -> list[int]:
    """Questions to offer while one is being typed."""
    search = _Search(theme, scope, typed)
    found = search.best()
    offered = [found.question] if found else []
    return list(dict.fromkeys(offered + search.resembling(limit, finished=typed.endswith((" ", "?")))))[:limit]


class _Search:
    def __init__(self, theme: Theme, scope: Scope, typed: str) -> None:
        if theme not in _indexes:
            _indexes[theme] = Index(theme.compiled)
        self.theme, self.index, self.ids = theme, _indexes[theme], theme.compiled.bank.ids
        self.taught = {question: text for question in scope.questions if (text := theme.question(question))}
        self.taught_words = {question: words(text) for question, text in self.taught.items()}
        self.taught_readings = [(q, reading) for q, text in self.taught.items() for reading in taught_readings(text)]
        self.typed = words(typed[:LONGEST_TYPED])[:MOST_WORDS]
        vocabulary = {word for sentence in self.taught_words.values() for word in sentence}
        self.sentence = [self.index.repaired(word, vocabulary) for word in self.typed]

    def best(self) -> Found | None:
        if (column := self.index.verbatim(self.typed)) is not None:
            return Found(self.ids.item(column))
        for question, sentence in self.taught_words.items():
            if sentence == self.typed:
                return Found(question)
        said = meaning(self.sentence)
        if not said.core or said in phrasings().unclear:
            return None
        if found := self._either_way(said):
            return found
        if phrasebook().terms(unframed(self.sentence)[1]).count(NOT) == 1:
            terms = said.terms - {NOT}
            if found := self._either_way(said._replace(terms=terms, core=said.core - {NOT} or terms)):
                return Found(found.question, not found.opposite)
        column = self.index.signature(said)
        return None if column is None else Found(self.ids.item(column))

    def resembling(self, limit: int, *, finished: bool) -> list[int]:
        """Questions with all of the typed words and then with most of them, plain ones first."""
        book, index, said = phrasebook(), self.index, meaning(self.sentence)
        unfinished = "" if finished or not self.typed else self.typed[-1]
        terms = meaning(self.sentence[:-1]).core if unfinished else said.core
        if not terms and not said.core and unfinished in ("he", "she", "they", "it", "is", "does"):
            unfinished = ""
        scores = index.relevance(terms, unfinished)
        if self.sentence != self.typed or not scores.any():
            # Words that were repaired rank just below those that were typed.
            scores = np.maximum(scores, index.relevance(said.core, "") * np.float32(0.99))
        if not terms and not unfinished:
            scores[:] = 1
        columns = np.flatnonzero(scores >= LEAST_RELEVANCE)
        unlike = index.links[columns] != said.link.value
        order = np.lexsort((index.lengths[columns], unlike, -scores[columns].round(3), index.is_signature[columns]))
        taught = [
            question
            for question, sentence in self.taught_words.items()
            if any(word.startswith(unfinished) for word in sentence) and terms <= set(book.terms(sentence))
        ]
        ranked = columns[order[:limit]]
        # Taught questions go after the plain ones that have every word.
        whole = int(((scores[ranked] > 0.98) & ~index.is_signature[ranked]).sum())
        ids: list[int] = self.ids[ranked].tolist()
        return ids[:whole] + taught + ids[whole:]

    def _either_way(self, said: Meaning) -> Found | None:
        rules = phrasings().opposite
        matches = [(doubt, False, question) for doubt, question in self._matches(said)]
        for other in (*(meant for meant, _ in rules.whole(said)), *rules.filled(said)):
            matches += [(doubt + FILLED_IN, True, question) for doubt, question in self._matches(other)]
        if not matches:
            return None
        typed = " ".join(self.sentence)
        _, flipped, question = min(
            matches, key=lambda match: (*match[:2], -fuzz.ratio(typed, (self.theme.question(match[2]) or "").lower()))
        )
        return Found(question, flipped)

    def _matches(self, said: Meaning) -> Iterator[tuple[int, int]]:
        rules = phrasings().same
        yield from self._direct(said)
        for meant, exactly in rules.whole(said):
            for doubt, question in self._direct(meant):
                if doubt < MAYBE_A_TITLE:
                    yield doubt + REPHRASED + OTHER_LINK * (not exactly), question
        for meant in rules.filled(said):
            yield from ((doubt + FILLED_IN, q) for doubt, q in self._direct(meant, strict=True))

    def _direct(self, said: Meaning, *, strict: bool = False) -> Iterator[tuple[int, int]]:
        own = ((self.ids.item(column), reading) for column, reading in self.index.near(said))
        for question, reading in (*own, *self.taught_readings):
            # A pattern fits many words, so it may not change the link or land on a team's name.
            if strict and (reading.link not in (said.link, Link.ANY) or (reading.titled and reading.link is Link.DOES)):
                continue
            if reading.needed <= said.terms and (doubt := self._doubt(said, reading)) is not None:
                yield doubt, question

    def _doubt(self, said: Meaning, reading: Reading) -> int | None:
        """None when they differ."""
        book, extra = phrasebook(), said.core - reading.allowed
        # "The Naruto anime" is Naruto.
        if extra and not (reading.titled and extra <= book.media):
            return None
        doubt = PARTIAL * (reading.partial + bool(extra)) + UNUSED_WORD * bool(said.terms - reading.allowed)
        doubt += WIDER * reading.wider
        if said.link is reading.link:
            return doubt
        links = {said.link, reading.link}
        if reading.titled and said.link in (Link.IS, Link.ANY):
            # "Is he invincible" asks about no series, and "is it Mario" is a guess.
            if reading.link is Link.DOES:
                return None
            if said.link is Link.IS and (not said.neuter or self._names_someone()):
                return None
            return doubt + MAYBE_A_TITLE * (len(reading.needed) == 1)
        if links == {Link.IS, Link.FROM} and said.core in book.places:
            return doubt
        if not links_agree(said.link, reading.link):
            return None
        # A bare "comics?" is more often about where they are from than what they do.
        return doubt + OTHER_LINK * (Link.ANY not in links or reading.link is Link.DOES)

    def _names_someone(self) -> bool:
        return len(self.theme.compiled.names.exactly(" ".join(unframed(self.sentence)[1]))) > 0
