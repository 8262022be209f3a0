"""Stored games of every mode: who holds a channel, and one change at a time."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar, runtime_checkable
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.games.library import Library
from bot.games.people import Member
from bot.ids import fresh_id
from bot.store import games, servers
from bot.store.games import GameRow, Status
from bot.voice import play as voice

S = TypeVar("S")

IDLE_SECONDS = 5 * 60
KEPT_SECONDS = 24 * 60 * 60
UNSENT_SECONDS = 20
CACHED_GAMES = 1024  # more would lengthen the garbage collector's pauses, and a miss costs only one read


@dataclass(eq=False)
class Mode(Generic[S]):
    """A kind of game, and the shape of its state."""

    name: str
    state: type[S]
    _: KW_ONLY
    public: bool  # it holds its channel while it is played
    communal: bool = False  # it can go on without whoever began it
    roaming: bool = False  # it follows its player from channel to channel

    def __post_init__(self) -> None:
        self.codec = TypeAdapter(self.state)
        _modes[self.name] = self


_modes: dict[str, Mode[Any]] = {}


@runtime_checkable
class Shared(Protocol):
    """A state that names players other than the game's own."""

    def without(self, player: int) -> Self: ...


class Game(NamedTuple, Generic[S]):
    """A `GameRow`, with its mode and state as objects."""

    id: int
    mode: Mode[S]
    server: int
    channel: int
    player: int
    guest: bool
    message: int | None
    turn: int
    state: S
    status: Status
    seated: bool
    touched: float
    due: float | None

    def is_within_reach_of(self, member: Member) -> bool:
        if self.mode.roaming:
            return self.player == member.player
        return (self.server, self.channel) == (member.server, member.channel)

    def awaits(self, turn: int) -> bool:
        """Whether a click on the card of this turn still counts."""
        return self.status == "open" and self.turn == turn


class ChannelBusy(Refusal):
    def __init__(self) -> None:
        super().__init__(voice.CHANNEL_TAKEN)


