"""What a question says once its frame ("does your character have") is taken off."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.games.language.phrasebook import phrasebook


class Link(Enum):
    """How the subject relates to the rest. Being a dog, having one and being from Dog Man all differ."""

    IS_A = auto()
    IS = auto()
    FROM = auto()
    AMONG = auto()
    HAS = auto()
    DOES = auto()
    ANY = auto()


class Meaning(NamedTuple):
    link: Link
    terms: frozenset[str]
    core: frozenset[str]  # without the weak terms
    neuter: bool = False  # asked of "it"


_CLOSE_LINKS = {
    frozenset(pair)
    for pair in (
        (Link.IS, Link.IS_A),
        (Link.IS, Link.DOES),
        (Link.IS, Link.HAS),
        (Link.IS, Link.AMONG),
        (Link.AMONG, Link.IS_A),
        (Link.AMONG, Link.FROM),
        (Link.HAS, Link.DOES),
    )
}
_NOUN = "(?:character|person|animal|object|thing|creature|item|secret|guy)"
_OWN = re.compile(r"\byour (?:character|animal|object)s?\b")
_OPENING = re.compile(
    r"(?:(?:ok|okay|so|um+|hm+|and|well|hey|wait|then|alright|yo|but) )*"
    r"(?:(?P<verb>is|are|was|were|am|does|do|did|has|have|had|can|could|would|will) )?(?P<early>not )?"
    rf"(?:(?P<owner>his|her|their|its|(?:your|the|this) {_NOUN}s) "
    rf"|(?P<subject>he or she|he she|s he|he|she|they|it|you|(?:your|the|this|that|my) {_NOUN}|this|that|character) )?"
    r"(?:(?P<again>is|are|was|were|does|do|can|did) )?"
)
_ASIDES = re.compile(
    r"(?:(?:not|never|ever|usually|often|always|mostly|mainly|normally|commonly|also|still|really|actually|even|"
    r"like(?= an? | from )|currently|originally|best|well|considered|typically|sometimes|maybe|"
    r"(?:someone|somebody|something) (?:who|that)(?: is)?|(?:someone|somebody)) )*"
)
_LINKS = [
    (link, re.compile(pattern))
    for link, pattern in (
        (None, r"(?:(?:known|famous) for being|(?:known|remembered) as|been|be|(?:work|works|worked) as) "),
        (Link.DOES, r"(?:have|has) (?:(?:any|some)thing )?to do with "),
        (Link.HAS, r"(?:(?:known|famous) for )?(?:ha(?:ve|s|ving)(?: got)?|got|own(?:s)?|with|possess(?:es)?) "),
        (Link.HAS, r"(?:wear(?:s|ing)?|wore|uses?|using|wields?|carry|carries|fights? with) "),
        (Link.DOES, r"(?:(?:known|famous) for|(?:associated|involved) (?:with|in)|(?:related|connected) to) "),
        (Link.AMONG, r"(?:(?:an? )?(?:one|part|member) of|apart of|belongs? to|belonged to|(?:in|on)(?= the )) "),
        (Link.FROM, r"(?:an? (?:character|person) )?(?:(?:comes?|came|appears?|appeared|known) )?(?:from|in|on) "),
        (Link.IS_A, r"(?:(?:an?|some|any) (?:kind|type|sort) of|an?|the|my|your(?! character| animal| object)) "),
    )
]
_STORY = re.compile(r"(?:story|show|game|anime|movie|film|series|book|franchise) ")
_TAG = re.compile(r"(?<= )(?<!the )(?<!far )(?<!centre )(?:right|correct|then|too) $")
_MODALS = ("can", "could", "would", "will")  # "can he fight" does not ask whether he does
_BEING = ("is", "are", "was", "were", "am")


def links_agree(one: Link, other: Link) -> bool:
    return one is other or Link.ANY in (one, other) or frozenset((one, other)) in _CLOSE_LINKS


def meaning(sentence: Sequence[str]) -> Meaning:
    book = phrasebook()
    link, rest, neuter = unframed(sentence)
    terms = frozenset(book.terms(rest))
    return Meaning(link, terms, terms - book.weak or terms, neuter)


def unframed(sentence: Sequence[str]) -> tuple[Link, list[str], bool]:
    """The link, the words that remain, and whether the subject is "it"."""
    text = _TAG.sub("", " ".join(phrasebook().respelt(sentence)) + " ")
    opening = _OPENING.match(text)
    assert opening is not None  # every part is optional
    verb, rest = opening["verb"] or opening["again"], text[opening.end() :]
    kept = ["not"] if opening["early"] else []
    if verb in _MODALS:
        kept.append(verb)
    if opening["owner"] == "its" and not opening["verb"]:
        verb = "is"
    elif opening["owner"]:
        return Link.FROM if _STORY.match(rest) else Link.HAS, kept + rest.split(), False
    elif not opening["subject"] and rest.startswith("the ") and _STORY.match(rest, len("the ")):
        return Link.FROM, kept + rest.split(), False
    link = Link.ANY if verb is None else Link.IS if verb in _BEING else Link.DOES
    if verb in ("has", "have") and not opening["subject"]:
        rest = f"has {rest}"
    while True:
        if asides := _ASIDES.match(rest):
            kept += [word for word in asides[0].split() if word in ("not", "never", "always", "sometimes")]
            rest = rest[asides.end() :]
        found = next(((to, match) for to, pattern in _LINKS if (match := pattern.match(rest))), None)
        # In "do you wear it" the verb is all there is.
        if found is None or rest[found[1].end() :] in ("", "it "):
            break
        link, rest = found[0] or Link.IS, rest[found[1].end() :]
        if found[0]:
            break
    remaining = _OWN.sub("", rest).split()
    # "A Disney character" is from Disney, but "an evil character" is evil.
    if link in (Link.IS, Link.IS_A) and remaining[-1:] == ["character"]:
        link = Link.ANY
    return link, kept + remaining, opening["subject"] in ("it", "this", "that")
