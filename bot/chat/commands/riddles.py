"""/reverse, /daily, /ask and /guess."""

from typing import TYPE_CHECKING

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.call import Call
from bot.chat.cards.parts import MOST_OPTIONS, Card
from bot.chat.cards.riddles import riddle_card, share_card, turn_line
from bot.chat.commands import seating, suggest
from bot.chat.incoming import Incoming, Interaction
from bot.chat.routing import Commands, handle, route
from bot.chat.stage import painter
from bot.chat.wire import Field
from bot.errors import Refusal
from bot.games import asking, reverse
from bot.games.lobby import Game
from bot.games.reverse import DAILY, REVERSE, RiddleChange
from bot.games.riddles import Riddle, Riddler
from bot.games.theme import Theme
from bot.games.wording import LONGEST_NAME, LONGEST_QUESTION
from bot.voice import modes as voice
from bot.voice import play

if TYPE_CHECKING:
    from bot.chat.client import Hunch

seating.register(REVERSE, reverse.start)


@painter(REVERSE)
@painter(DAILY)
async def paint(bot: "Hunch", game: Game[Riddle], theme: Theme) -> Card:
    await asking.prepare(theme)
    picture = await bot.portraits.of(theme, game.state.secret)  # asked for early, so that it is ready at the end
    return riddle_card(game, theme, picture)


@app_commands.command(name="reverse", description=voice.COMMANDS["reverse"])
@app_commands.describe(theme=voice.COMMANDS["theme"], difficulty=voice.COMMANDS["reverse.difficulty"])
@app_commands.choices(difficulty=[Choice(name=name, value=level) for level, name in enumerate(voice.LEVELS)])
@app_commands.autocomplete(theme=suggest.themes)
async def turn_round(interaction: Interaction, theme: str | None = None, difficulty: int = 0) -> None:
    await handle(interaction, seating.begin, REVERSE, theme, difficulty)


@app_commands.command(description=voice.COMMANDS["daily"])
async def daily(interaction: Interaction) -> None:
    async def todays(call: Call) -> None:
        await call.bot.stage.show(call, await reverse.todays(call.lobby, call.member))

    await handle(interaction, todays)


def _asking(text: str) -> RiddleChange:
    question = suggest.picked(text)
    return lambda riddler, riddle: riddler.ask(riddle, question) if question else riddler.ask_typed(riddle, text[:300])


def _guessing(text: str) -> RiddleChange:
    character = suggest.picked(text)
    return lambda riddler, riddle: (
        riddler.guess(riddle, character) if character else riddler.guess_typed(riddle, text[:300])
    )


async def _riddle_at(interaction: Interaction) -> tuple[Riddler, Riddle] | None:
    lobby, member = interaction.client.lobby, Incoming.behind(interaction).member
    try:
        riddle = (await reverse.current(lobby, member)).state
    except Refusal:
        return None
    return Riddler(await lobby.library.theme(riddle.theme), member), riddle


async def _questions(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if (found := await _riddle_at(interaction)) is None:
        return []
    riddler, riddle = found
    await asking.prepare(riddler.theme)
    offered = (
        asking.completions(riddler.theme, riddler.scope(riddle), typed, MOST_OPTIONS)
        if typed.strip()
        else riddle.suggested
    )
    return suggest.by_id((riddler.theme.question(question) or "", question) for question in offered)


async def _names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    found = await _riddle_at(interaction)
    return suggest.character_choices(found[0].theme, found[0].member.in_public, typed) if found else []


@app_commands.command(description=voice.COMMANDS["ask"])
@app_commands.describe(question=voice.COMMANDS["ask.question"])
@app_commands.autocomplete(question=_questions)
async def ask(interaction: Interaction, question: str) -> None:
    await handle(interaction, _by_command, _asking(question))


@app_commands.command(description=voice.COMMANDS["guess"])
@app_commands.describe(name=voice.COMMANDS["guess.name"])
@app_commands.autocomplete(name=_names)
async def guess(interaction: Interaction, name: str) -> None:
    await handle(interaction, _by_command, _guessing(name))


async def _by_command(call: Call, change: RiddleChange) -> None:
    game = await reverse.move(call.lobby, call.member, (await reverse.current(call.lobby, call.member)).id, change)
    if game.mode is DAILY:
        await call.whisper(await call.bot.stage.card(game))
    elif call.bot.stage.can_repaint(game):
        await call.whisper(turn_line(await call.library.theme(game.state.theme), game.state.turns[-1]))
        await call.bot.stage.repaint(game)
    else:
        await call.bot.stage.post(call, game)


async def _by_click(call: Call, game_id: int, change: RiddleChange, turn: int | None = None) -> None:
    await call.bot.stage.show(call, await reverse.move(call.lobby, call.member, game_id, change, turn))


@route("riddle.pick")
async def pick(call: Call, game_id: int, turn: int, place: int) -> None:
    def suggested(riddler: Riddler, riddle: Riddle) -> Riddle:
        return riddler.ask(riddle, riddle.suggested[place] if place < len(riddle.suggested) else 0)

    await _by_click(call, game_id, suggested, turn)


@route("riddle.hint")
async def hint(call: Call, game_id: int, turn: int) -> None:
    await _by_click(call, game_id, Riddler.hint, turn)


@route("riddle.ask")
async def ask_own(call: Call, game_id: int) -> None:
    if typed := call.typed:
        await _by_click(call, game_id, _asking(typed[0]))
    else:
        await call.ask(voice.ASK_OWN, Field(voice.QUESTION_FIELD, LONGEST_QUESTION))


@route("riddle.guess")
async def name_it(call: Call, game_id: int) -> None:
    if typed := call.typed:
        await _by_click(call, game_id, _guessing(typed[0]))
    else:
        await call.ask(voice.GUESS, Field(voice.NAME_FIELD, LONGEST_NAME))


@route("riddle.concede")
async def concede(call: Call, game_id: int) -> None:
    await call.bot.stage.show(call, await reverse.give_up(call.lobby, call.member, game_id))


@route("daily.share")
async def share(call: Call, game_id: int) -> None:
    game = await call.lobby.get(game_id, call.member, Riddle)
    if game.mode is not DAILY or game.status != "over":
        raise Refusal(play.UNKNOWN_BUTTON)
    await call.post(share_card(game))


COMMANDS: Commands = (turn_round, daily, ask, guess)
