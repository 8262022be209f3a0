import io

import pytest
from PIL import Image

from tests.support.cast import TRUTH
from tests.support.hall import Server, fill, play_out, seen

DAY = 24 * 60 * 60


def png():
    Image.new("RGB", (900, 600), "teal").save(data := io.BytesIO(), "PNG")
    return ("photo.png", data.getvalue())


async def names(server, member, typed):
    return [choice["name"] for choice in await member.autocomplete(server.channel, "character", "name", typed)]


async def test_a_moderators_lesson_is_guessed_in_the_next_game(hall):
    await hall.teach(hall.mod, "Zorblax", description="Tyrant of Planet Z", aliases="Big Z", picture=png())
    card = await hall.play(hall.ben, "Zorblax")
    assert seen(card).heading == "Zorblax"
    assert [file.filename for file in card.attachments] == ["picture.webp"]
    assert "Report" in seen(card).buttons
    assert await names(hall, hall.ben, "big z") == ["Zorblax · Tyrant of Planet Z"]


async def test_a_lesson_survives_a_restart(hall):
    card = await hall.start(hall.mod, "teach", name="Zorblax")
    await play_out(hall.mod, card, "Zorblax", until=lambda shown: shown.number == 3)
    await hall.restart()
    await play_out(hall.mod, card, "Zorblax")
    await hall.mod.click(card, label="Confirm")
    await hall.restart()
    assert seen(await hall.play(hall.ana, "Zorblax")).heading == "Zorblax"


async def test_after_a_defeat_a_new_name_stays_with_its_teacher_until_approved(hall):
    lost = await hall.play(hall.ana, "Zorblax")
    assert "stumped" in seen(lost).text
    card = (await hall.ana.click(lost, label="Who was it?")).response
    assert card.ephemeral
    assert seen(card).options
    await fill(hall.ana, card, "Search by name", "Zorblax")
    await hall.ana.click(card, label="Add as someone new")
    await play_out(hall.ana, card, "Zorblax")
    await hall.ana.click(card, label="Confirm")
    assert "/review" in hall.public[-1].text
    assert "Who was it?" not in seen(lost).buttons

    own = await hall.start(hall.ana)
    while seen(own).is_question:
        result = await hall.ana.click(own, label=seen(own).honest("Zorblax", TRUTH))
    assert seen(own).heading == "someone you taught me"
    assert result.followups[-1].ephemeral
    assert seen(result).heading == "Zorblax"
    await hall.ana.click(own, label="Yes")
    assert await names(hall, hall.ben, "Zorblax") == []
    assert "stumped" in seen(await hall.play(hall.ben, "Zorblax")).text
    assert not any("Zorblax" in shown.text for shown in hall.public)

    await hall.mod.click(await hall.start(hall.mod, "review"), label="Approve")
    assert seen(await hall.play(hall.ben, "Zorblax")).heading == "Zorblax"


async def test_naming_a_known_character_forgives_typos_and_credits_it(hall):
    lost = await play_out(hall.ana, await hall.start(hall.ana), "Nobody", truth={"Nobody": TRUTH["Beyoncé"]})
    card = (await hall.ana.click(lost, label="Who was it?")).response
    await fill(hall.ana, card, "Search by name", "beyonse")
    await hall.ana.select(card, [seen(card).options["Beyoncé"]])
    await hall.ana.click(card, label="Confirm")
    assert "It was **Beyoncé**" in seen(lost).text
    assert await hall.rows("SELECT count(*) FROM lessons") == [(0,)]
    assert await hall.rows("SELECT count(*) FROM scores") == [(0,)]  # saying no to the right guess is lying


