"""The connections, and transactions on them."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from copy import copy
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.errors import HunchError
from bot.store.schema import prepare

Parameters = Sequence[object] | Mapping[str, object]
Row = tuple[Any, ...]
BUSY_SECONDS = 5.0


class _Queue(asyncio.Lock):
    """The writer's lock. When a write gives up on a locked database, so do all that were waiting behind it.

    Otherwise each would wait its own `BUSY_SECONDS` in turn, and the last would never be told.
    """

    _failure: sqlite3.OperationalError | None = None

    async def __aenter__(self) -> None:
        before = self._failure
        await self.acquire()
        if self._failure and self._failure is not before:
            self.release()
            raise copy(self._failure)

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            self._failure = copy(error)
        self.release()


class Database:
    """One connection writes, a transaction at a time. Another reads, and never waits for it."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self.path = path
        self._writer, self._reader = writer, reader
        self._lock = _Queue()
        self._owner: asyncio.Task[Any] | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        """Create or migrate the database."""
        try:
            await asyncio.to_thread(prepare, path, thorough=False)
            async with AsyncExitStack() as stack:
                writer, reader = [
                    await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS))
                    for _ in range(2)
                ]
                # In WAL mode, NORMAL survives the death of the process; only a power cut can cost the last commits.
                await writer.executescript(
                    "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
                )
                yield cls(path, writer, reader)
        except sqlite3.DatabaseError as error:
            raise HunchError(f"The database {path} cannot be used: {error}.") from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[None]:
        """All that this task reads and writes inside is atomic. Nested ones join the outermost."""
        if self.in_transaction:
            yield
            return
        async with self._lock:
            self._owner = asyncio.current_task()
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise
            finally:
                self._owner = None

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return await _fetch(self._writer if self.in_transaction else self._reader, sql, parameters)

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Run one statement, and give the rows of its RETURNING clause."""
        if self.in_transaction:
            return await _fetch(self._writer, sql, parameters)
        async with self._lock:
            return await _fetch(self._writer, sql, parameters)

    async def change(self, sql: str, parameters: Parameters) -> int:
        """Run one statement outside any transaction, and give the number of rows that it changed."""
        async with self._lock:
            return (await self._writer.execute(sql, parameters)).rowcount

    async def idle(self) -> None:
        """Wait for the writes that are already queued."""
        async with self._lock:
            pass

    @property
    def in_transaction(self) -> bool:
        return self._owner is not None and self._owner is asyncio.current_task()


async def _fetch(connection: aiosqlite.Connection, sql: str, parameters: Parameters) -> list[Row]:
    rows: Iterable[Any] = await connection.execute_fetchall(sql, parameters)
    return list(rows)
