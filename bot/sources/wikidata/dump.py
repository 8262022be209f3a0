"""Reading a JSON dump, an entity at a time. A dump is one array with an entity on each line."""

import bz2
import gzip
import json
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from bot.errors import HunchError
from bot.sources.table import Progress
from bot.sources.wikidata.items import (
    BIRTH,
    DEATH,
    INSTANCE_OF,
    LANGUAGES,
    YEAR_PRECISION,
    Harvest,
    Item,
    Mapping,
    year_of,
)

LONGEST_LINE = 64_000_000
LONGEST_LABEL = 70

Entity = dict[str, Any]
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open}


def read_dump(path: Path, mapping: Mapping, least_sitelinks: int, progress: Progress) -> Harvest:
    """Memory grows with the items kept, and not with the dump."""
    items = []
    # A value's label may come before anyone is known to need it, so the labels wait on disk.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as spool:
        for line, entity in _entities(path):
            try:
                if not entity["id"].startswith("Q"):
                    continue
                if 0 < len(label := _term(entity, "labels")) <= LONGEST_LABEL:
                    spool.write(f"{int(entity['id'][1:])} {' '.join(label.split())}\n")
                if len(_part(entity, "sitelinks")) >= least_sitelinks and mapping.kind(_values(entity, INSTANCE_OF)):
                    items.append(_item(entity, mapping))
            except (KeyError, TypeError, AttributeError, ValueError):
                raise HunchError(f"Line {line:,} of {path} is not a Wikidata entity.") from None
            if line % 10_000 == 0:
                progress(f"Read {line:,} entities and kept {len(items):,}")
        wanted = mapping.values_in(items)
        spool.seek(0)
        spooled = (row.rstrip("\n").split(" ", 1) for row in spool)
        return Harvest(items, {int(number): label for number, label in spooled if int(number) in wanted})


def _entities(path: Path) -> Iterator[tuple[int, Entity]]:
    line = 0
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as file:
            for line, text in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 1):
                if len(text) == LONGEST_LINE:
                    raise HunchError(f"Line {line:,} of {path} is past the limit of {LONGEST_LINE:,} bytes.")
                if (text := text.removeprefix(b"\xef\xbb\xbf").strip().rstrip(b",")) not in (b"[", b"]", b""):
                    yield line, json.loads(text)
    except (ValueError, RecursionError):
        raise HunchError(f"Line {line:,} of {path} is not JSON. A dump has a whole entity on each line.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise HunchError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from None


def _item(entity: Entity, mapping: Mapping) -> Item:
    title = _part(entity, "sitelinks").get("enwiki", {}).get("title", "")
    dates = [snak["datavalue"]["value"] for snak in _best(entity, BIRTH) if snak["snaktype"] == "value"]
    years = [year_of(date["time"]) for date in dates if date["precision"] >= YEAR_PRECISION]
    return Item(
        number=int(entity["id"][1:]),
        name=_term(entity, "labels") or title,
        description=_term(entity, "descriptions"),
        aliases=tuple(alias["value"] for code in LANGUAGES for alias in _part(entity, "aliases").get(code, ())),
        wikipedia=title,
        sitelinks=len(_part(entity, "sitelinks")),
        claims={key: values for key in mapping.used if (values := _values(entity, key))},
        born=min((year for year in years if year is not None), default=None),
        dead=any(snak["snaktype"] != "novalue" for snak in _best(entity, DEATH)),
    )


def _part(entity: Entity, name: str) -> Entity:
    """Older dumps write an empty object as an empty array."""
    return entity.get(name) or {}


def _term(entity: Entity, name: str) -> str:
    terms = _part(entity, name)
    return next((terms[code]["value"] for code in LANGUAGES if code in terms), "")


def _best(entity: Entity, key: str) -> list[Entity]:
    """The preferred statements, or else the normal ones: what the query service calls truthy."""
    claims = _part(entity, "claims").get(key, ())
    rank = "preferred" if any(claim["rank"] == "preferred" for claim in claims) else "normal"
    return [claim["mainsnak"] for claim in claims if claim["rank"] == rank]


def _values(entity: Entity, key: str) -> tuple[int, ...]:
    values = (snak["datavalue"]["value"] for snak in _best(entity, key) if "datavalue" in snak)
    # Older dumps give only "numeric-id", and newer ones need give only "id".
    return tuple(sorted({value.get("numeric-id") or int(value["id"][1:]) for value in values}))
