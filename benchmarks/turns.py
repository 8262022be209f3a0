"""A whole turn through `hunch play --json --no-learn`, beside dense numpy at the same size.

Arguments: the sizes to run (10k, 100k, packs, 1m), and `--plot FILE`.
"""

import argparse
import asyncio
import json
import subprocess
import time
from pathlib import Path
from statistics import fmean, median

import numpy as np

from benchmarks.common import HUNCH, environment, install, library_at, peak_megabytes, scratch, synthetic
from bot.games.simulation import secrets
from bot.sources.catalog import DEFAULT_THEME, Catalog
from engine.noisy import NoisyPlayer

SIZES = {"10k": (10_000, 1000), "packs": None, "100k": (100_000, 1000), "1m": (1_000_000, 2000)}
ROUNDS, GAMES_A_ROUND = 7, 25
DENSE_LIMIT = 400_000_000


class Dense:
    """Information gain as two float32 matrix-vector products."""

    def __init__(self, characters: int, questions: int) -> None:
        dice = np.random.default_rng(0)
        self._chances, self._noise = (dice.random((characters, questions), np.float32) for _ in range(2))
        self._belief = np.full(characters, 1 / characters, np.float32)

    def seconds(self) -> float:
        times = []
        for _ in range(12):
            start = time.perf_counter()
            mean = self._belief @ self._chances
            (-mean * np.log2(mean) - (1 - mean) * np.log2(1 - mean) - self._belief @ self._noise).argmax()
            times.append(time.perf_counter() - start)
        return median(times)


def turn_times(process: subprocess.Popen[bytes], catalog: Catalog, event: dict, seed: int) -> tuple[list[float], dict]:
    """From writing each answer to reading the next prompt."""
    columns, times = {text: column for column, text in enumerate(catalog.bank.texts.tolist())}, []
    for row in secrets(catalog, GAMES_A_ROUND, seed):
        player, name = NoisyPlayer(catalog.facts, row, seed), catalog.roster.names[row]
        while event["type"] != "end":
            asked = event["type"] == "question"
            if asked:
                reply = player.answer(columns[event["text"]]).name.lower()
            else:
                reply = ("yes" if event["name"] == name else "no") if event["type"] == "guess" else ""
            start = time.perf_counter()
            process.stdin.write(f"{reply}\n".encode())
            process.stdin.flush()
            line = process.stdout.readline()
            times += [time.perf_counter() - start] * asked
            event = json.loads(line)
        event = json.loads(process.stdout.readline())
    return times, event


async def prepare(database: Path, size: tuple[int, int] | None) -> Catalog:
    async with library_at(database, packs=size is None) as library:
        if size:
            await install(library, catalog := synthetic(*size))
            return catalog
        await library.theme(DEFAULT_THEME)
        return await library.catalog(DEFAULT_THEME)


def measure(size: tuple[int, int] | None) -> tuple[int, float, float | None]:
    with scratch() as database:
        catalog = asyncio.run(prepare(database, size))
        characters, questions = catalog.facts.shares.shape
        dense = Dense(characters, questions) if characters * questions <= DENSE_LIMIT else None
        start, command = time.perf_counter(), [*HUNCH, "play", "--json", "--no-learn"]
        with subprocess.Popen(command, env=environment(database, packs=size is None), stdin=-1, stdout=-1) as process:
            event, ready, ours, theirs = json.loads(process.stdout.readline()), time.perf_counter() - start, [], []
            for seed in range(ROUNDS):  # by turns, so that both meet the same machine
                times, event = turn_times(process, catalog, event, seed)
                ours.append(fmean(times))
                theirs += [dense.seconds()] if dense else []
            memory = peak_megabytes(process.pid)
    turn, baseline = 1000 * median(ours), 1000 * median(theirs) if theirs else None
    against = f", dense {baseline:.2f} ms, {baseline / turn:.1f}× faster" if baseline else ""
    print(
        f"{characters:,} × {questions:,}: turn {turn:.3f} ms{against}; ready in {ready:.1f} s; {memory:.0f} MB",
        flush=True,
    )
    return characters, turn, baseline


def plot(results: dict[str, tuple[int, float, float | None]], file: Path) -> None:
    from matplotlib.figure import Figure

    axes = (figure := Figure(figsize=(6.4, 3.4), layout="constrained")).subplots()
    tables = [result for name, result in results.items() if name != "packs"]
    for column, label, colour in ((2, "Dense numpy, gain only", "#80848e"), (1, "Hunch, whole turn", "#7c5cff")):
        axes.loglog(
            *zip(*((r[0], r[column]) for r in tables if r[column]), strict=True), "o-", label=label, color=colour
        )
        if packs := results.get("packs"):
            axes.annotate("bundled packs", (packs[0], packs[column]), (8, 2), textcoords="offset points", fontsize=8)
            axes.plot(packs[0], packs[column], "D", color=colour)
    axes.set(xlabel="Characters", ylabel="Milliseconds")
    axes.legend(frameon=False)
    figure.savefig(file, dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=list(SIZES))
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    measured = {name: measure(SIZES[name]) for name in arguments.sizes}
    if {"100k", "1m"} <= measured.keys():
        print(f"A turn at 1,000,000 takes {measured['1m'][1] / measured['100k'][1]:.1f}× one at 100,000")
    if arguments.plot:
        plot(measured, arguments.plot)
