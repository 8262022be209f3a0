"""Importing, exporting, trees and upkeep, through the command line."""

import json
import os
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.app import app
from bot.errors import HunchError
from tests.sources.samples import CAST, WEATHER, as_csv, knowledge, read


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HUNCH_DATABASE", str(tmp_path / "hunch.db"))
    monkeypatch.setenv("HUNCH_BUNDLED_PACKS", "false")
    Path("cast.csv").write_bytes(as_csv(CAST))


def hunch(command, status=0):
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == status
    return result.stdout


def exported_names():
    return [json.loads(line)["name"] for line in hunch("export --format jsonl").splitlines()]


def test_import_export_and_remove():
    assert "Can it fly?" in hunch("import cast.csv --dry-run")
    assert exported_names() == []
    hunch("import cast.csv")
    assert hunch("imports list").startswith("characters\tcast.csv\t3 rows")
    hunch("export --output out.csv")
    assert knowledge(read(Path("out.csv").read_bytes())[0]) == knowledge(read(CAST)[0])
    hunch("imports remove characters")
    assert exported_names() == []


def test_a_failed_export_leaves_no_file_and_overwrites_none(monkeypatch):
    monkeypatch.setattr("bot.sources.table_export.write_table", lambda _, file: os.close(file.fileno()))
    for name in ("out.csv", "cast.csv"):
        with pytest.raises(HunchError, match="cannot be written"):
            hunch(f"export --output {name}")
    assert (Path("out.csv").exists(), Path("cast.csv").read_bytes()) == (False, as_csv(CAST))


def test_one_bad_file_stops_them_all():
    Path("bad.csv").write_text("name,Red?\nAda,purple\n")
    with pytest.raises(HunchError, match=r"bad\.csv: Row 2"):
        hunch("import cast.csv bad.csv")
    assert exported_names() == []


def test_a_list_of_bare_names_imports():
    Path("names.csv").write_text("name\nAda Byron\nBo\n")
    assert "No column makes a question" in hunch("import names.csv")
    assert exported_names() == ["Ada Byron", "Bo"]


def test_a_wikidata_import_can_be_repeated():
    human = [{"rank": "normal", "mainsnak": {"datavalue": {"value": {"id": "Q5"}}}}]
    ada = {"id": "Q9", "sitelinks": {"enwiki": {"title": "Ada"}}, "claims": {"P31": human}}
    Path("dump.json").write_text(json.dumps(ada))
    for _ in range(2):
        hunch("wikidata dump.json --min-sitelinks 1")
    assert (exported_names(), len(hunch("imports list").splitlines())) == (["Ada"], 1)


def test_backup_restore_and_doctor():
    hunch("import cast.csv")
    hunch("backup copy.db")
    Path("hunch.db").write_bytes(b"rubbish" * 1000)
    assert "FAILED  database" in hunch("doctor", status=1)
    hunch("restore copy.db")
    assert "imports: 1" in hunch("doctor")
    assert len(exported_names()) == 3


def test_a_backup_into_a_folder_needs_the_folder():
    hunch("import cast.csv")
    with pytest.raises(HunchError, match="no folder safe/"):
        hunch("backup safe/")
    Path("safe").mkdir()
    hunch("backup safe/")
    assert len(list(Path("safe").glob("*.db"))) == 1


@pytest.mark.parametrize("option", ["", "--incremental"])
def test_the_weather_tree(option):
    Path("weather.csv").write_bytes(as_csv([[f"D{n}" if n else "day", *row] for n, row in enumerate(WEATHER)]))
    drawn = hunch(f"tree weather.csv --target play {option}")
    assert drawn.startswith("outlook  (14 rows, entropy 0.940, gain 0.247)")
    assert drawn.endswith("0.247  outlook\n  0.152  humidity\n  0.048  windy\n  0.029  temperature\n")


def test_a_theme_s_tree_stops_at_the_chosen_depth():
    hunch("import cast.csv")
    assert [hunch(f"tree --depth {depth}").count("→") for depth in (1, 2)] == [2, 4]


def test_mermaid_labels_stay_text():
    Path("odd.csv").write_bytes(as_csv([["name", '"] <b>%%{x}`?'], ['"]; click n0', "yes"], ["a|b", "no"]]))
    _, *lines = hunch("tree odd.csv --format mermaid").splitlines()
    text = r"(?:[\w ?]|#\d+;)+"
    assert len(lines) == 5
    assert all(re.fullmatch(rf' +n\d(\["{text}<br>[\w ,.]+"\]| -->\|"{text}"\| n\d)', line) for line in lines)
