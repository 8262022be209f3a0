"""How a stored guessing game ends, whether one player answered or a party did."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.games import learning, scoring
from bot.games.guessing import Ending, Inquiry
from bot.games.library import Library
from bot.games.lobby import Game, Lobby
from bot.games.people import Member
from bot.games.theme import Theme
from bot.store import scores
from engine.game import Guess


@dataclass(frozen=True)
class Round:
    theme: str
    inquiry: Inquiry
    secret: int | None = None  # once it has been guessed or revealed
    settled: tuple[int, ...] = ()  # the questions ruled on in the game report
    points: Mapping[int, int] = field(default_factory=dict)  # by player

    def players(self, owner: int) -> list[int]:
        """Those who answered."""
        return [owner]

    def earnings(self, theme: Theme, owner: int, secret: int) -> dict[int, int]:
        points = scoring.worth(theme, self.inquiry, secret, stumped=self.inquiry.ending is Ending.LOST)
        return dict.fromkeys(self.players(owner), points)

    def typed_name(self) -> str | None:
        """The secret, if it was entered beforehand and is nobody that the bot knows."""
        return None

    def conclusion(self) -> int | None:
        """Who it was, if that is known as the game ends."""
        move = self.inquiry.move
        return move.character if isinstance(move, Guess) and self.inquiry.ending is Ending.WON else None


R = TypeVar("R", bound=Round)
V = TypeVar("V")


async def commit(lobby: Lobby, theme: Theme, game: Game[R], state: R) -> Game[R]:
    """Store a held game's next turn. If it is the last, its votes, points and records go with it."""
    inquiry, library = state.inquiry, lobby.library
    if not inquiry.ending:
        return await lobby.advance(game, state)
    won, game = inquiry.ending is Ending.WON, game._replace(state=state)
    async with lobby.db.transaction():
        if (secret := state.conclusion()) is not None:
            game = await revealed(library, theme, game, secret)
            await learning.credit(library, theme, Member(game.player, game.server), secret, inquiry.answers)
        results = dict.fromkeys(state.players(game.player), not won) | {scores.BOT: won}
        await scores.add_results(lobby.db, game.server, game.mode.name, len(inquiry.answers), results)
        game = await lobby.advance(game, game.state, over=True)
    await library.sync(theme)
    return game


async def revealed(library: Library, theme: Theme, game: Game[R], secret: int) -> Game[R]:
    """Pay everyone what this secret earns them. The caller stores the result in the same transaction."""
    earnings, answered = game.state.earnings(theme, game.player, secret), game.state.players(game.player)
    paid = {
        player: await scoring.pay(library, theme, game.server, player, due, secret, "" if player in answered else "bet")
        for player, due in earnings.items()
    }
    return game._replace(state=replace(game.state, secret=secret, points={p: got for p, got in paid.items() if got}))


def sans(by_player: Mapping[int, V], player: int) -> dict[int, V]:
    return {other: value for other, value in by_player.items() if other != player}
