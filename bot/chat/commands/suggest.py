"""Autocomplete, and reading what was picked from it."""

from collections.abc import Iterable

from discord.app_commands import Choice

from bot.chat.cards.parts import LONGEST_OPTION, MOST_OPTIONS
from bot.chat.incoming import Incoming, Interaction
from bot.errors import Refusal
from bot.games.library import theme_name
from bot.games.people import Member
from bot.games.theme import Theme
from bot.sources.catalog import Character
from bot.text import clip

_PICKED = "id:"


def choices(options: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    """Only what Discord accepts: one bad choice and it would show none."""
    valid = ((label, value) for label, value in options if label.strip() and 0 < len(value) <= LONGEST_OPTION)
    return [Choice(name=clip(label, LONGEST_OPTION), value=value) for label, value in valid][:MOST_OPTIONS]


def by_id(options: Iterable[tuple[str, int]]) -> list[Choice[str]]:
    return choices((label, f"{_PICKED}{subject}") for label, subject in options)


def picked(value: str) -> int | None:
    """The id behind a value, if it was picked from a list and not typed."""
    digits = value.removeprefix(_PICKED)
    return int(digits) if digits != value and digits.isdecimal() and int(digits) < 2**63 else None


def picked_character(theme: Theme, member: Member, value: str) -> Character | None:
    character = picked(value)
    return theme.character(character) if character and theme.knows(character, member.server, member.player) else None


def character_choices(theme: Theme, member: Member, typed: str) -> list[Choice[str]]:
    found = (match.character for match in theme.names.search(typed, member, MOST_OPTIONS))
    return by_id((f"{c.name} · {c.description}" if c.description else c.name, c.id) for c in found)


async def themes(interaction: Interaction, typed: str) -> list[Choice[str]]:
    names = dict.fromkeys(
        map(theme_name, await interaction.client.lobby.library.playable(Incoming.behind(interaction).member.server))
    )
    return choices((name, name) for name in names if typed.casefold() in name.casefold())


async def characters(interaction: Interaction, typed: str) -> list[Choice[str]]:
    member = Incoming.behind(interaction).member
    try:
        theme = await interaction.client.lobby.library.find(interaction.namespace.theme, member.server)
    except Refusal:
        return []
    return character_choices(theme, member, typed)
