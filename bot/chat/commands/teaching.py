"""/teach, /character, and "Who was it?"."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

import discord
from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.parts import Card, note
from bot.chat.cards.teaching import character_card, lesson_card
from bot.chat.commands import suggest
from bot.chat.incoming import Interaction
from bot.chat.routing import UNDELIVERED, Commands, handle, route
from bot.chat.stage import painter
from bot.chat.wire import CardView, Field
from bot.errors import Refusal
from bot.games import classroom, moderation, pictures, teaching
from bot.games.beliefs import beliefs
from bot.games.classroom import LESSON, DraftChange
from bot.games.drafts import Draft, Interviewer
from bot.games.guessing import grade_of
from bot.games.lobby import Game, require_player
from bot.games.theme import Theme
from bot.games.wording import LONGEST_DESCRIPTION, LONGEST_NAME, LONGEST_QUESTION, MOST_ALIASES, Details
from bot.voice import moderate
from bot.voice import teach as voice

if TYPE_CHECKING:
    from bot.chat.client import Hunch

_darkroom = ThreadPoolExecutor(1)  # one picture at a time, since each may unpack to 100 MB


@painter(LESSON)
async def paint(bot: "Hunch", game: Game[Draft], theme: Theme) -> Card:
    return lesson_card(game, theme)


@app_commands.command(description=voice.COMMANDS["teach"])
@app_commands.describe(
    theme=voice.COMMANDS["theme"],
    **{key: voice.COMMANDS[f"teach.{key}"] for key in ("name", "description", "aliases", "picture")},
)
@app_commands.autocomplete(name=suggest.characters, theme=suggest.themes)
async def teach(
    interaction: Interaction,
    name: str,
    description: str = "",
    aliases: str = "",
    picture: discord.Attachment | None = None,
    theme: str | None = None,
) -> None:
    async def begin(call: Call) -> None:
        chosen = await call.library.find(theme, call.member.server)
        known = suggest.picked_character(chosen, call.member, name)
        if suggest.picked(name) and not known:
            raise Refusal(voice.NOT_FOUND)
        who = known.id if known else Details.typed(name, description, aliases)
        await teaching.require_teacher(call.library, call.member)
        image = await _fetched(picture) if picture and not known else None
        await call.bot.stage.show(call, await classroom.begin(call.lobby, call.member, chosen, who, image))
        if known and (description or aliases or picture):
            await call.whisper(voice.KNOWN_ALREADY)

    await handle(interaction, begin)


async def _fetched(upload: discord.Attachment) -> bytes:
    if upload.size > pictures.MOST_BYTES:
        raise pictures.too_big()
    return await asyncio.get_running_loop().run_in_executor(_darkroom, pictures.reencode, await upload.read())


@route("reveal")
async def reveal(call: Call, game_id: int) -> None:
    await call.whisper(await call.bot.stage.card(await classroom.after_defeat(call.lobby, call.member, game_id)))


async def _step(call: Call, game_id: int, turn: int, change: DraftChange) -> None:
    await call.bot.stage.show(call, await classroom.step(call.lobby, call.member, game_id, turn, change))


async def _draft(call: Call, game_id: int) -> Draft:
    game = await call.lobby.get(game_id, call.member, Draft)
    require_player(game, call.member)
    return game.state


@route("lesson.search")
async def search(call: Call, game_id: int, turn: int) -> None:
    if typed := call.typed:
        old = (await _draft(call, game_id)).details
        details = Details.typed(typed[0], *((old.description, ";".join(old.aliases)) if old else ()))
        await _step(call, game_id, turn, lambda interviewer, draft: interviewer.search(draft, details))
    else:
        await call.ask(voice.SEARCH_TITLE, Field(voice.NAME_FIELD, LONGEST_NAME))


@route("lesson.choose")
async def choose(call: Call, game_id: int, turn: int) -> None:
    await _step(call, game_id, turn, lambda interviewer, draft: interviewer.choose(draft, call.choice))


@route("lesson.add")
async def add(call: Call, game_id: int, turn: int) -> None:
    await _step(call, game_id, turn, Interviewer.add_new)


@route("lesson.answer")
async def answer(call: Call, game_id: int, turn: int, hundredths: int) -> None:
    await _step(call, game_id, turn, lambda interviewer, draft: interviewer.answer(draft, grade_of(hundredths)))


@route("lesson.back")
async def back(call: Call, game_id: int, turn: int) -> None:
    await _step(call, game_id, turn, Interviewer.back)


@route("lesson.finish")
async def finish(call: Call, game_id: int, turn: int) -> None:
    await _step(call, game_id, turn, Interviewer.finish)


def detail_fields(details: Details) -> tuple[Field, ...]:
    return (
        Field(voice.NAME_FIELD, LONGEST_NAME, details.name),
        Field(voice.DESCRIPTION_FIELD, LONGEST_DESCRIPTION, details.description, required=False),
        Field(voice.ALIASES_FIELD, MOST_ALIASES * (LONGEST_NAME + 2), "; ".join(details.aliases), required=False),
    )


@route("lesson.edit")
async def edit(call: Call, game_id: int, turn: int) -> None:
    if typed := call.typed:
        await _step(call, game_id, turn, lambda interviewer, draft: interviewer.edit(draft, Details.typed(*typed[:3])))
    else:
        await call.ask(voice.DETAILS_TITLE, *detail_fields((await _draft(call, game_id)).details or Details("")))


@route("lesson.write")
async def write(call: Call, game_id: int, turn: int) -> None:
    if typed := call.typed:
        await _step(call, game_id, turn, lambda interviewer, draft: interviewer.write_question(draft, typed[0]))
    else:
        written = (await _draft(call, game_id)).own_question
        await call.ask(
            voice.QUESTION_TITLE, Field(voice.QUESTION_FIELD, LONGEST_QUESTION, written, False, voice.QUESTION_HINT)
        )


@route("lesson.confirm")
async def confirm(call: Call, game_id: int, turn: int) -> None:
    game, lost = await classroom.confirm(call.lobby, call.member, game_id, turn)
    await call.bot.stage.show(call, game)
    if lost:
        await call.bot.stage.repaint(lost)
    if game.state.outcome and game.state.outcome.kind == "pending":
        await tell_moderators(call)


async def tell_moderators(call: Call) -> None:
    """Say that something waits, without quoting it."""
    if call.member.guest or (policy := await moderation.notice_due(call.library, call.member.server)) is None:
        return
    if policy.notice_channel:
        with suppress(*UNDELIVERED):
            await call.bot.get_partial_messageable(policy.notice_channel).send(view=CardView(note(moderate.NOTICE)))
            return
    await call.post(moderate.NOTICE)


@route("report")
async def report(call: Call, lesson: int) -> None:
    await moderation.report(call.library, call.member, lesson)
    await call.whisper(voice.REPORTED_AS_GUEST if call.member.guest else voice.REPORTED)
    await tell_moderators(call)


@app_commands.command(description=voice.COMMANDS["character"])
@app_commands.describe(name=voice.COMMANDS["character.name"], theme=voice.COMMANDS["theme"])
@app_commands.autocomplete(name=suggest.characters, theme=suggest.themes)
async def character(interaction: Interaction, name: str, theme: str | None = None) -> None:
    await handle(interaction, _character, name, theme)


async def _character(call: Call, name: str, theme_name: str | None) -> None:
    member = call.member
    theme = await call.library.find(theme_name, member.server)
    if (found := suggest.picked_character(theme, member, name) or theme.names.best_match(name, member)) is None:
        raise Refusal(voice.NOT_FOUND)
    picture = await call.bot.portraits.of(theme, found.id, member.player)
    await call.whisper(character_card(theme, found, beliefs(theme, found.id, member), member, picture))


COMMANDS: Commands = (teach, character)
