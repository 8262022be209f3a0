"""The cards of moderators' tools."""

from collections.abc import Sequence

from discord import ButtonStyle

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
    mention,
    picker,
    row,
    say,
    small,
    text,
)
from bot.chat.cards.subjects import portrait
from bot.chat.cards.teaching import character_menu, other_names
from bot.games.moderation import Footprint
from bot.sources.catalog import Character
from bot.store.lessons import Lesson
from bot.store.servers import AuditEntry, Policy
from bot.text import clip
from bot.voice import moderate as voice
from bot.voice.play import counted

MOST_LISTED = 10


def review_card(waiting: list[Lesson], place: int, lookalikes: Sequence[Character], picture: Media | None) -> Card:
    lesson = waiting[place]
    origin = say(
        voice.REVIEW_REPORTED if lesson.live else voice.REVIEW_NEW,
        kind=voice.KINDS[lesson.kind],
        author=mention(lesson.author),
        position=place + 1,
        waiting=len(waiting),
    )
    controls = row(
        button(voice.APPROVE, address("lessons.approve", lesson.id, place), ButtonStyle.success),
        button(voice.EDIT, address("lessons.edit", lesson.id, place)),
        button(voice.MERGE, address("lessons.find", lesson.id, place)) if lesson.kind == "character" else NOTHING,
        button(voice.REJECT, address("lessons.reject", lesson.id, place), ButtonStyle.danger),
        button(voice.SKIP, address("lessons.show", place + 1), disabled=len(waiting) == 1),
    )
    parts = [
        portrait(small(origin), Character(lesson.id, lesson.text, lesson.description), picture),
        text(other_names(lesson.aliases)),
        character_menu(voice.MERGE_PICK, address("lessons.merge", lesson.id, place), lookalikes),
        controls,
    ]
    return Card(parts, Colour.GUESSING, (picture,))


def settings_card(policy: Policy) -> Card:
    def switch(route: str, on: bool, if_on: str, if_off: str) -> Part:
        styles = (ButtonStyle.primary, ButtonStyle.secondary)
        return row(button(if_on, address(route, 1), styles[not on]), button(if_off, address(route, 0), styles[on]))

    parts = [
        text(voice.SETTINGS, voice.WHO_TEACHES),
        switch("settings.teach", policy.members_teach, voice.EVERYONE, voice.MODERATORS),
        picker("role", voice.ROLE_HOLDERS, "settings.role", [policy.teacher_role]) if policy.members_teach else NOTHING,
        divider(),
        text(voice.REVIEW),
        switch("settings.review", policy.review, voice.REVIEW_ON, voice.REVIEW_OFF),
        text(voice.NOTICES),
        picker("channel", voice.SAME_CHANNEL, "settings.notices", [policy.notice_channel]),
        divider(),
        text(voice.CHANNELS),
        picker("channel", voice.ANY_CHANNEL, "settings.channels", policy.channels, most=25),
    ]
    return Card(parts, Colour.THINKING)


def undo_card(player: int, footprint: Footprint) -> Card:
    summary = say(
        voice.UNDO_PREVIEW,
        member=mention(player),
        lessons=counted(len(footprint.lessons), "lesson"),
        answers=counted(footprint.answers, "answer"),
        characters=counted(footprint.characters, "character"),
    )
    unlisted = len(footprint.lessons) - MOST_LISTED
    more = voice.AND_MORE.format(count=unlisted) if unlisted > 0 else ""
    listed = bullets(lesson.text for lesson in footprint.lessons[:MOST_LISTED])
    return Card(
        [text(summary, listed, more), row(button(voice.UNDO, address("undo", player), ButtonStyle.danger))], Colour.LOST
    )


def audit_card(entries: list[AuditEntry]) -> Card:
    def line(entry: AuditEntry) -> str:
        subject = say("**{name}**", name=clip(entry.subject, 50)) if entry.subject else voice.SOMETHING
        action = say(voice.ACTIONS[entry.action], subject=subject, member=mention(entry.member))
        return f"<t:{entry.at:.0f}:R> {mention(entry.actor)} {action}"

    return Card([text(voice.AUDIT, *map(line, entries), "" if entries else voice.AUDIT_EMPTY)])


def forget_card(player: int) -> Card:
    return Card(
        [text(voice.FORGET), row(button(voice.FORGET_BUTTON, address("forget", player), ButtonStyle.danger))],
        Colour.LOST,
    )
