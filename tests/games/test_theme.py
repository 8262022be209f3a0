import io
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.errors import Refusal
from bot.games import learning, pictures, scoring, teaching
from bot.games.drafts import Draft, Interviewer
from bot.games.guessing import Ending, Inquiry
from bot.games.library import Library
from bot.games.people import Member
from bot.games.solo import guesser_for
from bot.games.wording import Details
from bot.settings import Settings
from bot.text import clean
from engine.game import GiveUp
from engine.steps import Answered, Rejected
from tests.support.cast import PACKS, TRUTH

ANA = Member(1, 10)


def answers_about(theme, name):
    return [Answered(q, float(theme.question(q) in TRUTH[name])) for q in theme.knowledge.questions[:14]]


def chance(theme, name, question):
    row = theme.knowledge.row(theme.names.best_match(name, ANA).id)
    return theme.knowledge.matrix.row(row)[theme.compiled.bank.texts.tolist().index(question)]


@pytest.fixture
async def theme(lobby):
    return await lobby.library.theme("characters")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("BEYONCE", "Beyoncé"),
        ("swift, taylor", "Taylor Swift"),
        ("taylorswift", "Taylor Swift"),
        ("einstien", "Albert Einstein"),
        ("clark kent", "Superman"),
        ("pika", "Pikachu"),
        ("ikachu", "Pikachu"),
    ],
)
def test_search_forgives_typos_accents_and_word_order(theme, typed, name):
    assert theme.names.best_match(typed, ANA).name == name


def test_a_description_tells_namesakes_apart(theme):
    assert [
        theme.names.best_match(f"robin {series}", ANA).description.endswith(series) for series in ("DC", "One Piece")
    ] == [True, True]
    assert theme.names.best_match("qqqqq", ANA) is None


def test_an_exact_name_credits_the_namesake_that_fits(theme):
    assert "One Piece" in teaching.identify(theme, ANA, "robin", answers_about(theme, "Elsa")).description
    assert "DC" in teaching.identify(theme, ANA, "robin", answers_about(theme, "Lionel Messi")).description


async def test_an_interview_opens_with_the_series_that_the_description_names():
    async with Library.open(Settings()) as library:
        theme = await library.theme("characters")
    draft = Interviewer(theme, ANA).add_new(Draft(theme.key, details=Details("Zed", "A cook in One Piece")))
    assert theme.question(draft.question) == "Is your character from One Piece?"


async def test_a_run_of_noes_does_not_lead_to_birth_years_for_someone_fictional():
    async with Library.open(Settings()) as library:
        theme = await library.theme("characters")
    guesser, asked = guesser_for(library, theme, 0, None), []
    inquiry = guesser.begin(1)
    for _ in range(8):
        asked.append(theme.question(inquiry.subject))
        inquiry = guesser.answer(inquiry, float(asked[-1].endswith("fictional?")))
    assert {"Is your character real?", "Is your character fictional?"} & set(asked)
    assert [question for question in asked if "born" in question or "ancient" in question] == []


@given(st.text())
def test_cleaned_text_is_one_visible_line(text):
    assert clean(text).isprintable()
    assert clean(text) == clean(text).strip()


@pytest.mark.parametrize(("servers", "corrected"), [([10], False), ([-1, -2, -3, -4], False), ([10, 20, 30], True)])
async def test_only_several_servers_can_overturn_a_cell(lobby, theme, servers, corrected):
    hat, mario = "Does your character wear a hat?", theme.names.best_match("Mario", ANA).id
    lies = [Answered(q, 1 - a if theme.question(q) == hat else a) for q, a in answers_about(theme, "Mario")]
    for player in list(range(1, 11)) * 3:
        await learning.credit(lobby.library, theme, Member(player, servers[player % len(servers)]), mario, lies)
    await lobby.library.sync(theme)
    assert (chance(theme, "Mario", hat) < 0.5) == corrected


async def test_upgrading_the_packs_keeps_what_was_learned(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.sources.packs.PACKS", packs := shutil.copytree(PACKS, tmp_path / "packs"))
    async with Library.open(Settings()) as library:
        theme = await library.theme("characters")
        hat = next(q for q in theme.knowledge.questions if theme.question(q).endswith("wear a hat?"))
        await learning.vote(library, theme, ANA, theme.names.best_match("Pikachu", ANA).id, [Answered(hat, 1.0)], 1)
        await teaching.save(library, theme, ANA, Details("Zorblax"), answers_about(theme, "Zorblax"))
    for path in packs.rglob("*.pack"):
        edited = path.read_text().replace("| Pikachu |", "| Pika |").replace("wear a hat?", "wear headgear?")
        path.write_text(edited.replace("[fictional]", "? new | Is it new?\n[fictional]\nnew | New | Added | 3 | new"))
    async with Library.open(Settings()) as library:
        theme = await library.theme("characters")
        assert chance(theme, "Pika", "Does your character wear headgear?") == pytest.approx(0.2, abs=0.05)
        assert chance(theme, "Zorblax", "Is your character a villain?") > 0.8


def test_stumping_pays_more_for_the_rarely_played_and_nothing_for_lies(theme):
    def worth(name, steps):
        return scoring.worth(
            theme, Inquiry(0, tuple(steps), GiveUp(()), Ending.LOST), theme.names.best_match(name, ANA).id, stumped=True
        )

    assert (
        worth("Maleficent", answers_about(theme, "Maleficent")) > worth("Pikachu", answers_about(theme, "Pikachu")) > 0
    )
    assert worth("Maleficent", answers_about(theme, "Taylor Swift")) == 0
    assert worth("Elsa", [*answers_about(theme, "Elsa"), Rejected(theme.names.best_match("Elsa", ANA).id)]) == 0


async def test_lessons_are_rationed_and_ones_own_earn_nothing(lobby, theme, clock):
    library, dm = lobby.library, Member(1, -5)
    for number in range(teaching.LESSONS_A_DAY):
        outcome = await teaching.save(library, theme, dm, Details(f"Pal {number}"), [])
    with pytest.raises(Refusal, match="in a day"):
        await teaching.save(library, theme, dm, Details("One more"), [])
    clock.now += scoring.DAY
    assert (await teaching.save(library, theme, dm, Details("One more"), [])).kind == "added"
    await library.sync(theme)
    assert [await scoring.pay(library, theme, -5, player, 10, outcome.character) for player in (1, 2, 2)] == [0, 10, 0]


def test_a_picture_keeps_only_its_pixels():
    exif = Image.Exif()
    exif[0x010E] = "home address"
    Image.new("RGB", (2000, 1000)).save(upload := io.BytesIO(), "JPEG", exif=exif)
    kept = pictures.reencode(upload.getvalue())
    assert Image.open(io.BytesIO(kept)).size == (384, 192)
    assert b"home address" not in kept
    Image.new("1", (6000, 6000)).save(huge := io.BytesIO(), "PNG")
    with pytest.raises(Refusal, match="too big"):
        pictures.reencode(huge.getvalue())
