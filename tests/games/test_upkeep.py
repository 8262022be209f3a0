from dataclasses import replace

import pytest

from bot.games import importing, moderation, reverse, solo, teaching, upkeep
from bot.games.people import Member
from bot.games.scoring import DAY
from bot.games.wording import Details
from bot.store import erasure, lessons, servers
from engine.steps import Answered

MOD = Member(1, 10, moderator=True, channel=100)


@pytest.fixture
async def theme(lobby):
    return await lobby.library.theme("characters")


async def teach(lobby, theme, question=""):
    answers = [Answered(one, 1.0) for one in theme.knowledge.questions[:3]]
    outcome = await teaching.save(lobby.library, theme, MOD, Details("Zorblax"), answers, question)
    await lobby.library.sync(theme)
    return outcome.character


@pytest.mark.parametrize("batch", range(1, 8))
async def test_a_lessons_own_question_is_learned_wherever_a_batch_ends(lobby, theme, monkeypatch, batch):
    monkeypatch.setattr("bot.games.library.SYNC_BATCH", batch)
    row = theme.knowledge.row(await teach(lobby, theme, "Does it rule Planet Z?"))
    assert theme.knowledge.matrix.row(row)[-1] > 0.9


async def test_a_promoted_lesson_keeps_its_answers_when_its_server_goes(lobby, theme):
    character = await teach(lobby, theme, "Does it rule Planet Z?")
    await lessons.save(lobby.db, replace(await lessons.one(lobby.db, character), server=None))
    await moderation.undo(lobby.library, MOD, MOD.player)
    await erasure.erase_server(lobby.db, MOD.server)
    assert await lobby.db.read("SELECT count(*) FROM votes WHERE question") == [(3,)]


@pytest.mark.parametrize("server", [MOD.server, None])
async def test_deleting_a_question_deletes_the_votes_on_it(lobby, theme, server):
    await teach(lobby, theme, "Does it rule Planet Z?")
    (question,) = [lesson for lesson in theme.lessons.values() if lesson.kind == "question"]
    await lessons.save(lobby.db, replace(question, server=server))
    await lessons.delete(lobby.db, question.id)
    assert await lobby.db.read("SELECT count(*) FROM votes WHERE question") == [(3,)]


async def test_old_games_are_pruned_across_pages_and_new_ones_kept(lobby, theme, clock, monkeypatch):
    monkeypatch.setattr("bot.store.games.MOST_AT_ONCE", 4)
    ids = []
    for channel in range(30):
        clock.now += DAY + 1 if channel == 20 else 0
        ids.append((await solo.start(lobby, Member(1, 10, channel=channel), theme)).id)
    await upkeep.tidy(lobby, {10})
    assert await lobby.db.read("SELECT id FROM games ORDER BY id") == [(game,) for game in sorted(ids[20:])]


async def test_a_server_that_left_unseen_is_forgotten_too(lobby, theme, clock):
    await servers.mark_present(lobby.db, [MOD.server])
    await teach(lobby, theme)
    for days, left in ((0, 1), (29, 1), (2, 0)):
        clock.now += days * DAY
        await upkeep.tidy(lobby, set())
        assert len(theme.lessons) == left


async def test_a_servers_own_theme_is_put_away_while_nobody_plays_it(lobby, theme):
    library = lobby.library
    await importing.commit(library, [importing.Draft("10/club", 10, "club.csv", "", await library.catalog(theme.key))])
    club = await library.find("club", 10)
    game = await solo.start(lobby, MOD, club)
    for idle_hours, kept in ((1, True), (2, False)):
        for _ in range(idle_hours):
            await upkeep.tidy(lobby, {10})
        assert (await library.theme(club.key) is club) == kept
    assert (await solo.answer(lobby, MOD, game.id, 0, 1.0)).turn == 1
    assert await library.theme(theme.key) is theme


async def test_a_solved_daily_pays_and_leaves_no_row_behind(lobby, theme):
    game = await reverse.todays(lobby, MOD)
    solved = await reverse.move(lobby, MOD, game.id, lambda riddler, riddle: riddler.guess(riddle, riddle.secret))
    assert solved.state.points == 15
    assert await lobby.db.read("SELECT * FROM awards") == []
