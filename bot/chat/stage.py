"""A game's one message: drawing it, posting it, and keeping it current."""

import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeVar

import discord
from cachetools import TTLCache

from bot.chat.call import Call
from bot.chat.cards.parts import Card, note
from bot.chat.incoming import Interaction
from bot.chat.routing import UNDELIVERED, describe
from bot.chat.wire import CardView, files_of
from bot.games.lobby import Game, Mode
from bot.games.theme import Theme
from bot.voice import play as voice

if TYPE_CHECKING:
    from bot.chat.client import Hunch

log = logging.getLogger(__name__)
S = TypeVar("S")
Painter = Callable[["Hunch", Game[S], Theme], Awaitable[Card]]

TOKEN_SECONDS = 14 * 60  # Discord honours one for fifteen minutes
BATCH_SECONDS = 1.25  # a channel allows about five edits in five seconds
GONE = {10003, 10008}  # the channel, the message

_painters: dict[Mode[Any], Painter[Any]] = {}


def painter(mode: Mode[S]) -> Callable[[Painter[S]], Painter[S]]:
    return lambda paint: _painters.setdefault(mode, paint)


class Stage:
    def __init__(self, bot: "Hunch") -> None:
        self._bot = bot
        self._tokens: TTLCache[int, Interaction] = TTLCache(2000, TOKEN_SECONDS, bot.lobby.clock)

    async def card(self, game: Game[Any]) -> Card:
        return await _painters[game.mode](self._bot, game, await self._bot.lobby.library.theme(game.state.theme))

    async def show(self, call: Call, game: Game[Any]) -> None:
        """Answer a click on a game's card with the game as it now stands."""
        clicked = call.clicked
        if game.mode.public and clicked and game.message not in (None, clicked):
            await call.show(note(voice.MOVED))
            await self.repaint(game)
            return
        await call.show(await self.card(game))
        if game.mode.public and clicked and game.message is None:
            await self._bot.lobby.posted(game.id, clicked)
        if game.guest:
            self.remember(call, game)

    async def show_soon(self, call: Call, game: Game[Any]) -> None:
        """Accept a click now, and show it with the others that come in the same moment."""

        async def flush() -> None:
            shown: Game[Any] | None = None
            latest: Game[Any]
            await self._bot.chores.sleep(BATCH_SECONDS)
            # Again if the game moved meanwhile, since a slow edit may have landed on top of a newer card.
            while (latest := await self._bot.lobby.get(game.id, None)) != shown:
                await self.repaint(shown := latest)
                await self._bot.chores.sleep(BATCH_SECONDS)

        self._bot.chores.start(("flush", game.id), flush)
        await call.acknowledge()
        if call.clicked == game.message:
            self.remember(call, game)

    async def post(
        self, call: Call, game: Game[Any], send: Callable[[Card], Awaitable[int | None]] | None = None
    ) -> None:
        """Send a game's card. A new game whose card cannot be sent does not keep the channel."""
        try:
            message = await (send or call.post)(await self.card(game))
        except Exception:
            if game.message is None:
                await self._bot.lobby.stop(game.id, None)
            raise
        await self._bot.lobby.posted(game.id, message)
        self._tokens.pop(game.id, None)
        if game.guest and call.interaction.response.type is discord.InteractionResponseType.channel_message:
            self.remember(call, game)

    def remember(self, call: Call, game: Game[Any]) -> None:
        """Keep the token of an interaction whose original response is the game's card."""
        self._tokens[game.id] = call.interaction

    def can_repaint(self, game: Game[Any]) -> bool:
        return not game.guest or game.id in self._tokens

    async def repaint(self, game: Game[Any], card: Card | None = None) -> None:
        """Update a card that nobody has just clicked. If that fails, the next click repairs it."""
        card = card or await self.card(game)
        try:
            if interaction := self._tokens.get(game.id):
                await interaction.edit_original_response(view=CardView(card), attachments=files_of(card))
            elif message := self._message(game):
                await message.edit(view=CardView(card), attachments=files_of(card))
        except UNDELIVERED as error:
            self._tokens.pop(game.id, None)
            log.info("A card was not updated: %s", describe(error))

    async def is_gone(self, game: Game[Any]) -> bool:
        try:
            if message := self._message(game):
                await message.fetch()
        except UNDELIVERED as error:
            return getattr(error, "code", None) in GONE
        return False

    def _message(self, game: Game[Any]) -> discord.PartialMessage | None:
        if game.message is None or game.guest:
            return None
        return self._bot.get_partial_messageable(game.channel).get_partial_message(game.message)