class Lobby:
    def __init__(self, library: Library) -> None:
        self.library, self.db, self.clock = library, library.db, library.clock
        self._cache: LRUCache[int, Game[Any]] = LRUCache(CACHED_GAMES)
        self._turns = games.Turns(self.db)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def create(self, mode: Mode[S], member: Member, state: S, *, over: bool = False) -> Game[S]:
        status: Status = "over" if over else "open"
        place, seated = (member.server, member.channel, member.player, member.guest), mode.public and not over
        game = Game(fresh_id(), mode, *place, None, 0, state, status, seated, self.clock(), None)
        if mode.public:
            await self.require_allowed(member)
        await self._claim(game, partial(games.insert, self.db))
        self._cache[game.id] = game
        return game

    async def require_allowed(self, member: Member) -> None:
        allowed = (await servers.policy(self.db, member.server)).channels
        if allowed and member.channel not in allowed and member.parent not in allowed:
            raise Refusal(voice.WRONG_CHANNEL)

    async def get(self, game_id: int, member: Member | None, shape: type[S] | None = None) -> Game[S]:
        """A game, provided that its state has this shape and the member can reach it. A timer has no member."""
        game = self._cache.get(game_id)
        if game is None and (row := await games.by_id(self.db, game_id)):
            game = _game(row)
        if (
            game is None
            or (shape and not isinstance(game.state, shape))
            or (member and not game.is_within_reach_of(member))
            or game.touched < self.clock() - KEPT_SECONDS
        ):
            raise Refusal(voice.EXPIRED)
        return game

    @asynccontextmanager
    async def hold(self, game_id: int, member: Member | None, shape: type[S] | None = None) -> AsyncIterator[Game[S]]:
        """Nobody else changes the game inside this. Take it before a transaction, never within one."""
        async with self._locks.setdefault(game_id, asyncio.Lock()):
            try:
                game = self._cache[game_id] = await self.get(game_id, member, shape)
                yield game
            except BaseException:
                self._cache.pop(game_id, None)  # what it holds may have been rolled back
                raise

    async def advance(self, game: Game[S], state: S, *, over: bool = False, due: float | None = None) -> Game[S]:
        """Commit a held game's next turn."""
        status: Status = "over" if over else "open"
        return await self.save(game._replace(state=state, turn=game.turn + 1, status=status, due=due))

    async def save(self, game: Game[S]) -> Game[S]:
        """Commit a held game. An open one takes its channel back if it had gone idle."""
        seated = game.mode.public and game.status == "open"
        old, game = self._cache.get(game.id), game._replace(seated=seated, touched=self.clock())
        usual = old and (old.player, old.status, old.seated, old.due) == (game.player, game.status, seated, game.due)
        await self._claim(game, self._turns.save if usual else partial(games.update, self.db))
        self._cache[game.id] = game
        return game

    async def posted(self, game_id: int, message: int | None) -> Game[Any]:
        """Record which message is the game's card."""
        game: Game[Any]
        async with self.hold(game_id, None) as game:
            return await self.save(game._replace(message=message))

    async def stop(self, game_id: int, member: Member | None) -> Game[Any]:
        """With no member, it is the bot that stops it, because its card is gone."""
        game: Game[Any]
        async with self.hold(game_id, member) as game:
            if member:
                require_control(game, member)
            if game.status != "open":
                return game
            return await self.save(game._replace(status="stopped", turn=game.turn + 1, due=None))

    async def occupant(self, member: Member, *, anyones: bool = False) -> Game[Any] | None:
        """The game being played in a member's channel, or else one that they (or anyone) left unfinished there."""
        now = self.clock()
        for game in map(_game, await games.open_in(self.db, member.channel, member.player, now - KEPT_SECONDS)):
            sent = game.message is not None or game.touched > now - UNSENT_SECONDS
            if game.mode.public and sent and (anyones or game.player == member.player or not self.is_idle(game)):
                return game
        return None

    async def with_timers(self) -> list[Game[Any]]:
        return list(map(_game, await games.with_timers(self.db)))

    async def write_out(self, player: int) -> None:
        """Take a player out of the games that others play too."""
        game: Game[Any]
        for game_id in await games.mentioning(self.db, player):
            with suppress(Refusal):
                async with self.hold(game_id, None) as game:
                    if isinstance(game.state, Shared):
                        owner = 0 if game.mode.communal and game.player == player else game.player
                        await games.update(self.db, _row(game._replace(player=owner, state=game.state.without(player))))
                        self._cache.pop(game.id, None)

    @property
    def idle_since(self) -> float:
        return self.clock() - IDLE_SECONDS

    def is_idle(self, game: Game[Any]) -> bool:
        return not game.seated or game.touched <= self.idle_since

    def reread(self) -> None:
        """Call this after changing games behind the lobby's back."""
        self._cache.clear()

    async def _claim(self, game: Game[Any], write: Callable[[GameRow], Awaitable[bool]]) -> None:
        """Write a game, taking its channel from another that is idle or was never sent."""
        while True:
            try:
                if not await write(_row(game)):
                    raise Refusal(voice.EXPIRED)
                return
            except games.SeatTaken:
                if not (
                    freed := await games.unseat(self.db, game.channel, self.idle_since, self.clock() - UNSENT_SECONDS)
                ):
                    raise ChannelBusy from None
                self._cache.pop(freed[0], None)


def require_player(game: Game[Any], member: Member) -> None:
    if game.player != member.player:
        raise Refusal(voice.NOT_YOURS)


def require_control(game: Game[Any], member: Member) -> None:
    if game.player != member.player and not member.moderator:
        raise Refusal(voice.NOT_YOURS_TO_STOP)


def _row(game: Game[Any]) -> GameRow:
    return GameRow._make(game)._replace(mode=game.mode.name, state=game.mode.codec.dump_json(game.state).decode())


def _game(row: GameRow) -> Game[Any]:
    mode = _modes[row.mode]
    return Game._make(row)._replace(mode=mode, state=mode.codec.validate_json(row.state))
