"""Characters' pictures: uploaded ones from the database, and free ones from Wikipedia."""

import asyncio
import logging
from importlib.metadata import version

import aiohttp
from cachetools import TTLCache

from bot.chat.cards.parts import Media
from bot.games.library import Library
from bot.games.theme import Theme
from bot.store import lessons

log = logging.getLogger(__name__)

KEPT_SECONDS, PAUSE_SECONDS = 24 * 60 * 60, 5 * 60
AT_ONCE = 3
USER_AGENT = f"Hunch/{version('hunch')} (self-hosted Discord guessing game) aiohttp/{aiohttp.__version__}"


class Portraits:
    """A card never waits for Wikipedia: pictures are fetched while the bot closes in on someone."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._urls: TTLCache[str, str | None] = TTLCache(20_000, KEPT_SECONDS)
        self._fetching: dict[str, asyncio.Task[None]] = {}
        self._paused_until = 0.0

    async def of(self, theme: Theme, character: int, viewer: int | None = None) -> Media | None:
        if character in theme.lessons:
            return None if theme.is_private(character, viewer) else await self.uploaded(character)
        url = self.prepare(theme, character)
        return Media(url) if url else None

    async def uploaded(self, lesson: int) -> Media | None:
        image = await lessons.picture(self._library.db, lesson)
        return Media.attached("picture.webp", image) if image else None

    def prepare(self, theme: Theme, character: int) -> str | None:
        """The picture's address if it is known. If not, start finding it."""
        found = theme.character(character) if self._library.settings.pictures else None
        if not found or not (title := found.wikipedia):
            return None
        idle = len(self._fetching) < AT_ONCE and self._library.clock() >= self._paused_until
        if idle and title not in self._urls and title not in self._fetching:
            self._fetching[title] = asyncio.create_task(self._fetch(title))
        return self._urls.get(title)

    async def _fetch(self, title: str) -> None:
        # Redirects are not followed: they lead to lists and series, whose picture is of something else.
        query = {"action": "query", "prop": "pageimages", "piprop": "thumbnail", "pithumbsize": "330"}
        query |= {"pilicense": "free", "titles": title, "format": "json", "formatversion": "2"}
        url, timeout = str(self._library.settings.wikipedia_api_url), aiohttp.ClientTimeout(total=5)
        try:
            async with aiohttp.request(
                "GET", url, params=query, headers={"User-Agent": USER_AGENT}, timeout=timeout
            ) as reply:
                reply.raise_for_status()
                page = (await reply.json())["query"]["pages"][0]
            self._urls[title] = page.get("thumbnail", {}).get("source")
        except (aiohttp.ClientError, OSError, ValueError, LookupError) as error:
            self._paused_until = self._library.clock() + PAUSE_SECONDS
            log.warning("No pictures from Wikipedia for five minutes: %s", type(error).__name__)
        finally:
            del self._fetching[title]
