import logging
import os

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from bot.games.library import Library
from bot.games.lobby import Lobby
from bot.settings import Settings
from tests.support import cast

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
hypothesis_settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("quick")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test reads the developer's settings, touches their database, or asks Wikipedia."""
    for name in [name for name in os.environ if name.startswith("HUNCH_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HUNCH_DATABASE", str(tmp_path / "hunch.db"))
    monkeypatch.setenv("HUNCH_PICTURES", "false")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    """discord.py and the error handler log what they catch, so a logged error fails the test."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def small_cast(monkeypatch):
    monkeypatch.setattr("bot.sources.packs.PACKS", cast.PACKS)


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def lobby(small_cast, clock):
    async with Library.open(Settings(), clock) as library:
        yield Lobby(library)
