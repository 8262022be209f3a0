"""Interactions as Discord sends them. All use of discord.py's internals is here.

discord.py turns each click, and then the receipt for its response, into objects for the whole card.
That costs as much as choosing the next question, and a click needs none of it.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
from discord import ChannelType, InteractionResponseType, InteractionType
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.chat.cards.parts import Card
from bot.chat.wire import CardView, files_of
from bot.games.people import Member

if TYPE_CHECKING:
    from bot.chat.client import Hunch

    Interaction = discord.Interaction[Hunch]
else:
    Interaction = discord.Interaction

_MODERATES = discord.Permissions(administrator=True, manage_guild=True, manage_messages=True).value
_THREADS = {kind.value for kind in (ChannelType.news_thread, ChannelType.public_thread, ChannelType.private_thread)}
_SERVER_INSTALL, _USER_INSTALL, _BOTS_DM = "0", "1", 1
_COMMAND, _KEYSTROKE = InteractionType.application_command.value, InteractionType.autocomplete.value
_FORM = InteractionType.modal_submit.value
_UPDATE = InteractionResponseType.message_update.value
_EDIT = {"flags": discord.MessageFlags(components_v2=True).value, "allowed_mentions": {"parse": []}, "attachments": []}


class Incoming:
    def __init__(self, bot: "Hunch", payload: Any) -> None:
        self.bot, self._payload = bot, payload
        self.data: dict[str, Any] = payload["data"]
        kind = payload["type"]
        self.is_command, self.is_keystroke, self.is_form = kind == _COMMAND, kind == _KEYSTROKE, kind == _FORM
        self.message = int(payload["message"]["id"]) if "message" in payload else None
        self.member = _member(payload)
        self._interaction: Interaction | None = None
        self._updated = False

    @staticmethod
    def behind(interaction: Interaction) -> "Incoming":
        incoming: Incoming = interaction.extras[Incoming]
        return incoming

    @property
    def interaction(self) -> Interaction:
        """discord.py's own object, built for those that need it."""
        if self._interaction is None:
            self._interaction = Interaction(data=self._payload, state=self.bot._connection)  # type: ignore[arg-type]
            self._interaction.extras[Incoming] = self
        return self._interaction

    @property
    def is_answered(self) -> bool:
        return self._updated or (self._interaction is not None and self._interaction.response.is_done())

    async def autocomplete(self) -> None:
        with suppress(discord.app_commands.AppCommandError):  # a command of an earlier release
            await self.bot.tree._call(self.interaction)

    async def update(self, card: Card) -> None:
        """Respond by replacing the card that was clicked."""
        if files := files_of(card):
            await self.interaction.response.edit_message(view=CardView(card), attachments=files)
            return
        route = Route(
            "POST",
            "/interactions/{webhook_id}/{webhook_token}/callback",
            webhook_id=int(self._payload["id"]),
            webhook_token=self._payload["token"],
        )
        session = self.bot.http._HTTPClient__session  # type: ignore[attr-defined]
        # The adapter retries 429s and 5xx replies, as it does for discord.py's own responses.
        await async_context.get().request(
            route, session, payload={"type": _UPDATE, "data": {"components": card.payload, **_EDIT}}
        )
        self._updated = True


def receive(bot: "Hunch", dispatch: Callable[[Incoming], object]) -> None:
    """From now on, send slash commands to the bot's tree, and all other interactions to `dispatch`."""

    def parse(payload: Any) -> None:
        if (incoming := Incoming(bot, payload)).is_command:
            bot.tree._from_interaction(incoming.interaction)
        else:
            dispatch(incoming)

    bot._connection.parsers["INTERACTION_CREATE"] = parse


def _member(payload: Any) -> Member:
    """Read afresh from each interaction, so that a lost permission counts at once."""
    place, server, member = payload.get("channel", {}), payload.get("guild_id"), payload.get("member", payload)
    channel, installs = int(payload.get("channel_id") or place["id"]), payload.get("authorizing_integration_owners", {})
    at_home = installs.get(_SERVER_INSTALL) == server if server else payload.get("context") == _BOTS_DM
    return Member(
        player=int(member["user"]["id"]),
        server=int(server or -channel),
        moderator=bool(int(member.get("permissions", 0)) & _MODERATES),
        channel=channel,
        parent=int(place["parent_id"]) if place.get("type") in _THREADS else 0,
        roles=frozenset(map(int, [server, *member["roles"]] if server else ())),  # a server's id is its @everyone
        guest=_USER_INSTALL in installs and not at_home,
    )
