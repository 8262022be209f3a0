"""Points, and what earns none."""

from dataclasses import dataclass

from bot.games.guessing import Inquiry
from bot.games.library import Library
from bot.games.people import Member
from bot.games.theme import Theme
from bot.ids import stable_id
from bot.store import daily, scores
from bot.store.scores import Record
from engine.evidence import is_candid
from engine.steps import Rejected

DAY = 24 * 60 * 60
GUESSED, STUMPED, FOR_RARITY = 2, 10, 20
LEADERS = 10


@dataclass(frozen=True)
class Standings:
    leaders: list[tuple[int, int]]  # players and points
    own: tuple[int, int] | None  # rank and points


@dataclass(frozen=True)
class Stats:
    points: int
    records: dict[str, Record]
    bot: Record
    streak: int
    best_streak: int


def day_of(moment: float) -> int:
    return int(moment // DAY)


def week_of(moment: float) -> int:
    """Weeks begin on Monday, UTC."""
    return (day_of(moment) + 3) // 7


def worth(theme: Theme, inquiry: Inquiry, secret: int, *, stumped: bool) -> int:
    """What a game about this character earns whoever answered, which is nothing if they lied."""
    row = theme.knowledge.row(secret)
    if row is None or Rejected(secret) in inquiry.steps or not is_candid(theme.knowledge, row, inquiry.answers):
        return 0
    return STUMPED + round(FOR_RARITY * theme.knowledge.rarity(row)) if stumped else GUESSED


async def pay(
    library: Library, theme: Theme, server: int, player: int, points: int, character: int, purse: str | None = ""
) -> int:
    """The points actually given: a character pays each player once from each purse, and never its own teacher.

    With no purse, it pays every time.
    """
    own = character in theme.lessons and theme.lessons[character].author == player
    if not points or own or theme.character(character) is None:
        return 0
    if purse is not None and not await scores.claim(library.db, server, player, stable_id(purse, str(character))):
        return 0
    await scores.add_points(library.db, server, week_of(library.clock()), player, points)
    return points


async def standings(library: Library, member: Member, *, all_time: bool) -> Standings:
    place = library.db, member.server, scores.ALL_TIME if all_time else week_of(library.clock())
    return Standings(await scores.leaders(*place, LEADERS), await scores.standing(*place, member.player))


async def stats(library: Library, member: Member) -> Stats:
    db, server = library.db, member.server
    _, points = await scores.standing(db, server, scores.ALL_TIME, member.player) or (0, 0)
    bots = (await scores.records(db, server, scores.BOT)).values()
    habit = await daily.habit(db, member.player)
    records, streak = await scores.records(db, server, member.player), habit.streak_on(day_of(library.clock()))
    return Stats(points, records, Record(*map(sum, zip(*bots, strict=True))), streak, habit.best)
