import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import HunchError
from bot.store import erasure, ledger, notes
from bot.store.database import Database


async def created(path):
    async with Database.open(path) as db:
        await notes.put(db, "filler", "x" * 20_000)
    return path


def run(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def garble(path):
    data = bytearray(path.read_bytes())
    data[8192:12288] = b"\xa5" * 4096
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda path: path.write_text("not a database, but somebody's notes " * 20), "not a database"),
        (garble, "corrupt|malformed"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "corrupt|malformed"),
        (lambda path: run(path, "PRAGMA user_version = 999"), "newer Hunch"),
        (lambda path: run(path, "PRAGMA application_id = 7"), "another program"),
    ],
)
async def test_an_unusable_database_is_refused_and_left_untouched(tmp_path, damage, reason):
    damage(path := await created(tmp_path / "hunch.db"))
    before = path.read_bytes()
    with pytest.raises(HunchError, match=reason):
        await created(path)
    assert path.read_bytes() == before


async def test_an_unwritable_place_is_refused_with_the_reason(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(HunchError, match="cannot be written"):
        await created(tmp_path / "file" / "hunch.db")


async def test_a_failed_transaction_leaves_nothing(tmp_path):
    async with Database.open(tmp_path / "hunch.db") as db:
        with pytest.raises(ZeroDivisionError):
            async with db.transaction():
                await notes.put(db, "half", "written")
                raise ZeroDivisionError
        assert await notes.get(db, "half") is None
        assert await db.read("PRAGMA journal_mode") == [("wal",)]


ballots = st.dictionaries(st.integers(0, 3), st.sampled_from([0, 0.25, 0.5, 0.79, 1]), min_size=1)


def casts(players):
    return st.lists(
        st.tuples(players, st.integers(-2, 3), st.integers(10, 11), ballots, st.floats(0.05, 1)), max_size=12
    )


async def sums(db):
    return [await db.read(f"SELECT * FROM {table}") for table in ("tallies", "bloc_tallies", "question_tallies")]


@given(honest=casts(st.integers(1, 4)), hostile=casts(st.integers(5, 9)))
async def test_withdrawing_votes_restores_every_sum_exactly(honest, hostile):
    async with Database.open(Path("votes.db")) as db:
        await db.write("DELETE FROM votes")
        assert await sums(db) == [[], [], []]
        for cast in honest:
            await ledger.cast(db, *cast)
        before = await sums(db)
        for cast in hostile:
            await ledger.cast(db, *cast)
        for player in range(5, 10):
            await erasure.erase_player(db, player)
        assert await sums(db) == before


@pytest.mark.parametrize(
    ("voters", "total"),
    [
        ([(1, 7)] * 9, 1),
        ([(p, 7) for p in range(9)], 2),
        ([(p, -p - 1) for p in range(9)], 2),
        ([(p, p + 1) for p in range(9)], 9),
    ],
    ids=["one player", "one server", "direct messages", "nine servers"],
)
async def test_a_player_counts_once_and_a_server_twice(tmp_path, voters, total):
    async with Database.open(tmp_path / "hunch.db") as db:
        for player, server in voters:
            await ledger.cast(db, player, server, 10, {20: 1.0}, 1.0)
        assert (await ledger.tallies(db, [10]))[10] == {20: (total, total)}


async def test_writes_queued_behind_a_locked_database_give_up_together(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.store.database.BUSY_SECONDS", 0.05)
    async with Database.open(tmp_path / "hunch.db") as db:
        with closing(sqlite3.connect(db.path)) as other:
            other.execute("BEGIN IMMEDIATE")
            first, *rest = [asyncio.create_task(db.write("INSERT INTO notes VALUES (?, '')", (n,))) for n in range(9)]
            await asyncio.wait([first])
        errors = await asyncio.gather(first, *rest, return_exceptions=True)
        assert [error.sqlite_errorcode for error in errors] == [sqlite3.SQLITE_BUSY] * 9
        assert await db.write("INSERT INTO notes VALUES ('after', '') RETURNING key") == [("after",)]
