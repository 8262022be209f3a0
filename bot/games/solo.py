"""One player thinks of someone and the bot guesses, while onlookers try to get there first."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bot.errors import Refusal
from bot.games import rounds
from bot.games.guessing import Guesser, Inquiry
from bot.games.library import Library
from bot.games.lobby import Game, Lobby, Mode, require_player
from bot.games.people import Member
from bot.games.rounds import Round, sans
from bot.games.theme import Theme
from bot.ids import fresh_id
from bot.sources.catalog import Character
from bot.voice import modes as voice
from engine.game import Guess, Rules

BETS_EACH, MOST_BETS = 3, 150
BET_POINTS, LEAST_BET_POINTS = 20, 3


class Bet(NamedTuple):
    player: int
    character: int
    depth: int


@dataclass(frozen=True)
class Solo(Round):
    bets: tuple[Bet, ...] = ()
    # Back rewinds neither of these: what the channel has seen stays seen.
    depth: int = 0
    shown: tuple[int, ...] = ()

    def earnings(self, theme: Theme, owner: int, secret: int) -> dict[int, int]:
        earned = super().earnings(theme, owner, secret)
        if not earned[owner]:
            return {}  # a game that was not played honestly pays nobody
        right = (bet for bet in self.bets if bet.character == secret)
        return earned | {bet.player: max(BET_POINTS - bet.depth, LEAST_BET_POINTS) for bet in right}

    def without(self, player: int) -> Self:
        return replace(
            self, bets=tuple(bet for bet in self.bets if bet.player != player), points=sans(self.points, player)
        )


SOLO = Mode("solo", Solo, public=True)


def guesser_for(library: Library, theme: Theme, server: int, player: int | None, *, curious: bool = True) -> Guesser:
    return Guesser(theme, theme.scope(server, player), Rules(library.settings.max_questions, curious))


async def start(lobby: Lobby, member: Member, theme: Theme) -> Game[Solo]:
    inquiry = guesser_for(lobby.library, theme, member.server, member.player).begin(fresh_id())
    return await lobby.create(SOLO, member, _showing(Solo(theme.key, inquiry), inquiry), over=bool(inquiry.ending))


async def answer(lobby: Lobby, member: Member, game_id: int, turn: int, grade: float) -> Game[Solo]:
    return await _move(lobby, member, game_id, turn, lambda guesser, inquiry: guesser.answer(inquiry, grade))


async def back(lobby: Lobby, member: Member, game_id: int, turn: int) -> Game[Solo]:
    return await _move(lobby, member, game_id, turn, Guesser.back)


async def _move(
    lobby: Lobby, member: Member, game_id: int, turn: int, move: Callable[[Guesser, Inquiry], Inquiry]
) -> Game[Solo]:
    """A stale click changes nothing, and gets the game as it stands."""
    async with lobby.hold(game_id, member, Solo) as game:
        require_player(game, member)
        if not game.awaits(turn):
            return game
        theme = await lobby.library.theme(game.state.theme)
        inquiry = move(guesser_for(lobby.library, theme, member.server, member.player), game.state.inquiry)
        return await rounds.commit(lobby, theme, game, _showing(game.state, inquiry))


def _showing(state: Solo, inquiry: Inquiry) -> Solo:
    shown = state.shown
    if isinstance(inquiry.move, Guess) and inquiry.move.character not in shown:
        shown += (inquiry.move.character,)
    return replace(state, inquiry=inquiry, depth=max(state.depth, len(inquiry.steps)), shown=shown)


def bets_left(game: Game[Solo], member: Member) -> int:
    """Refuse anyone who may not bet now."""
    left = BETS_EACH - sum(bet.player == member.player for bet in game.state.bets)
    if member.player == game.player:
        raise Refusal(voice.YOU_KNOW_IT)
    if game.status != "open" or len(game.state.bets) >= MOST_BETS:
        raise Refusal(voice.BETS_CLOSED)
    if not left:
        raise Refusal(voice.NO_BETS_LEFT)
    return left


async def bet(lobby: Lobby, member: Member, game_id: int, name: str) -> tuple[Character, int]:
    """Place an onlooker's private guess. Gives who was understood, and how many guesses remain."""
    async with lobby.hold(game_id, member, Solo) as game:
        state, left = game.state, bets_left(game, member)
        character = (await lobby.library.theme(state.theme)).names.meant(name, member.in_public)
        if character.id in state.shown:
            raise Refusal(voice.ALREADY_GUESSED.format(name=character.name))
        if any(bet[:2] == (member.player, character.id) for bet in state.bets):
            return character, left
        await lobby.save(
            game._replace(state=replace(state, bets=(*state.bets, Bet(member.player, character.id, state.depth))))
        )
        return character, left - 1
