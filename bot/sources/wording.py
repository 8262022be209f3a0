"""Wording the questions of a column whose header is not one. `{}` in a template stands for the value."""

import re

from bot.sources.cells import header_words
from bot.text import clip

LONGEST_SUBJECT = 60
_VERBS = {"is": "Is your character", "can": "Can your character", "has": "Does your character have"}
_BIRTHPLACE = re.compile(r"birth ?(place|city|town|state|country)|(place|city|country) of birth")
_ORIGIN = re.compile(r"country|continent|hometown|homeworld|origin|franchise|series")
_BIRTH = re.compile(r"born|birth ?(year|date|day)?|(year|date) of birth|dob")


def fill(template: str, value: str) -> str:
    return template.replace("{}", value)


def flag(header: str) -> str:
    verb, _, rest = _subject(header).partition(" ")
    if verb in _VERBS and rest:
        return f"{_VERBS[verb]} {rest}?"
    return f"Does “{_subject(header)}” apply to your character?"


def category(header: str, value: str, *, several: bool) -> str:
    subject, (*qualifiers, noun) = _subject(header), value.casefold().split()
    if _BIRTHPLACE.fullmatch(subject):
        return "Was your character born in {}?"
    if _ORIGIN.fullmatch(subject.removesuffix(" name")):
        return "Is your character from {}?"
    if qualifiers and noun == "characters":
        return "Is your character one of the {}?"
    # "Blue Eyes" under "eye colour" names its own subject.
    if qualifiers and noun.removesuffix("s") in subject.split():
        return "Does your character have {}?"
    if several and subject.endswith("s"):
        return f"Is {{}} one of your character's {subject}?"
    return f"Is your character's {subject} {{}}?"


def threshold(header: str, *, years: bool) -> str:
    subject = _subject(header)
    if years and _BIRTH.fullmatch(subject):
        return "Was your character born in {} or later?"
    if years and subject == "year":
        return "Does your character date from {} or later?"
    return f"Is your character's {subject} {{}} or {'later' if years else 'more'}?"


def amount(number: float, unit: str, *, years: bool) -> str:
    if years:
        return f"{number:.0f}" if number >= 0 else f"{-number:.0f} BC"
    return f"{number:,.15g} {unit}".strip()


def _subject(header: str) -> str:
    return clip(header_words(header), LONGEST_SUBJECT).replace("{}", "")
