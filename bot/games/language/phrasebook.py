"""The word lists in words.txt, and the terms that they reduce a sentence to."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path

import Stemmer  # type: ignore[import-not-found]

from bot.text import fold

FOLDER = Path(__file__).parent
NOT, CAN = "not", "can"
_POSSESSIVE = re.compile(r"\b(character|animal|object|person)['’]s\b", re.IGNORECASE)


def sections(name: str) -> dict[str, list[str]]:
    """A data file's lines, by the `[heading]` above them."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    heading = ""
    for line in map(str.strip, (FOLDER / name).read_text(encoding="utf-8").splitlines()):
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            found[heading].append(line)
    return found


def entry(line: str) -> tuple[str, list[str]]:
    """The two sides of `head = one; another`."""
    head, _, rest = line.partition("=")
    return head.strip(), [part.strip() for part in rest.split(";") if part.strip()]


def words(text: str) -> list[str]:
    return fold(_POSSESSIVE.sub(r"\1s", text).replace("&", " and ")).split()


class Phrasebook:
    def __init__(self, lists: dict[str, list[str]]) -> None:
        def listed(heading: str) -> list[str]:
            return " ".join(lists[heading]).split()

        self._unstemmed = {form: word for word in listed("unstemmed") for form in (word, word + "s")}
        self.stem = lru_cache(30_000)(self._stem)
        self.spellings = {wrong: right.split() for right, wrongs in map(entry, lists["spellings"]) for wrong in wrongs}
        self.filler = frozenset(map(self.stem, listed("filler")))
        self.weak = frozenset(map(self.stem, listed("weak")))
        self.labels = frozenset(listed("labels"))
        self._phrases: dict[tuple[str, ...], tuple[str, ...]] = {}
        for head, others in map(entry, lists["synonyms"] + lists["places"] + lists["titles"]):
            for phrase in filter(None, (head, *others)):
                self._phrases[self._stems(phrase)] = self._stems(head)
        self._longest = {phrase[0]: len(phrase) for phrase in sorted(self._phrases, key=len)}
        self.media = frozenset(self.terms(listed("media")))
        self.alike = [frozenset(self.terms(line.split())) for line in lists["alike"]]
        self.places = frozenset(frozenset(self.terms(words(entry(line)[0]))) for line in lists["places"])
        self.vocabulary = frozenset(word for lines in lists.values() for line in lines for word in words(line))

    def terms(self, sentence: Sequence[str]) -> list[str]:
        """The stems that carry meaning, with each synonym replaced by its usual form."""
        return [term for term in self._rewritten(tuple(map(self.stem, sentence))) if term not in self.filler]

    def respelt(self, sentence: Sequence[str]) -> list[str]:
        return [right for word in sentence for right in self.spellings.get(word, (word,))]

    def _rewritten(self, stems: tuple[str, ...]) -> Iterator[str]:
        place = 0
        while place < len(stems):
            for size in range(min(self._longest.get(stems[place], 0), len(stems) - place), 0, -1):
                if (usual := self._phrases.get(stems[place : place + size])) is not None:
                    yield from usual
                    place += size
                    break
            else:
                yield stems[place]
                place += 1

    def _stems(self, phrase: str) -> tuple[str, ...]:
        return tuple(map(self.stem, words(phrase)))

    def _stem(self, word: str) -> str:
        if word in self._unstemmed:
            return self._unstemmed[word].upper()  # so that it equals no other word's stem
        # A stemmer may not be shared between threads, and costs little to make.
        return str(Stemmer.Stemmer("english", 0).stemWord(word))


@cache
def phrasebook() -> Phrasebook:
    return Phrasebook(sections("words.txt"))
