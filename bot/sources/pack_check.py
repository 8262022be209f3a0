"""Finding mistakes in packs."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations

from bot.sources.implications import entail
from bot.sources.pack_format import YES, Marks, PackRow, Packs, Place, Problem
from bot.text import fold

MAX_NAME, MAX_DESCRIPTION, MAX_QUESTION = 80, 100, 120
# Namesakes who share more of their traits than this are taken to be one subject.
SAME_SUBJECT = 0.55


def check(packs: Packs) -> list[Problem]:
    implies = {question.id: question.implies for question in packs.questions}
    problems = [*packs.problems, *_unknown_names(packs), *_wording(packs), *_repeats(packs)]
    marks: dict[Place, Marks] = {}
    for question in packs.questions:
        problems += [Problem(question.place, clash) for clash in entail({question.id: YES}, implies)[1]]
    for row in packs.rows:
        entailed, clashes = entail(row.section.marks | row.marks, implies)
        marks[row.place] = {trait: value for trait, value in entailed.items() if value}
        problems += [Problem(row.place, clash) for clash in clashes]
    problems += _namesakes(packs.rows, marks)
    unsigned = ((frozenset(marks[row.place].items()), row.place) for row in packs.rows if not row.signature)
    problems += _twice("no question separates this row from", unsigned)
    return sorted(set(problems))


def _unknown_names(packs: Packs) -> Iterator[Problem]:
    traits = {question.id for question in packs.questions}
    checklists = {question.checklist for question in packs.questions}
    sections = {row.section.place: row.section for row in packs.rows}.values()
    used = [(q.place, q.implies | q.after) for q in packs.questions] + [(r.place, r.marks) for r in packs.rows]
    for place, marks in used + [(section.place, section.marks) for section in sections]:
        yield from (Problem(place, f"unknown trait '{trait}'") for trait in marks if trait not in traits)
    for section in sections:
        if not section.checklists:
            yield Problem(section.place, "name a checklist above the first row")
        yield from (Problem(section.place, f"unknown checklist '{c}'") for c in set(section.checklists) - checklists)


def _texts(packs: Packs) -> list[tuple[str, Place]]:
    return [(q.text, q.place) for q in packs.questions] + [(r.signature, r.place) for r in packs.rows if r.signature]


def _wording(packs: Packs) -> Iterator[Problem]:
    for text, place in _texts(packs):
        if not text.endswith("?") or len(text) > MAX_QUESTION:
            yield Problem(place, f"a question ends in '?' and has at most {MAX_QUESTION} characters")
    for row in packs.rows:
        if max(map(len, (row.name, *row.aliases))) > MAX_NAME or len(row.description) > MAX_DESCRIPTION:
            yield Problem(row.place, f"a name has at most {MAX_NAME} characters, a description {MAX_DESCRIPTION}")
        if row.wikipedia.endswith("?") and not row.signature and row.wikipedia != row.name:
            yield Problem(row.place, "the signature stands in the Wikipedia field; put an empty field before it")


def _repeats(packs: Packs) -> Iterator[Problem]:
    yield from _twice("the same question id as", ((q.id, q.place) for q in packs.questions))
    yield from _twice("the same question as", ((fold(text), place) for text, place in _texts(packs)))
    yield from _twice("the same id as", ((row.id, row.place) for row in packs.rows))
    yield from _twice("the same Wikipedia title as", ((r.wikipedia, r.place) for r in packs.rows if r.wikipedia))


def _twice(message: str, keyed: Iterable[tuple[Hashable, Place]]) -> Iterator[Problem]:
    first: dict[Hashable, Place] = {}
    for key, place in keyed:
        if (other := first.setdefault(key, place)) != place:
            yield Problem(place, f"{message} {other}")


def _namesakes(rows: list[PackRow], marks: dict[Place, Marks]) -> Iterator[Problem]:
    by_name = defaultdict(list)
    for row in rows:
        by_name[fold(row.name)].append(row.place)
    for places in by_name.values():
        for first, second in combinations(places, 2):
            a, b = marks[first].keys(), marks[second].keys()
            if len(a & b) > SAME_SUBJECT * len(a | b):
                yield Problem(second, f"seems to be the same subject as {first}; drop one, or tell their names apart")
