"""The dump reader, and the query service played by a real SPARQL engine on the loopback interface."""

import bz2
import gzip
import json
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from bot.errors import HunchError
from bot.sources.table import quiet
from bot.sources.wikidata.dump import read_dump
from bot.sources.wikidata.items import Harvest, Item, load_mapping
from bot.sources.wikidata.query_client import ATTEMPTS, QueryClient
from bot.sources.wikidata.service import fetch

ADA = Item(900, "Ada Vale", "striker", ("Ace",), "Ada Vale (player)", 40, {"P31": (5,), "P54": (70,)}, 1988, False)
OWL = Item(901, "Pip", "", (), "", 30, {"P31": (95074,)}, None, True)
EXPECTED = Harvest([ADA, OWL], {70: "Harbour FC"})


def claim(value=None, rank="normal"):
    snak = {"snaktype": "value", "datavalue": {"value": value}} if value else {"snaktype": "somevalue"}
    return {"mainsnak": snak, "rank": rank}


def entity(number, label, links, language="en", **claims):
    sitelinks = {f"wiki{n}": {"title": label} for n in range(links)}
    return {"id": f"Q{number}", "labels": {language: {"value": label}}, "sitelinks": sitelinks or [], "claims": claims}


def dump():
    teams = [claim({"id": "Q70"}, "preferred"), claim({"id": "Q71"}), claim({"id": "Q72"}, "deprecated")]
    born, vague = ({"time": "+1988-00-00T00:00:00Z", "precision": precision} for precision in (9, 7))
    ada = entity(900, "Ada Vale", 39, P31=[claim({"numeric-id": 5})], P54=teams, P569=[claim(born)])
    ada["sitelinks"]["enwiki"] = {"title": "Ada Vale (player)"}
    ada |= {"descriptions": {"en": {"value": "striker"}}, "aliases": {"en": [{"value": "Ace"}]}}
    owl = entity(901, "Pip", 30, "mul", P31=[claim({"id": "Q95074"})], P569=[claim(vague)], P570=[claim()])
    others = [entity(902, "Obscure", 29, P31=[claim({"id": "Q5"})]), entity(903, "A town", 99), {"id": "P31"}]
    return ("[\n" + ",\n".join(map(json.dumps, [entity(70, "Harbour FC", 0), ada, owl, *others])) + "\n]\n").encode()


GRAPH = """
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> . @prefix psv: <http://www.wikidata.org/prop/statement/value/> .
@prefix wikibase: <http://wikiba.se/ontology#> . @prefix schema: <http://schema.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
wd:Q70 rdfs:label "Harbour FC"@en, "FC Hafen"@de .
wd:Q900 wikibase:sitelinks 40 ; wdt:P31 wd:Q5 ; wdt:P54 wd:Q70 ; rdfs:label "Ada Vale"@en, "A. Vale"@mul ;
  skos:altLabel "Ace"@en ; schema:description "striker"@en ; p:P569 [ a wikibase:BestRank ;
  psv:P569 [ wikibase:timeValue "1988-01-01T00:00:00Z"^^xsd:dateTime ; wikibase:timePrecision 9 ] ] .
[] schema:about wd:Q900 ; schema:isPartOf <https://en.wikipedia.org/> ; schema:name "Ada Vale (player)"@en .
wd:Q901 wikibase:sitelinks 30 ; wdt:P31 wd:Q95074 ; rdfs:label "Pip"@mul ; wdt:P570 [] ; wdt:P54 [] ;
  p:P569 [ a wikibase:BestRank ;
  psv:P569 [ wikibase:timeValue "1988-01-01T00:00:00Z"^^xsd:dateTime ; wikibase:timePrecision 7 ] ] .
wd:Q902 wikibase:sitelinks 29 ; wdt:P31 wd:Q5 .
wd:Q903 wikibase:sitelinks 99 ; wdt:P31 wd:Q515 .
"""


@pytest.mark.parametrize(("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress)])
def test_a_dump_gives_the_well_known_with_their_best_statements(tmp_path, suffix, pack):
    (path := tmp_path / f"dump.json{suffix}").write_bytes(pack(dump()))
    assert read_dump(path, load_mapping(), 30, quiet) == EXPECTED


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("cut.json.gz", gzip.compress(dump())[:-30], "cannot be read"),
        ("cut.json", dump()[:400], "Line 3 .* is not JSON"),
        ("other.json", b'{"name": "Ada"}', "Line 1 .* is not a Wikidata entity"),
    ],
    ids=["gzip", "plain", "other"],
)
def test_a_bad_dump_is_refused(tmp_path, name, data, cause):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(HunchError, match=cause):
        read_dump(path, load_mapping(), 30, quiet)


@pytest.fixture
async def service(tmp_path):
    """`troubles` gives replies by the number of the request, in place of the right ones."""
    (store := Store()).load(GRAPH, RdfFormat.TURTLE)
    fake = SimpleNamespace(queries=[], agents=set(), troubles={}, pauses=[])

    async def answer(request):
        fake.queries.append(query := (await request.post())["query"])
        fake.agents.add(request.headers["User-Agent"])
        right = {"body": store.query(query).serialize(format=QueryResultsFormat.JSON)}
        return web.Response(**fake.troubles.get(len(fake.queries), right))

    async def sleep(seconds):
        fake.pauses.append(seconds)

    (app := web.Application()).router.add_post("/", answer)
    async with TestServer(app) as server, aiohttp.ClientSession() as session:
        fake.client = QueryClient(session, str(server.make_url("/")), "me@example.org", tmp_path, quiet, sleep)
        yield fake


async def test_the_service_gives_what_the_dump_gives(service):
    assert await fetch(service.client, load_mapping(), 30) == EXPECTED
    [agent] = service.agents
    assert agent.startswith("HunchBot/") and "me@example.org" in agent


async def test_it_waits_as_told_and_asks_again(service):
    service.troubles = {
        1: {"status": 429, "headers": {"Retry-After": "7"}},
        2: {"status": 503, "headers": {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}},
        3: {"body": b'{"results": {"bindings": [ TimeoutException'},
    }
    assert await fetch(service.client, load_mapping(), 30) == EXPECTED
    assert service.pauses == [7, 0, 60]


async def test_a_failed_run_resumes_at_the_page_that_failed(service):
    service.troubles = {4 + attempt: {"status": 500} for attempt in range(ATTEMPTS)}
    with pytest.raises(HunchError, match=r"HTTP 500.*resume"):
        await fetch(service.client, load_mapping(), 30)
    assert await fetch(service.client, load_mapping(), 30) == EXPECTED
    assert [service.queries.count(query) for query in service.queries[:4]] == [1, 1, 1, ATTEMPTS + 1]


@pytest.mark.parametrize("reply", [{"status": 403}, {"status": 429, "headers": {"Retry-After": "86400"}}])
async def test_a_ban_ends_the_run_at_once(service, reply):
    service.troubles = {1: reply}
    with pytest.raises(HunchError, match=r"refused|1,440 minutes"):
        await fetch(service.client, load_mapping(), 30)
    assert (len(service.queries), service.pauses) == (1, [])
