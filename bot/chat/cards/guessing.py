"""The cards of a game in which the bot guesses."""

from typing import Any

from discord import ButtonStyle

from bot.chat.cards.controls import answer_row, play_again, points_line
from bot.chat.cards.parts import (
    NOTHING,
    Colour,
    Markdown,
    Media,
    Part,
    address,
    bullets,
    button,
    heading,
    row,
    say,
    small,
    text,
)
from bot.chat.cards.subjects import about, portrait, shown_character, shown_question
from bot.games.guessing import Ending, Inquiry
from bot.games.library import theme_name
from bot.games.lobby import Game
from bot.games.rounds import Round
from bot.games.theme import Theme
from bot.voice import play as voice
from engine.game import GUESSES, Ask, GiveUp, Guess
from engine.steps import Answered, Rejected

TIMID_BELOW = 0.5


def last_step(theme: Theme, inquiry: Inquiry, who: Markdown) -> Markdown:
    match inquiry.steps[-1:]:
        case (Answered(question, answer),):
            return say(
                voice.LAST_ANSWER,
                player=who,
                question=shown_question(theme, question),
                answer=voice.answer_name(answer),
            )
        case (Rejected(character),):
            return say(voice.LAST_MISS, player=who, name=shown_character(theme, character).name)
    return say(voice.OPENING, player=who, invitation=voice.invitation(theme_name(theme.key)))


def prompt(theme: Theme, inquiry: Inquiry, who: Markdown, target: str, picture: Media | None) -> list[Part]:
    """The question or guess on the table, and the buttons that answer it."""
    match inquiry.move:
        case Ask(question, _, confidence):
            progress = f"{voice.QUESTION.format(number=len(inquiry.answers) + 1)} · {voice.mood(confidence)}"
            asked = text(
                f"-# {progress}", heading(shown_question(theme, question)), small(last_step(theme, inquiry, who))
            )
            return [asked, answer_row(target)]
        case Guess(character, confidence):
            lead = voice.GUESS[inquiry.misses] if confidence >= TIMID_BELOW or inquiry.misses else voice.TIMID_GUESS
            percent = min(max(round(100 * confidence), 1), 99)
            odds = say(voice.GUESS_NOTE, player=who, percent=percent, number=inquiry.misses + 1, guesses=GUESSES)
            return [
                portrait(lead, shown_character(theme, character), picture),
                text(small(odds)),
                answer_row(target, yes_or_no=True),
            ]
    return []


def outcome(theme: Theme, state: Round, who: Markdown, picture: Media | None) -> list[Part]:
    inquiry, points = state.inquiry, points_line(state.points)
    questions = voice.counted(len(inquiry.answers), "question")
    match inquiry.move:
        case Guess(character):
            guessed = portrait(f"**{voice.WON[inquiry.misses]}**", shown_character(theme, character), picture)
            return [guessed, text(points, small(say(voice.WON_NOTE, player=who, questions=questions)))]
        case GiveUp(candidates):
            names = [found.name for one in candidates if (found := shown_character(theme, one)).id]
            ideas = f"{voice.NEAREST}\n{bullets(names)}" if names else voice.NO_IDEAS
            if state.secret is not None:
                revealed = shown_character(theme, state.secret)
                ideas = say(voice.IT_WAS, name=revealed.name) if revealed.id else voice.IT_WAS_PRIVATE
            return [
                text(heading(voice.LOST), ideas),
                text(points, small(say(voice.LOST_NOTE, player=who, questions=questions))),
            ]
    return []


def ending_controls(game: Game[Any], theme: Theme, *extra: Part) -> Part:
    state: Round = game.state
    unrevealed = state.secret is None and state.inquiry.ending is Ending.LOST
    return row(
        button(voice.WHO_WAS_IT, address("reveal", game.id), ButtonStyle.success) if unrevealed else NOTHING,
        play_again(game),
        button(voice.GAME_REPORT, address("review", game.id), disabled=not state.inquiry.answers),
        about(theme, shown_character(theme, state.secret)) if state.secret else NOTHING,
        *extra,
    )


def colour_of(inquiry: Inquiry) -> Colour:
    if inquiry.ending:
        return Colour.WON if inquiry.ending is Ending.WON else Colour.LOST
    return Colour.GUESSING if isinstance(inquiry.move, Guess) else Colour.THINKING