async def test_a_written_question_separates_twins(hall):
    truth = {"Mario Twin": (TRUTH["Mario"] - {"Does your character wear a red cap?"}) | {"Is your character a twin?"}}
    card = await hall.start(hall.mod, "teach", name="Mario Twin")
    if "Add as someone new" in seen(card).buttons:
        await hall.mod.click(card, label="Add as someone new")
    await play_out(hall.mod, card, "Mario Twin", truth=truth)
    assert "mix them up with" in seen(card).text
    await fill(hall.mod, card, "Write a question", "is your character a twin")
    await hall.mod.click(card, label="Confirm")
    assert "Is your character a twin?" in (await hall.say(hall.ana, "character", name="Mario Twin")).text
    assert seen(await play_out(hall.ana, await hall.start(hall.ana), "Mario Twin", truth=truth)).heading == "Mario Twin"


async def test_teaching_a_known_character_is_one_players_votes(hall):
    (choice,) = await hall.ana.autocomplete(hall.channel, "teach", "name", "cleopatra")
    await hall.teach(hall.ana, choice["value"], like="Cleopatra")
    assert await hall.rows("SELECT count(DISTINCT player), count(DISTINCT character) FROM votes") == [(1, 1)]
    assert await hall.rows("SELECT count(*) FROM lessons") == [(0,)]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"name": "see https://example.org"}, "link"),
        ({"name": "Zed", "description": "discord.gg/abc"}, "link"),
        ({"name": "<@123> hi"}, "mention"),
        ({"name": "\u200b\u3164\u202e"}, "one letter"),
        ({"name": "x" * 81}, "80 characters"),
        ({"name": "Zed", "picture": ("a.png", b"not a picture")}, "can't read"),
    ],
)
async def test_bad_lessons_are_refused_with_the_reason(hall, options, reason):
    assert reason in (await hall.say(hall.ana, "teach", **options)).text


async def test_taught_markdown_is_shown_as_typed(hall):
    await hall.teach(hall.mod, "**Zor\u200bblax** ||x||")
    assert r"## \*\*Zorblax\*\* \|\|x\|\|" in (await hall.say(hall.ana, "character", name="zorblax")).raw


async def test_review_can_edit_merge_and_reject(hall):
    await hall.teach(hall.ana, "Pikachoo", like="Pikachu")
    await hall.teach(hall.ana, "Zorblacks")
    await hall.teach(hall.ben, "Rubbish")
    assert "moderators" in (await hall.say(hall.ana, "review")).text
    card = await hall.start(hall.mod, "review")
    while seen(card).heading != "Pikachoo":
        await hall.mod.click(card, label="Skip")
    await hall.mod.select(card, [seen(card).options["Pikachu"]])
    while seen(card).heading != "Rubbish":
        await hall.mod.click(card, label="Skip")
    await hall.mod.click(card, label="Reject")
    await fill(hall.mod, card, "Edit", "Zorblax", "A tyrant", "")
    await hall.mod.click(card, label="Approve")
    assert "All clear" in seen(card).text
    assert await hall.rows("SELECT text, live FROM lessons") == [("Zorblax", 1)]
    assert await hall.rows("SELECT count(DISTINCT character) FROM votes") == [(2,)]
    log = (await hall.say(hall.mod, "moderate log")).text
    assert all(action in log for action in ("taught", "merged", "deleted", "edited", "approved"))


async def test_permissions_are_checked_on_every_click(hall):
    await hall.teach(hall.ana, "Zorblax")
    review, settings = await hall.start(hall.mod, "review"), await hall.start(hall.mod, "settings")
    hall.env.backend.get_guild(hall.guild.id).members[hall.mod.id].role_ids.clear()
    assert "moderators" in seen(await hall.mod.click(review, label="Approve")).text
    assert "moderators" in seen(await hall.mod.click(settings, label="Go live at once")).text
    assert await hall.rows("SELECT live FROM lessons") == [(0,)]


async def test_a_report_reaches_the_queue_and_a_moderator_can_delete(hall):
    await hall.teach(hall.mod, "Zorblax")
    await hall.ben.click(await hall.start(hall.ben, "character", name="Zorblax"), label="Report")
    assert "Reported" in (await hall.say(hall.mod, "review")).text
    assert await hall.ben.autocomplete(hall.channel, "moderate delete", "entry", "") == []
    assert "deleted" in (await hall.say(hall.mod, "moderate delete", entry="zorblax")).text
    assert await names(hall, hall.ben, "Zorblax") == []
    assert await hall.rows("SELECT count(*) FROM votes") == [(0,)]


