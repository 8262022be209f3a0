import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games import asking
from bot.games.people import Member
from bot.games.riddles import Level, Riddler
from bot.games.theme import Theme
from bot.sources.compiled import Compiled
from bot.sources.packs import load_packs
from bot.store.lessons import Lesson
from engine.knowledge import Scope

BANK = {
    "real": "Is your character real?",
    "alive": "Is your character alive today?",
    "female": "Is your character female?",
    "villain": "Is your character a villain?",
    "royal": "Is your character royalty?",
    "animal": "Is your character an animal?",
    "anime": "Is your character from an anime or manga?",
    "dog": "Is your character a dog, wolf or fox?",
    "redhair": "Does your character have red or orange hair?",
    "blond": "Does your character have blond hair?",
    "red": "Is red one of your character's main colours?",
    "glasses": "Does your character usually wear glasses?",
    "french": "Is your character French?",
    "young": "Was your character born in 2000 or later?",
    "tennis": "Is your character known for tennis?",
    "disney": "Is your character from a Disney or Pixar film or show?",
    "fnaf": "Is your character from Five Nights at Freddy's?",
    "mario": "Is your character from the Mario games?",
    "invincible": "Is your character from Invincible?",
    "bears": "Is your character known for the Packers, Bears or Lions?",
    "eyes": "Is your character's eye color blue?",
    "house": "Is your character's house Gryffindor?",
    "hat": "Does your character usually wear a hat or helmet?",
    "science": "Is your character a scientist or inventor?",
    "inventor": "Is your character known as an inventor?",
    "fights": "Does your character often fight?",
    "flies": "Can your character fly?",
    "sibling": "Does your character have a well-known brother or sister?",
    "mute": "Does your character never speak?",
}
SIGNATURE = "Is your character a plumber with red overalls?"
TEXTS = BANK | {"signature": SIGNATURE, None: None}


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("characters")
    lines = [f"? {key} | {text}" for key, text in BANK.items()]
    lines += ["[real]", f"mario | Mario | A plumber | 9 | {' '.join(list(BANK)[1:])} | | {SIGNATURE}"]
    (folder / "all.pack").write_text("\n".join(lines))
    return Compiled.of(load_packs(folder))


@pytest.fixture
def theme(compiled):
    return Theme("characters", compiled)


def read(theme, typed):
    """The question as it was understood, and whether its opposite was typed."""
    found = asking.understand(theme, Scope(), typed)
    return found and (theme.question(found.question), found.opposite)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("r they a girl", "female"),
        ("is he the bad guy", "villain"),
        ("anime?", "anime"),
        ("is it an animal", "animal"),
        ("is it a dog, wolf or fox", "dog"),
        ("does he wear a helmet", "hat"),
        ("is he an inventor", "inventor"),
        ("does he fight", "fights"),
        ("does he fly", "flies"),
        ("could he fly", "flies"),
        ("is her hair red", "redhair"),
        ("is she blonde", "blond"),
        ("is he red", "red"),
        ("dose he have glases", "glasses"),
        ("is he from france", "french"),
        ("born after 2000?", "young"),
        ("does she play tennis", "tennis"),
        ("fnaf?", "fnaf"),
        ("is he from mario", "mario"),
        ("does she have blue eyes", "eyes"),
        ("is he in gryffindor", "house"),
        ("does he never speak", "mute"),
        ("is he not dead", "alive"),
        ("is he a plumber in red overalls", "signature"),
    ],
)
def test_the_same_meaning_is_matched(theme, typed, key):
    assert read(theme, typed) == (TEXTS[key], False)


@pytest.mark.parametrize(
    "typed",
    [
        "is his father royalty",
        "is she blonde and french",
        "does he have a dog",
        "does he fight villains",
        "is it a wolf",
        "does he wear red",
        "can he fight",
        "would he wear glasses",
        "does he sometimes wear glasses",
        "does he have a brother or sister",
        "is he invincible",
        "is it mario",
        "is he from a show",
        "is he from a french movie",
        "bear?",
        "is he a plumber",
        "does she have green eyes",
        "was he born after 2001",
        "is he real or fictional",
        "is he",
        "",
    ],
)
def test_a_near_miss_is_not_matched(theme, typed):
    assert read(theme, typed) is None


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("is he fictional?", "real"),
        ("is she dead", "alive"),
        ("not an animal?", "animal"),
        ("he doesn't wear glasses", "glasses"),
        ("was he born before 2000", "young"),
    ],
)
def test_an_opposite_is_told_apart(theme, typed, key):
    assert read(theme, typed) == (TEXTS[key], True)


def test_every_question_matches_its_own_wording(theme):
    assert all(read(theme, text) == (text, False) for text in (*BANK.values(), SIGNATURE))


def test_a_taught_question_is_found_only_in_scope(theme):
    theme.put(Lesson(7, "question", "characters", 1, 2, True, "Does your character collect spoons?", "", (), 0.0))
    for scope, found in ((Scope(questions=(7,)), 7), (Scope(), None)):
        assert asking.understand(theme, scope, "does he colect spoons") == (found and (found, False))
        assert asking.understand(theme, scope, "does he not collect spoons") == (found and (found, True))
        assert (7 in asking.completions(theme, scope, "does he collect spo", 25)) == bool(found)


async def test_completions_finish_a_word_and_put_signatures_last(theme):
    await asking.prepare(theme)
    assert theme.question(asking.completions(theme, Scope(), "does he wear gla", 5)[0]) == BANK["glasses"]
    offered = [theme.question(question) for question in asking.completions(theme, Scope(), "red", 25)]
    assert offered == [BANK["red"], BANK["redhair"], SIGNATURE]
    assert len(asking.completions(theme, Scope(), "is he", 3)) == 3


@given(st.text() | st.lists(st.sampled_from(["is", "he", "not", "or", "a", ",", "(", ")", "Red"])).map(" ".join))
def test_any_text_can_be_typed_or_taught(compiled, text):
    theme = Theme("characters", compiled)
    theme.put(Lesson(7, "question", "characters", 1, 2, True, text, "", (), 0.0))
    assert len(asking.completions(theme, Scope(questions=(7,)), text, 5)) <= 5


async def test_an_opposite_is_answered_in_the_banks_wording(lobby):
    theme = await lobby.library.theme("characters")
    riddler = Riddler(theme, Member(1, 2))
    riddle = riddler.pose(int(theme.compiled.roster.ids[0]), Level.EASY)
    assert riddler.ask_typed(riddle, "is he dead?").turns == riddler.ask_typed(riddle, "is he alive?").turns


async def test_the_hint_is_not_charged_for_a_question_already_asked(lobby):
    theme = await lobby.library.theme("characters")
    riddler = Riddler(theme, Member(1, 10))
    riddle = riddler.pose(mario := theme.names.best_match("Mario", riddler.member).id, Level.EASY)
    signature = theme.knowledge.questions[theme.knowledge.signature(theme.knowledge.row(mario))]
    with pytest.raises(Refusal, match="been asked"):
        riddler.hint(riddler.ask(riddle, signature))
