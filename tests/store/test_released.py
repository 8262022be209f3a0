"""What a release stored opens, whole, in every later one. Never change the files in `released/`."""

import shutil
from pathlib import Path

import pytest

from bot.chat.client import Hunch
from bot.games.library import Library
from bot.games.lobby import Lobby
from bot.games.people import Member
from bot.settings import Settings
from bot.store import lessons
from bot.store.schema import MIGRATIONS
from tests.support.cards import Seen

RELEASED = sorted(Path(__file__).with_name("released").glob("*.sqlite"))
WHEN_SAVED = 1_767_225_600


def test_the_current_format_has_a_sample():
    assert f"format-{len(list(MIGRATIONS.glob('*.sql')))}" in [path.stem for path in RELEASED]


@pytest.mark.parametrize("sample", RELEASED, ids=lambda path: path.stem)
async def test_games_votes_lessons_scores_and_imports_all_open(small_cast, sample):
    shutil.copy(sample, Settings().database)
    async with Library.open(Settings(), lambda: WHEN_SAVED) as library:
        bot, theme = Hunch(Lobby(library)), await library.theme("characters")
        games = [await bot.lobby.get(game, None) for (game,) in await library.db.read("SELECT id FROM games")]
        running = {game.mode.name: game for game in games if game.status == "open"}
        assert running.keys() == {"solo", "party", "reverse", "daily", "letters", "lesson"}
        assert all([Seen((await bot.stage.card(game)).payload).text for game in games])
        assert len(running["solo"].state.inquiry.answers) == len(running["party"].state.votes) == 1

        member = Member(1, running["solo"].server)
        taught = theme.names.best_match("big z", member)
        assert (taught.name, taught.description) == ("Zorblax", "A tyrant")
        assert await lessons.picture(library.db, taught.id)
        assert len(theme.knowledge.voted[theme.knowledge.row(theme.names.best_match("Mario", member).id)]) > 3
        assert await library.db.read("SELECT points FROM scores WHERE week = 0") == [(2,)]
        club = await library.find("club", member.server)
        assert club.compiled.roster.names.tolist() == ["Ada", "Bo", "Cy"]
