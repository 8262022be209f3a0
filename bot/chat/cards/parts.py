"""The pieces of a card, as Components V2 payloads.

Cards are plain data, not `discord.ui` items: nothing is registered, so nothing can time out, and a
click pays for no objects. `bot.chat.routing` takes every click to its handler by `custom_id`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from discord import ButtonStyle, ComponentType

from bot.text import clip
from bot.voice.moderate import SOMEONE

Part = dict[str, Any]
MOST_OPTIONS, LONGEST_OPTION = 25, 100

# Whatever Discord could read as formatting, a mention, a list, an emoji code or a link.
_MARKUP = re.compile(r"[\\*_~|`<>#\[\]@]|:(?=\S)|^[-+]|(?<=\w)\.(?=[a-zA-Z]{2})|(?<=\d)\.(?= )")


class Colour(IntEnum):
    THINKING = 0x7C5CFF
    GUESSING = 0xFFB020
    WON = 0x2FBF71
    LOST = 0xEF5B7B
    QUIET = 0x80848E


class Markdown(str):
    """Text that is meant to be formatted, and so is not escaped again."""


@dataclass(frozen=True, slots=True)
class Media:
    url: str
    data: bytes | None = None

    @classmethod
    def attached(cls, name: str, data: bytes) -> "Media":
        return cls(f"attachment://{name}", data)


class Card(NamedTuple):
    parts: list[Part]
    colour: Colour = Colour.QUIET
    media: tuple[Media | None, ...] = ()

    @property
    def payload(self) -> list[Part]:
        return [{"type": _CONTAINER, "accent_color": int(self.colour), "components": [p for p in self.parts if p]}]

    @property
    def files(self) -> dict[str, bytes]:
        return {p.url.removeprefix("attachment://"): p.data for p in self.media if p and p.data}


_CONTAINER, _TEXT, _ROW, _BUTTON = (
    kind.value
    for kind in (ComponentType.container, ComponentType.text_display, ComponentType.action_row, ComponentType.button)
)
NOTHING: Part = {}


def plain(value: str) -> str:
    """Text from a player or a file, shown exactly as it is."""
    return value if type(value) is Markdown else _escaped(value)


@lru_cache(maxsize=4096)  # the same few questions are shown over and over
def _escaped(value: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", value)


def say(template: str, **values: object) -> Markdown:
    """Fill one of the bot's own lines. Every string put in is escaped, unless it is Markdown."""
    return Markdown(template.format_map({k: plain(v) if isinstance(v, str) else v for k, v in values.items()}))


def mention(player: int | None) -> Markdown:
    """With no player, it is one who asked to be forgotten."""
    return Markdown(f"<@{player}>" if player else SOMEONE)


def heading(value: str, level: int = 2) -> str:
    return f"{'#' * level} {plain(value)}"


def small(value: str) -> str:
    return f"-# {plain(value)}" if value else ""


def bullets(values: Iterable[str]) -> str:
    return "\n".join(f"- {plain(value)}" for value in values)


def text(*lines: str) -> Part:
    if not (content := "\n".join(filter(None, lines))):
        return NOTHING
    return {"type": _TEXT, "content": content}


def divider() -> Part:
    return {"type": ComponentType.separator.value}


def thumbnail(picture: Media) -> Part:
    return {"type": ComponentType.thumbnail.value, "media": {"url": picture.url}}


def beside(words: Part, accessory: Part) -> Part:
    return {"type": ComponentType.section.value, "components": [words], "accessory": accessory}


def image(picture: Media, description: str) -> Part:
    return {
        "type": ComponentType.media_gallery.value,
        "items": [{"media": {"url": picture.url}, "description": description}],
    }


def attachment(file: Media) -> Part:
    return {"type": ComponentType.file.value, "file": {"url": file.url}}


def row(*controls: Part) -> Part:
    present = [control for control in controls if control]
    return {"type": _ROW, "components": present} if present else NOTHING


def address(route: str, *numbers: int) -> str:
    return route + ":%d" * len(numbers) % numbers


def button(label: str, target: str, style: ButtonStyle = ButtonStyle.secondary, *, disabled: bool = False) -> Part:
    return {"type": _BUTTON, "style": style.value, "label": label, "custom_id": target, "disabled": disabled}


def link(label: str, url: str) -> Part:
    return {"type": _BUTTON, "style": ButtonStyle.link.value, "label": label, "url": url}


def select(placeholder: str, target: str, options: Mapping[int, tuple[str, str]]) -> Part:
    """A menu of labels and descriptions by number, in a row of its own."""
    listed = [
        {"value": str(value), "label": clip(label, LONGEST_OPTION)}
        | ({"description": clip(description, LONGEST_OPTION)} if description else {})
        for value, (label, description) in options.items()
    ][:MOST_OPTIONS]
    menu = {"type": ComponentType.select.value, "custom_id": target, "placeholder": placeholder, "options": listed}
    return row(menu) if listed else NOTHING


def picker(kind: str, placeholder: str, target: str, chosen: Iterable[int | None], most: int = 1) -> Part:
    """Discord's own menu of a server's roles or channels, in a row of its own."""
    menu = {
        "type": ComponentType[f"{kind}_select"].value,
        "custom_id": target,
        "placeholder": placeholder,
        "default_values": [{"id": str(one), "type": kind} for one in chosen if one],
        "min_values": 0,
        "max_values": most,
    }
    # Text, voice, announcement and forum channels; threads follow their parent.
    return row(menu | ({"channel_types": [0, 2, 5, 15] if most > 1 else [0, 5]} if kind == "channel" else {}))


def note(message: str) -> Card:
    return Card([text(message)])
