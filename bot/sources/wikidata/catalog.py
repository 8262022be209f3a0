"""Harvested items as a catalog that lies over a theme without overruling it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bot.errors import HunchError
from bot.ids import stable_id
from bot.sources.catalog import Bank, Catalog, Character, Roster, Strings
from bot.sources.identity import identify_questions
from bot.sources.pack_format import PackQuestion
from bot.sources.plain import LONGEST_DESCRIPTION, LONGEST_NAME, fitted_aliases, plain_facts, sparse_rows
from bot.sources.report import Made, Report
from bot.sources.table import Skipped
from bot.sources.wikidata.answers import Answerer
from bot.sources.wikidata.items import INSTANCE_OF, OCCUPATION, Harvest, Item, Mapping
from bot.text import clean, clip, fold

FEWEST_HOLDERS, MOST_VALUES = 5, 2000
# The packs' popularity is 2 to the power of a level. 20 sitelinks are level 1, and each doubling adds two.
LEVEL_ONE_SITELINKS, LEAST_POPULARITY, MOST_POPULARITY = 20, 1.0, 2.0**7
# Fewer languages give a fictional character an article of its own.
FICTION_BOOST = 2


@dataclass
class _Grid:
    cells: list[dict[int, float]]  # for each item, shares by column
    texts: list[str] = field(default_factory=list)
    checklists: list[list[int]] = field(default_factory=list)  # the columns of each
    judged: list[list[bool]] = field(default_factory=list)  # for each checklist and item


def harvest_catalog(
    harvest: Harvest, mapping: Mapping, questions: Sequence[PackQuestion], theme: str, under: Catalog, year: int
) -> tuple[Catalog, Report]:
    answerer = Answerer(mapping, questions, year)
    unique = {item.number: item for item in harvest.items}.values()
    items = sorted((item for item in unique if _fit(item, mapping)), key=lambda item: (-item.sitelinks, item.number))
    if not items:
        raise HunchError("No person or fictional character there has enough sitelinks.")
    report = Report(Skipped())
    if left_out := len(unique) - len(items):
        report.notes.append(f"Left out by the content rules, or for want of an English name: {left_out:,}")

    grid = _Grid([{} for _ in items])
    report.made.append(Made("the bundled questions", _add_bundled(grid, items, answerer, questions, under.bank)))
    report.made += [Made(key, _add_values(grid, items, key, harvest.labels, mapping)) for key in mapping.values]
    popularity = np.array([_popularity(item, mapping) for item in items], np.float32)
    roster = Roster.of([_character(item, theme, mapping, answerer) for item in items])
    bank = identify_questions(Bank(np.arange(len(grid.texts)), Strings.of(grid.texts)), theme, under.bank)
    covers = np.array([np.isin(np.arange(len(grid.texts)), columns) for columns in grid.checklists])
    judged, ids = np.column_stack(grid.judged), roster.ids.copy()

    # An item already in the theme takes that entry's id and popularity, and adds only what is unknown there.
    _, ours, theirs = np.intersect1d(bank.ids, under.bank.ids, return_indices=True)
    real = grid.texts.index(next(question.text for question in questions if question.id == "real"))
    overlapping = covers[:, ours].any(axis=1)
    for row, entry in _pairs(roster, under.roster):
        known = dict(zip(ours.tolist(), under.facts.dense(np.array([entry]), theirs)[0].tolist(), strict=True))
        if abs(known.get(real, np.nan) - grid.cells[row][real]) > 0.5:
            continue  # a real person and a fictional namesake
        ids[row], popularity[row] = under.roster.ids[entry], under.facts.popularity[entry]
        grid.cells[row] = {at: share for at, share in grid.cells[row].items() if np.isnan(known.get(at, np.nan))}
        judged[row, overlapping] = False
    facts = plain_facts(sparse_rows(grid.cells, len(grid.texts)), judged, covers, popularity)
    return Catalog(replace(roster, ids=ids), bank, facts), report


def _add_bundled(
    grid: _Grid, items: list[Item], answerer: Answerer, questions: Sequence[PackQuestion], known: Bank
) -> list[str]:
    answers = [answerer.answer(item) for item in items]
    # A question that is no for all these items is worth having only if the theme already asks it.
    ruled_out, in_theme = set().union(*answerer.checklists), set(known.texts.tolist())
    used = {question.id for question in questions if question.id in ruled_out and question.text in in_theme}
    used = used.union(answerer.mapped, *(marks for marks, _ in answers))
    asked = {question.id: question.text for question in questions if question.id in used}
    places = {key: place for place, key in enumerate(asked, len(grid.texts))}
    for row, (marks, _) in zip(grid.cells, answers, strict=True):
        row |= {places[key]: share for key, share in marks.items()}
    grid.texts += asked.values()
    grid.judged += map(list, zip(*(flags for _, flags in answers), strict=True))
    grid.checklists += ([places[key] for key in checklist & used] for checklist in answerer.checklists)
    return list(asked.values())


def _add_values(grid: _Grid, items: list[Item], key: str, labels: dict[int, str], mapping: Mapping) -> list[str]:
    taken, worded = set(map(str.casefold, grid.texts)), _value_questions(key, items, labels, mapping)
    fresh = {value: text for value, text in worded if text.casefold() not in taken}
    # Values with the same label, such as a book and its film, share a question.
    texts = {text.casefold(): text for text in fresh.values()}
    places = {folded: place for place, folded in enumerate(texts, len(grid.texts))}
    for row, item in zip(grid.cells, items, strict=True):
        row |= {places[fresh[value].casefold()]: 1.0 for value in item.claims.get(key, ()) if value in fresh}
    grid.texts += texts.values()
    grid.judged.append([key in item.claims for item in items])
    grid.checklists.append(list(places.values()))
    return list(texts.values())


def _is_person(item: Item, mapping: Mapping) -> bool:
    return mapping.kind(item.claims[INSTANCE_OF]) == "people"


def _fit(item: Item, mapping: Mapping) -> bool:
    content, words = mapping.content, " ".join((item.name, item.description, *item.aliases)).casefold()
    if not clean(item.name) or INSTANCE_OF not in item.claims or content.unfit.search(words):
        return False
    banned = content.unfit_occupations.intersection(item.claims.get(OCCUPATION, ()))
    return not (_is_person(item, mapping) and (banned or content.unfit_people.search(item.description.casefold())))


def _character(item: Item, theme: str, mapping: Mapping, answerer: Answerer) -> Character:
    protected = _is_person(item, mapping) and answerer.may_be_alive(item)
    private = protected and mapping.content.sensitive.search(item.description.casefold())
    description = "" if private else clip(clean(item.description), LONGEST_DESCRIPTION)
    return Character(
        stable_id(theme, "wikidata", str(item.number)),
        clip(clean(item.name), LONGEST_NAME),
        description[:1].upper() + description[1:],
        fitted_aliases([alias for alias in map(clean, item.aliases) if alias]),
        clean(item.wikipedia),
    )


def _popularity(item: Item, mapping: Mapping) -> float:
    sitelinks = item.sitelinks * (1 if _is_person(item, mapping) else FICTION_BOOST)
    return min(max(2 * (sitelinks / LEVEL_ONE_SITELINKS) ** 2, LEAST_POPULARITY), MOST_POPULARITY)


def _value_questions(
    key: str, items: list[Item], labels: dict[int, str], mapping: Mapping
) -> Iterator[tuple[int, str]]:
    """Each well-shared value with its question, unless a bundled question already asks about it."""
    mapped = {value for one in mapping.properties if one.id == key for values in one.yes.values() for value in values}
    holders = Counter(value for item in items for value in item.claims.get(key, ()) if value not in mapped)
    for value, count in holders.most_common(MOST_VALUES):
        label = clip(clean(labels.get(value, "")), LONGEST_NAME)
        barred = mapping.content.unfit.search(label.casefold()) or mapping.content.sensitive.search(label.casefold())
        if count >= FEWEST_HOLDERS and label and not barred:
            yield value, mapping.values[key].format(label, a="an" if label[0] in "aeioAEIO" else "a")


def _pairs(ours: Roster, theirs: Roster) -> Iterator[tuple[int, int]]:
    """Rows and entries with the same Wikipedia title, or the same name where the entry has no title."""
    titles = [title.replace("_", " ") for title in theirs.wikipedia.tolist()]
    by_title = {title: entry for entry, title in enumerate(titles) if title}
    untitled = [(fold(name), entry) for entry, name in enumerate(theirs.names.tolist()) if not titles[entry]]
    by_name, names = dict(untitled), list(map(fold, ours.names.tolist()))
    uses = Counter(names) + Counter(name for name, _ in untitled)
    for row, (title, name) in enumerate(zip(ours.wikipedia.tolist(), names, strict=True)):
        if title in by_title:
            yield row, by_title.pop(title)
        elif name in by_name and uses[name] == 2:
            yield row, by_name[name]