async def test_settings_govern_teachers_review_and_channels(hall):
    card, other = await hall.start(hall.mod, "settings"), hall.guild.create_text_channel("serious")
    await hall.mod.click(card, label="Go live at once")
    await hall.teach(hall.ana, "Zorblax")
    assert await names(hall, hall.ben, "Zorblax") == ["Zorblax"]
    await hall.mod.select(card, [hall.staff], custom_id="settings.role")
    assert "limited who may teach" in (await hall.say(hall.ana, "teach", name="Other")).text
    await hall.mod.select(card, [hall.channel], custom_id="settings.channels")
    assert "other channels" in seen(await hall.ana.slash(other, "play")).text
    assert (await hall.say(hall.ana, "play")).is_question


async def test_a_barred_member_plays_but_teaches_nothing(hall):
    unfinished = await hall.start(hall.ana, "teach", name="Zorblax")
    await hall.say(hall.mod, "moderate bar", member=hall.ana)
    assert "stopped you" in seen(await hall.ana.click(unfinished, label="Yes")).text
    assert seen(await hall.play(hall.ana, "Mario")).heading == "Mario"
    assert await hall.rows("SELECT count(*) FROM votes") == [(0,)]


async def test_undo_previews_and_then_removes_all_one_member_taught(hall):
    await hall.play(hall.ben, "Mario")
    before = await hall.rows("SELECT * FROM tallies")
    await hall.play(hall.ana, "Mario")
    await hall.teach(hall.ana, "Zorblax")
    preview = await hall.start(hall.mod, "moderate undo", member=hall.ana)
    assert "1 lesson" in seen(preview).text
    assert await hall.rows("SELECT * FROM tallies") != before
    await hall.mod.click(preview, label="Undo it all")
    assert await hall.rows("SELECT * FROM tallies") == before
    assert await names(hall, hall.ana, "Zorblax") == []


async def test_forgetme_leaves_no_trace_of_the_player(hall):
    await hall.play(hall.ana, "Mario")
    await hall.teach(hall.ana, "Zorblax")
    await hall.say(hall.ana, "daily")
    await fill(hall.ana, await hall.start(hall.ben), "I know it!", "Luigi")
    await hall.ana.click(await hall.start(hall.ana, "forgetme"), label="Forget me")
    assert str(hall.ben.id) in await dump(hall)
    assert str(hall.ana.id) not in await dump(hall)
    assert "Zorblax" not in await dump(hall)
    assert await hall.rows("SELECT count(*) FROM tallies") == [(0,)]


async def test_a_server_is_forgotten_thirty_days_after_it_removes_the_bot(hall):
    await hall.teach(hall.mod, "Zorblax")
    await hall.play(hall.ana, "Mario")
    hall.env.backend.emit("GUILD_DELETE", {"id": str(hall.guild.id)})
    await hall.env.settle()
    await hall.wait(29 * DAY)
    assert "Zorblax" in await dump(hall)
    await hall.wait(DAY + 7200)
    assert str(hall.guild.id) not in await dump(hall)


async def test_a_server_that_has_the_bot_is_kept_even_if_its_return_was_not_recorded(hall):
    await hall.teach(hall.mod, "Zorblax")
    await hall.env.bot.on_guild_remove(hall.guild)
    await hall.wait(31 * DAY)
    assert "Zorblax" in await dump(hall)


