import io
from zipfile import ZipFile

import pytest

from bot.errors import Refusal
from bot.games import exporting, importing
from bot.games.library import Library
from bot.settings import Settings
from bot.sources.compiled import Compiled
from bot.store import imports, ledger, lessons
from bot.store.lessons import Lesson
from tests.sources.samples import CAST, as_csv, by_name, knowledge, read

HOME, AWAY = 10, 20
OTHERS = [["name", "Can it fly?"], ["Bram O'Dell", "yes"], ["Ada", "no"]]


@pytest.fixture
async def library(tmp_path):
    async with Library.open(Settings(database=tmp_path / "hunch.db", bundled_packs=False, _env_file=None)) as library:
        yield library


async def draft(library, rows, file_name="cast.csv", server=None, theme="cast"):
    return (await importing.preview(library, as_csv(rows), file_name, server=server, theme=theme)).draft


async def add(library, rows, *, replace=False, **where):
    return await importing.commit(library, [await draft(library, rows, **where)], replace=replace)


async def names(library, key="cast"):
    return (await library.catalog(key)).roster.names.tolist()


async def test_a_preview_stores_nothing(library):
    preview = await importing.preview(library, as_csv(CAST), "cast.csv", server=HOME)
    assert (preview.draft.key, preview.lines()[0]) == ("10/cast", "3 characters and 4 questions")
    assert await library.db.read("SELECT * FROM imports") == []


async def test_the_same_content_replaces_its_layer_and_keeps_its_ids(library):
    await add(library, CAST)
    before = await library.catalog("cast")
    await add(library, CAST, file_name="copy.csv", theme="CAST")
    after = await library.catalog("cast")
    assert await library.db.read("SELECT name FROM imports") == [("copy.csv",)]
    assert (after.roster.ids.tolist(), after.bank.ids.tolist()) == (
        before.roster.ids.tolist(),
        before.bank.ids.tolist(),
    )


@pytest.mark.parametrize(("replace", "count"), [(False, 4), (True, 2)])
async def test_another_file_of_the_same_name_lies_on_top_unless_it_replaces(library, replace, count):
    await add(library, CAST)
    await add(library, OTHERS, replace=replace)
    known = by_name(await library.catalog("cast"))
    assert (len(known), known["Bram O'Dell"]["Can it fly?"]) == (count, 1)


async def test_a_running_bot_picks_up_an_import_without_compiling(library, monkeypatch):
    await add(library, CAST)
    async with Library.open(library.settings) as bot:
        await bot.find("cast", HOME)
        await add(library, OTHERS, file_name="more.csv")
        monkeypatch.delattr(Compiled, "of")
        await bot.refresh()
        assert len((await bot.find("cast", HOME)).compiled.roster) == 4


async def test_an_import_that_dies_changes_nothing_and_is_swept_later(library, monkeypatch):
    await add(library, CAST)
    publish = imports.publish

    async def die_on_the_second(db, entry):
        await publish(db, entry)
        if entry.name == "second.csv":
            raise ConnectionAbortedError

    with monkeypatch.context() as patch, pytest.raises(ConnectionAbortedError):
        patch.setattr(imports, "publish", die_on_the_second)
        drafts = [await draft(library, OTHERS), await draft(library, OTHERS[:2], "second.csv")]
        await importing.commit(library, drafts, replace=True)
    await library.refresh()
    assert knowledge(await library.catalog("cast")) == knowledge(read(CAST)[0])
    later = library.clock() + 2 * importing.ABANDONED_SECONDS
    library.clock = lambda: later
    await add(library, CAST)
    assert await library.db.read("SELECT count(*) FROM import_parts") == [(1,)]


async def test_removing_leaves_no_trace(library):
    await add(library, CAST)
    await add(library, OTHERS, file_name="more.csv")
    await importing.remove(library, "cast", "cast.csv", server=None)
    assert await names(library) == ["Bram O'Dell", "Ada"]
    await importing.remove(library, "cast", server=None)
    assert await library.db.read("SELECT * FROM import_parts") == []
    assert list(library.cache_folder.iterdir()) == []


async def test_a_server_s_theme_is_its_own(library):
    await add(library, CAST, server=HOME)
    assert (len(importing.listed(library, HOME)), importing.listed(library, AWAY)) == (1, [])
    with pytest.raises(Refusal, match="no imports here"):
        await importing.remove(library, "cast", server=AWAY)
    with pytest.raises(Refusal, match="no “/”"):
        await importing.remove(library, "10/cast", server=None)
    with pytest.raises(Refusal, match="no such theme"):
        library.key_of("cast", AWAY)


async def test_a_server_s_imports_are_limited(library, monkeypatch):
    monkeypatch.setattr(importing, "MOST_SERVER_IMPORTS", 1)
    await add(library, CAST, server=HOME)
    await add(library, CAST, server=HOME)
    with pytest.raises(Refusal, match="Remove one first"):
        await add(library, OTHERS, server=HOME)


async def test_an_export_holds_only_the_lessons_that_the_place_may_see(library):
    await add(library, OTHERS)
    source = await library.catalog("cast")
    taught = [("Ours", HOME, True), ("Promoted", None, True), ("Waiting", HOME, False), ("Theirs", AWAY, True)]
    taught += [("Ours?", HOME, True), ("Theirs?", AWAY, True)]
    for id_, (text, server, live) in enumerate(taught, 1):
        kind = "question" if text.endswith("?") else "character"
        await lessons.save(library.db, Lesson(id_, kind, "cast", server, 777, live, text, "", (), 0))
    fly = source.bank.ids.item(0)
    for character in (1, 4, source.roster.ids.item(1)):
        await ledger.cast(library.db, 777, HOME, character, {fly: 1, 5: 1, 6: 1}, 1)
    assert by_name(read((await exporting.table_file(library, "cast", HOME, 10_000)).data)[0]) == {
        "Bram O'Dell": {"Can it fly?": 1},
        "Ada": {"Can it fly?": 0, "Ours?": 1},
        "Ours": {"Can it fly?": 1, "Ours?": 1},
        "Promoted": {},
    }


async def test_an_export_is_zipped_only_if_it_must_be_and_refused_only_if_that_is_too_large(library):
    await add(library, rows := [OTHERS[0], *([f"Zoë {number}", "yes"] for number in range(2000))])

    async def export(most_bytes):
        return await exporting.table_file(library, "cast", HOME, most_bytes)

    table = (await export(10**6)).data
    assert knowledge(read(table)[0]) == knowledge(read(rows)[0])
    assert await export(len(table)) == (table, False)
    packed, zipped = await export(len(table) - 1)
    assert (zipped, ZipFile(io.BytesIO(packed)).read("theme.csv")) == (True, table)
    assert await export(len(packed)) == (packed, True)
    for most_bytes in (len(packed) - 1, len(packed) // 2, 1):
        with pytest.raises(Refusal, match="too large"):
            await export(most_bytes)
