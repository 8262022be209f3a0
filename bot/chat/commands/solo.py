"""/play and its buttons."""

import asyncio
from typing import TYPE_CHECKING

from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.chart import chart
from bot.chat.cards.parts import Card, Media, say
from bot.chat.cards.report import report_card
from bot.chat.cards.solo import peek_card, solo_card
from bot.chat.commands import seating, suggest
from bot.chat.incoming import Interaction
from bot.chat.routing import Commands, handle, route
from bot.chat.stage import painter
from bot.chat.wire import Field
from bot.games import hindsight, solo
from bot.games.guessing import Inquiry, grade_of
from bot.games.lobby import Game, require_player
from bot.games.rounds import Round
from bot.games.solo import SOLO, Solo
from bot.games.theme import Theme
from bot.games.wording import LONGEST_NAME
from bot.voice import modes
from bot.voice import play as voice
from engine.game import Ask, Guess

if TYPE_CHECKING:
    from bot.chat.client import Hunch

FETCH_PICTURE_FROM = 0.3

seating.register(SOLO, lambda lobby, member, theme, _: solo.start(lobby, member, theme))


async def picture_for(bot: "Hunch", theme: Theme, inquiry: Inquiry) -> Media | None:
    match inquiry.move:
        case Guess(character):
            return await bot.portraits.of(theme, character)
        case Ask(_, leader, confidence) if leader and confidence >= FETCH_PICTURE_FROM:
            bot.portraits.prepare(theme, leader)
    return None


@painter(SOLO)
async def paint(bot: "Hunch", game: Game[Solo], theme: Theme) -> Card:
    return solo_card(game, theme, await picture_for(bot, theme, game.state.inquiry))


@app_commands.command(description=voice.COMMANDS["play"])
@app_commands.describe(theme=voice.COMMANDS["play.theme"])
@app_commands.autocomplete(theme=suggest.themes)
async def play(interaction: Interaction, theme: str | None = None) -> None:
    await handle(interaction, seating.begin, SOLO, theme)


@route("answer")
async def answer(call: Call, game_id: int, turn: int, hundredths: int) -> None:
    await _moved(call, await solo.answer(call.lobby, call.member, game_id, turn, grade_of(hundredths)))


@route("back")
async def back(call: Call, game_id: int, turn: int) -> None:
    await _moved(call, await solo.back(call.lobby, call.member, game_id, turn))


async def _moved(call: Call, game: Game[Solo]) -> None:
    await call.bot.stage.show(call, game)
    theme, subject = await call.library.theme(game.state.theme), game.state.inquiry.subject
    if game.status == "open" and subject and theme.is_private(subject):
        await peek(call, game.id)


@route("peek")
async def peek(call: Call, game_id: int) -> None:
    game = await call.lobby.get(game_id, call.member, Solo)
    require_player(game, call.member)
    theme, subject = await call.library.theme(game.state.theme), game.state.inquiry.subject or 0
    await call.whisper(peek_card(theme, subject, game.player, await call.bot.portraits.of(theme, subject, game.player)))


@route("bet")
async def bet(call: Call, game_id: int) -> None:
    if typed := call.typed:
        character, left = await solo.bet(call.lobby, call.member, game_id, typed[0])
        await call.whisper(say(modes.BET_PLACED, name=character.name, left=left))
    else:
        solo.bets_left(await call.lobby.get(game_id, call.member, Solo), call.member)
        await call.ask(modes.BET_TITLE, Field(modes.NAME_FIELD, LONGEST_NAME))


@route("review")
async def review(call: Call, game_id: int) -> None:
    await call.whisper(await _report(call, await call.lobby.get(game_id, call.member, Round)))


@route("rule")
async def rule(call: Call, game_id: int, question: int, insist: int) -> None:
    await call.show(
        await _report(call, await hindsight.rule(call.lobby, call.member, game_id, question, insist=bool(insist)))
    )


async def _report(call: Call, game: Game[Round]) -> Card:
    theme = await call.library.theme(game.state.theme)
    found = hindsight.report(theme, game)
    drawn = await asyncio.to_thread(chart, list(found.courses.values())) if found.courses else None
    return report_card(game, theme, found, call.member.player, Media.attached("chart.png", drawn) if drawn else None)


COMMANDS: Commands = (play,)
