"""What every source is read into: characters, questions and the facts between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.arrays import Bytes, Ints
from engine.facts import Facts

DEFAULT_THEME = "characters"
ALIAS_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Strings:
    """A list of strings in one buffer: a million names cost their bytes, and load at once."""

    data: Bytes  # UTF-8, each string followed by a NUL
    ends: Ints

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        text = "".join(string.replace("\0", "") + "\0" for string in strings)
        data = np.frombuffer(text.encode(errors="replace"), np.uint8)
        return cls(data, np.flatnonzero(data == 0))

    def __len__(self) -> int:
        return len(self.ends)

    def __getitem__(self, index: int) -> str:
        start = self.ends.item(index - 1) + 1 if index else 0
        return self.data[start : self.ends.item(index)].tobytes().decode()

    def tolist(self) -> list[str]:
        return self.data.tobytes().decode().split("\0")[:-1]


@dataclass(frozen=True)
class Character:
    id: int
    name: str
    description: str = ""
    aliases: tuple[str, ...] = ()
    wikipedia: str = ""


@dataclass(frozen=True)
class Roster:
    ids: Ints
    names: Strings
    descriptions: Strings
    aliases: Strings
    wikipedia: Strings

    @classmethod
    def of(cls, characters: Sequence[Character]) -> Self:
        return cls(
            np.array([c.id for c in characters], np.int64),
            Strings.of(c.name for c in characters),
            Strings.of(c.description for c in characters),
            Strings.of(ALIAS_SEPARATOR.join(c.aliases) for c in characters),
            Strings.of(c.wikipedia for c in characters),
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, index: int) -> Character:
        aliases = tuple(filter(None, self.aliases[index].split(ALIAS_SEPARATOR)))
        return Character(
            self.ids.item(index), self.names[index], self.descriptions[index], aliases, self.wikipedia[index]
        )


@dataclass(frozen=True)
class Bank:
    """The questions."""

    ids: Ints
    texts: Strings


@dataclass(frozen=True)
class Catalog:
    roster: Roster
    bank: Bank
    facts: Facts
