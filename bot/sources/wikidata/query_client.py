"""Asking the Wikidata Query Service politely: one query at a time, each reply kept so that a run can resume."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path

import aiohttp

from bot.errors import HunchError
from bot.ids import stable_id
from bot.sources.table import Progress

# The service stops a query after 60 seconds; the rest is for sending the reply.
TIMEOUT = aiohttp.ClientTimeout(total=75)
ATTEMPTS = 5
# The pause that the service asks for when it sends no Retry-After, and the longest worth sitting through.
USUAL_PAUSE, LONGEST_PAUSE = 60.0, 900.0
RESUME = "Run the same command again to resume."

Binding = dict[str, str]


@dataclass(frozen=True)
class QueryClient:
    session: aiohttp.ClientSession
    endpoint: str
    contact: str
    pages: Path
    progress: Progress
    sleep: Callable[[float], Awaitable[None]] = asyncio.sleep

    async def select(self, query: str) -> list[Binding]:
        page = self.pages / f"{stable_id(self.endpoint, query):x}.json"
        if (rows := await asyncio.to_thread(_recall, page)) is None:
            await asyncio.to_thread(_keep, page, rows := await self._ask(query))
        return rows

    async def _ask(self, query: str) -> list[Binding]:
        headers = {
            "User-Agent": f"HunchBot/{version('hunch')} ({self.contact}) aiohttp/{aiohttp.__version__}",
            "Accept": "application/sparql-results+json",
        }
        for attempt in range(1, ATTEMPTS + 1):
            pause = USUAL_PAUSE
            try:
                async with self.session.post(
                    self.endpoint, data={"query": query}, headers=headers, timeout=TIMEOUT
                ) as reply:
                    if reply.status == 200:
                        bindings = json.loads(await reply.read())["results"]["bindings"]
                        return [{name: term["value"] for name, term in row.items()} for row in bindings]
                    if reply.status != 429 and reply.status < 500:
                        raise HunchError(f"The query service refused a query with HTTP {reply.status}.")
                    cause, pause = f"answered HTTP {reply.status}", _pause(reply.headers.get("Retry-After", ""))
            except (aiohttp.ClientConnectorError, aiohttp.InvalidURL, aiohttp.NonHttpUrlClientError):
                raise HunchError(f"The query service at {self.endpoint} cannot be reached. {RESUME}") from None
            except (aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError):
                cause = "did not finish its reply"  # a query that times out may already have sent status 200
            if pause > LONGEST_PAUSE:
                raise HunchError(f"The query service asks for a pause of {pause / 60:,.0f} minutes. {RESUME}")
            if attempt < ATTEMPTS:
                self.progress(f"The query service {cause}; waiting {pause:.0f} s")
                await self.sleep(pause)
        raise HunchError(f"The query service {cause}, {ATTEMPTS} times in a row. {RESUME}")


def _pause(retry_after: str) -> float:
    """Retry-After is a number of seconds or a date (RFC 9110, 10.2.3)."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        return max((parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds(), 0)
    except (ValueError, TypeError):
        return USUAL_PAUSE


def _recall(page: Path) -> list[Binding] | None:
    try:
        rows: list[Binding] = json.loads(page.read_bytes())
    except (OSError, ValueError):  # not fetched yet, or cut short by a kill
        return None
    return rows


def _keep(page: Path, rows: list[Binding]) -> None:
    try:
        page.parent.mkdir(exist_ok=True)
        page.write_text(json.dumps(rows))
    except OSError as error:
        raise HunchError(f"{page} cannot be written: {error.strerror}.") from None
