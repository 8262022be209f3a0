"""The cards of /letters."""

from discord import ButtonStyle

from bot.chat.cards.controls import play_again, points_line, stop_button, stopped_card
from bot.chat.cards.parts import Card, Colour, Media, address, button, divider, row, say, small, text
from bot.chat.cards.subjects import portrait, shown_character
from bot.games.letters import Spelling
from bot.games.lobby import Game
from bot.games.theme import Theme
from bot.voice import modes as voice
from engine.letters import ALPHABET


def letters_card(game: Game[Spelling], theme: Theme, picture: Media | None) -> Card:
    if game.status == "stopped":
        return stopped_card(game)
    state, (ours, bots) = game.state, game.state.totals
    if game.status == "over":
        count = len(state.found)
        verdict = voice.LETTERS_DRAWN if ours == bots else voice.LETTERS_WON if ours < bots else voice.LETTERS_LOST
        result = voice.LETTER_RESULT.format(
            ours=ours / count, bots=bots / count, bits=sum(f.bits for f in state.found) / count
        )
        shown = portrait(verdict, shown_character(theme, state.secret), picture)
        parts = [shown, text(result, points_line(state.points)), divider(), row(play_again(game))]
        return Card(parts, Colour.WON if ours <= bots else Colour.LOST, (picture,))
    so_far = _capitals(state.name[: len(state.found)])
    last = [say(voice.LAST_LETTER, letter=so_far[-1], ours=f.guesses, bots=f.bot_guesses) for f in state.found[-1:]]
    keys = [
        button(
            _capitals(letter),
            address("letter", game.id, game.turn, number),
            ButtonStyle.danger if letter in state.missed else ButtonStyle.secondary,
            disabled=letter in state.missed,
        )
        for number, letter in enumerate(ALPHABET)
    ] + [stop_button(game.id)]
    top = text(small(voice.SPELL), f"## `{so_far}…`", *last, small(voice.SCORE.format(ours=ours, bots=bots)))
    return Card([top, *(row(*keys[start : start + 5]) for start in range(0, len(keys), 5))], Colour.THINKING)


def _capitals(letters: str) -> str:
    return letters.upper().replace(" ", voice.SPACE)
