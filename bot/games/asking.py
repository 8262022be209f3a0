"""Matching a typed question to the bank."""

from rapidfuzz import fuzz, process

from bot.games.theme import Theme
from bot.text import fold
from engine.knowledge import Scope


def understand(theme: Theme, scope: Scope, typed: str) -> int | None:
    """The question that was meant, or None when nothing in the bank means the same."""
    return next(iter(_ranked(theme, scope, typed, 1, 92)), None)


def completions(theme: Theme, scope: Scope, typed: str, limit: int) -> list[int]:
    """Questions to offer while one is being typed."""
    return _ranked(theme, scope, typed, limit, 0)


def _ranked(theme: Theme, scope: Scope, typed: str, limit: int, cutoff: int) -> list[int]:
    texts = {q: theme.question(q) or "" for q in (*theme.compiled.bank.ids.tolist(), *scope.questions)}
    return [
        q
        for _, _, q in process.extract(
            typed, texts, scorer=fuzz.ratio, processor=fold, limit=limit, score_cutoff=cutoff
        )
    ]
