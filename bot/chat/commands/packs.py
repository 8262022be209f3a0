"""/pack: a server's own themes, from spreadsheets."""

import asyncio
from typing import NamedTuple

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.packs import described, export_card, listing_card, preview_card
from bot.chat.cards.parts import note, say
from bot.chat.commands import suggest
from bot.chat.commands.moderation import server_group
from bot.chat.incoming import Interaction
from bot.chat.routing import Commands, handle, route
from bot.errors import Refusal
from bot.games import exporting, importing, moderation
from bot.games.library import theme_name
from bot.ids import fresh_id
from bot.sources.cells import split_values
from bot.sources.table import Options
from bot.voice import packs as voice
from bot.voice.play import counted


class Waiting(NamedTuple):
    ticket: int
    draft: importing.Draft
    replace: bool


class Workshop:
    """Previews that await a click, one for each moderator, and a queue for the heavy work."""

    def __init__(self) -> None:
        self.waiting: TTLCache[tuple[int, int], Waiting] = TTLCache(32, 15 * 60)
        self.bench = asyncio.Lock()


pack = server_group("pack", voice.COMMANDS["pack"])
_OPTIONS = ("file", "theme", "name_column", "popularity_column", "drop", "wording", "replace")


@pack.command(name="import", description=voice.COMMANDS["import"])
@app_commands.describe(**{option: voice.COMMANDS[option] for option in _OPTIONS})
async def import_table(
    interaction: Interaction,
    file: discord.Attachment,
    theme: str | None = None,
    name_column: str | None = None,
    popularity_column: str | None = None,
    drop: str = "",
    wording: str = "",
    replace: bool = False,
) -> None:
    async def preview(call: Call) -> None:
        member, most = call.member, importing.SERVER_LIMITS.bytes
        moderation.require_moderator(member)
        if file.size > most:
            raise Refusal(voice.TOO_BIG.format(megabytes=most // 10**6))
        pairs = [item.partition("=") for item in split_values(wording)]
        if not all(question for _, _, question in pairs):
            raise Refusal(voice.BAD_WORDING)
        worded = {column: question for column, _, question in pairs}
        options = Options(name_column, popularity_column, tuple(split_values(drop)), worded)
        data = await file.read()
        async with call.bot.workshop.bench:
            found = await importing.preview(
                call.library, data, file.filename, server=member.server, theme=theme, options=options
            )
        waiting = call.bot.workshop.waiting[member.server, member.player] = Waiting(fresh_id(), found.draft, replace)
        await call.whisper(await asyncio.to_thread(preview_card, found, waiting.ticket))

    await handle(interaction, preview)


@route("pack.commit")
async def commit(call: Call, ticket: int) -> None:
    moderation.require_moderator(call.member)
    workshop, key = call.bot.workshop, (call.member.server, call.member.player)
    if (waiting := workshop.waiting.get(key)) is None or waiting.ticket != ticket:
        raise Refusal(voice.PREVIEW_EXPIRED)
    del workshop.waiting[key]
    await call.show(note(say(voice.WORKING, file=waiting.draft.name)))
    async with workshop.bench:
        (entry,) = await importing.commit(call.library, [waiting.draft], replace=waiting.replace)
    await moderation.audit(call.library, call.member, "imported", None, theme_name(entry.theme))
    await call.show(note(described(voice.IMPORTED, entry)))


@route("pack.cancel")
async def cancel(call: Call) -> None:
    call.bot.workshop.waiting.pop((call.member.server, call.member.player), None)
    await call.show(note(voice.CANCELLED))


@pack.command(description=voice.COMMANDS["export"])
@app_commands.describe(theme=voice.COMMANDS["which"])
@app_commands.autocomplete(theme=suggest.themes)
async def export(interaction: Interaction, theme: str) -> None:
    async def send(call: Call) -> None:
        moderation.require_moderator(call.member)
        key = (await call.library.find(theme, call.member.server)).key
        async with call.bot.workshop.bench:
            table = await exporting.table_file(call.library, key, call.member.server, interaction.filesize_limit)
        await call.whisper(export_card(theme_name(key), table))

    await handle(interaction, send)


@pack.command(name="list", description=voice.COMMANDS["list"])
async def list_imports(interaction: Interaction) -> None:
    async def listing(call: Call) -> None:
        await call.whisper(listing_card(importing.listed(call.library, call.member.server)))

    await handle(interaction, listing)


@pack.command(description=voice.COMMANDS["remove"])
@app_commands.describe(theme=voice.COMMANDS["which"])
@app_commands.autocomplete(theme=suggest.themes)
async def remove(interaction: Interaction, theme: str) -> None:
    async def removing(call: Call) -> None:
        moderation.require_moderator(call.member)
        gone = await importing.remove(call.library, theme, server=call.member.server)
        await moderation.audit(call.library, call.member, "removed", None, theme_name(gone[0].theme))
        await call.whisper(say(voice.REMOVED, imports=counted(len(gone), "import"), theme=theme_name(gone[0].theme)))

    await handle(interaction, removing)


COMMANDS: Commands = (pack,)
