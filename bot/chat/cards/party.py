"""The cards of a party."""

from collections import Counter

from discord import ButtonStyle

from bot.chat.cards.controls import stop_button, stopped_card
from bot.chat.cards.guessing import colour_of, ending_controls, outcome, prompt
from bot.chat.cards.parts import (
    NOTHING,
    Card,
    Colour,
    Markdown,
    Media,
    address,
    button,
    divider,
    mention,
    row,
    say,
    small,
    text,
)
from bot.chat.cards.subjects import portrait
from bot.games.lobby import Game
from bot.games.party import Party
from bot.games.theme import Theme
from bot.sources.catalog import Character
from bot.voice import modes as voice
from bot.voice import play

MOST_NAMED = 15


def party_card(game: Game[Party], theme: Theme, picture: Media | None) -> Card:
    if game.status == "stopped":
        return stopped_card(game)
    state, inquiry = game.state, game.state.inquiry
    join = button(
        voice.JOIN, address("party.join", game.id), ButtonStyle.secondary if state.started else ButtonStyle.primary
    )
    peek = button(voice.PEEK, address("party.peek", game.id)) if state.hidden else NOTHING
    if not state.started:
        begin = button(voice.START, address("party.begin", game.id), ButtonStyle.success)
        controls = row(
            join, begin, button(voice.SET_SECRET, address("party.hide", game.id)), peek, stop_button(game.id)
        )
        return Card([text(*_gathering(game)), divider(), controls], Colour.THINKING)
    if inquiry.ending:
        titles = {voice.BEST_INFORMED: state.best_informed(theme, state.secret), voice.CONTRARIAN: state.contrarian()}
        honours = text(*(say(title, player=mention(player)) for title, player in titles.items() if player))
        parts = [
            *outcome(theme, state, Markdown(voice.THE_PARTY), picture),
            honours,
            divider(),
            ending_controls(game, theme),
        ]
    else:
        host = say(voice.EVERYONE, host=mention(game.player))
        asked = prompt(theme, inquiry, host, address("party.vote", game.id, game.turn), picture)
        back = button(play.BACK, address("party.back", game.id, game.turn), disabled=not inquiry.steps)
        parts = [*asked, text(_tally(game)), divider(), row(join, peek, back, stop_button(game.id))]
    return Card(parts, colour_of(inquiry), (picture,))


def _gathering(game: Game[Party]) -> list[str]:
    members = list(game.state.members)
    more = voice.AND_OTHERS.format(count=len(members) - MOST_NAMED) if len(members) > MOST_NAMED else ""
    return [
        say(voice.PARTY, host=mention(game.player)),
        voice.SECRET_SET if game.state.hidden else voice.SECRET_UNSET,
        small(say(voice.PLAYING, players=Markdown(", ".join(map(mention, members[:MOST_NAMED])) + more))),
    ]


def _tally(game: Game[Party]) -> str:
    counts, awaited = Counter(game.state.votes.values()), len(game.state.awaited(game.turn))
    if not counts:
        return small(voice.NO_VOTES.format(awaited=awaited))
    votes = "  ·  ".join(f"{label} **×{counts[answer]}**" for answer, label in play.ANSWERS.items() if counts[answer])
    return voice.TALLY.format(votes=votes, voted=counts.total(), awaited=awaited, when=f"<t:{game.due or 0:.0f}:R>")


def secret_card(theme: Theme, secret: int | str, *, changeable: bool) -> Card:
    known = theme.character(secret) if isinstance(secret, int) else Character(0, secret, voice.SECRET_UNKNOWN)
    return Card(
        [
            portrait(small(voice.SECRET_IS), known or Character(0, play.GONE_NAME), None),
            text(small(voice.SECRET_WRONG) if changeable else ""),
        ],
        Colour.GUESSING,
    )
