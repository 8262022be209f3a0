"""One interaction: who made it, and the ways to answer it."""

import asyncio
from contextlib import suppress
from typing import Any

import discord

from bot.chat.cards.parts import Card, note
from bot.chat.incoming import Incoming, Interaction
from bot.chat.wire import CardView, Field, files_of, form, typed_into
from bot.voice import play as voice

# Discord allows three seconds for the first response.
STALL_AFTER = 2.0


class Call:
    def __init__(self, incoming: Incoming) -> None:
        self._incoming, self.bot, self.member, self.clicked = incoming, incoming.bot, incoming.member, incoming.message
        self.lobby, self.library = self.bot.lobby, self.bot.lobby.library
        self._timer = asyncio.get_running_loop().call_later(STALL_AFTER, self._stall)
        self._stalling: asyncio.Task[Any] | None = None
        self._thinking = False

    @property
    def interaction(self) -> Interaction:
        return self._incoming.interaction

    @property
    def chosen(self) -> list[int]:
        """What was picked in a menu."""
        values = self._incoming.data.get("values", ())
        return [int(value) for value in values if value.isdecimal() and int(value) < 2**63]

    @property
    def choice(self) -> int:
        return next(iter(self.chosen), 0)

    @property
    def typed(self) -> list[str] | None:
        """What was typed in a form; None for the click that should open it."""
        return typed_into(self._incoming.data) if self._incoming.is_form else None

    async def show(self, card: Card) -> None:
        """Replace the card that was clicked; after a command, show one to this member alone."""
        if self.clicked is None:
            await self.whisper(card)
        elif await self._unanswered():
            await self._incoming.update(card)
        else:
            await self.interaction.edit_original_response(view=CardView(card), attachments=files_of(card))

    async def whisper(self, card: Card | str) -> None:
        await self._send(note(card) if isinstance(card, str) else card, private=True)

    async def post(self, card: Card | str) -> int | None:
        """Send a message to the channel, and give its id."""
        return await self._send(note(card) if isinstance(card, str) else card, private=False)

    async def ask(self, title: str, *fields: Field) -> None:
        """Open a form. Its submission comes back to the handler of the button that was clicked."""
        if await self._unanswered():
            await self.interaction.response.send_modal(form(title, self._incoming.data["custom_id"], *fields))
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
        return not self._incoming.is_answered

    def _stall(self) -> None:
        async def defer() -> None:
            with suppress(discord.HTTPException, OSError):
                await self.interaction.response.defer(ephemeral=True)
                self._thinking = self._incoming.is_command

        self._stalling = asyncio.create_task(defer())
