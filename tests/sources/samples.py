"""Writing small tables in each format, and reading them back as plain values."""

import csv
import io
import json
import math

import numpy as np
from openpyxl import Workbook

from bot.games.importing import SERVER_LIMITS
from bot.sources.table import Options, quiet, read_table
from bot.sources.table_catalog import catalog_of

CAST = [
    ["name", "description", "aliases", "popularity", "Can it fly?", "house", "height"],
    ["Zoë Quill", "Mapmaker, retired", "Zo; The Quill", "40", "yes", "Ash", "1.62"],
    ["Bram O'Dell", "Keeps the café", "", "10", "0.25", "Birch", "1.8"],
    ["Señor Pip", "A small owl", "Pip", "20", "", "Ash; Birch", ""],
]
WEATHER = [
    line.split()
    for line in """outlook temperature humidity windy play
    sunny hot high false N
    sunny hot high true N
    overcast hot high false P
    rain mild high false P
    rain cool normal false P
    rain cool normal true N
    overcast cool normal true P
    sunny mild high false N
    sunny cool normal false P
    rain mild normal false P
    sunny mild normal true P
    overcast mild high true P
    overcast hot normal false P
    rain mild high true N""".splitlines()
]  # Quinlan, "Induction of Decision Trees" (1986), table 1


def as_csv(rows, encoding="utf-8", **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def as_json(rows):
    return json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]).encode()


def as_xlsx(**sheets):
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(data, file_name="cast.csv", limits=SERVER_LIMITS, **options):
    """The catalog and the report for bytes, or for rows."""
    data, options = data if isinstance(data, bytes) else as_csv(data), Options(**options)
    return catalog_of(read_table(data, file_name, options, limits, quiet), options, limits, quiet)


def cells(catalog):
    """For each row, the known shares by question."""
    texts = catalog.bank.texts.tolist()
    block = catalog.facts.dense(np.arange(len(catalog.roster)), np.arange(len(texts))).tolist()
    return [{q: round(share, 5) for q, share in zip(texts, row, strict=True) if not math.isnan(share)} for row in block]


def by_name(catalog):
    return dict(zip(catalog.roster.names.tolist(), cells(catalog), strict=True))


def knowledge(catalog):
    """All that a table says, ids aside."""
    people = map(catalog.roster.__getitem__, range(len(catalog.roster)))
    popularity = (catalog.facts.popularity / catalog.facts.popularity.max()).tolist()
    return [
        (one.name, one.description, one.aliases, round(share, 5), row)
        for one, share, row in zip(people, popularity, cells(catalog), strict=True)
    ]
