"""/settings and /moderate."""

import discord
from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.moderation import audit_card, settings_card, undo_card
from bot.chat.cards.parts import mention, note, say
from bot.chat.commands import suggest
from bot.chat.incoming import Incoming, Interaction
from bot.chat.routing import Commands, handle, route
from bot.errors import Refusal
from bot.games import moderation
from bot.voice import moderate as voice


@app_commands.command(description=voice.COMMANDS["settings"])
@app_commands.guild_only()
@app_commands.guild_install()
async def settings(interaction: Interaction) -> None:
    await handle(interaction, _configure)


async def _configure(call: Call, /, **changes: object) -> None:
    await call.show(settings_card(await moderation.configure(call.library, call.member, **changes)))


@route("settings.teach")
async def set_teachers(call: Call, everyone: int) -> None:
    await _configure(call, members_teach=bool(everyone))


@route("settings.role")
async def set_role(call: Call) -> None:
    await _configure(call, teacher_role=call.choice or None)


@route("settings.review")
async def set_review(call: Call, needed: int) -> None:
    await _configure(call, review=bool(needed))


@route("settings.notices")
async def set_notices(call: Call) -> None:
    await _configure(call, notice_channel=call.choice or None)


@route("settings.channels")
async def set_channels(call: Call) -> None:
    await _configure(call, channels=tuple(call.chosen))


def server_group(name: str, description: str) -> app_commands.Group:
    return app_commands.Group(
        name=name,
        description=description,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )


moderate = server_group("moderate", voice.COMMANDS["moderate"])


async def _lessons(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    try:
        found = await moderation.find(interaction.client.lobby.library, Incoming.behind(interaction).member, typed)
    except Refusal:
        return []
    return suggest.by_id((lesson.text, lesson.id) for lesson in found)


@moderate.command(name="delete", description=voice.COMMANDS["delete"])
@app_commands.describe(entry=voice.COMMANDS["delete.entry"])
@app_commands.autocomplete(entry=_lessons)
async def delete_entry(interaction: Interaction, entry: str) -> None:
    async def named(call: Call) -> None:
        exact = [
            one.id
            for one in await moderation.find(call.library, call.member, entry)
            if one.text.casefold() == entry.casefold()
        ]
        await delete(call, suggest.picked(entry) or (exact[0] if len(exact) == 1 else 0))

    await handle(interaction, named)


@route("delete")
async def delete(call: Call, lesson: int) -> None:
    deleted = await moderation.delete(call.library, call.member, lesson)
    await call.show(note(say(voice.DELETED, name=deleted.text)))


@moderate.command(description=voice.COMMANDS["bar"])
@app_commands.describe(member=voice.COMMANDS["member"])
async def bar(interaction: Interaction, member: discord.User) -> None:
    await handle(interaction, _set_barred, member.id, barred=True)


@moderate.command(description=voice.COMMANDS["unbar"])
@app_commands.describe(member=voice.COMMANDS["member"])
async def unbar(interaction: Interaction, member: discord.User) -> None:
    await handle(interaction, _set_barred, member.id, barred=False)


async def _set_barred(call: Call, player: int, *, barred: bool) -> None:
    await moderation.set_barred(call.library, call.member, player, barred=barred)
    await call.whisper(say(voice.BARRED if barred else voice.UNBARRED, member=mention(player)))


@moderate.command(name="undo", description=voice.COMMANDS["undo"])
@app_commands.describe(member=voice.COMMANDS["member"])
async def preview_undo(interaction: Interaction, member: discord.User) -> None:
    async def preview(call: Call) -> None:
        await call.whisper(undo_card(member.id, await moderation.footprint(call.library, call.member, member.id)))

    await handle(interaction, preview)


@route("undo")
async def undo(call: Call, player: int) -> None:
    await moderation.undo(call.library, call.member, player)
    await call.show(note(say(voice.UNDONE, member=mention(player))))


@moderate.command(name="log", description=voice.COMMANDS["log"])
async def audit(interaction: Interaction) -> None:
    async def listing(call: Call) -> None:
        await call.whisper(audit_card(await moderation.audit_log(call.library, call.member)))

    await handle(interaction, listing)


COMMANDS: Commands = (settings, moderate)
