"""The cards of /pack."""

from discord import ButtonStyle

from bot.chat.cards.parts import (
    Card,
    Colour,
    Media,
    address,
    attachment,
    bullets,
    button,
    plain,
    row,
    say,
    text,
)
from bot.games.exporting import TableFile
from bot.games.importing import Preview
from bot.games.library import theme_name
from bot.store.imports import Import
from bot.text import clip
from bot.voice import packs as voice
from bot.voice.play import counted

MOST_PREVIEW_CHARACTERS = 3000


def preview_card(preview: Preview, ticket: int) -> Card:
    summary = "\n".join(plain(clip(line, 300)) for line in preview.lines(examples=2))
    whole = Media.attached("preview.txt", "\n".join(preview.lines(examples=1000)).encode())
    if cut := len(summary) > MOST_PREVIEW_CHARACTERS:
        summary = summary[:MOST_PREVIEW_CHARACTERS].rpartition("\n")[0]
    parts = [
        text(say(voice.PREVIEW, file=preview.draft.name, theme=theme_name(preview.draft.key))),
        text(summary, voice.FULL_PREVIEW if cut else ""),
        attachment(whole),
        row(
            button(voice.IMPORT, address("pack.commit", ticket), ButtonStyle.success),
            button(voice.CANCEL, "pack.cancel"),
        ),
    ]
    return Card(parts, Colour.GUESSING, (whole,))


def described(template: str, entry: Import) -> str:
    return say(template, theme=theme_name(entry.theme), file=entry.name, rows=counted(entry.rows, "row"))


def listing_card(entries: list[Import]) -> Card:
    return Card([text(voice.LISTING, bullets(described(voice.LISTED, entry) for entry in entries) or voice.NONE)])


def export_card(theme: str, table: TableFile) -> Card:
    name, words = ("theme.zip", voice.ZIPPED) if table.zipped else ("theme.csv", voice.EXPORTED)
    file = Media.attached(name, table.data)
    return Card([text(say(words, theme=theme)), attachment(file)], Colour.WON, (file,))
