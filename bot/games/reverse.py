"""Riddles as stored games: a channel's /reverse, and each player's /daily."""

from collections.abc import Callable
from dataclasses import replace

from bot.errors import Refusal
from bot.games import asking, scoring
from bot.games.lobby import Game, Lobby, Mode, require_control
from bot.games.people import Member
from bot.games.riddles import Level, Riddle, Riddler, draw
from bot.games.theme import Theme
from bot.sources.catalog import DEFAULT_THEME
from bot.store import daily, scores
from bot.voice import modes as voice

REVERSE = Mode("reverse", Riddle, public=True, communal=True)
DAILY = Mode("daily", Riddle, public=False, roaming=True)
POINTS_A_LEVEL = 5
NO_REPEAT_DAYS = 200

RiddleChange = Callable[[Riddler, Riddle], Riddle]


async def start(lobby: Lobby, member: Member, theme: Theme, level: int) -> Game[Riddle]:
    chosen = Level(min(level, Level.HARD))
    return await lobby.create(REVERSE, member, Riddler(theme, member).pose(draw(theme, chosen), chosen))


async def todays(lobby: Lobby, member: Member) -> Game[Riddle]:
    """The player's one game of the day, begun now if need be."""
    db, today, theme = lobby.db, scoring.day_of(lobby.clock()), await lobby.library.theme(DEFAULT_THEME)
    async with db.transaction():
        habit = await daily.habit(db, member.player)
        if habit.day == today:
            return await lobby.get(habit.game, member, Riddle)
        lately = await daily.secrets_since(db, today - min(NO_REPEAT_DAYS, len(theme.names.by_fame) // 2))
        if theme.character(secret := lately.get(today, 0)) is None:
            secret = draw(theme, Level.EASY, lambda character: character not in lately.values())
            await daily.set_secret(db, today, secret)
        game = await lobby.create(DAILY, member, Riddler(theme, member).pose(secret, Level.EASY, today))
        await daily.set_habit(db, member.player, habit._replace(day=today, game=game.id))
        return game


async def current(lobby: Lobby, member: Member) -> Game[Riddle]:
    """What /ask and /guess are about.

    An unfinished daily comes first, so that a guess at it is never shown to the channel, unless the
    player is taking part in a riddle being played here.
    """
    here = await lobby.occupant(member, anyones=True)
    riddle = here if here and here.mode is REVERSE else None
    if (
        riddle
        and not lobby.is_idle(riddle)
        and member.player in (riddle.player, *(t.player for t in riddle.state.turns))
    ):
        return riddle
    habit = await daily.habit(lobby.db, member.player)
    if (
        habit.day == scoring.day_of(lobby.clock())
        and (game := await lobby.get(habit.game, member, Riddle)).status == "open"
    ):
        return game
    if riddle is None:
        raise Refusal(voice.NO_RIDDLE)
    return riddle


async def give_up(lobby: Lobby, member: Member, game_id: int) -> Game[Riddle]:
    require_control(await lobby.get(game_id, member, Riddle), member)
    return await move(lobby, member, game_id, Riddler.concede)


async def move(
    lobby: Lobby, member: Member, game_id: int, change: RiddleChange, turn: int | None = None
) -> Game[Riddle]:
    """A button gives its turn, so that a double click counts once. What is typed applies whenever it arrives."""
    async with lobby.hold(game_id, member, Riddle) as game:
        if turn is None and game.status != "open":
            raise Refusal(voice.TOO_LATE)
        if turn is not None and not game.awaits(turn):
            return game
        if game.state.day not in (None, scoring.day_of(lobby.clock())):
            raise Refusal(voice.YESTERDAYS)
        theme = await lobby.library.theme(game.state.theme)
        await asking.prepare(theme)
        riddle = change(Riddler(theme, member), game.state)
        if riddle.par is None:
            return await lobby.advance(game, riddle)
        async with lobby.db.transaction():
            return await lobby.advance(game, await _settle(lobby, theme, member, game.mode, riddle), over=True)


async def _settle(lobby: Lobby, theme: Theme, member: Member, mode: Mode[Riddle], riddle: Riddle) -> Riddle:
    db, server, winner = lobby.db, member.server, member.player if riddle.solved else None
    players = {turn.player for turn in riddle.turns if turn.player} | {member.player}
    await scores.add_results(db, server, mode.name, riddle.used, {player: player == winner for player in players})
    due = POINTS_A_LEVEL * (riddle.level + 1) + riddle.left // 2 if winner else 0
    purse = None if riddle.day else f"{mode.name} "  # a daily is played once anyway
    riddle = replace(
        riddle, points=await scoring.pay(lobby.library, theme, server, member.player, due, riddle.secret, purse)
    )
    if riddle.day is None:
        return riddle
    habit = await daily.habit(db, member.player)
    streak = habit.streak_on(riddle.day) + 1 if winner else 0
    await daily.set_habit(
        db, member.player, habit._replace(solved=riddle.day, streak=streak, best=max(habit.best, streak))
    )
    return replace(riddle, streak=streak)
