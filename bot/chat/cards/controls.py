"""The buttons and lines that every mode's cards share."""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle

from bot.chat.cards.lobby import wish
from bot.chat.cards.parts import (
    Card,
    Part,
    address,
    button,
    mention,
    row,
    text,
)
from bot.games.lobby import Game
from bot.voice import modes
from bot.voice import play as voice
from engine.answers import Answer

MOST_WINNERS = 10
_STYLES = {Answer.YES: ButtonStyle.success, Answer.NO: ButtonStyle.danger}
_ANSWER_BUTTONS = [(label, round(100 * a), _STYLES.get(a, ButtonStyle.secondary)) for a, label in voice.ANSWERS.items()]


def answer_row(target: str, *, yes_or_no: bool = False) -> Part:
    """The five answers. Each adds its grade, in hundredths, to the target."""
    offered = _ANSWER_BUTTONS[:2] if yes_or_no else _ANSWER_BUTTONS
    return row(*(button(label, f"{target}:{grade}", style) for label, grade, style in offered))


def points_line(points: Mapping[int, int]) -> str:
    winners = [f"{mention(player)} +{got}" for player, got in sorted(points.items(), key=lambda item: -item[1]) if got]
    return modes.POINTS.format(winners=", ".join(winners[:MOST_WINNERS])) if winners else ""


def play_again(game: Game[Any], level: int = 0) -> Part:
    """It names no game, so that it works long after this one is pruned."""
    return button(voice.PLAY_AGAIN, address("again", *wish(game.mode, game.state.theme, level)), ButtonStyle.primary)


def stop_button(game_id: int) -> Part:
    return button(voice.STOP, address("stop", game_id))


def stopped_card(game: Game[Any]) -> Card:
    return Card([text(voice.STOPPED), row(play_again(game))])
