"""Fetching items from the query service, in pages that each need only index look-ups."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bot.sources.wikidata.items import BIRTH, DEATH, LANGUAGES, YEAR_PRECISION, Harvest, Item, Mapping, year_of
from bot.sources.wikidata.query_client import Binding, QueryClient

MOST_SITELINKS = 1000  # more than Wikimedia has wikis with articles
ITEMS_PER_PAGE, LABELS_PER_PAGE = 200, 1000

_PREFIXES = """\
PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX psv: <http://www.wikidata.org/prop/statement/value/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX schema: <http://schema.org/>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
"""
_IN_LANGUAGE = f"FILTER(LANG(?value) IN ({', '.join(map(repr, LANGUAGES))})) BIND(LANG(?value) AS ?language)"
_ITEM = re.compile(r"http://www\.wikidata\.org/entity/Q(\d+)")


async def fetch(client: QueryClient, mapping: Mapping, least_sitelinks: int) -> Harvest:
    sitelinks: dict[int, int] = {}
    for band in _bands(least_sitelinks):
        client.progress(f"Listing those with {band[0]} sitelinks or more: {len(sitelinks):,} so far")
        for row in await client.select(_listing(band, mapping)):
            sitelinks |= dict.fromkeys(_numbers([row["item"]]), int(row["links"]))
    items: list[Item] = []
    for page in _pages(sitelinks, ITEMS_PER_PAGE):
        client.progress(f"Fetching statements: {len(items):,} of {len(sitelinks):,}")
        found = _by_item(await client.select(_details(page, mapping)))
        items += (_item(number, sitelinks[number], found[number], mapping) for number in page)
    labels: dict[int, str] = {}
    for page in _pages(mapping.values_in(items), LABELS_PER_PAGE):
        client.progress("Fetching labels")
        labels |= {n: _term(said, "label") for n, said in _by_item(await client.select(_labels(page))).items()}
    return Harvest(items, labels)


def _bands(least: int) -> Iterator[range]:
    """Counts of sitelinks, from the top. Lower counts have far more items, so their bands are narrower."""
    top = MOST_SITELINKS + 1
    while top > least:
        bottom = max(top - max(1, top * top // 2500), least)
        yield range(bottom, top)
        top = bottom


def _pages(numbers: Iterable[int], size: int) -> Iterator[list[int]]:
    ordered = sorted(numbers)
    return (ordered[start : start + size] for start in range(0, len(ordered), size))


def _entities(numbers: Iterable[int]) -> str:
    return " ".join(f"wd:Q{number}" for number in sorted(numbers))


def _listing(band: range, mapping: Mapping) -> str:
    return f"""{_PREFIXES}SELECT DISTINCT ?item ?links WHERE {{
  VALUES ?links {{ {" ".join(map(str, band))} }}
  ?item wikibase:sitelinks ?links ; wdt:P31 ?class .
  FILTER(?class IN ({_entities(mapping.people | mapping.fictional).replace(" ", ", ")}))
}}"""


def _details(page: Sequence[int], mapping: Mapping) -> str:
    return f"""{_PREFIXES}SELECT ?item ?key ?value ?language WHERE {{
  VALUES ?item {{ {_entities(page)} }}
  {{ VALUES ?key {{ {" ".join(f"wdt:{key}" for key in (*mapping.used, DEATH))} }} ?item ?key ?value }}
  UNION {{ VALUES ?key {{ rdfs:label skos:altLabel schema:description }} ?item ?key ?value {_IN_LANGUAGE} }}
  UNION {{
    ?item p:{BIRTH} ?statement . ?statement a wikibase:BestRank ; psv:{BIRTH} ?date .
    ?date wikibase:timeValue ?value ; wikibase:timePrecision ?precision .
    FILTER(?precision >= {YEAR_PRECISION}) BIND(wdt:{BIRTH} AS ?key)
  }}
  UNION {{
    ?article schema:about ?item ; schema:isPartOf <https://en.wikipedia.org/> ; schema:name ?value .
    BIND(schema:name AS ?key)
  }}
}}"""


def _labels(page: Sequence[int]) -> str:
    return f"""{_PREFIXES}SELECT ?item ?key ?value ?language WHERE {{
  VALUES ?item {{ {_entities(page)} }} ?item rdfs:label ?value {_IN_LANGUAGE} BIND(rdfs:label AS ?key)
}}"""


Said = defaultdict[tuple[str, str], list[str]]  # values by the last word of their key, and their language


def _by_item(rows: list[Binding]) -> defaultdict[int, Said]:
    found: defaultdict[int, Said] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for number in _numbers([row["item"]]):
            found[number][re.split("[/#]", row["key"])[-1], row.get("language", "")].append(row["value"])
    return found


def _numbers(values: list[str]) -> tuple[int, ...]:
    """Those that are items; "unknown value" comes as an address of another form."""
    return tuple(sorted({int(found[1]) for found in map(_ITEM.fullmatch, values) if found}))


def _term(said: Said, key: str) -> str:
    return next((value for code in LANGUAGES for value in said[key, code]), "")


def _item(number: int, sitelinks: int, said: Said, mapping: Mapping) -> Item:
    title = next(iter(said["name", ""]), "")
    return Item(
        number=number,
        name=_term(said, "label") or title,
        description=_term(said, "description"),
        aliases=tuple(alias for code in LANGUAGES for alias in said["altLabel", code]),
        wikipedia=title,
        sitelinks=sitelinks,
        claims={key: values for key in mapping.used if (values := _numbers(said[key, ""]))},
        born=min((year for year in map(year_of, said[BIRTH, ""]) if year is not None), default=None),
        dead=bool(said[DEATH, ""]),
    )
