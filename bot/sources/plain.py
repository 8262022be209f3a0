"""What tables, Wikidata and lessons share as sources: their settings and their limits on text."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from bot.text import clip
from engine.arrays import Bools, Floats, Sparse
from engine.facts import Facts

LOOSENESS, VAGUENESS, FIRMNESS = 0.9, 0.05, 1.5
NO_SECTION = NO_SIGNATURE = NO_GATE = -1
# Discord allows 100 characters in a choice's name and 256 in an embed's title.
LONGEST_NAME, LONGEST_DESCRIPTION, LONGEST_QUESTION, MOST_ALIASES = 100, 300, 250, 20


def plain_facts(shares: Sparse, judged: Bools, covers: Bools, popularity: Floats) -> Facts:
    """Facts from a source that says nothing of look-alikes, signatures or gates."""
    rows, questions = shares.shape
    return Facts(
        shares=shares,
        judged=judged,
        covers=covers,
        popularity=popularity,
        sections=np.full(rows, NO_SECTION, np.int32),
        signatures=np.full(rows, NO_SIGNATURE, np.int32),
        looseness=np.full(questions, LOOSENESS, np.float32),
        vagueness=np.full(questions, VAGUENESS, np.float32),
        gates=np.full(questions, NO_GATE, np.int32),
        firmness=np.full(rows, FIRMNESS, np.float32),
    )


def sparse_rows(rows: Sequence[Mapping[int, float]], width: int) -> Sparse:
    values = np.array([share for row in rows for share in row.values()], np.float32)
    columns = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((values, columns, starts), (len(rows), width))


def fitted_aliases(aliases: Sequence[str]) -> tuple[str, ...]:
    return tuple(clip(alias, LONGEST_NAME) for alias in list(dict.fromkeys(aliases))[:MOST_ALIASES])
