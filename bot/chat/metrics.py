"""What the bot measures about itself, and the optional endpoint that serves it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.errors import HunchError
from bot.games.lobby import Lobby
from bot.store import games, scores

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 3)
LAG_PROBE_SECONDS = 0.02


class Metrics:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._registry = lobby, CollectorRegistry()
        registry = self._registry
        ProcessCollector(registry=registry)
        self._latency = Histogram(
            "hunch_interaction_seconds", "From arrival until it is dealt with", buckets=_SECONDS, registry=registry
        )
        self._trouble = Counter("hunch_interactions_unmet", "Refused or failed", ["outcome"], registry=registry)
        self._lag = Histogram("hunch_loop_lag_seconds", "How late a timer fires", buckets=_SECONDS, registry=registry)
        self._open = Gauge("hunch_open_games", "Games that hold a channel", registry=registry)
        self._played = Gauge("hunch_games_played", "Guessing games finished, ever", registry=registry)
        self._win_rate = Gauge("hunch_win_rate", "The share of those that the bot won", registry=registry)

    def handled(self, outcome: str, seconds: float) -> None:
        if outcome != "ignored":
            self._latency.observe(seconds)
        if outcome != "done":
            self._trouble.labels(outcome).inc()

    @asynccontextmanager
    async def served(self, host: str, port: int, healthy: Callable[[], bool]) -> AsyncIterator[None]:
        expose = make_aiohttp_handler(self._registry)

        async def metrics(request: web.Request) -> web.StreamResponse:
            played, won, _ = await scores.bot_record(self._lobby.db)
            self._open.set(await games.count_seated(self._lobby.db, self._lobby.idle_since))
            self._played.set(played)
            self._win_rate.set(won / max(played, 1))
            return await expose(request)

        async def health(request: web.Request) -> web.Response:
            return web.Response(text="ok\n") if healthy() else web.Response(status=503, text="not connected\n")

        app = web.Application()
        app.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
        await (runner := web.AppRunner(app, access_log=None)).setup()
        probe = asyncio.create_task(self._probe_lag())
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise HunchError(f"HUNCH_METRICS_PORT: cannot listen on {host}:{port}: {error.strerror}.") from None
            yield
        finally:
            probe.cancel()
            await runner.cleanup()

    async def _probe_lag(self) -> None:
        clock = asyncio.get_running_loop().time
        while True:
            due = clock() + LAG_PROBE_SECONDS
            await asyncio.sleep(LAG_PROBE_SECONDS)
            self._lag.observe(max(clock() - due, 0))
