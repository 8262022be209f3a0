"""Hunch: the game around the engine."""

from pathlib import Path

# `packs/` and `migrations/` sit beside this package, in a checkout and in the wheel alike.
ROOT = Path(__file__).parent.parent
