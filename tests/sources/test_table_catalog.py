import pytest

from bot.errors import HunchError
from bot.sources.columns import LARGE_TABLE
from bot.sources.report import find_twins
from tests.sources.samples import CAST, by_name, cells, knowledge, read


def column(header, values, **options):
    return read([["name", header], *([f"Row {n}", value] for n, value in enumerate(values))], **options)


def test_a_table_becomes_characters_and_questions():
    zoe, _, pip = knowledge(read(CAST)[0])
    ash, birch = "Is your character's house Ash?", "Is your character's house Birch?"
    answers = {"Can it fly?": 1, ash: 1, birch: 0, "Is your character's height 1.8 or more?": 0}
    assert zoe == ("Zoë Quill", "Mapmaker, retired", ("Zo", "The Quill"), 1, answers)
    assert pip == ("Señor Pip", "A small owl", ("Pip",), 0.5, {ash: 1, birch: 1})


def test_yes_and_no_in_their_usual_spellings():
    spelled = {"YES": 1, "n": 0, "True": 1, "✓": 1, "0": 0, "0,25": 0.25, "80%": 0.8, "-": None, "N/A": None}
    assert [row.get("Red?") for row in cells(column("Red?", spelled)[0])] == list(spelled.values())


@pytest.mark.parametrize("cell", ["blue", "7", "-0.5"])
def test_a_cell_that_is_no_answer_is_located(cell):
    with pytest.raises(HunchError, match=f"Row 3 has “{cell}” under “Red\\?”"):
        column("Red?", ["yes", cell])


@pytest.mark.parametrize(
    ("header", "values", "questions"),
    [
        ("is_legendary", ["1", "0"], ["Is your character legendary?"]),
        ("eyeColor", ["Blue", "blue.", "BLUE"], ["Is your character's eye color Blue?"]),
        ("HAIR", ["Red Hair"], ["Does your character have Red Hair?"]),
        ("Birthplace", ["Oslo"], ["Was your character born in Oslo?"]),
        ("born", ["1950-03-01", "2 May 1990"], ["Was your character born in 1990 or later?"]),
        ("birth year", ["-384", "-99", "1809"], [f"Was your character born in {y} or later?" for y in ("99 BC", 1809)]),
        ("weight", ["1,200.5 kg", "80 kg"], ["Is your character's weight 1,200.5 kg or more?"]),
        ("weight", ["1.200,5", "80"], ["Is your character's weight 1,200.5 or more?"]),
    ],
)
def test_wording(header, values, questions):
    assert column(header, values)[0].bank.texts.tolist() == questions


def test_numbers_make_a_few_round_thresholds_and_placeholders_are_unknown():
    catalog, report = column("height", [-99, *range(101, 260)])
    rows = cells(catalog)
    assert list(rows[1]) == [f"Is your character's height {cut} or more?" for cut in range(120, 241, 20)]
    assert (rows[0], sum(rows[1].values()), sum(rows[-1].values())) == ({}, 0, 7)
    assert "placeholder -99" in report.notes[0]


def test_an_ambiguous_number_is_reported_and_can_be_settled():
    catalog, report = column("mass", ["1,250", "1"])
    assert "1,250 or more" in catalog.bank.texts[0] and "--decimal-comma" in report.notes[0]
    assert "1.25 or more" in column("mass", ["1,250", "1"], decimal_comma=True)[0].bank.texts[0]


@pytest.mark.parametrize(
    ("header", "values", "reason"),
    [
        ("page_id", [7, 7, 9], "ids"),
        ("ID", ["a1", "b2", "c3"], "ids"),
        ("picture", ["https://example.org/a.png"] * 2, "URLs"),
        ("lat", [51.5, 40.7], "coordinates"),
        ("score", [0.1234567, 5.7654321], "computed"),
        ("debut", ["Aug-62", "Mar-41"], "four-digit year"),
        ("story", ["long " * 40], "free text"),
    ],
)
def test_columns_that_nobody_could_answer_are_skipped(header, values, reason):
    catalog, report = column(header, values)
    assert reason in report.skipped_columns[header] and not catalog.bank.texts.tolist()


def test_rare_values_are_left_out_only_of_a_large_table():
    assert len(column("job", ["spy", "vet", "vet", "vet"])[0].bank.ids) == 2
    catalog, _ = column("job", ["spy", *["vet"] * LARGE_TABLE])
    assert cells(catalog)[0] == {"Is your character's job vet?": 0}


def test_options_choose_drop_and_word_columns():
    rows = [
        ["hero", "fans", "Type 1", "Type 2", "secret"],
        ["Ada", "0", "fire", "ice", "a"],
        ["Bo", "8", "ice", "", "b"],
    ]
    wording = dict.fromkeys(["type 1", "TYPE 2"], "Is it {}?")
    catalog, report = read(rows, name_column="Hero", popularity_column="fans", drop=("secret",), wording=wording)
    assert by_name(catalog) == {"Ada": {"Is it fire?": 1, "Is it ice?": 1}, "Bo": {"Is it fire?": 0, "Is it ice?": 1}}
    assert catalog.facts.popularity.tolist() == [0.5, 1]
    assert list(report.skipped_columns) == ["secret"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"drop": ("hose",)}, "no column “hose”"),
        ({"wording": {"house": "In a house?"}}, "needs {}"),
        ({"wording": {"house": "In {}"}}, "question mark"),
        ({"popularity_column": "house"}, "must be a number"),
    ],
)
def test_a_mistaken_option_is_explained(options, cause):
    with pytest.raises(HunchError, match=cause):
        read(CAST, **options)


def test_a_measure_of_fame_stands_in_for_popularity():
    assert column("Appearances", [10, 40])[0].facts.popularity.tolist() == [0.25, 1]


def test_text_is_cleaned_and_fitted():
    catalog, report = read([["name", "description"], ["A\u202eda\n Byron", "long " * 100]])
    assert (catalog.roster[0].name, len(catalog.roster[0].description)) == ("Ada Byron", 300)
    assert "cut to 300" in report.notes[0]


def test_twins_are_those_with_the_same_answers():
    assert find_twins(column("Red?", ["yes", "no", "", "yes"])[0]) == (2, [(["Row 0", "Row 3"], 2)])
