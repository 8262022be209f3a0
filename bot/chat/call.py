"""One interaction: who made it, and the ways to answer it."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord

from bot.chat.cards.parts import Card, note
from bot.chat.wire import CardView, Field, files_of, form, typed_into
from bot.games.people import Member
from bot.voice import play as voice

if TYPE_CHECKING:
    from bot.chat.client import Hunch

    Interaction = discord.Interaction[Hunch]
else:
    Interaction = discord.Interaction

# Discord allows three seconds for the first response.
STALL_AFTER = 2.0
_MODERATES = discord.Permissions(administrator=True, manage_guild=True, manage_messages=True).value


def member_of(interaction: Interaction) -> Member:
    """Read afresh from each interaction, so that a lost permission counts at once."""
    channel, user = interaction.channel_id or 0, interaction.user
    return Member(
        player=user.id,
        server=interaction.guild_id or -channel,
        moderator=interaction.guild_id is not None and bool(interaction.permissions.value & _MODERATES),
        channel=channel,
        parent=interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else 0,
        roles=frozenset(role.id for role in user.roles) if isinstance(user, discord.Member) else frozenset(),
        guest=interaction.is_user_integration()
        and not (interaction.is_guild_integration() or interaction.context.dm_channel),
    )


class Call:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.bot = interaction, interaction.client
        self.lobby, self.library = self.bot.lobby, self.bot.lobby.library
        self.member = member_of(interaction)
        self._timer = asyncio.get_running_loop().call_later(STALL_AFTER, self._stall)
        self._stalling: asyncio.Task[Any] | None = None
        self._thinking = False

    @property
    def chosen(self) -> list[int]:
        """What was picked in a menu."""
        data: Any = self.interaction.data
        return [int(value) for value in data.get("values", ()) if value.isdecimal() and int(value) < 2**63]

    @property
    def choice(self) -> int:
        return next(iter(self.chosen), 0)

    @property
    def typed(self) -> list[str] | None:
        """What was typed in a form; None for the click that should open it."""
        submitted = self.interaction.type is discord.InteractionType.modal_submit
        return typed_into(self.interaction.data) if submitted else None

    async def show(self, card: Card) -> None:
        """Replace the card that was clicked; after a command, show one to this member alone."""
        if self.interaction.message is None:
            await self.whisper(card)
        elif await self._unanswered():
            await self.interaction.response.edit_message(view=CardView(card), attachments=files_of(card))
        else:
            await self.interaction.edit_original_response(view=CardView(card), attachments=files_of(card))

    async def whisper(self, card: Card | str) -> None:
        await self._send(note(card) if isinstance(card, str) else card, private=True)

    async def post(self, card: Card | str) -> int | None:
        """Send a message to the channel, and give its id."""
        return await self._send(note(card) if isinstance(card, str) else card, private=False)

    async def ask(self, title: str, *fields: Field) -> None:
        """Open a form. Its submission comes back to the handler of the button that was clicked."""
        data: Any = self.interaction.data
        if await self._unanswered():
            await self.interaction.response.send_modal(form(title, data["custom_id"], *fields))
        else:  # a form can only be the first response
            await self.whisper(voice.TOO_SLOW)

    async def acknowledge(self) -> None:
        """Accept a click whose effect will be shown later."""
        if await self._unanswered():
            await self.interaction.response.defer()

    def close(self) -> None:
        self._timer.cancel()

    async def _send(self, card: Card, *, private: bool) -> int | None:
        view, files = CardView(card), files_of(card)
        if await self._unanswered():
            return (await self.interaction.response.send_message(view=view, files=files, ephemeral=private)).message_id
        if self._thinking:
            # The first message after "thinking" takes its place, and so is private whatever it asks for.
            self._thinking = False
            if private:
                return (await self.interaction.edit_original_response(view=view, attachments=files)).id
            await self.interaction.edit_original_response(view=CardView(note(voice.READY)))
        return (await self.interaction.followup.send(view=view, files=files, ephemeral=private, wait=True)).id

    async def _unanswered(self) -> bool:
        self._timer.cancel()
        if self._stalling:
            await self._stalling
        return not self.interaction.response.is_done()

    def _stall(self) -> None:
        async def defer() -> None:
            with suppress(discord.HTTPException, OSError):
                await self.interaction.response.defer(ephemeral=True)
                self._thinking = self.interaction.type is discord.InteractionType.application_command

        self._stalling = asyncio.create_task(defer())
