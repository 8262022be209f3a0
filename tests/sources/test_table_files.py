import contextlib
import csv
import io
import json
import zlib
from dataclasses import replace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import HunchError
from bot.games.importing import SERVER_LIMITS
from tests.sources.samples import CAST, as_csv, as_json, as_xlsx, knowledge, read

COMMAS = [[cell.replace(".", ",") for cell in row] for row in CAST]
RECORDS = json.loads(as_json(CAST))
SAVED = {
    "tabs.tsv": as_csv(CAST, delimiter="\t"),
    "european.csv": as_csv(COMMAS, "cp1252", delimiter=";"),
    "pipes.txt": as_csv(CAST, delimiter="|"),
    "excel.csv": b"sep=,\r\n" + as_csv(CAST),
    "marked.csv": as_csv(CAST, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "unicode.txt": as_csv(CAST, "utf-16", delimiter="\t"),
    "old-mac.csv": as_csv(CAST, lineterminator="\r"),
    "titled.csv": as_csv([["Name", "Our cast"], [], CAST[0], [""] * 7, *CAST[1:], [], ["Drawn up in May"]]),
    "totalled.csv": as_csv([*CAST, ["Total", "", "", "70", "1.25"]]),
    "pasted.csv": as_csv([*CAST[:2], CAST[0], *CAST[2:]]),
    "capitals.csv": as_csv([[h if "?" in h else f" {h.upper()} " for h in CAST[0]], *CAST[1:]]),
    "dashes.csv": as_csv([[cell or "N/A" for cell in row] for row in CAST]),
    "list.json": as_json(CAST),
    "wrapped.json": json.dumps({"version": 1, "cast": RECORDS}).encode(),
    "keyed.json": json.dumps({r["name"]: {k: v for k, v in r.items() if k != "name"} for r in RECORDS}).encode(),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)).encode(),
    "book.xlsx": as_xlsx(Notes=[["Read me"]], Cast=[["Our cast"], [], *([None, *row] for row in CAST)]),
}


@pytest.mark.parametrize("file_name", SAVED)
def test_every_ordinary_way_of_saving_reads_alike(file_name):
    assert knowledge(read(SAVED[file_name], file_name)[0]) == knowledge(read(CAST)[0])


words = st.text("abcéüñ ,;\"'|\t\n", max_size=8).map("Zed{}x".format)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.tuples(words, words, st.sampled_from(["yes", "no", "", "0.5"])), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_table_reads_alike_in_every_format(body, separator, encoding):
    rows = [("name", "description", "Is it red?"), *body]
    expected = knowledge(read(as_json(rows), "cast.json")[0])
    assert [row[0] for row in expected] == [" ".join(row[0].split()) for row in body]
    assert knowledge(read(as_csv(rows, encoding, delimiter=separator))[0]) == expected
    assert knowledge(read(as_xlsx(Cast=rows), "cast.xlsx")[0]) == expected


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.sampled_from(sorted(SAVED)), st.floats(0, 1), st.binary(max_size=6), st.integers(0, 40))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(file_name, where, noise, lost):
    data = SAVED[file_name]
    cut = int(where * len(data))
    with contextlib.suppress(HunchError):
        catalog, _ = read(data[:cut] + noise + data[cut + lost :], file_name)
        assert all(catalog.roster.names.tolist())


@pytest.mark.parametrize(
    ("data", "file_name", "cause"),
    [
        (b"", "a.csv", "empty"),
        (b"name,age\n", "a.csv", "no usable rows"),
        (b"who,age\nAda,3\n", "a.csv", "No column is called “name”.*“who”, “age”"),
        (b"name,Hat?,hat?\nAda,y,n\n", "a.csv", "Columns 2 and 3"),
        (b'name,job\nAda,cook\n"Bo,vet\nCy,spy\n', "a.csv", "Line 3 has a stray quote"),
        (b"name,job\nAda,cook\nBo,v\0et\n" + b"Cy,spy\n" * 30, "a.csv", "NUL"),
        (b'[{"name": "Ada"', "a.json", "not valid JSON"),
        (b"[1, 2]", "a.json", "an object for each"),
        (b"[" * 100_000, "a.json", "nested"),
        (b"name\nAda", "a.xlsx", "not a sound xlsx"),
        (b"anything", "a.ods", "Save the table as"),
        (b"anything", "a.zip", "Unzip it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, file_name, cause):
    with pytest.raises(HunchError, match=cause):
        read(data, file_name)


@pytest.mark.parametrize("limit", ["bytes", "unpacked_bytes", "rows", "columns", "cells", "questions"])
def test_each_limit_is_named(limit):
    with pytest.raises(HunchError, match=f"limit of 2 {limit.replace('_', ' ')}"):
        read(as_xlsx(Cast=CAST), "cast.xlsx", replace(SERVER_LIMITS, **{limit: 2}))


@pytest.mark.parametrize(("method", "cause"), [(ZIP_DEFLATED, "100,000 unpacked bytes"), (ZIP_BZIP2, "compression")])
def test_a_workbook_that_understates_its_size_is_refused(method, cause):
    with ZipFile(io.BytesIO(SAVED["book.xlsx"])) as book, ZipFile(file := io.BytesIO(), "w", method) as padded:
        for name in book.namelist():
            padded.writestr(name, (part := book.read(name)) + b" " * 2_000_000)
            padded.getinfo(name).file_size, padded.getinfo(name).CRC = len(part), zlib.crc32(part)
    with pytest.raises(HunchError, match=cause):
        read(file.getvalue(), "book.xlsx", replace(SERVER_LIMITS, unpacked_bytes=100_000))


@pytest.mark.parametrize(("separator", "cell"), [(",", "fire;ice;wind;rain"), (";", "tall, dark, odd, old")])
def test_other_separators_inside_cells_do_not_mislead(separator, cell):
    rows = [["Hero name", "description"], *([f"Row {n}", cell] for n in range(50))]
    catalog, report = read(as_csv(rows, delimiter=separator))
    assert (catalog.roster[49].description, report.notes[0]) == (cell, "Names are taken from “Hero name”")


def test_a_guessed_code_page_is_reported():
    names = ["Señor Müller", "Beyoncé’s Björk"]
    catalog, report = read(as_csv([["name"], *([name] for name in names)], "cp1252"))
    assert catalog.roster.names.tolist() == names
    assert "not Unicode" in report.notes[0]


def test_a_sheet_and_an_encoding_can_be_chosen():
    catalog, report = read(as_xlsx(One=CAST, Two=[["name"], ["Ada"]]), "cast.xlsx", sheet="two")
    assert catalog.roster.names.tolist() == ["Ada"]
    assert "Only the sheet “Two” is read, of 2" in report.notes
    assert read("name\nЯ".encode("koi8-r"), encoding="koi8-r")[0].roster.names.tolist() == ["Я"]


def test_skipped_rows_are_reported_by_number():
    _, report = read(b"name,job\nAda,cook\n,vet\nBo,spy,retired\nCy,vet\n")
    assert {reason.split(",")[0]: rows for reason, rows in report.skipped_rows.examples.items()} == {
        "has no name": [3],
        "has more cells than the header": [4],
    }
