"""The cards of /reverse and /daily. Until the end, nothing on them depends on the secret but its answers."""

from datetime import date, timedelta

from discord import ButtonStyle

from bot.chat.cards.controls import play_again, points_line
from bot.chat.cards.parts import (
    Card,
    Colour,
    Markdown,
    Media,
    address,
    beside,
    button,
    divider,
    mention,
    plain,
    row,
    say,
    small,
    text,
)
from bot.chat.cards.subjects import portrait, shown_character, shown_question
from bot.games.library import theme_name
from bot.games.lobby import Game
from bot.games.riddles import HINT_COST, QUESTIONS, Riddle, Turn, may_hint
from bot.games.theme import Theme
from bot.sources.catalog import DEFAULT_THEME
from bot.text import clip
from bot.voice import modes as voice
from bot.voice.play import counted

MOST_LOG_CHARACTERS = 2200


def riddle_card(game: Game[Riddle], theme: Theme, picture: Media | None) -> Card:
    riddle = game.state
    if game.status != "open":
        return _ending(game, theme, picture)
    name = theme_name(theme.key)
    what = voice.SOMEONE if name == DEFAULT_THEME else say(voice.ONE_OF, theme=name)
    label = voice.DAILY_LABEL.format(date=_date(riddle.day)) if riddle.day else voice.LEVELS[riddle.level]
    standing = say(
        voice.STANDING,
        label=label,
        questions=counted(riddle.left, "question"),
        candidates=counted(riddle.remaining, "candidate"),
    )
    offers = [
        beside(
            text(plain(shown_question(theme, question))),
            button(voice.ASK, address("riddle.pick", game.id, game.turn, place)),
        )
        for place, question in enumerate(riddle.suggested)
    ]
    hints = may_hint(riddle) and len(theme.knowledge.signature_columns) > 0
    controls = row(
        button(voice.GUESS, address("riddle.guess", game.id), ButtonStyle.success),
        button(voice.ASK_OWN, address("riddle.ask", game.id), ButtonStyle.primary, disabled=not riddle.left),
        button(voice.HINT.format(cost=HINT_COST), address("riddle.hint", game.id, game.turn), disabled=not hints),
        button(voice.GIVE_UP, address("riddle.concede", game.id)),
    )
    top = text(
        say(voice.RIDDLE, what=what), small(standing), *_log(theme, riddle), "" if riddle.left else voice.LAST_GUESS
    )
    return Card([top, divider(), *offers, controls], Colour.THINKING)


def turn_line(theme: Theme, turn: Turn) -> str:
    if turn.kind == "guess":
        return voice.RIGHT if turn.answer else say(voice.WRONG_GUESS, name=shown_character(theme, turn.subject).name)
    question = clip(shown_question(theme, turn.subject), 200)
    template = voice.HINTED if turn.kind == "hint" else voice.ASKED
    return say(template, mark=voice.MARKS[turn.answer], question=question, answer=voice.REPLIES[turn.answer])


def _log(theme: Theme, riddle: Riddle) -> list[str]:
    lines = [turn_line(theme, turn) for turn in riddle.turns]
    while sum(map(len, lines)) > MOST_LOG_CHARACTERS:
        del lines[0]
    hidden = len(riddle.turns) - len(lines)
    return [small(voice.EARLIER.format(count=hidden)) if hidden else "", *lines]


def _ending(game: Game[Riddle], theme: Theme, picture: Media | None) -> Card:
    riddle = game.state
    winner = riddle.turns[-1].player if riddle.solved else 0
    lead = say(voice.SOLVED, player=mention(winner)) if riddle.solved else voice.UNSOLVED
    score = (
        ""
        if riddle.par is None
        else say(voice.PAR, questions=counted(min(riddle.used, QUESTIONS), "question"), par=riddle.par)
    )
    streak = say(voice.STREAK, days=counted(riddle.streak, "day")) if riddle.streak else ""
    share = button(voice.SHARE, address("daily.share", game.id), ButtonStyle.primary)
    parts = [
        portrait(lead, shown_character(theme, riddle.secret), picture),
        text(_grid(riddle) if riddle.day else "", streak, points_line({winner: riddle.points}), small(score)),
        divider(),
        row(share if riddle.day else play_again(game, riddle.level)),
    ]
    return Card(parts, Colour.WON if riddle.solved else Colour.LOST, (picture,))


def share_card(game: Game[Riddle]) -> Card:
    riddle = game.state
    values = {"date": _date(riddle.day or 0), "grid": _grid(riddle), "score": riddle.used if riddle.solved else "X"}
    return Card(
        [text(say(voice.SHARED, player=mention(game.player), questions=QUESTIONS, par=riddle.par, **values))],
        Colour.WON,
    )


def _grid(riddle: Riddle) -> Markdown:
    """The kinds of move only: even a first yes or no would tell others something."""
    kinds = ("solved" if turn.kind == "guess" and turn.answer else turn.kind for turn in riddle.turns if turn.cost)
    return Markdown("".join(voice.GRID[kind] for kind in kinds))


def _date(day: int) -> str:
    return (date(1970, 1, 1) + timedelta(day)).isoformat()
