"""A theme's own questions, arranged for look-up by term and by word."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.games.language.meaning import Meaning, links_agree, meaning
from bot.games.language.phrasebook import phrasebook, words
from bot.games.language.phrasings import phrasings
from bot.games.language.readings import Reading, readings
from bot.sources.compiled import Compiled
from engine.arrays import Floats, Ints

SHORTEST_REPAIRED, SHORTEST_MISTYPED, LONG_WORD = 4, 6, 8
MOST_SIGNATURES_READ, MOST_ENDINGS = 20, 200


class Index:
    """Questions are known here by column."""

    def __init__(self, compiled: Compiled) -> None:
        book, signatures = phrasebook(), compiled.model.signatures
        self._texts, texts = compiled.bank.texts, compiled.bank.texts.tolist()
        self.is_signature = np.zeros(len(texts), bool)
        self.is_signature[signatures[signatures >= 0]] = True
        self.lengths = np.fromiter(map(len, texts), np.int32, len(texts))
        self.links = np.zeros(len(texts), np.int8)
        self._readings: defaultdict[str, list[tuple[int, Reading]]] = defaultdict(list)
        self._verbatim: dict[int, int] = {}
        by_word: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        by_stem: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        common = set(book.vocabulary | phrasings().vocabulary)
        for column, (text, signature) in enumerate(zip(texts, self.is_signature.tolist(), strict=True)):
            sentence = words(text)
            self._verbatim.setdefault(hash(tuple(sentence)), column)
            for word in sentence:
                by_word[word].append(column)
            # Signatures are many and seldom typed, so each is read only when it might match.
            if not signature:
                common.update(sentence)
                for reading in readings(text):
                    self.links[column] = reading.link.value
                    self._readings[max(reading.needed)].append((column, reading))
                    for term in reading.needed:
                        by_stem[term].append(column)
        for word, columns in by_word.items():
            by_stem[book.stem(word)].extend(columns)
        self._by_stem = dict(by_stem)
        self._words, self._common = sorted(by_word), sorted(common)
        self._known = frozenset(map(book.stem, common)).union(by_stem)

    def verbatim(self, sentence: Sequence[str]) -> int | None:
        return self._verbatim.get(hash(tuple(sentence)))

    def near(self, said: Meaning) -> Iterator[tuple[int, Reading]]:
        """Every reading of a plain question that might fit."""
        for term in said.terms:
            yield from self._readings.get(term, ())

    def signature(self, said: Meaning) -> int | None:
        """The signature that says all of this and no more."""
        if len(said.core) < 2:
            return None
        hits = np.zeros(len(self.lengths), np.int32)
        for term in said.core:
            hits[self._having(term)] += 1
        # One term may be there as a synonym.
        columns = np.flatnonzero(self.is_signature & (hits >= max(len(said.core) - 1, 2)))
        for column in columns[np.lexsort((self.lengths[columns], -hits[columns]))][:MOST_SIGNATURES_READ].tolist():
            other = meaning(words(self._texts[column]))
            if other.core == said.core and links_agree(other.link, said.link):
                return int(column)
        return None

    def relevance(self, terms: Collection[str], unfinished: str) -> Floats:
        """For each question, the share of what was typed that it has, with rare words counting more."""
        groups = [self._having(term) for term in terms]
        if unfinished:
            begun = _starting(self._words, unfinished)[:MOST_ENDINGS]
            stems = {*map(phrasebook().stem, (unfinished, *begun))}
            groups.append(np.concatenate([self._having(stem) for stem in stems]))
        scores, total = np.zeros(len(self.lengths), np.float32), 0.0
        for columns in filter(len, groups):
            weight = float(np.log(2 + len(scores) / len(columns)))
            scores[columns] += weight
            total += weight
        return scores / np.float32(total or 1)

    def repaired(self, word: str, taught: Collection[str]) -> str:
        """The word that a typo stands for. A word that any question uses is no typo."""
        stem = phrasebook().stem(word)
        if len(word) < SHORTEST_REPAIRED or not word.isalpha() or stem in self._known or word in taught:
            return word
        slips = 1 + (len(word) >= LONG_WORD)
        for vocabulary in ([*_starting(self._common, word[0]), *taught], _starting(self._words, word[0])):
            close = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None)
            likely = [
                (distance, -len(self._by_stem.get(phrasebook().stem(other), ())), other)
                for other, distance, _ in close
                if _is_slip(word, other, distance)
            ]
            if likely:
                return min(likely)[-1]
        return word

    def _having(self, stem: str) -> Ints:
        return np.array(self._by_stem.get(stem, ()), np.int32)


def _is_slip(typed: str, word: str, distance: float) -> bool:
    """Changing a letter of a short word, or two of a long one, too often gives another real word."""
    if distance > 1:
        return len(set(typed) ^ set(word)) <= 1
    return len(typed) >= SHORTEST_MISTYPED or len(word) > len(typed) or set(typed) == set(word)


def _starting(ordered: list[str], prefix: str) -> list[str]:
    return list(takewhile(lambda word: word.startswith(prefix), ordered[bisect_left(ordered, prefix) :]))
