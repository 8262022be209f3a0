"""Cards and forms in the shapes that discord.py sends."""

import io
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.cards.parts import Card


class CardView(discord.ui.LayoutView):
    """It is finished from the start, so discord.py never stores it or times it out."""

    def __init__(self, card: Card) -> None:
        super().__init__(timeout=None)
        self._card = card

    def to_components(self) -> list[dict[str, Any]]:
        return self._card.payload

    def is_finished(self) -> bool:
        return True

    def has_components_v2(self) -> bool:
        return True


def files_of(card: Card) -> list[discord.File]:
    return [discord.File(io.BytesIO(data), name) for name, data in card.files.items()]


@dataclass(frozen=True)
class Field:
    label: str
    longest: int
    value: str = ""
    required: bool = True
    hint: str | None = None


def form(title: str, target: str, *fields: Field) -> discord.ui.Modal:
    """Stopped from the start: its submission is routed by `custom_id`, even after a restart."""
    modal = discord.ui.Modal(title=title, custom_id=target)
    for number, field in enumerate(fields):
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=str(number),
            default=field.value or None,
            max_length=field.longest,
            required=field.required,
            placeholder=field.hint,
        )
        modal.add_item(discord.ui.Label(text=field.label, component=box))
    modal.stop()
    return modal


def typed_into(data: Any) -> list[str]:
    """The texts of a submitted form, in order."""
    return [label["component"].get("value") or "" for label in data["components"]]
