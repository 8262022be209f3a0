"""The private cards of a lesson, and what the bot believes about someone."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.chat.cards.controls import answer_row
from bot.chat.cards.parts import (
    NOTHING,
    Card,
    Colour,
    Media,
    Part,
    address,
    bullets,
    button,
    divider,
    heading,
    note,
    row,
    say,
    select,
    small,
    text,
)
from bot.chat.cards.subjects import about, portrait, shown_character, shown_question
from bot.games.beliefs import SURE_FROM
from bot.games.drafts import Draft, Phase
from bot.games.lobby import Game
from bot.games.moderation import may_delete
from bot.games.people import Member
from bot.games.theme import Theme
from bot.sources.catalog import Character
from bot.text import clip
from bot.voice import moderate, play
from bot.voice import teach as voice
from engine.answers import Answer

MOST_YESES, MOST_SURE, MOST_UNSURE = 12, 12, 5
_OUTCOMES = {
    "added": voice.LEARNED,
    "pending": voice.LEARNED_PENDING,
    "credited": voice.CREDITED,
    "doubted": voice.DOUBTED,
    "ignored": voice.IGNORED,
}


def lesson_card(game: Game[Draft], theme: Theme) -> Card:
    draft = game.state
    if game.status == "stopped":
        return note(voice.CANCELLED)
    if draft.stage is Phase.PICK:
        return _pick(game, theme)
    who = draft.who
    subject = (
        shown_character(theme, who, game.player)
        if isinstance(who, int)
        else Character(0, who.name, who.description, who.aliases)
    )
    if draft.outcome:
        colour = Colour.QUIET if draft.outcome.kind == "doubted" else Colour.WON
        return Card([text(say(_OUTCOMES[draft.outcome.kind], name=subject.name))], colour)
    back = button(play.BACK, _step(game, "back"), disabled=not draft.answers)
    if draft.question is None:
        return _summary(game, theme, subject, back)
    progress = say(voice.INTERVIEW, name=subject.name, number=len(draft.answers) + 1)
    asked = text(small(progress), heading(shown_question(theme, draft.question, game.player)))
    enough = button(voice.THATS_ENOUGH, _step(game, "finish"), disabled=not draft.all_answers)
    return Card(
        [asked, answer_row(_step(game, "answer")), divider(), row(back, enough, _cancel(game))], Colour.THINKING
    )


def character_menu(placeholder: str, target: str, characters: Iterable[Character]) -> Part:
    return select(placeholder, target, {one.id: (one.name, one.description) for one in characters if one.id})


def other_names(aliases: tuple[str, ...]) -> str:
    return small(say(voice.ALSO_KNOWN, aliases=clip(", ".join(aliases), 300))) if aliases else ""


def _pick(game: Game[Draft], theme: Theme) -> Card:
    draft = game.state
    title = (
        say(voice.MATCHES if draft.matches else voice.NO_MATCHES, name=draft.details.name)
        if draft.details
        else voice.WHO
    )
    menu = character_menu(
        voice.PICK, _step(game, "choose"), (shown_character(theme, c, game.player) for c in draft.matches)
    )
    add = button(voice.ADD_NEW, _step(game, "add"), ButtonStyle.success) if draft.details else NOTHING
    search = button(
        voice.SEARCH, _step(game, "search"), ButtonStyle.secondary if draft.details else ButtonStyle.primary
    )
    return Card([text(title), menu, row(add, search, _cancel(game))], Colour.THINKING)


def _summary(game: Game[Draft], theme: Theme, subject: Character, back: Part) -> Card:
    draft = game.state
    yeses = [shown_question(theme, q, game.player) for q, answer in draft.all_answers if answer > Answer.UNKNOWN]
    count = small(say(voice.SAID_COUNT, answers=play.counted(len(draft.all_answers), "answer")))
    remark = ""
    if draft.own_question:
        remark = say(voice.OWN_QUESTION, question=draft.own_question)
    elif draft.rival:
        remark = say(voice.TOO_ALIKE, rival=shown_character(theme, draft.rival, game.player).name)
    writing = [button(voice.EDIT, _step(game, "edit")), button(voice.WRITE_QUESTION, _step(game, "write"))]
    confirm = button(voice.CONFIRM, _step(game, "confirm"), ButtonStyle.success)
    parts = [
        portrait(small(voice.SUMMARY), subject, None),
        text(
            other_names(subject.aliases),
            voice.SAID_YES if yeses else "",
            bullets(clip(yes, 120) for yes in yeses[:MOST_YESES]),
        ),
        text(count, remark),
        divider(),
        row(confirm, *([] if draft.known else writing), back, _cancel(game)),
    ]
    return Card(parts, Colour.GUESSING)


def _step(game: Game[Draft], name: str) -> str:
    return address(f"lesson.{name}", game.id, game.turn)


def _cancel(game: Game[Draft]) -> Part:
    return button(voice.CANCEL, address("stop", game.id))


def character_card(
    theme: Theme, character: Character, beliefs: list[tuple[str, float]], member: Member, picture: Media | None
) -> Card:
    sure = [clip(question, 120) for question, chance in beliefs if chance >= SURE_FROM][:MOST_SURE]
    unsure = [clip(question, 120) for question, chance in beliefs if chance < SURE_FROM][:MOST_UNSURE]
    lesson = theme.lessons.get(character.id)
    origin = "" if lesson is None else voice.TAUGHT_HERE if lesson.live else voice.AWAITING_REVIEW
    delete = button(moderate.DELETE, address("delete", character.id), ButtonStyle.danger)
    parts = [
        portrait(small(origin), character, picture),
        text(other_names(character.aliases)),
        text(voice.SURE_OF, bullets(sure)) if sure else NOTHING,
        text(voice.UNSURE_OF, bullets(unsure)) if unsure else NOTHING,
        row(about(theme, character), delete if lesson and may_delete(lesson, member) else NOTHING),
    ]
    return Card(parts, Colour.THINKING, (picture,))
