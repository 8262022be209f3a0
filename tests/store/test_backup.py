import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.errors import HunchError
from bot.store import schema
from bot.store.backup import back_up, first_fault, restore
from bot.store.database import Database

NOTE = "INSERT INTO changes (subject) VALUES (?)"


@pytest.fixture
def path(tmp_path):
    schema.prepare(path := tmp_path / "hunch.db", thorough=False)
    note(path, 1)
    return path


def note(path, subject):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(NOTE, (subject,))


def noted(path):
    with closing(sqlite3.connect(path)) as connection:
        return [subject for (subject,) in connection.execute("SELECT subject FROM changes ORDER BY subject")]


def pragma(path, name):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]


async def test_a_backup_holds_what_was_committed_while_the_bot_writes(path):
    async with Database.open(path) as db:
        await db.write(NOTE, (2,))
        async with db.transaction():
            await db.write(NOTE, (3,))
            copy = back_up(path)
    assert noted(copy) == [1, 2]
    assert list(copy.parent.iterdir()) == [copy]


def test_a_backup_never_overwrites(path):
    with pytest.raises(HunchError, match="already exists"):
        back_up(path, path)


def test_restoring_keeps_what_it_replaces(path):
    copy = back_up(path)
    note(path, 2)
    kept = restore(path, copy)
    assert (noted(path), noted(kept), pragma(path, "journal_mode")) == ([1], [1, 2], "wal")


async def test_restoring_is_refused_while_the_database_is_open(path):
    copy = back_up(path)
    async with Database.open(path) as db:
        await db.write(NOTE, (2,))
        with pytest.raises(HunchError, match="in use"):
            restore(path, copy)
    assert noted(path) == [1, 2]


def test_a_ruined_database_can_be_restored(path):
    copy = back_up(path)
    path.write_bytes(b"rubbish" * 1000)
    assert restore(path, copy).read_bytes() == b"rubbish" * 1000
    assert noted(path) == [1]


@pytest.mark.parametrize(
    ("keep", "cause"), [(slice(0), "empty"), (slice(9000), "malformed"), (slice(9, None), "not a")]
)
def test_a_bad_backup_changes_nothing(path, keep, cause):
    copy = back_up(path)
    copy.write_bytes(copy.read_bytes()[keep])
    with pytest.raises(HunchError, match=cause):
        restore(path, copy)
    assert noted(path) == [1]


def test_a_migration_is_preceded_by_a_copy(path, tmp_path, monkeypatch):
    backups, version = tmp_path / "hunch.db.backups", pragma(path, "user_version")
    assert not backups.exists()
    monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations"))
    (schema.MIGRATIONS / "999_forget.sql").write_text("DELETE FROM changes;")
    schema.prepare(path, thorough=False)
    [copy] = backups.iterdir()
    assert (noted(path), noted(copy), pragma(copy, "user_version")) == ([], [1], version)


async def test_a_broken_reference_is_a_fault(path):
    async with Database.open(path) as db:
        assert await first_fault(db) is None
        await db.write("PRAGMA foreign_keys = OFF")
        await db.write("INSERT INTO import_parts VALUES (5, 0, x'00')")
        assert "import_parts" in await first_fault(db)
