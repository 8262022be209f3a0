from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sources.identity import identify
from bot.sources.merge import merge
from tests.sources.samples import by_name, read


def layered(*tables):
    theme = merge([])
    for rows in tables:
        theme = merge([theme, identify(read(rows)[0], "cast", theme)])
    return theme


@st.composite
def tables(draw):
    names = draw(st.lists(st.sampled_from(["Ada", "Bo", "Cy"]), min_size=1, unique=True))
    questions = draw(st.lists(st.sampled_from(["Red?", "Old?", "Shy?"]), min_size=1, unique=True))
    shares = st.sampled_from(["", 0, 0.5, 1])
    return [["name", *questions], *([name, *(draw(shares) for _ in questions)] for name in names)]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(tables(), min_size=1, max_size=3))
def test_the_last_layer_that_knows_a_cell_wins(layers):
    expected = {}
    for (_, *questions), *rows in layers:
        for name, *shares in rows:
            expected.setdefault(name, {}).update(pair for pair in zip(questions, shares, strict=True) if pair[1] != "")
    assert by_name(layered(*layers)) == expected


def test_a_row_merges_by_name_or_alias_and_a_question_by_wording():
    first = [["name", "aliases", "Red?"], ["Zoë", "", "no"], ["Bram O'Dell", "Bram", "no"]]
    assert by_name(layered(first, [["name", "RED?"], ["ZOE", "yes"], ["bram", "0.5"]])) == {
        "Zoë": {"Red?": 1},
        "Bram O'Dell": {"Red?": 0.5},
    }


def test_namesakes_stay_separate_and_keep_their_ids_when_reordered():
    header, spy, vet = ["name", "description"], ["Ada", "A spy"], ["Ada", "A vet"]
    theme = layered([header, spy, vet])
    again = identify(read([header, ["Ada", "A cook"], vet, spy])[0], "cast", theme).roster.ids.tolist()
    assert again[:0:-1] == theme.roster.ids.tolist()
    assert len(set(again)) == 3


def test_newcomers_join_on_the_theme_s_scale_of_popularity():
    header = ["name", "popularity"]
    theme = layered([header, ["Ada", 8], ["Bo", 4]], [header, ["Bo", 1000], ["Cy", 500]])
    assert theme.facts.popularity.tolist() == [1, 0.5, 0.25]
