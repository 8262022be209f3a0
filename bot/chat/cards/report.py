"""The game report."""

from bot.chat.cards.chart import SERIES
from bot.chat.cards.parts import (
    Card,
    Colour,
    Media,
    Part,
    address,
    bullets,
    button,
    divider,
    heading,
    image,
    row,
    say,
    small,
    text,
)
from bot.chat.cards.subjects import shown_character, shown_question
from bot.games.guessing import Ending
from bot.games.lobby import Game
from bot.games.rounds import Round
from bot.games.theme import Theme
from bot.text import clip
from bot.voice import play as voice
from engine.review import Review
from engine.steps import Answered

MOST_LISTED = 4
LEAST_LIFT = 1.3


def report_card(game: Game[Round], theme: Theme, review: Review, viewer: int, chart: Media | None) -> Card:
    def worded(template: str, step: Answered, **values: object) -> str:
        question = clip(shown_question(theme, step.question, viewer), 160)
        return say(template, question=question, answer=voice.answer_name(step.answer), **values)

    won = game.state.inquiry.ending is Ending.WON
    parts: list[Part] = [text(heading(voice.REPORT_TITLE if won else voice.REPORT_TITLE_LOST))]
    if chart:
        names = (shown_character(theme, character, viewer).name for character in review.courses)
        legend = "  ".join(f"{mark} {name}" for (_, mark), name in zip(SERIES, names, strict=False))
        parts += [image(chart, voice.CHART), text(small(legend))]
    lifts = sorted((item for item in review.lifts.items() if item[1] >= LEAST_LIFT), key=lambda item: -item[1])
    if lines := [worded(voice.MATTERED_LINE, step, factor=f"{lift:.1f}") for step, lift in lifts[:MOST_LISTED]]:
        parts.append(text(voice.MATTERED, bullets(lines)))
    if review.lifts:
        clear = voice.ALL_SETTLED if game.state.settled else voice.NO_DIFFERENCES
        parts += [divider(), text(voice.DIFFERED if review.differences else clear)]
    for step in review.differences[:MOST_LISTED]:
        parts.append(text(worded(voice.DIFFERENCE, step, expected=voice.answer_name(1 - round(step.answer)))))
        if viewer == game.player:
            rulings = enumerate((voice.MY_MISTAKE, voice.YOURE_WRONG))
            parts.append(
                row(*(button(label, address("rule", game.id, step.question, insist)) for insist, label in rulings))
            )
    return Card(parts, Colour.THINKING, (chart,))
