"""Keeping the database safe: checking it, copying it while it is in use, and putting a copy back."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import HunchError
from bot.store.database import Database
from bot.store.schema import backup_path, inspect, prepare, snapshot


def back_up(database: Path, target: Path | None = None) -> Path:
    """`target` is a new file, or a folder to put one in."""
    with _explained(f"The database {database} cannot be backed up"):
        prepare(database, thorough=True)
        if target is None:
            target = backup_path(database, "backup")
        elif target.is_dir():
            target /= backup_path(database, "backup").name
        elif target.exists():
            raise HunchError(f"{target} already exists, and a backup never overwrites a file.")
        with closing(sqlite3.connect(database, timeout=30)) as source:
            snapshot(source, target)
    return target


def restore(database: Path, backup: Path) -> Path | None:
    """Replace the database with a backup. Gives the copy kept of what was there, if anything was."""
    if not backup.is_file():
        raise HunchError(f"There is no backup at {backup}.")
    if database.exists() and backup.samefile(database):
        raise HunchError(f"{backup} is the database itself.")
    staged = database.with_name(f"{database.name}.restoring")
    with _explained(f"{backup} cannot be restored"):
        try:
            _stage(backup, staged)
            kept = _set_aside(database) if database.exists() else None
            # SQLite would replay a log left by the old database onto the new one.
            for suffix in ("-wal", "-shm", "-journal"):
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            staged.replace(database)
        finally:
            staged.unlink(missing_ok=True)
    return kept


async def first_fault(db: Database) -> str | None:
    """A slower check than the one at start-up: it also compares indexes with tables, and follows references."""
    [(verdict,)] = await db.read("PRAGMA integrity_check(1)")
    if verdict != "ok":
        return str(verdict).splitlines()[-1]
    orphans = await db.read('SELECT "table" FROM pragma_foreign_key_check LIMIT 1')
    return f"a row in {orphans[0][0]} refers to nothing" if orphans else None


def _stage(backup: Path, staged: Path) -> None:
    with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as source:
        if inspect(source, backup, thorough=True) == 0:
            raise HunchError(f"{backup} is empty, so it is not a backup.")
        staged.parent.mkdir(parents=True, exist_ok=True)
        snapshot(source, staged)
    with closing(sqlite3.connect(staged)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


def _set_aside(database: Path) -> Path:
    """Copied as plain files, since what is being replaced may be too damaged for SQLite to read."""
    with closing(sqlite3.connect(database, isolation_level=None, timeout=1)) as connection:
        try:
            # In WAL mode every open connection holds a shared lock on the file, even while idle.
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise HunchError(f"The database {database} is in use. Stop the bot, then restore.") from None
            if not error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise
    kept = backup_path(database, "replaced")
    for suffix in ("", "-wal"):
        if (part := Path(f"{database}{suffix}")).exists():
            shutil.copy(part, f"{kept}{suffix}")
    return kept


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise HunchError(f"{failure}: {getattr(error, 'strerror', None) or error}.") from error
