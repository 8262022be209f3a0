"""Scratch databases, and synthetic themes of any size."""

import os
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import aiohttp
import numpy as np
from scipy.sparse import csr_array

from bot.games import importing
from bot.games.library import Library
from bot.settings import Settings
from bot.sources.catalog import DEFAULT_THEME, Bank, Catalog, Roster, Strings
from bot.sources.plain import plain_facts

HUNCH = [sys.executable, "-m", "bot.cli"]
DRAWS, METRICS_PORT = 32, 19464
_SYLLABLES = np.array([consonant + vowel for consonant in "bcdfghjklmnprstvwz" for vowel in "aeiou"])


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / "hunch.db"


def environment(database: Path, *, packs: bool = True) -> dict[str, str]:
    return os.environ | {"HUNCH_DATABASE": str(database), "HUNCH_BUNDLED_PACKS": str(packs), "HUNCH_PICTURES": "false"}


@asynccontextmanager
async def library_at(database: Path, *, packs: bool = True) -> AsyncIterator[Library]:
    async with Library.open(Settings(database=database, bundled_packs=packs, pictures=False)) as library:
        yield library


def synthetic(characters: int, questions: int, seed: int = 0) -> Catalog:
    """32 draws of a trait for each character; trait frequency ∝ rank^-0.8, popularity ∝ rank^-0.7."""
    dice, frequency = np.random.default_rng(seed), np.arange(1, questions + 1) ** -0.8
    traits = dice.choice(questions, characters * DRAWS, p=frequency / frequency.sum()).astype(np.int32)
    starts = np.arange(0, len(traits) + 1, DRAWS, dtype=np.int32)
    shares = csr_array((np.ones(len(traits), np.float32), traits, starts), shape=(characters, questions))
    shares.sum_duplicates()
    shares.data[:] = 1
    popularity = (np.arange(1, characters + 1) ** -0.7).astype(np.float32)
    parts = _SYLLABLES[dice.integers(len(_SYLLABLES), size=(characters, 5))].tolist()
    blank = Strings.of([""] * characters)
    names = Strings.of(f"{a}{b} {c}{d}{e}".title() for a, b, c, d, e in parts)
    return Catalog(
        Roster(np.arange(1, characters + 1), names, blank, blank, blank),
        Bank(np.arange(questions) + 10**9, Strings.of(f"Trait {number}?" for number in range(questions))),
        plain_facts(shares, np.ones((characters, 1), bool), np.ones((1, questions), bool), popularity),
    )


async def install(library: Library, catalog: Catalog) -> None:
    await importing.commit(library, [importing.Draft(DEFAULT_THEME, None, "synthetic", "", catalog)])


def peak_megabytes(process: int, field: str = "VmHWM") -> float:
    """Linux only."""
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def cpu_seconds(process: int) -> float:
    """Linux only."""
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def stalls() -> int:
    """How often the bot's event loop has been held for over 50 ms, by its own metrics."""
    async with aiohttp.request("GET", f"http://127.0.0.1:{METRICS_PORT}/metrics") as reply:
        buckets = dict(re.findall(r'hunch_loop_lag_seconds_bucket{le="(.*?)"} (.*)', await reply.text()))
    return round(float(buckets["+Inf"]) - float(buckets["0.05"]))
