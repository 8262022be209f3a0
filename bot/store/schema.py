"""Checking a database file, and bringing it up to this release's schema."""

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from bot import ROOT
from bot.errors import HunchError

MIGRATIONS = ROOT / "migrations"
APPLICATION_ID = int.from_bytes(b"Hnch")
# Checking reads the whole file, so past this size only `thorough` callers, such as a backup, wait for it.
ALWAYS_CHECKED_BYTES = 128 << 20


def prepare(path: Path, *, thorough: bool) -> None:
    """Nothing is written until the file is known to be a sound database of ours."""
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        with closing(sqlite3.connect(path, isolation_level=None, timeout=30)) as connection:
            if inspect(connection, path, thorough=thorough) < len(scripts):
                with FileLock(path.with_name(f"{path.name}.lock")):
                    _migrate(connection, path, scripts)
    except OSError as error:
        raise HunchError(f"The database {path} cannot be written: {error.strerror}.") from error


def inspect(connection: sqlite3.Connection, path: Path, *, thorough: bool) -> int:
    """The schema version of a database that this release can use."""
    version, owner, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if version > (newest := len(list(MIGRATIONS.glob("*.sql")))):
        raise HunchError(f"The database {path} is from a newer Hunch (format {version}; this one reads {newest}).")
    if owner != APPLICATION_ID and (tables or version):
        raise HunchError(f"{path} is another program's database, not Hunch's.")
    if thorough or path.stat().st_size < ALWAYS_CHECKED_BYTES:
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise HunchError(f"The database {path} is corrupt: {verdict.splitlines()[-1]}.")
    return int(version)


def backup_path(database: Path, label: str) -> Path:
    """A new name in the folder of backups beside the database."""
    folder = database.with_name(f"{database.name}.backups")
    folder.mkdir(exist_ok=True, mode=0o700)
    return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{label}.db"


def snapshot(source: sqlite3.Connection, target: Path) -> None:
    """Copy a database as of one moment into one file, which appears only when it is whole."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")  # readable by its owner alone
    os.close(handle)
    try:
        with closing(sqlite3.connect(name, isolation_level=None)) as copy:
            source.backup(copy)  # in a single step, so under one read transaction
            copy.execute("PRAGMA journal_mode = DELETE")  # so that reading it needs no files beside it
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)


def _migrate(connection: sqlite3.Connection, path: Path, scripts: list[Path]) -> None:
    # Read again under the lock: another process may have got here first.
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if 0 < version < len(scripts):
        snapshot(connection, backup_path(path, f"format-{version}"))
    connection.execute("PRAGMA journal_mode = WAL")
    pending = "\n".join(script.read_text(encoding="utf-8") for script in scripts[version:])
    stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(scripts)};"
    connection.executescript(f"BEGIN IMMEDIATE; {pending} {stamp} COMMIT;")
