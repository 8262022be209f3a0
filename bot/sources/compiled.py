"""A theme in the form that games use, and the files that save compiling it again."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Self

from bot import ROOT
from bot.ids import fresh_id, stable_id
from bot.sources import archive
from bot.sources.catalog import Bank, Catalog, Roster
from bot.sources.name_index import NameIndex
from engine.compile import compile_model
from engine.model import Model

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Compiled:
    roster: Roster
    bank: Bank
    model: Model
    names: NameIndex

    @classmethod
    def of(cls, catalog: Catalog) -> Self:
        names = NameIndex.of(catalog.roster)
        return cls(catalog.roster, catalog.bank, compile_model(catalog.facts), names)


class Cache:
    """One theme's file, named after all that went into it: packs, imports and the compiler itself."""

    def __init__(self, folder: Path, theme: str, packs: Path | None, imports: Iterable[int]) -> None:
        digest = blake2b(repr(list(imports)).encode(), digest_size=8)
        code = [*ROOT.glob("engine/*.py"), *ROOT.glob("bot/sources/*.py"), *ROOT.glob("bot/*.py")]
        for path in sorted([*code, *(packs.rglob("*.pack") if packs else ())]):
            digest.update(path.name.encode() + path.read_bytes())
        self._path = folder / f"{stable_id(theme):x}-{digest.hexdigest()}.npz"
        self._theme = theme

    def read(self) -> Compiled | None:
        try:
            with self._path.open("rb") as file:
                return archive.load(Compiled, file)
        except (OSError, *archive.DAMAGED):
            return None

    def write(self, compiled: Compiled) -> None:
        partial = self._path.with_suffix(f".{fresh_id():x}")
        try:
            self._path.parent.mkdir(exist_ok=True, mode=0o700)
            discard(self._path.parent, self._theme)
            with partial.open("wb") as file:
                archive.dump(compiled, file)
            partial.replace(self._path)
        except OSError as error:
            log.warning("The compiled theme was not saved, so the next start is slower: %s", error.strerror)


def discard(folder: Path, theme: str) -> None:
    for path in folder.glob(f"{stable_id(theme):x}-*"):
        path.unlink(missing_ok=True)
