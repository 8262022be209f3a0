"""The rows of a CSV, TSV, xlsx or JSON file, as text."""

import csv
import io
import json
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, Literal, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import chardet
from clevercsv import Detector

from bot.errors import HunchError
from bot.sources.cells import VALUE_SEPARATOR, header_words, shown

# One Latin code page only: names from many languages make a detector take Windows-1252 for any of the others.
ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp932", "cp949", "gb18030", "big5"),
]
SEPARATORS = [",", ";", "\t", "|"]
SNIFFED_LINES, SNIFFED_WIDTH = 60, 2000
DEEPEST_JSON = 8

Row = list[str]


@dataclass(frozen=True)
class Limits:
    bytes: int
    unpacked_bytes: int
    rows: int
    columns: int
    cells: int
    questions: int

    def check(self, what: Literal["bytes", "unpacked_bytes", "rows", "columns", "cells", "questions"], n: int) -> None:
        if n > (limit := getattr(self, what)):
            raise HunchError(f"It is past the limit of {limit:,} {what.replace('_', ' ')}.")


class Sheets(NamedTuple):
    rows: dict[str, Iterator[Row]]  # by title, read as they are asked for; a text file is one sheet with no title
    encoding: str = "utf-8"


def read_sheets(
    data: bytes, file_name: str, limits: Limits, encoding: str | None, name_headers: Sequence[str]
) -> Sheets:
    limits.check("bytes", len(data))
    suffix = PurePath(file_name).suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        return Sheets(_workbook(data, limits))
    if suffix in (".zip", ".gz"):
        raise HunchError("Unzip it first, and import the table inside.")
    if suffix in (".xls", ".ods", ".numbers"):
        raise HunchError(f"Hunch does not read {suffix} files. Save the table as CSV or xlsx.")
    encoding = encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise HunchError("It is not text. Save the table as CSV, or name a workbook .xlsx.")
    if suffix in (".json", ".jsonl", ".ndjson"):
        return Sheets({"": _json_rows(_lines(data, encoding), limits, lines=suffix != ".json")}, encoding)
    return Sheets({"": _separated_rows(_lines(data, encoding), name_headers)}, encoding)


def _lines(data: bytes, encoding: str) -> Iterator[str]:
    try:
        yield from io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError:
        raise HunchError(f"{shown(encoding)} is not a text encoding.") from None
    except UnicodeError:
        raise HunchError(f"Part of it is not {encoding} text. Save it as UTF-8, or name its encoding.") from None


def _separated_rows(lines: Iterator[str], name_headers: Sequence[str]) -> Iterator[Row]:
    top = list(islice(lines, SNIFFED_LINES))
    starts = [line[:SNIFFED_WIDTH].replace("\0", "").rstrip() for line in top]  # the detector cannot take a NUL
    # The header is the sample, since lists and decimal commas fill the rows below it with other separators.
    named = [line for line in starts if any(f" {name} " in f" {header_words(line)} " for name in name_headers)]
    dialect = Detector().detect("\n".join(named[:2] or starts[:5]), delimiters=SEPARATORS)
    separator = dialect.delimiter if dialect and dialect.delimiter else ","
    reader, done = csv.reader(chain(top, lines), delimiter=separator, skipinitialspace=True, strict=True), 0
    try:
        for row in reader:
            yield row
            done = reader.line_num
    except csv.Error as error:
        raise HunchError(f"Line {done + 1} has a stray quote or an overlong cell: {shown(str(error))}.") from None


def _workbook(data: bytes, limits: Limits) -> dict[str, Iterator[Row]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def rows(sheet: Any) -> Iterator[Row]:
        with _workbook_errors():
            sheet.reset_dimensions()  # some programs state the wrong size
            for row in sheet.iter_rows(values_only=True):
                yield [unescape(_text(value)) for value in row]

    # Its warnings are about styles and extensions, which hold no cells.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _workbook_errors():
        _check_unpacked_size(data, limits)
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    return {sheet.title: rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _check_unpacked_size(data: bytes, limits: Limits) -> None:
    """Counted by unpacking a little at a time, since the sizes that a zip file states may be false."""
    parts, size = ZipFile(io.BytesIO(data)), 0
    for part in parts.infolist():
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others all at once
            raise BadZipFile("unusual compression")
        part.file_size = sys.maxsize
        with parts.open(part) as file:
            while chunk := file.read(1 << 20):
                limits.check("unpacked_bytes", size := size + len(chunk))


@contextmanager
def _workbook_errors() -> Iterator[None]:
    try:
        yield
    except HunchError:
        raise
    except Exception as error:  # a damaged workbook fails in any of a dozen ways, from zlib up
        raise HunchError(f"It is not a sound xlsx workbook, or has a password: {shown(str(error))}.") from None


def _json_rows(text: Iterator[str], limits: Limits, *, lines: bool) -> Iterator[Row]:
    try:
        records = [json.loads(line) for line in text if line.strip()] if lines else _records(json.loads("".join(text)))
    except ValueError as error:
        raise HunchError(f"It is not valid JSON: {error}.") from None
    except RecursionError:
        raise HunchError(f"It is nested past the limit of {DEEPEST_JSON} levels.") from None
    limits.check("rows", len(records) - 1)
    if all(isinstance(record, list) for record in records):
        yield from ([_text(value) for value in record] for record in records)
        return
    headers = list(dict.fromkeys(header for record in records for header, _ in _flat(record)))
    yield headers
    for record in records:
        cells = dict(_flat(record))
        yield [_text(cells.get(header)) for header in headers]


def _records(document: Any) -> list[Any]:
    """A list of records, an object that wraps one, or an object with a record for each name."""
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        if len(lists := [value for value in document.values() if isinstance(value, list) and value]) == 1:
            return lists[0]
        if all(isinstance(value, dict) for value in document.values()):
            return [v if "name" in map(str.casefold, v) else {"name": name} | v for name, v in document.items()]
    raise HunchError("The JSON should be a list with an object for each character.")


def _flat(record: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    if not isinstance(record, dict):
        raise HunchError(f"The JSON should have an object for each character, not {shown(str(record))}.")
    if len(path) >= DEEPEST_JSON:
        raise HunchError(f"It is nested past the limit of {DEEPEST_JSON} levels.")
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, (*path, key))
        else:
            yield key if key.endswith("?") else " ".join((*path, key)), value


def _text(value: Any) -> str:
    if isinstance(value, list):
        return f"{VALUE_SEPARATOR} ".join(_text(item) for item in value if not isinstance(item, list | dict))
    return "" if value is None else str(value)
