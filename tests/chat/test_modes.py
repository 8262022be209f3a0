import re

import pytest

from bot.games.letters import spelled
from tests.support.cast import TRUTH
from tests.support.hall import Server, fill, play_out, seen

DAY = 24 * 60 * 60


async def party(hall, secret=None):
    card = await hall.start(hall.ana, "party")
    for member in (hall.ben, hall.cy):
        await member.click(card, label="Join")
    if secret:
        await fill(hall.ana, card, "Set the secret", secret)
    await hall.ana.click(card, label="Start")
    return card


async def secret_of(hall):
    ((game,),) = await hall.rows("SELECT id FROM games ORDER BY touched DESC, rowid LIMIT 1")
    state = (await hall.lobby.get(game, None)).state
    return (await hall.lobby.library.theme(state.theme)).character(state.secret)


async def test_a_party_outvotes_its_contrarian_and_is_learned_from_once(hall):
    card = await party(hall, "gandalf")
    assert seen(await hall.ben.click(card, label="Peek")).heading == "Gandalf"
    assert "Join" in seen(await hall.mod.click(card, label="Peek")).text
    while seen(card).is_prompt:
        assert "Gandalf" not in repr(card.components) or not seen(card).is_question
        right = seen(card).honest("Gandalf", TRUTH)
        for member, label in ((hall.cy, "No" if right == "Yes" else "Yes"), (hall.ana, right), (hall.ben, right)):
            await member.click(card, label=label)
    assert seen(card).heading == "Gandalf"
    assert f"Contrarian: {hall.cy.mention}" in seen(card).raw
    assert re.search(f"Best informed: ({hall.ana.mention}|{hall.ben.mention})", seen(card).raw)
    assert await hall.rows("SELECT count(DISTINCT player) FROM votes") == [(1,)]


async def test_votes_can_change_and_the_tally_is_batched(hall):
    card = await party(hall)
    for member, label in ((hall.ben, "Yes"), (hall.ben, "No"), (hall.cy, "No")):
        assert (await member.click(card, label=label)).acknowledged
    await hall.wait(3)
    assert "No **×2**" in seen(card).text
    assert "2 of 3" in seen(card).text


async def test_a_round_closes_on_time_even_through_a_restart(hall):
    card = await party(hall)
    await hall.ben.click(card, label="Yes")
    await hall.wait(5)
    await hall.restart()
    await hall.wait(16)
    assert seen(card).number == 2
    assert "**Yes**" in seen(card).text
    await hall.wait(60)
    assert seen(card).number == 2


async def test_latecomers_join_by_voting_and_take_over_from_a_quiet_host(hall):
    card = await party(hall)
    assert "Only" in seen(await hall.ben.click(card, label="Stop")).text
    for _ in range(4):
        await hall.mod.click(card, label="Don't know")
        await hall.wait(16)
    assert f"Hosted by {hall.mod.mention}" in seen(card).raw
    number = seen(card).number
    await hall.mod.click(card, label="Don't know")
    assert seen(card).number == number + 1  # nobody else is awaited any more


async def test_reverse_answers_truly_and_ends_with_par(hall):
    card = await hall.start(hall.ana, "reverse", difficulty=1)
    secret, before = await secret_of(hall), seen(card).text
    assert "20 questions left · 18 candidates" in before
    reply = await hall.say(hall.ben, "ask", question="is your character real")
    assert ("**Yes**" in reply.text) == ("Is your character real?" in TRUTH[secret.name])
    assert "Is your character real?" in seen(card).text
    assert "cost nothing" in (await hall.say(hall.ben, "ask", question="do they collect antique spoons")).text
    assert "been asked" in (await hall.say(hall.cy, "ask", question="Is your character real?")).text
    await hall.restart()
    await hall.cy.click(card, label="Hint (costs 5)")
    await fill(hall.cy, card, "Guess", "Pikachu" if secret.name != "Pikachu" else "Mario")
    assert "13 questions left" in seen(card).text
    assert secret.name not in repr(card.components)
    assert str(secret.id) not in repr(card.components)
    await hall.say(hall.ben, "guess", name=f"{secret.name.upper()}{secret.name[-1]}")
    assert seen(card).heading == secret.name
    assert re.search(r"7 questions · par \d+", seen(card).text)
    assert hall.ben.mention in (await hall.say(hall.ana, "leaderboard")).raw


async def test_reverse_is_lost_after_twenty_questions_and_a_last_guess(hall):
    card = await hall.start(hall.ana, "reverse")
    secret = await secret_of(hall)
    await hall.ana.click(card, label="Hint (costs 5)")
    for name in TRUTH.keys() - {secret.name, "Zorblax", "Auntie Nell"}:
        if "Guess" in seen(card).buttons:
            await fill(hall.ben, card, "Guess", name)
    assert "I win" in seen(card).text


