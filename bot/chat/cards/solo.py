"""The cards of a solo game."""

from bot.chat.cards.controls import stop_button, stopped_card
from bot.chat.cards.guessing import colour_of, ending_controls, outcome, prompt
from bot.chat.cards.parts import (
    NOTHING,
    Card,
    Colour,
    Media,
    address,
    button,
    divider,
    heading,
    mention,
    row,
    small,
    text,
)
from bot.chat.cards.subjects import portrait, report_button, shown_character, shown_question
from bot.games.lobby import Game
from bot.games.solo import Solo
from bot.games.theme import Theme
from bot.voice import modes
from bot.voice import play as voice


def solo_card(game: Game[Solo], theme: Theme, picture: Media | None) -> Card:
    if game.status == "stopped":
        return stopped_card(game)
    inquiry, who, subject = game.state.inquiry, mention(game.player), game.state.inquiry.subject or 0
    peek = button(voice.SHOW_ME, address("peek", game.id)) if theme.is_private(subject) else NOTHING
    if inquiry.ending:
        parts, controls = outcome(theme, game.state, who, picture), ending_controls(game, theme, peek)
    else:
        parts = prompt(theme, inquiry, who, address("answer", game.id, game.turn), picture)
        controls = row(
            button(voice.BACK, address("back", game.id, game.turn), disabled=not inquiry.steps),
            stop_button(game.id),
            button(modes.I_KNOW_IT, address("bet", game.id)) if game.server > 0 or game.guest else NOTHING,
            peek or report_button(theme, subject),
        )
    return Card([*parts, divider(), controls], colour_of(inquiry), (picture,))


def peek_card(theme: Theme, subject: int, viewer: int, picture: Media | None) -> Card:
    """A lesson's text, for its author alone."""
    if theme.question(subject):
        return Card(
            [text(heading(shown_question(theme, subject, viewer), 3), small(voice.PRIVATE_NOTE))], Colour.THINKING
        )
    shown = portrait("", shown_character(theme, subject, viewer), picture)
    return Card([shown, text(small(voice.PRIVATE_NOTE))], Colour.GUESSING, (picture,))
