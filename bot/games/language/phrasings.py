"""Whole questions that mean the same as another, or its opposite, from phrasings.txt."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bot.games.language.meaning import Link, Meaning, links_agree, meaning
from bot.games.language.phrasebook import entry, sections, words

_BLANK = "xxx"


class Rule(NamedTuple):
    said: Meaning
    meant: Meaning


class Rules:
    def __init__(self, lines: list[str]) -> None:
        self._whole: defaultdict[frozenset[str], list[Rule]] = defaultdict(list)
        self._open: list[Rule] = []
        for head, others in map(entry, lines):
            meant = _parsed(head)
            for other in others:
                said = _parsed(other)
                rule = Rule(said._replace(link=meant.link) if said.link is Link.ANY else said, meant)
                (self._open if "*" in other else self._whole[said.core]).append(rule)

    def whole(self, typed: Meaning) -> Iterator[tuple[Meaning, bool]]:
        """What it may mean, and whether it was put in just that way."""
        for said, meant in self._whole.get(typed.core, ()):
            if _fits(said.link, typed.link):
                yield meant, said.link is typed.link

    def filled(self, typed: Meaning) -> Iterator[Meaning]:
        """What it may mean by the rules with a `*`."""
        for said, meant in self._open:
            if said.core < typed.core and said.terms <= typed.terms and _fits(said.link, typed.link):
                rest = typed.core - said.core
                yield Meaning(meant.link, meant.terms | rest, meant.core | rest)


class Phrasings:
    def __init__(self, lists: dict[str, list[str]]) -> None:
        self.same, self.opposite = Rules(lists["same"]), Rules(lists["opposite"])
        self.unclear = {_parsed(line) for line in lists["unclear"]}
        self.vocabulary = frozenset(word for lines in lists.values() for line in lines for word in words(line))


@cache
def phrasings() -> Phrasings:
    return Phrasings(sections("phrasings.txt"))


def _parsed(text: str) -> Meaning:
    parsed = meaning(words(text.replace("*", _BLANK)))
    return parsed._replace(terms=parsed.terms - {_BLANK}, core=parsed.core - {_BLANK})


def _fits(said: Link, typed: Link) -> bool:
    """Stricter than for the bank's own wording: wearing black is not being black."""
    return links_agree(said, typed) and (said, typed) != (Link.IS, Link.HAS)
