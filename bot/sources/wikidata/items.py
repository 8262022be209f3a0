"""A Wikidata item, cut down to what Hunch uses, and the rules on which are wanted."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

INSTANCE_OF, OCCUPATION, BIRTH, DEATH = "P31", "P106", "P569", "P570"
LANGUAGES = ("en", "mul")  # "mul" is the label for every language that lacks its own
YEAR_PRECISION = 9  # below this, a date names only a decade or a century

Kind = Literal["people", "fictional"]


@dataclass(frozen=True, slots=True)
class Item:
    number: int
    name: str
    description: str
    aliases: tuple[str, ...]
    wikipedia: str
    sitelinks: int
    claims: dict[str, tuple[int, ...]]  # for each property that is stated, the items that are its best values
    born: int | None
    dead: bool


@dataclass(frozen=True)
class Harvest:
    items: list[Item]
    labels: dict[int, str]  # of the values that may become questions


class Property(BaseModel):
    id: str
    yes: dict[str, frozenset[int]]
    of: Kind | None = None
    any_value: bool = False
    firm_up_to: int | None = None


class Content(BaseModel):
    unfit_occupations: frozenset[int]
    unfit: re.Pattern[str]
    unfit_people: re.Pattern[str]
    sensitive: re.Pattern[str]


class Mapping(BaseModel):
    """The contents of mapping.toml, which explains them."""

    people: frozenset[int]
    fictional: frozenset[int]
    born: dict[str, int]
    content: Content
    properties: list[Property]
    values: dict[str, str]

    @cached_property
    def used(self) -> list[str]:
        """The properties whose values are items."""
        return sorted({INSTANCE_OF, OCCUPATION, *(one.id for one in self.properties), *self.values})

    def kind(self, classes: tuple[int, ...]) -> Kind | None:
        if not self.people.isdisjoint(classes):
            return "people"
        return None if self.fictional.isdisjoint(classes) else "fictional"

    def values_in(self, items: list[Item]) -> set[int]:
        return {value for item in items for key in self.values for value in item.claims.get(key, ())}


@cache
def load_mapping() -> Mapping:
    return Mapping.model_validate(tomllib.loads(Path(__file__).with_name("mapping.toml").read_text(encoding="utf-8")))


def year_of(time: str) -> int | None:
    """From "+1952-03-11T00:00:00Z", as dumps have it, or the same without the plus."""
    found = re.match(r"[-+]?\d{1,16}(?=-)", time)
    return int(found[0]) if found else None
