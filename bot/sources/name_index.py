"""Finding characters by name, through typos, accents and word order."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA
from scipy.sparse import coo_array

from bot.sources.catalog import ALIAS_SEPARATOR, Character, Roster, Strings
from bot.text import fold
from engine.arrays import Floats, Ints

MOST_WORDS = 6
_PREFIX_WORTH, _TYPO_WORTH, _WHOLE_NAME_WORTH = 0.7, 0.75, 3.0


@dataclass(frozen=True)
class NameIndex:
    """For each word of a name or alias, and each whole one without its spaces, who has it."""

    words: Strings  # sorted
    starts: Ints
    holders: Ints

    @classmethod
    def of(cls, roster: Roster) -> Self:
        numbers: dict[str, int] = {}
        words, holders = array("i"), array("i")
        for holder, (name, aliases) in enumerate(zip(roster.names.tolist(), roster.aliases.tolist(), strict=True)):
            for label in map(fold, (name, *aliases.split(ALIAS_SEPARATOR)) if aliases else (name,)):
                for word in (*label.split(), _whole(label)):
                    words.append(numbers.setdefault(word, len(numbers)))
                    holders.append(holder)
        ordered = sorted(numbers)
        entries = np.ones(len(words), bool), (np.array(words), np.array(holders))
        postings = coo_array(entries, shape=(len(ordered), len(roster))).tocsr()
        postings = postings[np.array([numbers[word] for word in ordered], np.intp)]
        return cls(Strings.of(ordered), postings.indptr, postings.indices)

    @cached_property
    def _single_words(self) -> tuple[int, list[str]]:
        """Where the words after the whole names begin, and those words."""
        first = bisect_left(self.words, "\x02")
        start = self.words.ends.item(first - 1) + 1 if first else 0
        return first, self.words.data[start:].tobytes().decode().split("\0")[:-1]

    def exactly(self, query: str) -> Ints:
        whole = _whole(fold(query))
        return self._between(whole, whole + "\0")

    def shortlist(self, query: str, fame: Floats, count: int) -> list[int]:
        """Those who share most with the query; `fame`, from 0 to 1, breaks ties."""
        label, scores = fold(query), np.zeros(len(fame), np.float32)
        for word in label.split()[:MOST_WORDS]:
            best = np.zeros(len(fame), np.float32)
            for holders, worth in self._matches(word):
                best[holders] = worth
            scores += best
        scores[self._between(_whole(label), _whole(label) + "\U0010ffff")] += 1
        scores[self.exactly(query)] += _WHOLE_NAME_WORTH
        found = np.flatnonzero(scores) if label else np.arange(len(fame))
        if len(found) > count:
            found = found[np.argpartition(-(scores[found] + 0.4 * fame[found]), count)[:count]]
        shortlist: list[int] = found.tolist()
        return shortlist

    def _matches(self, word: str) -> Iterator[tuple[Ints, float]]:
        """The holders of words like this one, the closest last."""
        yield self._between(word, word + "\U0010ffff"), _PREFIX_WORTH
        if len(word) > 3:
            first, words = self._single_words
            slips = 1 if len(word) < 6 else 2
            for _, _, place in process.extract(word, words, scorer=OSA.distance, score_cutoff=slips, limit=30):
                yield self.holders[self.starts[first + place] : self.starts[first + place + 1]], _TYPO_WORTH
        yield self._between(word, word + "\0"), 1.0

    def _between(self, low: str, high: str) -> Ints:
        return self.holders[self.starts[bisect_left(self.words, low)] : self.starts[bisect_left(self.words, high)]]


def _whole(label: str) -> str:
    """Marked so that whole names sort before every word."""
    return "\x01" + label.replace(" ", "")


def likeness(query: str, character: Character) -> float:
    """How well a folded query names a character, from 0 to 100."""
    name, *aliases = labels = [fold(label) for label in (character.name, *character.aliases)]
    score = max([_label_likeness(query, name), *(_label_likeness(query, alias) - 1 for alias in aliases)])
    # "Nami One Piece" or "Levi Ackerman Attack on Titan": a whole name, with words that are also theirs.
    words = set(query.split())
    if score < 92 and any(words >= set(label.split()) for label in labels):
        theirs = set(" ".join([*labels, fold(character.description)]).split())
        score = max(score, 60 + 32 * len(words & theirs) / len(words))
    return score


def _label_likeness(query: str, label: str) -> float:
    if _whole(query) == _whole(label):
        return 100.0
    spelled = 0.98 * max(fuzz.ratio(_whole(query), _whole(label)), fuzz.token_sort_ratio(query, label))
    words = label.split()
    # Each typed word against its best partner: a surname alone, a name half typed, a typo in one word.
    parts = [
        max(100.0 if word == part else 93.0 if word.startswith(part) else fuzz.ratio(part, word) for word in words)
        for part in query.split()[:MOST_WORDS]
        if words
    ]
    partly = sum(parts) / len(parts) * (0.86 + 0.08 * min(len(query) / len(label), 1)) if parts else 0.0
    return max(spelled, partly)
