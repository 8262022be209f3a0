"""What players may type into a lesson."""

import re
from dataclasses import dataclass
from typing import Self

from bot.errors import Refusal
from bot.text import clean
from bot.voice import teach as voice

LONGEST_NAME, LONGEST_DESCRIPTION, LONGEST_QUESTION = 80, 100, 120
MOST_ALIASES = 8
_LINK_OR_MENTION = re.compile(r"\w://|\bwww\.|\w\.[a-z]{2,}/|<[@#][!&]?\d|@everyone|@here", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Details:
    name: str
    description: str = ""
    aliases: tuple[str, ...] = ()

    @classmethod
    def typed(cls, name: str, description: str = "", aliases: str = "") -> Self:
        name = _text(name, "name", LONGEST_NAME)
        if not any(map(str.isalnum, name)):
            raise Refusal(voice.NO_NAME)
        others = dict.fromkeys(filter(None, (_text(alias, "name", LONGEST_NAME) for alias in aliases.split(";"))))
        if len(others) > MOST_ALIASES:
            raise Refusal(voice.TOO_MANY_ALIASES.format(limit=MOST_ALIASES))
        return cls(name, _text(description, "description", LONGEST_DESCRIPTION), tuple(others))


def typed_question(text: str) -> str:
    text = _text(text.strip().rstrip("?") + "?", "question", LONGEST_QUESTION)
    if len(text.split()) < 3:
        raise Refusal(voice.QUESTION_TOO_SHORT)
    return text[0].upper() + text[1:]


def _text(typed: str, field: str, limit: int) -> str:
    if len(typed) > 10 * limit or len(text := clean(typed)) > limit:
        raise Refusal(voice.TOO_LONG.format(field=field, limit=limit))
    if _LINK_OR_MENTION.search(text):
        raise Refusal(voice.NO_LINKS.format(field=field))
    return text
