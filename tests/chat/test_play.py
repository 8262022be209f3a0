import asyncio
import sqlite3

import pytest

from bot.chat.cards.parts import plain
from bot.chat.commands.suggest import choices
from tests.support.cast import TRUTH
from tests.support.hall import fill, play_out, seen

MINUTE, DAY = 60, 24 * 60 * 60


async def test_a_game_is_one_message_from_first_question_to_win(hall):
    card = await hall.start(hall.ana)
    assert list(seen(card).buttons)[:5] == ["Yes", "No", "Don't know", "Probably", "Probably not"]
    await play_out(hall.ana, card, "Pikachu")
    assert seen(card).heading == "Pikachu"
    assert {"Play again", "Game report"} <= seen(card).buttons.keys()
    assert len(hall.channel.history()) == 1


async def test_it_plays_in_a_direct_message(hall):
    user = hall.env.create_user("Dee")
    card = await play_out(user, (await user.slash("play")).response, "Taylor Swift")
    assert "Knew it" in seen(card).text


async def test_back_returns_through_every_earlier_question(hall):
    card, asked = await hall.start(hall.ana), []
    for _ in range(3):
        asked.append(seen(card).heading)
        await hall.ana.click(card, label="Don't know")
    assert "**Don't know**" in seen(card).text
    for question in reversed(asked):
        await hall.ana.click(card, label="Back")
        assert seen(card).heading == question
    assert "Back" not in seen(card).buttons


@pytest.mark.parametrize("label", ["Yes", "Stop"])
async def test_a_bystander_is_told_why_in_private(hall, label):
    card = await hall.start(hall.ana)
    result = await hall.ben.click(card, label=label)
    assert result.ephemeral
    assert "only" in seen(result).text.lower()
    assert seen(card).number == 1


async def test_buttons_work_after_hours_and_a_restart(hall):
    card = await hall.start(hall.ana)
    await hall.ana.click(card, label=seen(card).honest("Elsa", TRUTH))
    await hall.wait(20 * 60 * MINUTE)
    await hall.restart()
    assert seen(await play_out(hall.ana, card, "Elsa")).heading == "Elsa"


async def test_a_game_expires_after_a_day(hall):
    card = await hall.start(hall.ana)
    await hall.wait(DAY + 2 * 60 * MINUTE)
    assert "gone" in seen(await hall.ana.click(card, label="Yes")).text
    assert await hall.rows("SELECT count(*) FROM games") == [(0,)]


async def test_a_second_play_offers_a_link_or_a_thread(hall):
    card = await hall.start(hall.ana)
    offer = await hall.start(hall.ben)
    assert offer.ephemeral
    assert seen(offer).links["Go to the game"].endswith(f"/{hall.channel.id}/{card.id}")
    await hall.ben.click(offer, label="Play in a thread")
    (thread,) = hall.channel.threads
    assert thread.mention in seen(offer).raw
    await hall.ben.click(thread.last_message, label="No")
    assert seen(card).number == 1
    assert await hall.rows("SELECT count(*) FROM games WHERE seated") == [(2,)]


async def test_a_thread_that_cannot_be_made_is_explained(hall):
    await hall.start(hall.ana)
    hall.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    assert (
        "can't start a thread" in seen(await hall.ben.click(await hall.start(hall.ben), label="Play in a thread")).text
    )


async def test_a_buried_card_is_reposted_and_the_old_one_retired(hall):
    old = await hall.start(hall.ana)
    await hall.ana.click(old, label="No")
    new = (await hall.ana.click(await hall.start(hall.ana), label="Repost it")).followups[-1]
    assert not new.ephemeral
    assert seen(new).number == 2
    assert seen(old).buttons == {}


async def test_a_click_on_a_card_that_could_not_be_retired_shows_on_the_new_one(hall):
    old = await hall.start(hall.ana)
    hall.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    new = (await hall.ana.click(await hall.start(hall.ana), label="Repost it")).followups[-1]
    await hall.ana.click(old, label="No")
    assert (seen(old).buttons, seen(new).number) == ({}, 2)


