"""The cards of a game in which the bot guesses."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from discord import ButtonStyle

from bot.chat.cards.lobby import wish
from bot.chat.cards.parts import (
    NOTHING,
    Card,
    Colour,
    Markdown,
    Media,
    Part,
    address,
    beside,
    bullets,
    button,
    heading,
    link,
    mention,
    plain,
    row,
    say,
    small,
    text,
    thumbnail,
)
from bot.games.guessing import Ending, Inquiry
from bot.games.library import theme_name
from bot.games.lobby import Game
from bot.games.rounds import Round
from bot.games.theme import Theme
from bot.sources.catalog import Character
from bot.voice import modes
from bot.voice import play as voice
from engine.answers import Answer
from engine.game import GUESSES, Ask, GiveUp, Guess
from engine.steps import Answered, Rejected

TIMID_BELOW = 0.5
MOST_WINNERS = 10
_STYLES = {Answer.YES: ButtonStyle.success, Answer.NO: ButtonStyle.danger}
_ANSWER_BUTTONS = [(label, round(100 * a), _STYLES.get(a, ButtonStyle.secondary)) for a, label in voice.ANSWERS.items()]


def answer_row(target: str, *, yes_or_no: bool = False) -> Part:
    """The five answers. Each adds its grade, in hundredths, to the target."""
    offered = _ANSWER_BUTTONS[:2] if yes_or_no else _ANSWER_BUTTONS
    return row(*(button(label, f"{target}:{grade}", style) for label, grade, style in offered))


def shown_character(theme: Theme, character: int, viewer: int | None = None) -> Character:
    """A character as this viewer, or with None the whole channel, may see it."""
    if theme.is_private(character, viewer):
        return Character(0, voice.PRIVATE_NAME, voice.PRIVATE_NOTE)
    return theme.character(character) or Character(0, voice.GONE_NAME)


def shown_question(theme: Theme, question: int, viewer: int | None = None) -> str:
    return (
        voice.PRIVATE_QUESTION
        if theme.is_private(question, viewer)
        else theme.question(question) or voice.GONE_QUESTION
    )


def portrait(lead: str, character: Character, picture: Media | None) -> Part:
    words = text(lead, heading(character.name), plain(character.description))
    return beside(words, thumbnail(picture)) if picture else words


def report_button(theme: Theme, subject: int) -> Part:
    """Only what was taught in a server has moderators to report it to."""
    lesson = theme.lessons.get(subject)
    return (
        button(voice.REPORT, address("report", subject))
        if lesson and lesson.live and (lesson.server or 0) > 0
        else NOTHING
    )


def about(theme: Theme, character: Character) -> Part:
    """A way to report a taught character, or to read up on a bundled one."""
    if character.id in theme.lessons:
        return report_button(theme, character.id)
    url = f"https://en.wikipedia.org/wiki/{quote(character.wikipedia.replace(' ', '_'))}"
    return link(voice.WIKIPEDIA, url) if character.wikipedia and len(url) <= 512 else NOTHING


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


def points_line(points: Mapping[int, int]) -> str:
    winners = [f"{mention(player)} +{got}" for player, got in sorted(points.items(), key=lambda item: -item[1]) if got]
    return modes.POINTS.format(winners=", ".join(winners[:MOST_WINNERS])) if winners else ""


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


def play_again(game: Game[Any], level: int = 0) -> Part:
    """It names no game, so that it works long after this one is pruned."""
    return button(voice.PLAY_AGAIN, address("again", *wish(game.mode, game.state.theme, level)), ButtonStyle.primary)


def stop_button(game_id: int) -> Part:
    return button(voice.STOP, address("stop", game_id))


def stopped_card(game: Game[Any]) -> Card:
    return Card([text(voice.STOPPED), row(play_again(game))])
