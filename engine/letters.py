"""Predicting a name's next letter, for Shannon's guessing game."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Ints

ALPHABET = "abcdefghijklmnopqrstuvwxyz "
CONTEXT = 4
# How readily a context gives way to the shorter one, for each different letter seen after it (Witten and Bell 1991).
ESCAPE = 3.0
_START, _BASE = len(ALPHABET), len(ALPHABET) + 1
_CODES = bytes.maketrans(f"{ALPHABET}^".encode(), bytes(range(_BASE)))


def _grams(names: Iterable[str]) -> Ints:
    """A number for each letter: its context, the nearest letter first, and then the letter itself."""
    text = "".join("^" * CONTEXT + name for name in names).encode().translate(_CODES)
    codes = np.frombuffer(text, np.uint8).astype(np.int64)
    places = np.flatnonzero(codes != _START)
    grams = np.zeros(len(places), np.int64)
    for back in (*range(1, CONTEXT + 1), 0):
        grams = grams * _BASE + codes[places - back]
    return grams


class Predictor:
    """Sorted, the grams that share a context of any length lie side by side."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(names)
        self._grams = np.sort(_grams(self._names))

    def chances(self, name: str, position: int, context: int = CONTEXT) -> NDArray[np.float64]:
        """For each letter, the chance that it comes at this position.

        It learns from the other names and from `name[:position]`, never from the rest of `name`.
        """
        own = _grams([name])
        extra, sign = (own[position:], -1) if name in self._names else (own[:position], 1)
        chances = np.full(len(ALPHABET), 1 / len(ALPHABET))
        for length in range(context + 1):
            width = _BASE ** (CONTEXT + 1 - length)
            first = own[position] // width * width
            alike = self._grams[slice(*self._grams.searchsorted([first, first + width]))]
            counts = _letters(alike) + sign * _letters(extra[extra // width == first // width])
            escape = ESCAPE * max(int(np.count_nonzero(counts)), 1)
            chances = (counts + escape * chances) / (counts.sum() + escape)
        return chances

    def attempt(self, name: str, position: int, context: int = CONTEXT) -> tuple[int, float]:
        """How many guesses the letter at this position takes, and its surprise in bits."""
        chances, letter = self.chances(name, position, context), ALPHABET.index(name[position])
        return int(np.argsort(-chances, kind="stable").tolist().index(letter)) + 1, -float(np.log2(chances[letter]))


def _letters(grams: Ints) -> Ints:
    return np.bincount(grams % _BASE, minlength=len(ALPHABET))