async def test_starting_over_leaks_nothing_into_the_next_game(hall):
    old = await hall.start(hall.ana)
    await hall.ana.click(old, label="Yes")
    new = (await hall.ana.click(await hall.start(hall.ana), label="Start over")).followups[-1]
    assert seen(new).number == 1
    assert "stopped" in seen(old).text
    assert await hall.rows("SELECT count(*) FROM votes") == [(0,)]


async def test_an_idle_game_frees_the_channel_and_resumes_when_it_is_free_again(hall):
    idle = await hall.start(hall.ana)
    await hall.wait(5 * MINUTE)
    other = await hall.start(hall.ben)
    assert seen(other).is_question
    assert "Another game" in seen(await hall.ana.click(idle, label="Yes")).text
    await hall.ben.click(other, label="Stop")
    assert "Resume" in (await hall.say(hall.ana, "play")).buttons
    await hall.ana.click(idle, label="Yes")
    assert seen(idle).number == 2


async def test_only_the_player_or_a_moderator_stops_a_game(hall):
    card = await hall.start(hall.ana)
    assert "Only the player" in (await hall.say(hall.ben, "stop")).text
    await hall.say(hall.mod, "stop")
    assert "stopped" in seen(card).text
    assert "no game" in (await hall.say(hall.ana, "stop")).text


async def test_a_deleted_card_does_not_leave_the_channel_busy(hall):
    await hall.mod.delete(await hall.start(hall.ana))
    assert (await hall.say(hall.ben, "play")).is_question


async def test_a_card_that_was_never_sent_does_not_hold_the_channel(hall):
    hall.env.inject_error("POST", "/interactions/*/callback", status=403, code=50013)
    await hall.ana.slash(hall.channel, "play")
    assert (await hall.say(hall.ben, "play")).is_question


async def test_the_click_after_a_lost_edit_repairs_the_card_and_does_not_count(hall):
    card = await hall.start(hall.ana)
    hall.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062, times=2)
    await hall.ana.click(card, label="Yes")
    assert seen(card).number == 1
    await hall.ana.click(card, label="No")
    assert seen(card).number == 2
    assert "**Yes**" in seen(card).text


async def test_a_lost_permission_does_not_break_stop(hall):
    await hall.start(hall.ana)
    hall.env.inject_error("PATCH", "/channels/*", status=403, code=50013)
    assert "Stopped" in (await hall.say(hall.ana, "stop")).text
    assert (await hall.say(hall.ben, "play")).is_question


async def test_nothing_the_bot_sends_can_ping(hall):
    loud = hall.guild.add_member(hall.env.create_user("loud"), nick="@everyone")
    card = await hall.play(loud, "Mario")
    assert "@everyone" not in seen(card).raw
    sent = [request.json["data"] for request in hall.env.http_requests if request.path.endswith("/callback")]
    assert {str(message["allowed_mentions"]) for message in sent} == {"{'parse': []}"}


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("**b** _i_ ||s|| `c`", r"\*\*b\*\* \_i\_ \|\|s\|\| \`c\`"),
        ("<@1> @everyone", r"\<\@1\> \@everyone"),
        ("[x](https://a.io)", r"\[x\](https\://a\.io)"),
        ("- # 1. x", r"\- \# 1\. x"),
        ("Monkey D. Luffy", "Monkey D. Luffy"),
    ],
)
def test_text_stays_text(text, escaped):
    assert plain(text) == escaped


async def test_an_exception_is_logged_and_the_player_told(hall, monkeypatch, caplog):
    card = await hall.start(hall.ana)
    with monkeypatch.context() as patch:
        patch.setattr("bot.games.guessing.next_move", lambda *_: 1 / 0)
        assert "went wrong" in seen(await hall.ana.click(card, label="Yes")).text
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert seen(await play_out(hall.ana, card, "Bowser")).heading == "Bowser"


