"""The ways in which a bank question can be asked: "red or orange hair" is red hair, and orange hair."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from bot.games.language.meaning import Link, meaning
from bot.games.language.phrasebook import CAN, phrasebook, words

_BRACKETS = re.compile(r" \((.*?)\)")
_EXAMPLES = re.compile(r", (?:like|such as) .*")
_LIST = re.compile(r",? or |, ")
_NOT_A_CHOICE = re.compile(r" or (?:later|earlier|more|less|fewer|not)\b")
_LABELLED = re.compile(r"Is your \w+['’]s (\w+) (.+)")
_ATTRIBUTE = re.compile(r"\w+ your \w+['’]s ")
_TEAM = re.compile(r" for the [A-Z\d]")
_SECOND_CHOICE = re.compile(r"(.* or .*) ([a-z]+) or ([a-z]+)")
_SUBTITLED = re.compile(r"(.* from )(.+): (.+)")
_CAPITALISED = re.compile(r" ([A-Z][^ ]*)")
_ARTICLES = frozenset(["a", "an", "the", "other", "another", "similar", "its", "their", "one", "some"])
_PREPOSITIONS = frozenset(["in", "of", "on", "at", "for", "from", "with", "to", "about", "by", "as", "who", "that"])
_BACK_REFERENCES = frozenset(["it", "its", "his", "her", "one", "they"])
_FRAME = _ARTICLES | _PREPOSITIONS | {"character", "character's", "have", "usually", "often", "been", "than"}


class Reading(NamedTuple):
    link: Link
    needed: frozenset[str]
    allowed: frozenset[str]
    partial: bool  # it leaves some of the wording out
    wider: bool  # the question has another side, after an "or"
    titled: bool  # it names a series, a team or the like


def readings(text: str) -> tuple[Reading, ...]:
    book, text = phrasebook(), text.rstrip("? ")
    whole = meaning(words(text))
    names = _CAPITALISED.findall(text)
    capitals = frozenset(book.terms(words(" ".join(names))))
    if names and not capitals:
        return ()  # a title such as From or It leaves nothing to match on
    found: dict[frozenset[str], Reading] = {}
    plain = _EXAMPLES.sub("", _BRACKETS.sub("", text))
    sides = tuple(_sides(plain))
    for wording in dict.fromkeys((text, plain, *_wordings(text, plain), *sides)):
        said = whole if wording is text else meaning(words(wording))
        # Whoever does fly can fly, so the bank's "can" may be left out.
        needed = (said.core - {CAN} or said.core) | (said.terms & capitals)
        named = needed & capitals if whole.link in (Link.FROM, Link.AMONG) else _TEAM.search(text)
        titled = bool(named) and needed not in book.places
        wider = wording in sides
        # Two titles in one question are one franchise, but a longer list is not.
        franchise = titled and whole.link is Link.FROM and "," not in plain
        if wider and not franchise and not _alike(said.core, meaning(words(plain)).core):
            continue
        # "From the Mario games" is from Mario.
        short = needed - (book.media - capitals) if titled and needed - book.media <= capitals else needed
        for terms in filter(None, (needed, short)):
            partial = wording is not text or terms != needed
            link = Link.ANY if _ATTRIBUTE.match(text) else said.link
            found.setdefault(terms, Reading(link, terms, whole.terms | said.terms, partial, wider, titled))
    return tuple(found.values())


taught_readings = lru_cache(4096)(readings)


def _alike(side: frozenset[str], whole: frozenset[str]) -> bool:
    """Whether the other sides add only near-synonyms: a helmet is much like a hat, but a ghost is no vampire."""
    rest = whole - side
    return not rest or any(rest <= group and side & group for group in phrasebook().alike)


def _wordings(text: str, plain: str) -> Iterator[str]:
    if (other := _BRACKETS.search(text)) and "," not in other[1] and " from " in plain and text.endswith(")"):
        yield f"from {other[1]}"
    if subtitled := _SUBTITLED.fullmatch(plain):
        yield from (subtitled[1] + subtitled[2], subtitled[1] + subtitled[3])
    if (labelled := _LABELLED.fullmatch(plain)) and labelled[1].casefold() in phrasebook().labels:
        yield labelled[2]


def _sides(plain: str) -> Iterator[str]:
    if twice := _SECOND_CHOICE.fullmatch(plain):
        for ending in twice.group(2, 3):
            yield from _choices(f"{twice[1]} {ending}")
    elif plain.count(" or ") == 1 and not _NOT_A_CHOICE.search(plain):
        yield from _choices(plain)


def _choices(text: str) -> Iterator[str]:
    """A word that might belong to every choice is given to each: a miss costs less than a wrong match."""
    first, *others = (part.split() for part in _LIST.split(text))
    if not first or not all(others) or first[-1] in _FRAME:
        return
    start = max((place + 1 for place in range(len(first) - 1) if _is_joint(first, place, _FRAME)), default=0)
    if first[0] in ("Does", "Did", "Can", "Has") and first[1:2] == ["your"] and len(first) > 4:
        start = max(start, 4 + (first[3] in _FRAME - {"have", "been"} and len(first) > 5))
    elif first[1:2] == ["your"]:
        start = max(start, min(3, len(first) - 1))
    before, first, last = first[:start], first[start:], others[-1]
    end = next((place for place in range(1, len(last)) if _is_joint(last, place, _PREPOSITIONS)), len(last))
    after, last = last[end:], last[:end]
    if last[0] in _ARTICLES and after and not after[-1][0].isupper():
        after, last = [], last + after
    # "Red or orange hair" shares its noun, and "a horror story or game" its adjective.
    shares = len(first) == 1 and last[0] not in _ARTICLES and (first[0].islower() or last[-1].islower())
    noun = last[1:] if shares else []
    if not first[0].islower():
        noun = list(takewhile(str.islower, reversed(noun)))[::-1]
    adjective = first[:-1] if first[-1].islower() else []
    yield " ".join(before + first + noun + after)
    for choice in (*(middle + noun for middle in others[:-1]), last):
        if _BACK_REFERENCES.isdisjoint(choice + after):
            yield " ".join(before + ([] if choice[0] in _ARTICLES else adjective) + choice + after)


def _is_joint(phrase: list[str], place: int, joints: frozenset[str]) -> bool:
    """Whether this is a small word between phrases, and not one inside a title."""
    inside = any(word[0].isupper() for word in phrase[max(place - 2, 1) : place]) and phrase[-1][0].isupper()
    between = 0 < place < len(phrase) - 1 and phrase[place - 1].istitle() and phrase[place + 1].istitle()
    return phrase[place] in joints and not (between or (inside and phrase[place] in ("of", "the", "on")))
