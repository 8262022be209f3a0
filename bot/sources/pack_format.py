"""Reading the `.pack` text format that docs/packs.md describes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

YES, SPLIT, NO = 1.0, 0.5, 0.0
Marks = dict[str, float]

_ROW_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_QUESTION_ID = re.compile(r"[a-z0-9_]+")
_SIGNS = {"~": SPLIT, "-": NO}
_LEVELS = {str(level): level for level in range(1, 11)}


@dataclass(frozen=True, order=True)
class Place:
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True, order=True)
class Problem:
    place: Place
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


@dataclass(frozen=True)
class PackQuestion:
    place: Place
    id: str
    text: str
    implies: Marks
    fuzzy: bool
    checklist: str | None
    after: Marks


@dataclass(frozen=True)
class Section:
    place: Place
    checklists: tuple[str, ...]
    marks: Marks


@dataclass(frozen=True)
class PackRow:
    place: Place
    section: Section
    id: str
    name: str
    aliases: tuple[str, ...]
    description: str
    level: int
    marks: Marks
    wikipedia: str
    signature: str


@dataclass
class Packs:
    """Every pack of one theme, as written."""

    questions: list[PackQuestion] = field(default_factory=list)
    rows: list[PackRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def read_packs(folder: Path) -> Packs:
    packs = Packs()
    for path in sorted(folder.rglob("*.pack")):
        section = Section(Place(path, 1), (), {})
        after: Marks = {}
        for place, line in _lines(path):
            try:
                if line.startswith("checklist:"):
                    section = Section(place, tuple(line.removeprefix("checklist:").split()), {})
                elif line.startswith("ask after:"):
                    after = _gate(line.removeprefix("ask after:"))
                elif line.startswith("[") and line.endswith("]"):
                    section = Section(place, section.checklists, _marks(line[1:-1]))
                elif line.startswith("?"):
                    packs.questions.append(_question(place, line[1:], after))
                else:
                    packs.rows.append(_row(place, section, line))
            except ValueError as error:
                packs.problems.append(Problem(place, str(error)))
    return packs


def _lines(path: Path) -> Iterator[tuple[Place, str]]:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line and not line.startswith("#"):
            yield Place(path, number), line


def _fields(line: str, least: int, most: int) -> list[str]:
    if "\ufffd" in line:
        raise ValueError("not UTF-8; save the file as UTF-8")
    fields = [part.strip() for part in line.split("|")]
    if not least <= len(fields) <= most:
        raise ValueError(f"expected {least} to {most} fields between '|', found {len(fields)}")
    return fields + [""] * (most - len(fields))


def _marks(text: str) -> Marks:
    marks: Marks = {}
    for word in text.split():
        trait, value = (word[1:], _SIGNS[word[0]]) if word[0] in _SIGNS else (word, YES)
        if marks.setdefault(trait, value) != value:
            raise ValueError(f"'{trait}' is marked twice, differently")
    return marks


def _gate(text: str) -> Marks:
    marks = _marks(text)
    if len(marks) > 1 or SPLIT in marks.values():
        raise ValueError("'ask after:' takes one firm trait, or none")
    return marks


def _question(place: Place, line: str, after: Marks) -> PackQuestion:
    key, text, implies, flag = _fields(line, 2, 4)
    if not _QUESTION_ID.fullmatch(key):
        raise ValueError(f"question id '{key}' must be lower-case letters, digits and '_'")
    if flag not in ("", "fuzzy"):
        raise ValueError(f"the last field is 'fuzzy' or empty, not '{flag}'")
    checklist = place.path.stem if place.path.parent.name == "checklists" else None
    return PackQuestion(place, key, text, _marks(implies), bool(flag), checklist, after)


def _row(place: Place, section: Section, line: str) -> PackRow:
    key, names, description, level, traits, wikipedia, signature = _fields(line, 5, 7)
    name, *aliases = (part.strip() for part in names.split(";"))
    if not _ROW_ID.fullmatch(key):
        raise ValueError(f"id '{key}' must be lower-case letters and digits, with '-' between words")
    if not name or not description:
        raise ValueError("a row needs a name and a description")
    if level not in _LEVELS:
        raise ValueError(f"popularity is a whole number from 1 to 10, not '{level}'")
    title = name if wikipedia == "=" else wikipedia
    others = tuple(filter(None, aliases))
    return PackRow(place, section, key, name, others, description, _LEVELS[level], _marks(traits), title, signature)
