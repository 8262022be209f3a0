"""Shannon's game: the channel and the bot each guess a hidden name's next letter until they get it."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

from bot.games import scoring
from bot.games.lobby import Game, Lobby, Mode
from bot.games.people import Member
from bot.games.riddles import Level, draw
from bot.games.rounds import sans
from bot.games.theme import Theme
from bot.store import scores
from bot.text import fold
from engine.letters import ALPHABET, Predictor

SHORTEST, LONGEST = 6, 18
MOST_TRAINING_NAMES = 50_000

_predictors: WeakKeyDictionary[Theme, Predictor] = WeakKeyDictionary()


class Found(NamedTuple):
    """One letter: who found it, each side's number of guesses, and the bot's surprise."""

    player: int
    guesses: int
    bot_guesses: int
    bits: float


@dataclass(frozen=True)
class Spelling:
    theme: str
    secret: int
    name: str
    found: tuple[Found, ...] = ()
    missed: str = ""  # at the current letter
    points: Mapping[int, int] = field(default_factory=dict)

    @property
    def totals(self) -> tuple[int, int]:
        """The channel's guesses, and the bot's."""
        return sum(one.guesses for one in self.found), sum(one.bot_guesses for one in self.found)

    def without(self, player: int) -> Self:
        found = tuple(one._replace(player=0) if one.player == player else one for one in self.found)
        return replace(self, found=found, points=sans(self.points, player))


LETTERS = Mode("letters", Spelling, public=True, communal=True)


def spelled(name: str) -> str:
    """A name in the game's alphabet, or nothing if it cannot be written in it."""
    folded = fold(name)
    return folded if set(folded) <= set(ALPHABET) else ""


def training_names(theme: Theme) -> list[str]:
    names = theme.compiled.roster.names
    return [name for index in theme.names.by_fame[:MOST_TRAINING_NAMES].tolist() if (name := spelled(names[index]))]


async def start(lobby: Lobby, member: Member, theme: Theme) -> Game[Spelling]:
    def name_of(character: int) -> str:
        return spelled(found.name) if (found := theme.character(character)) else ""

    secret = draw(theme, Level.EASY, lambda character: SHORTEST <= len(name_of(character)) <= LONGEST)
    await predictor(theme)
    return await lobby.create(LETTERS, member, Spelling(theme.key, secret, name_of(secret)))


async def guess(lobby: Lobby, member: Member, game_id: int, turn: int, letter: str) -> Game[Spelling]:
    """A turn is one letter of the name, so that several members can try at once."""
    async with lobby.hold(game_id, member, Spelling) as game:
        state = game.state
        if not game.awaits(turn) or letter in state.missed:
            return game
        if letter != state.name[len(state.found)]:
            return await lobby.save(game._replace(state=replace(state, missed=state.missed + letter)))
        theme = await lobby.library.theme(state.theme)
        found = Found(
            member.player, len(state.missed) + 1, *(await predictor(theme)).attempt(state.name, len(state.found))
        )
        state = replace(state, found=(*state.found, found), missed="")
        if len(state.found) < len(state.name):
            return await lobby.advance(game, state)
        async with lobby.db.transaction():
            return await lobby.advance(game, await _settle(lobby, theme, game.server, state), over=True)


async def _settle(lobby: Lobby, theme: Theme, server: int, state: Spelling) -> Spelling:
    """A point for each letter found in fewer guesses than the bot took."""
    ours, bots = state.totals
    results = {one.player: ours < bots for one in state.found if one.player}
    await scores.add_results(lobby.db, server, LETTERS.name, ours, results)
    due = Counter(one.player for one in state.found if one.player and one.guesses < one.bot_guesses)
    paid = {
        p: await scoring.pay(lobby.library, theme, server, p, points, state.secret, LETTERS.name)
        for p, points in due.items()
    }
    return replace(state, points={player: points for player, points in paid.items() if points})


async def predictor(theme: Theme) -> Predictor:
    if theme not in _predictors:
        _predictors[theme] = await asyncio.to_thread(lambda: Predictor(training_names(theme)))
    return _predictors[theme]
