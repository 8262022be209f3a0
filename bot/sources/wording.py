"""Wording the questions of a column whose header is not one. `{}` in a template stands for the value."""

import numpy as np

from bot.sources.cells import header_words, shorten

LONGEST_SUBJECT = 60
_VERBS = {"is": "Is your character", "can": "Can your character", "has": "Does your character have"}


def fill(template: str, value: str) -> str:
    return template.replace("{}", value)


def flag(header: str) -> str:
    verb, _, rest = _subject(header).partition(" ")
    if verb in _VERBS and rest:
        return f"{_VERBS[verb]} {rest}?"
    return f"Does “{_subject(header)}” apply to your character?"


def category(header: str, value: str, *, several: bool) -> str:
    subject, (*qualifiers, noun) = _subject(header), value.casefold().split()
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
    if subject in ("born", "released", "founded"):
        return f"Was your character {subject} in {{}} or later?"
    return f"Is your character's {subject} {{}} or {'later' if years else 'more'}?"


def amount(number: float, unit: str, *, years: bool) -> str:
    if years:
        return f"{number:.0f}" if number >= 0 else f"{-number:.0f} BC"
    digits = f"{number:,.0f}" if number.is_integer() else np.format_float_positional(number)
    return f"{digits} {unit}".strip()


def _subject(header: str) -> str:
    words = header_words(header)
    return shorten(words, LONGEST_SUBJECT).replace("{}", "")
