"""/review: the queue of lessons that wait for a moderator."""

from discord import app_commands

from bot.chat.call import Call
from bot.chat.cards.moderation import review_card
from bot.chat.cards.parts import note
from bot.chat.commands.teaching import detail_fields
from bot.chat.incoming import Interaction
from bot.chat.routing import Commands, handle, route
from bot.chat.wire import Field
from bot.games import moderation
from bot.games.drafts import MATCHES
from bot.games.names import NEAR_MATCH
from bot.games.wording import LONGEST_NAME, LONGEST_QUESTION, Details
from bot.voice import moderate as voice
from bot.voice import teach


@app_commands.command(description=voice.COMMANDS["review"])
@app_commands.guild_only()
async def review(interaction: Interaction) -> None:
    await handle(interaction, show, 0)


@route("lessons.show")
async def show(call: Call, place: int) -> None:
    await _show(call, place)


async def _show(call: Call, place: int, lesson_id: int = 0, query: str = "") -> None:
    """The lesson at a place in the queue, with those it could be merged into."""
    if not (waiting := await moderation.queue(call.library, call.member)):
        await call.show(note(voice.ALL_REVIEWED))
        return
    place = next((number for number, one in enumerate(waiting) if one.id == lesson_id), place % len(waiting))
    lesson = waiting[place]
    theme = await call.library.theme(lesson.theme)
    found = (
        theme.names.search(query or lesson.text, call.member.in_public, MATCHES) if lesson.kind == "character" else []
    )
    lookalikes = [one for one, likeness in found if one.id != lesson.id and (query or likeness >= NEAR_MATCH)]
    await call.show(review_card(waiting, place, lookalikes, await call.bot.portraits.uploaded(lesson.id)))
    if query and not lookalikes:
        await call.whisper(teach.NOT_FOUND)


@route("lessons.approve")
async def approve(call: Call, lesson: int, place: int) -> None:
    await moderation.approve(call.library, call.member, lesson)
    await _show(call, place)


@route("lessons.reject")
async def reject(call: Call, lesson: int, place: int) -> None:
    moderation.require_moderator(call.member)
    await moderation.delete(call.library, call.member, lesson)
    await _show(call, place)


@route("lessons.edit")
async def edit(call: Call, lesson_id: int, place: int) -> None:
    lesson = await moderation.inspect(call.library, call.member, lesson_id)
    if typed := call.typed:
        await moderation.edit(call.library, call.member, lesson_id, *[*typed, "", ""][:3])
        await _show(call, place, lesson_id)
    elif lesson.kind == "question":
        await call.ask(voice.EDIT_TITLE, Field(voice.QUESTION_FIELD, LONGEST_QUESTION, lesson.text))
    else:
        await call.ask(voice.EDIT_TITLE, *detail_fields(Details(lesson.text, lesson.description, lesson.aliases)))


@route("lessons.find")
async def find(call: Call, lesson: int, place: int) -> None:
    await moderation.inspect(call.library, call.member, lesson)
    if typed := call.typed:
        await _show(call, place, lesson, typed[0])
    else:
        await call.ask(voice.MERGE_TITLE, Field(teach.NAME_FIELD, LONGEST_NAME))


@route("lessons.merge")
async def merge(call: Call, lesson: int, place: int) -> None:
    await moderation.merge(call.library, call.member, lesson, call.choice)
    await _show(call, place)


COMMANDS: Commands = (review,)
