import numpy as np
import pytest

from bot.errors import HunchError
from bot.ids import stable_id
from bot.sources.pack_check import check
from bot.sources.pack_format import read_packs
from bot.sources.packs import bundled_themes, load_packs

CHECKLIST = "? real | Real?\n? male | Male? | -female\n? female | Female?\n"


@pytest.fixture
def pack(tmp_path):
    def write(text):
        (tmp_path / "t" / "checklists").mkdir(parents=True, exist_ok=True)
        (tmp_path / "t" / "checklists" / "all.pack").write_text(CHECKLIST)
        (tmp_path / "t" / "checklists" / "person.pack").write_text("? alive | Alive? | real\n? tall | Tall?\n")
        (tmp_path / "t" / "rows.pack").write_text(
            f"checklist: all\na | Ann | One | 5 | female\n{text}\n", encoding="utf-8-sig"
        )
        return tmp_path / "t"

    return write


@pytest.mark.parametrize("folder", bundled_themes().values(), ids=bundled_themes())
def test_the_bundled_packs_have_no_problems(folder):
    assert list(map(str, check(read_packs(folder)))) == []


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("b | Bo | Two | 5 | wings", "unknown trait 'wings'"),
        ("b | Bo | Two | 5 | male female", "'male' implies '-female'"),
        ("a | Bo | Two | 5 | male", "the same id as"),
        ("b | Ánn | Two | 5 | female | | Is it Ann?", "the same subject as"),
        ("b | Bo | Two | 5 | female", "no question separates"),
        ("b | Bo | Two | 11 | male", "from 1 to 10"),
        ("b | Bo | Two", "expected 5 to 7 fields"),
        ("b | Bo | Two | 5 | male | Is it Bo?", "Wikipedia field"),
        ("b | Bo | Two | 5 | male ~male", "marked twice"),
        ("? other | No mark", "ends in '?'"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(pack, line, problem):
    (found,) = map(str, check(read_packs(pack(line))))
    assert "rows.pack:3: " in found
    assert problem in found


def test_what_leaving_a_trait_out_means(pack):
    catalog = load_packs(pack("? team | Team? | male\n[team]\nb | Bo | Two | 6 | ~real | | Is it Bo?"))
    cells = catalog.facts.dense(np.arange(2), np.arange(7)).tolist()
    ann, bo = (dict(zip(catalog.bank.texts.tolist(), map(str, row), strict=True)) for row in cells)
    assert ann == {
        "Real?": "0.0",
        "Male?": "0.0",
        "Female?": "1.0",
        "Alive?": "0.0",
        "Tall?": "nan",
        "Team?": "0.0",
        "Is it Bo?": "0.0",
    }
    assert bo == {
        "Real?": "0.5",
        "Male?": "1.0",
        "Female?": "0.0",
        "Alive?": "nan",
        "Tall?": "nan",
        "Team?": "1.0",
        "Is it Bo?": "1.0",
    }
    assert catalog.facts.popularity.tolist() == [32, 64]


def test_a_broken_pack_is_refused_with_its_place(pack):
    with pytest.raises(HunchError, match=r"rows\.pack:3: unknown trait"):
        load_packs(pack("b | Bo | Two | 5 | wings"))


def test_ids_never_change_because_votes_are_filed_under_them():
    assert stable_id("characters", "character", "pikachu") == 8996228961852335146