async def test_a_barred_member_can_say_who_it_was(hall):
    await hall.say(hall.mod, "moderate bar", member=hall.ana)
    card = await hall.start(hall.ana)
    while seen(card).is_prompt:
        await hall.ana.click(card, label=seen(card).honest("Mario", TRUTH) if seen(card).is_question else "No")
    lesson = (await hall.ana.click(card, label="Who was it?")).response
    await fill(hall.ana, lesson, "Search by name", "Mario")
    await hall.ana.select(lesson, [seen(lesson).options["Mario"]])
    await hall.ana.click(lesson, label="Confirm")
    assert "So it was **Mario**" in seen(lesson).text
    assert "Mario" in seen(card).text
    assert await hall.rows("SELECT count(*) FROM votes") == [(0,)]


async def test_a_bar_stops_a_moderator_too(hall):
    await hall.say(hall.mod, "moderate bar", member=hall.mod)
    assert "stopped you" in (await hall.say(hall.mod, "teach", name="Zorblax")).text


async def test_a_lesson_of_nothing_but_dont_know_is_not_saved(hall):
    card = await hall.start(hall.mod, "teach", name="Zorblax")
    while seen(card).is_question:
        await hall.mod.click(card, label="Don't know")
    assert "nothing to go on" in seen(await hall.mod.click(card, label="Confirm")).text
    assert await hall.rows("SELECT * FROM lessons") == []


async def test_details_for_a_known_character_are_not_dropped_in_silence(hall):
    (choice, *_) = await hall.ana.autocomplete(hall.channel, "teach", "name", "Mario")
    assert "not the description" in (await hall.say(hall.ana, "teach", name=choice["value"], description="Red")).text


async def test_moderators_hear_of_a_lesson_however_the_queue_was_emptied(hall):
    await hall.teach(hall.ana, "Zorblax")
    await hall.ana.click(await hall.start(hall.ana, "forgetme"), label="Forget me")
    await hall.teach(hall.ben, "Auntie Nell", like="Auntie Nell")
    await hall.teach(hall.cy, "Zorblax")
    assert sum("/review" in card.text for card in hall.public) == 2


async def test_nothing_taught_in_one_server_shows_in_another(hall):
    card = await hall.start(hall.mod, "teach", name="Zorblax", description="Xyzzy lord", aliases="Qwop", picture=png())
    await play_out(hall.mod, card, "Zorblax")
    await fill(hall.mod, card, "Write a question", "Is your character from Plugh?")
    await hall.mod.click(card, label="Confirm")
    await hall.mod.click(
        await hall.start(hall.mod, "pack import", file=("frobs.csv", b"name,Is it Frotz?\nGnusto,yes\nRezrov,no\n")),
        label="Import",
    )
    picks = [f"id:{lesson}" for (lesson,) in await hall.rows("SELECT id FROM lessons")]

    away = Server(hall.env, "Away")
    await hall.env.settle()
    member, shown, mark = away.mod, [], len(hall.env.http_requests)
    lost = await away.play(member, "Zorblax")
    await member.click(lost, label="Game report")
    await fill(member, (await member.click(lost, label="Who was it?")).response, "Search by name", "Zorbla")
    for command in ("review", "moderate log", "pack list", "leaderboard", "stats", "reverse"):
        await away.say(member, command)
    for typed in ("", "Zorbla", "Qwo", "from Plug", "frob", "Gnust", *picks):
        await hall.wait(15)
        for command, option in [
            ("character", "name"),
            ("teach", "name"),
            ("guess", "name"),
            ("ask", "question"),
            ("moderate delete", "entry"),
            ("play", "theme"),
            ("pack export", "theme"),
        ]:
            shown += await member.autocomplete(away.channel, command, option, typed)
            if typed:
                await member.slash(away.channel, command, **{option: typed})
    export = (await away.start(member, "pack export", theme="characters")).attachments[0]
    everything = repr([shown, hall.env.http_requests[mark:], await export.read()])
    assert "Pikachu" in everything
    assert [
        word
        for word in ("Zorblax", "Xyzzy", "Qwop", "Plugh", "frobs", "Gnusto", "Frotz", "picture.webp")
        if word in everything
    ] == []


async def dump(hall):
    tables = await hall.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return repr([await hall.rows(f"SELECT * FROM {name}") for (name,) in tables])
