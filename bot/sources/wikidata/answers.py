"""What an item's statements say to the bundled questions."""

from collections.abc import Iterator, Sequence

from bot.errors import HunchError
from bot.sources.implications import entail
from bot.sources.pack_format import NO, YES, Marks, PackQuestion
from bot.sources.wikidata.items import INSTANCE_OF, Item, Kind, Mapping, Property

# For one of many occupations or media, and for being alive when born lately with no death recorded.
ONE_OF_MANY, LIKELY_ALIVE = 0.7, 0.9
USUAL_LIFE, LONGEST_LIFE = 90, 120

_BY_KIND: dict[Kind, Marks] = {
    "people": {"real": YES, "human": YES, "personal": NO},
    "fictional": {"real": NO, "fictional": YES},
}


class Answerer:
    """A checklist for each kind of item, holding what the kind rules out, and one for each property."""

    def __init__(self, mapping: Mapping, questions: Sequence[PackQuestion], year: int) -> None:
        self._mapping, self._year = mapping, year
        implies = {question.id: question.implies for question in questions}
        self._entailed = {key: entail({key: YES}, implies)[0] for key in implies}
        self.checklists = [self._ruled_out(marks) for marks in _BY_KIND.values()]
        self.checklists += [set(one.yes) for one in mapping.properties]
        self.mapped = {"alive"}.union(*_BY_KIND.values(), mapping.born, *(one.yes for one in mapping.properties))
        if unknown := self.mapped - implies.keys():
            raise HunchError(f"The Wikidata mapping names the question '{min(unknown)}', which no pack defines.")

    def answer(self, item: Item) -> tuple[Marks, list[bool]]:
        """Shares of yes by question, and whether each checklist was judged."""
        kind = self._mapping.kind(item.claims[INSTANCE_OF]) or "fictional"
        marks, judged = dict(_BY_KIND[kind]), [kind == other for other in _BY_KIND]
        for one in self._mapping.properties:
            values = item.claims.get(one.id, ()) if one.of in (None, kind) else ()
            stated = list(self._yeses(one, values))
            for key, share in stated:
                marks[key] = max(share, marks.get(key, NO))
            judged.append(bool(stated or (values and one.any_value)))
        return marks | self._life(item) if kind == "people" else marks, judged

    def may_be_alive(self, item: Item) -> bool:
        return not item.dead and (item.born is None or self._year - item.born <= LONGEST_LIFE)

    def _ruled_out(self, held: Marks) -> set[str]:
        return {key for key, marks in self._entailed.items() if any(marks.get(k) == 1 - v for k, v in held.items())}

    def _yeses(self, one: Property, values: tuple[int, ...]) -> Iterator[tuple[str, float]]:
        share = YES if one.firm_up_to is None or len(values) <= one.firm_up_to else ONE_OF_MANY
        for key, accepted in one.yes.items():
            if not accepted.isdisjoint(values):
                yield from ((implied, min(share, mark)) for implied, mark in self._entailed[key].items() if mark)

    def _life(self, item: Item) -> Marks:
        born = item.born
        marks = {} if born is None else {key: float(born >= year) for key, year in self._mapping.born.items()}
        if not self.may_be_alive(item):
            marks["alive"] = NO
        elif born is not None and self._year - born <= USUAL_LIFE:
            marks["alive"] = LIKELY_ALIVE
        return marks