async def test_daily_is_one_private_game_with_one_secret_and_a_streak(hall):
    away = Server(hall.env, "Away")
    await hall.env.settle()
    card = await hall.start(hall.ana, "daily")
    secret = await secret_of(hall)
    assert card.ephemeral
    await hall.ana.click(card, custom_id=seen(card).buttons["Ask"])
    await fill(hall.ana, card, "Guess", secret.name)
    shared = (await hall.ana.click(card, label="Share")).response
    assert not shared.ephemeral
    assert "🎯" in seen(shared).text
    assert secret.name not in repr(shared.components)
    await hall.restart()
    assert "Guess" not in (await hall.say(hall.ana, "daily")).buttons
    theirs = await away.start(away.ben, "daily")
    await away.ben.click(theirs, label="Give up")
    assert seen(theirs).heading == secret.name

    await hall.wait(DAY)
    await hall.start(hall.ana, "daily")
    assert (await secret_of(hall)).id != secret.id
    assert "2 days in a row" in (await hall.say(hall.ana, "guess", name=(await secret_of(hall)).name)).text
    await hall.wait(2 * DAY)
    assert "streak: 0 (best 2)" in (await hall.say(hall.ana, "stats")).text


async def test_letters_counts_both_sides_guesses(hall):
    card = await hall.start(hall.ana, "letters")
    secret = await secret_of(hall)
    name = spelled(secret.name)
    await hall.cy.click(card, label="Q")
    assert "Q" not in seen(card).buttons
    for place, letter in enumerate(name):
        assert name not in repr(card.components).lower()
        await (hall.ana, hall.ben)[place % 2].click(card, label=letter.upper().replace(" ", "␣"))
        if place == 1:
            await hall.restart()
    assert seen(card).heading == secret.name
    assert f"you **{(len(name) + 1) / len(name):.2f}**" in seen(card).text
    assert "bits a letter" in seen(card).text


async def test_the_weekly_board_resets_and_repeats_earn_nothing(hall):
    for _ in range(2):
        await hall.play(hall.ana, "Mario")
    assert "**2**" in (await hall.say(hall.ben, "leaderboard")).text
    assert "won **2** of 2 games" in (await hall.say(hall.ana, "stats")).text
    await hall.wait(7 * DAY)
    assert "Nobody has scored" in (await hall.say(hall.ben, "leaderboard")).text
    assert "**2**" in (await hall.say(hall.ben, "leaderboard", period="all")).text


@pytest.mark.parametrize("command", ["party", "reverse", "letters"])
async def test_every_mode_holds_the_channel_until_stopped(hall, command):
    card = await hall.start(hall.ana, command)
    assert "one game at a time" in (await hall.say(hall.ben, "play")).text
    await hall.say(hall.mod, "stop")
    assert (await hall.ben.click(card, label="Play again")).response.ephemeral is False


async def test_a_guess_at_the_daily_never_lands_on_the_channels_riddle(hall):
    riddle = await hall.start(hall.ben, "reverse")
    await hall.wait(1)
    await hall.start(hall.ana, "daily")
    assert "got it" in (await hall.say(hall.ana, "guess", name=(await secret_of(hall)).name)).text
    assert "20 questions left" in seen(riddle).text


async def test_a_party_outlives_a_host_who_asks_to_be_forgotten(hall):
    card = await party(hall)
    await hall.ana.click(await hall.start(hall.ana, "forgetme"), label="Forget me")
    for member in (hall.ben, hall.cy):
        await member.click(card, label="No")
    assert f"Hosted by {hall.ben.mention}" in seen(card).raw
    assert str(hall.ana.id) not in repr(await hall.rows("SELECT * FROM games"))


@pytest.mark.parametrize(
    ("typed", "secret"), [("albert einstien", "Albert Einstein"), ("Taylor Smith", "Taylor Smith")]
)
async def test_a_partys_secret_forgives_a_typo_but_is_not_swapped_for_someone_else(hall, typed, secret):
    assert seen(await hall.ben.click(await party(hall, typed), label="Peek")).heading == secret


async def test_a_party_that_wins_with_a_stranger_need_not_type_the_name_again(hall):
    card = await party(hall, "Zorblax")
    while seen(card).is_prompt:
        for member in (hall.ana, hall.ben, hall.cy):
            await member.click(card, label="No")
    assert "Zorblax" not in seen(card).text
    assert "I don't know Zorblax" in seen(await hall.ana.click(card, label="Who was it?")).text


@pytest.mark.parametrize("label", ["No", "Don't know"])
async def test_a_game_without_real_answers_pays_nobody(hall, label):
    card = await hall.start(hall.ana)
    await fill(hall.ben, card, "I know it!", "Robin DC")
    while seen(card).is_prompt:
        await hall.ana.click(
            card, label=label if seen(card).is_question else "Yes" if "sidekick" in seen(card).text else "No"
        )
    if "Who was it?" in seen(card).buttons:
        lesson = (await hall.ana.click(card, label="Who was it?")).response
        await fill(hall.ana, lesson, "Search by name", "Robin DC")
        await hall.ana.select(lesson, [next(iter(seen(lesson).options.values()))])
        await hall.ana.click(lesson, label="Confirm")
    assert await hall.rows("SELECT * FROM scores") == []


async def test_a_bet_pays_on_a_character_that_the_bettor_has_played(hall):
    await hall.play(hall.ben, "Mario")
    card = await hall.start(hall.ana)
    await fill(hall.ben, card, "I know it!", "Mario")
    assert f"{hall.ben.mention} +20" in seen(await play_out(hall.ana, card, "Mario")).raw
