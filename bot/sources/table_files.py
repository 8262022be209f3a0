"""The rows of a CSV, TSV, xlsx or JSON file, as text."""

import csv
import io
import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import PurePath
from typing import Any, Literal
from zipfile import ZipFile

import chardet
from clevercsv import Detector

from bot.errors import HunchError
from bot.sources.cells import VALUE_SEPARATOR, shown

SEPARATORS = [",", ";", "\t", "|"]
SNIFFED_CHARACTERS = 20_000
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


def read_sheets(data: bytes, file_name: str, limits: Limits, encoding: str | None) -> dict[str, Iterator[Row]]:
    """The rows of each sheet, read as they are asked for. A text file is one sheet with no title."""
    limits.check("bytes", len(data))
    match PurePath(file_name).suffix.lower():
        case ".xlsx" | ".xlsm":
            return _workbook(data, limits)
        case ".xls" | ".ods" | ".numbers" | ".zip" | ".gz" as suffix:
            raise HunchError(f"Hunch does not read {suffix} files. Save the table as CSV or xlsx.")
        case ".json" | ".jsonl" | ".ndjson" as suffix:
            return {"": _json_rows(_decode(data, encoding), limits, lines=suffix != ".json")}
        case _:
            return {"": _separated_rows(_decode(data, encoding))}


def _decode(data: bytes, encoding: str | None) -> Iterator[str]:
    """The lines of a text file."""
    encoding = encoding or chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise HunchError("It is not text. Save the table as CSV, or name a workbook .xlsx.")
    try:
        yield from io.TextIOWrapper(io.BytesIO(data), encoding)
    except LookupError:
        raise HunchError(f"{shown(encoding)} is not a text encoding.") from None
    except UnicodeError:
        raise HunchError(f"Part of it is not {encoding} text. Save it as UTF-8, or name its encoding.") from None


def _separated_rows(lines: Iterator[str]) -> Iterator[Row]:
    top, size = [], 0
    while size < SNIFFED_CHARACTERS and (line := next(lines, "")):
        top.append(line)
        size += len(line)
    sample = "".join(top)[: 4 * SNIFFED_CHARACTERS].replace("\0", "")  # the detector cannot take a NUL
    dialect = Detector().detect(sample, delimiters=SEPARATORS)
    separator = dialect.delimiter if dialect and dialect.delimiter else ","
    reader, done = csv.reader(chain(top, lines), delimiter=separator, skipinitialspace=True, strict=True), 0
    try:
        for row in reader:
            yield row
            done = reader.line_num
    except csv.Error as error:
        raise HunchError(f"Line {done + 1} has a stray quote or an overlong cell ({error}).") from None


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
        limits.check("unpacked_bytes", sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()))
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    return {sheet.title: rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}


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
