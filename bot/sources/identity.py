"""Giving imported characters and questions ids that last, since votes hang on them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from bot.ids import stable_id
from bot.sources.catalog import ALIAS_SEPARATOR, Bank, Catalog, Roster
from bot.text import fold
from engine.arrays import Ints


def identify(catalog: Catalog, theme: str, known: Catalog) -> Catalog:
    """The catalog with the ids of whatever it shares with `known`, and ids made from names for the rest."""
    ids = _matched(catalog.roster, known)
    taken, namesakes = set(known.roster.ids.tolist()), Counter[str]()
    for row in np.flatnonzero(ids == 0).tolist():
        name = fold(catalog.roster.names[row])
        while (fresh := stable_id(theme, "row", name, str(namesakes[name]))) in taken:
            namesakes[name] += 1
        namesakes[name] += 1
        ids[row] = fresh
    return Catalog(replace(catalog.roster, ids=ids), identify_questions(catalog.bank, theme, known.bank), catalog.facts)


def identify_questions(bank: Bank, theme: str, known: Bank) -> Bank:
    # Backwards, so that of two questions worded alike the first is kept.
    worded = dict(zip(map(str.casefold, known.texts.tolist()[::-1]), known.ids.tolist()[::-1], strict=True))
    ids = [worded.get(text) or stable_id(theme, "wording", text) for text in map(str.casefold, bank.texts.tolist())]
    return Bank(np.array(ids, np.int64), bank.texts)


def _matched(roster: Roster, known: Catalog) -> Ints:
    """For each row, the id of the entry it names, or 0. The closest matches go first, and no entry goes twice."""
    ids, free = np.zeros(len(roster), np.int64), np.arange(len(known.roster))
    for theirs, ours in ((_full, _full), (_exact, _exact), (_folded, _folded), (_aliases, _folded)):
        if not len(free):
            break
        # Filled backwards, so that `pop` gives namesakes in order.
        entries: defaultdict[str, list[int]] = defaultdict(list)
        for entry, keys in zip(free[::-1].tolist(), theirs(known.roster, free[::-1]), strict=True):
            for key in keys.split(ALIAS_SEPARATOR):
                entries[key].append(entry)
        rows, used = np.flatnonzero(ids == 0), set()
        for row, key in zip(rows.tolist(), ours(roster, rows), strict=True):
            if (found := entries.get(key)) and (entry := found.pop()) not in used:
                used.add(entry)
                ids[row] = known.roster.ids[entry]
        free = np.setdiff1d(free, list(used)).astype(np.intp)
    return ids


def _exact(roster: Roster, rows: Ints) -> Iterable[str]:
    return map(roster.names.__getitem__, rows.tolist())


def _full(roster: Roster, rows: Ints) -> Iterable[str]:
    return (f"{roster.names[row]}\0{roster.descriptions[row]}" for row in rows.tolist())


def _folded(roster: Roster, rows: Ints) -> Iterable[str]:
    return map(fold, _exact(roster, rows))


def _aliases(roster: Roster, rows: Ints) -> Iterable[str]:
    return (ALIAS_SEPARATOR.join(map(fold, roster.aliases[row].split(ALIAS_SEPARATOR))) for row in rows.tolist())
