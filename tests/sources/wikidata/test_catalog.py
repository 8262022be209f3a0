from dataclasses import replace

import pytest

from bot.sources.catalog import DEFAULT_THEME, Strings
from bot.sources.identity import identify
from bot.sources.merge import merge
from bot.sources.pack_format import read_packs
from bot.sources.packs import bundled_themes
from bot.sources.wikidata.catalog import FEWEST_HOLDERS, harvest_catalog
from bot.sources.wikidata.items import Harvest, Item, load_mapping
from tests.sources.samples import by_name, cells, read

QUESTIONS = read_packs(bundled_themes()[DEFAULT_THEME]).questions
TEXT = {question.id: question.text for question in QUESTIONS}


def item(name, *, description="", sitelinks=40, born=None, dead=False, P31=(5,), **claims):
    return Item(sum(name.encode()), name, description, (), name, sitelinks, {"P31": P31, **claims}, born, dead)


def catalog(*items, labels=None, under=None):
    harvest = Harvest(list(items), labels or {})
    return harvest_catalog(harvest, load_mapping(), QUESTIONS, "cast", under or merge([]), 2025)[0]


def answers(one, *keys):
    [row] = cells(catalog(one))
    return [row.get(TEXT[key]) for key in keys]


def test_statements_answer_the_bundled_questions_and_what_they_imply():
    ada = item("Ada", born=1988, P21=(6581072,), P27=(142,), P106=(937857,))
    assert answers(ada, "real", "female", "french", "european", "soccer", "sport", "born1975") == [1] * 7
    assert answers(ada, "male", "american", "actor", "born1990", "anime") == [0] * 5


def test_a_missing_or_unmapped_statement_is_unknown():
    assert answers(item("Ada", P27=(999_999,)), "male", "french", "actor", "born1900", "alive", "nobel") == [None] * 6


def test_life_and_fiction():
    assert answers(item("Ada", born=1988), "alive") == [0.9]
    assert answers(item("Ada", born=1988, dead=True), "alive") == answers(item("Ada", born=1500), "alive") == [0]
    assert answers(item("Pip", P31=(1569167,), born=1988), "real", "fictional", "game", "born1975") == [0, 1, 1, None]


def test_only_well_shared_and_harmless_values_make_questions():
    players = [item(f"Player {n}", P54=(70,), P106=(80,)) for n in range(FEWEST_HOLDERS)]
    labels = {70: "Harbour FC", 71: "Hill FC", 80: "Catholic priest"}
    rows = by_name(catalog(*players, item("Bo", P54=(71,)), item("Cy"), labels=labels))
    question = "Has your character played for Harbour FC?"
    assert rows["Player 0"].keys() - TEXT.values() == {question}
    assert [rows[name].get(question) for name in ("Player 0", "Bo", "Cy")] == [1, 0, None]


def test_the_content_rules():
    roster = catalog(
        item("A", P106=(488111,)),
        item("B", description="character in an erotic game", P31=(95074,)),
        item("C", description="convicted banker", born=1970),
        item("D", description="medieval bishop", born=1200),
    ).roster
    assert (roster.names.tolist(), roster.descriptions.tolist()) == (["C", "D"], ["", "Medieval bishop"])


def test_popularity_is_on_the_packs_scale():
    items = [item(name, sitelinks=links) for name, links in [("A", 300), ("B", 80), ("C", 20)]]
    assert catalog(*items).facts.popularity.tolist() == [2**7, 2**5, 2**1]


@pytest.mark.parametrize(
    ("name", "title", "real", "merges"),
    [
        ("The Ace", "Ada", "yes", True),
        ("Ada", "", "yes", True),
        ("Ada", "", "no", False),
        ("Ada", "Ada II", "yes", False),
    ],
)
def test_an_item_joins_its_entry_without_overruling_it(name, title, real, merges):
    under = identify(read([["name", TEXT["real"], TEXT["actor"]], [name, real, "yes"]])[0], "cast", merge([]))
    under = replace(under, roster=replace(under.roster, wikipedia=Strings.of([title])))
    rows = cells(merge([under, catalog(item("Ada", P106=(937857,)), under=under)]))
    assert (len(rows), rows[0][TEXT["actor"]], rows[-1][TEXT["soccer"]]) == (1 if merges else 2, 1, 1)
