"""The bundled packs as catalogs."""

from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

import numpy as np

from bot import ROOT
from bot.errors import HunchError
from bot.ids import stable_id
from bot.sources.catalog import Bank, Catalog, Character, Roster, Strings
from bot.sources.implications import entail
from bot.sources.pack_format import NO, SPLIT, YES, Marks, PackRow, Packs, read_packs
from bot.sources.plain import NO_GATE, NO_SIGNATURE, sparse_rows
from engine.facts import Facts

PACKS = ROOT / "packs"
# The sorts of question, which index the two settings below.
_PLAIN, _FUZZY, _SIGNATURE = range(3)
LOOSENESS = (0.12, 0.5, 0.0)
VAGUENESS = (0.03, 0.15, 0.08)
FUZZY_YES = 0.92
FIRMNESS = 4.0


def bundled_themes() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(PACKS.iterdir()) if folder.is_dir()}


def load_packs(folder: Path) -> Catalog:
    packs = read_packs(folder)
    if packs.problems:
        raise HunchError(f"{packs.problems[0]}. `hunch packs check` lists every problem.")
    theme, signed = folder.name, [row for row in packs.rows if row.signature]
    keys = [question.id for question in packs.questions] + [_signature_key(row) for row in signed]
    texts = [question.text for question in packs.questions] + [row.signature for row in signed]
    characters = [
        Character(stable_id(theme, "character", row.id), row.name, row.description, row.aliases, row.wikipedia)
        for row in packs.rows
    ]
    bank = Bank(np.array([stable_id(theme, "question", key) for key in keys], np.int64), Strings.of(texts))
    return Catalog(Roster.of(characters), bank, _facts(packs, keys))


def _signature_key(row: PackRow) -> str:
    return f"signature:{row.id}"


def _facts(packs: Packs, keys: list[str]) -> Facts:
    columns, width = {key: column for column, key in enumerate(keys)}, len(keys)
    # Every row is judged against the first checklist: the signatures, and the questions outside checklists/.
    checklists = [None, *sorted({q.checklist for q in packs.questions if q.checklist})]
    covers = np.zeros((len(checklists), width), bool)
    covers[0, len(packs.questions) :] = True
    covers[[checklists.index(q.checklist) for q in packs.questions], np.arange(len(packs.questions))] = True
    judged = [[name is None or name in row.section.checklists for name in checklists] for row in packs.rows]
    sorts = np.full(width, _SIGNATURE)
    sorts[: len(packs.questions)] = [_FUZZY if q.fuzzy else _PLAIN for q in packs.questions]
    shares = sparse_rows(list(_cells(packs, columns)), width)
    shares.data[(shares.data == YES) & (sorts[shares.indices] == _FUZZY)] = FUZZY_YES
    shares.sort_indices()
    sections = {place: number for number, place in enumerate(dict.fromkeys(row.section.place for row in packs.rows))}
    gates = np.full(width, NO_GATE, np.int32)
    gates[: len(packs.questions)] = [_gate(q.after, columns) for q in packs.questions]
    return Facts(
        shares=shares,
        judged=np.array(judged, bool).reshape(-1, len(checklists)),
        covers=covers,
        popularity=np.array([2.0**row.level for row in packs.rows], np.float32),
        sections=np.array([sections[row.section.place] for row in packs.rows], np.int32),
        signatures=np.array([columns.get(_signature_key(row), NO_SIGNATURE) for row in packs.rows], np.int32),
        looseness=np.array(LOOSENESS, np.float32)[sorts],
        vagueness=np.array(VAGUENESS, np.float32)[sorts],
        gates=gates,
        firmness=np.full(len(packs.rows), FIRMNESS, np.float32),
    )


def _gate(after: Marks, columns: dict[str, int]) -> int:
    return next((2 * columns[trait] + int(value) for trait, value in after.items() if trait in columns), NO_GATE)


def _cells(packs: Packs, columns: dict[str, int]) -> Iterator[dict[int, float]]:
    reader = _RowReader(packs)
    for row in packs.rows:
        marks = reader.marks(row)
        if unknown := [trait for trait in marks if trait not in columns]:
            raise HunchError(f"{row.place}: unknown trait '{min(unknown)}'. `hunch packs check` lists every problem.")
        yield {columns[trait]: value for trait, value in marks.items()}


class _RowReader:
    def __init__(self, packs: Packs) -> None:
        self._implies = {question.id: question.implies for question in packs.questions}
        self._checklist = {question.id: question.checklist for question in packs.questions}
        # For each trait and value, the checklist traits that entail it.
        self._entailing: defaultdict[tuple[str, float], list[str]] = defaultdict(list)
        for question in filter(attrgetter("checklist"), packs.questions):
            for entailed in entail({question.id: YES}, self._implies)[0].items():
                if entailed[0] != question.id and entailed[1] != SPLIT:
                    self._entailing[entailed].append(question.id)

    def marks(self, row: PackRow) -> Marks:
        marks = entail(row.section.marks | row.marks, self._implies)[0]
        judged = (None, *row.section.checklists)
        # A trait that nobody judged is still no if it would entail something false of the row.
        for (trait, value), causes in self._entailing.items():
            if marks.get(trait, NO if self._checklist.get(trait) in judged else None) == YES - value:
                marks = {cause: NO for cause in causes if self._checklist[cause] not in judged} | marks
        return marks | {_signature_key(row): YES} if row.signature else marks
