"""One player thinks of someone, and the bot guesses."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.games import learning
from bot.games.guessing import Ending, Guesser, Inquiry
from bot.games.library import Library
from bot.games.lobby import Game, Lobby, Mode, require_player
from bot.games.people import Member
from bot.games.theme import Theme
from bot.ids import fresh_id
from engine.game import Guess, Rules


@dataclass(frozen=True, slots=True)
class Solo:
    theme: str
    inquiry: Inquiry
    secret: int | None = None  # once it has been guessed or revealed
    settled: tuple[int, ...] = ()  # the questions ruled on in the game report


SOLO = Mode("solo", Solo, public=True)


def guesser_for(library: Library, theme: Theme, member: Member, *, curious: bool = True) -> Guesser:
    return Guesser(theme, theme.scope(member.server, member.player), Rules(library.settings.max_questions, curious))


async def start(lobby: Lobby, member: Member, theme: Theme) -> Game[Solo]:
    inquiry = guesser_for(lobby.library, theme, member).begin(fresh_id())
    return await lobby.create(SOLO, member, Solo(theme.key, inquiry), over=bool(inquiry.ending))


async def answer(lobby: Lobby, member: Member, game_id: int, turn: int, grade: float) -> Game[Solo]:
    return await _move(lobby, member, game_id, turn, lambda guesser, inquiry: guesser.answer(inquiry, grade))


async def back(lobby: Lobby, member: Member, game_id: int, turn: int) -> Game[Solo]:
    return await _move(lobby, member, game_id, turn, Guesser.back)


async def _move(
    lobby: Lobby, member: Member, game_id: int, turn: int, move: Callable[[Guesser, Inquiry], Inquiry]
) -> Game[Solo]:
    """A stale click changes nothing, and gets the game as it stands."""
    async with lobby.hold(game_id, member, SOLO) as game:
        require_player(game, member)
        if not game.awaits(turn):
            return game
        theme = await lobby.library.theme(game.state.theme)
        inquiry = move(guesser_for(lobby.library, theme, member), game.state.inquiry)
        state = replace(game.state, inquiry=inquiry)
        if inquiry.ending is not Ending.WON or not isinstance(inquiry.move, Guess):
            return await lobby.advance(game, state, over=bool(inquiry.ending))
        async with lobby.db.transaction():
            await learning.credit(lobby.library, theme, member, inquiry.move.character, inquiry.answers)
            game = await lobby.advance(game, replace(state, secret=inquiry.move.character), over=True)
    await lobby.library.sync(theme)
    return game
