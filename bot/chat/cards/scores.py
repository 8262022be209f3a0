"""The leaderboard, and a player's stats."""

from bot.chat.cards.parts import Card, Colour, Markdown, bullets, mention, say, small, text
from bot.games.scoring import Standings, Stats
from bot.voice import modes as voice
from bot.voice.play import counted


def leaderboard_card(standings: Standings, *, all_time: bool) -> Card:
    ranks = [*voice.MEDALS, *(Markdown(f"`{n}`") for n in range(len(voice.MEDALS) + 1, len(standings.leaders) + 1))]
    lines: list[str] = [
        say(voice.LEADER, rank=rank, player=mention(player), points=points)
        for rank, (player, points) in zip(ranks, standings.leaders, strict=False)
    ]
    own = (
        small(voice.YOUR_RANK.format(rank=standings.own[0], points=counted(standings.own[1], "point")))
        if standings.own
        else ""
    )
    return Card([text(voice.LEADERBOARD[all_time], *(lines or [voice.NO_SCORES]), own)], Colour.GUESSING)


def stats_card(stats: Stats) -> Card:
    records = [
        template.format(games=counted(record.played, "game"), won=record.won)
        for mode, template in voice.RECORDS.items()
        if (record := stats.records.get(mode))
    ]
    streaks = [voice.STREAKS.format(streak=stats.streak, best=stats.best_streak)] if stats.best_streak else []
    played, won, questions = stats.bot
    mine = voice.NO_GAMES
    if played:
        mine = voice.MY_STATS.format(
            won=won, games=counted(played, "game"), share=won / played, questions=questions / played
        )
    yours = text(voice.YOUR_STATS.format(points=counted(stats.points, "point")), bullets(records + streaks))
    return Card([yours, text(mine)], Colour.THINKING)