async def test_a_locked_database_changes_nothing_and_the_game_goes_on(hall):
    card = await hall.start(hall.ana)
    await hall.lobby.db.write("PRAGMA busy_timeout = 10")
    other = sqlite3.connect(hall.lobby.db.path)
    other.execute("BEGIN IMMEDIATE")
    assert "couldn't save" in seen(await hall.ana.click(card, label="Yes")).text
    other.close()
    assert seen(card).number == 1
    assert seen(await play_out(hall.ana, card, "Bowser")).heading == "Bowser"


def test_autocomplete_keeps_within_discords_limits():
    offered = choices([("", "a"), (" ", "b"), ("c", ""), ("d", "x" * 101), *(("y" * 150, str(n)) for n in range(30))])
    assert [(len(choice.name), choice.value) for choice in offered] == [(100, str(n)) for n in range(25)]


async def test_an_unknown_theme_lists_the_real_ones(hall):
    assert "characters" in (await hall.say(hall.ana, "play", theme="nope")).text
    assert [c["name"] for c in await hall.ana.autocomplete(hall.channel, "play", "theme", "CH")] == ["characters"]


async def test_play_again_starts_a_fresh_game_for_whoever_pressed_it(hall):
    card = await hall.play(hall.ana, "Mario")
    again = (await hall.ben.click(card, label="Play again")).response
    assert hall.ben.mention in seen(again).raw
    assert seen(again).number == 1


async def test_no_card_is_kept_in_memory(hall):
    await hall.say(hall.ana, "help")
    await hall.start(hall.ana)
    assert [task for task in asyncio.all_tasks() if "view" in task.get_name()] == []


async def test_help_names_every_command(hall):
    text = (await hall.say(hall.ana, "help")).text
    assert {command.name for command in hall.env.bot.tree.get_commands() if f"/{command.name}" not in text} == {"help"}


async def test_the_report_shows_a_slip_and_takes_the_players_ruling(hall):
    card = await hall.start(hall.ana)
    slipped = seen(card).heading

    await play_out(hall.ana, card, "Gandalf", truth={"Gandalf": TRUTH["Gandalf"] ^ {slipped}})
    assert seen(card).heading == "Gandalf"
    report = (await hall.ana.click(card, label="Game report")).response
    assert [file.filename for file in report.attachments] == ["chart.png"]
    assert slipped in seen(report).text.partition("Where we differ")[2]
    assert "My mistake" not in seen(await hall.ben.click(card, label="Game report")).buttons
    ((before,),) = await hall.rows("SELECT count(*) FROM votes")
    await hall.ana.click(report, label="My mistake")
    assert await hall.rows("SELECT count(*) FROM votes") == [(before - 1,)]


async def test_onlookers_score_for_beating_the_bot_and_more_for_earlier(hall):
    card = await hall.start(hall.ana)
    assert "Of course" in seen(await hall.ana.click(card, label="I know it!")).text
    placed = await fill(hall.ben, card, "I know it!", "pikachuu")
    assert placed.ephemeral
    assert "Pikachu" in seen(placed).text
    await play_out(hall.ana, card, "Pikachu", until=lambda shown: shown.number == 3)
    for name in ("Mario", "Luigi", "Pikachu"):
        await fill(hall.cy, card, "I know it!", name)
    assert "all three" in seen(await hall.cy.click(card, label="I know it!")).text
    await play_out(hall.ana, card, "Pikachu", until=lambda shown: not shown.is_question)
    await hall.ana.click(card, label="Back")
    assert "too late" in seen(await fill(hall.mod, card, "I know it!", "Pikachu")).text
    await play_out(hall.ana, card, "Pikachu")
    assert f"{hall.ben.mention} +20, {hall.cy.mention} +18, {hall.ana.mention} +2" in seen(card).raw
