import csv
import io

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.sources.catalog import Bank, Catalog, Character, Roster, Strings
from bot.sources.plain import plain_facts, sparse_rows
from bot.sources.table_export import WIDE, write_table
from bot.text import clean
from tests.sources.samples import knowledge, read

AWKWARD = ["=1+1", "+x", "-", "@home", "'=x", "'", "N/A", "Total", "name", 'a "b", c', "名前", "0.5", "sep=;"]
texts = (st.sampled_from(AWKWARD) | st.text(max_size=12).map(clean)).filter(lambda text: text and '\\"' not in text)
aliases = st.lists(texts.filter(lambda text: ";" not in text), max_size=3, unique=True).map(tuple)


@st.composite
def catalogs(draw):
    questions = draw(st.lists(texts.map("{}?".format), max_size=4, unique_by=str.casefold))
    people = draw(
        st.lists(st.builds(Character, st.just(0), texts, texts | st.just(""), aliases), min_size=1, max_size=5)
    )
    shares = st.sampled_from([0, 1, np.nan]) | st.floats(0, 1, width=32)
    rows = [{column: draw(shares) for column in range(len(questions))} for _ in people]
    popularity = np.array([draw(st.floats(0.01, 1e6)) for _ in people], np.float32)
    judged, covers = np.ones((len(people), 1), bool), np.ones((1, len(questions)), bool)
    facts = plain_facts(sparse_rows(rows, len(questions)), judged, covers, popularity)
    return Catalog(Roster.of(people), Bank(np.arange(len(questions)), Strings.of(questions)), facts)


def exported(catalog):
    write_table(catalog, file := io.StringIO(newline=""))
    return file.getvalue()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(catalogs())
def test_an_export_holds_no_formula_and_imports_back_the_same(catalog):
    text = exported(catalog)
    assert not [cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.startswith(tuple("=+-@\t\r"))]
    assert knowledge(read(text.encode())[0]) == knowledge(catalog)


def test_a_wide_theme_lists_its_rare_questions_in_a_few_columns():
    rows = [[f"Row {n}", f"club {n}; club {n + 1}" if n % 7 else "", "0.5"] for n in range(WIDE + 50)]
    catalog, _ = read([["name", "clubs", "Red?"], *rows])
    text = exported(catalog)
    assert len(next(csv.reader(io.StringIO(text)))) == 8
    assert knowledge(read(text.encode())[0]) == knowledge(catalog)
