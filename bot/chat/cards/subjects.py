"""Characters and questions as a card may show them."""

from urllib.parse import quote

from bot.chat.cards.parts import (
    NOTHING,
    Media,
    Part,
    address,
    beside,
    button,
    heading,
    link,
    plain,
    text,
    thumbnail,
)
from bot.games.theme import Theme
from bot.sources.catalog import Character
from bot.voice import play as voice


def shown_character(theme: Theme, character: int, viewer: int | None = None) -> Character:
    """A character as this viewer, or with None the whole channel, may see it."""
    if theme.is_private(character, viewer):
        return Character(0, voice.PRIVATE_NAME, voice.PRIVATE_NOTE)
    return theme.character(character) or Character(0, voice.GONE_NAME)


def shown_question(theme: Theme, question: int, viewer: int | None = None) -> str:
    return (
        voice.PRIVATE_QUESTION
        if theme.is_private(question, viewer)
        else theme.question(question) or voice.GONE_QUESTION
    )


def portrait(lead: str, character: Character, picture: Media | None) -> Part:
    words = text(lead, heading(character.name), plain(character.description))
    return beside(words, thumbnail(picture)) if picture else words


def report_button(theme: Theme, subject: int) -> Part:
    """Only what was taught in a server has moderators to report it to."""
    lesson = theme.lessons.get(subject)
    return (
        button(voice.REPORT, address("report", subject))
        if lesson and lesson.live and (lesson.server or 0) > 0
        else NOTHING
    )


def about(theme: Theme, character: Character) -> Part:
    """A way to report a taught character, or to read up on a bundled one."""
    if character.id in theme.lessons:
        return report_button(theme, character.id)
    url = f"https://en.wikipedia.org/wiki/{quote(character.wikipedia.replace(' ', '_'))}"
    return link(voice.WIKIPEDIA, url) if character.wikipedia and len(url) <= 512 else NOTHING
