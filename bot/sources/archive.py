"""Saving nested dataclasses of arrays as NumPy's `.npz`, one array for each field path."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import IO, Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from scipy.sparse import csr_array

T = TypeVar("T")

# What `load` raises for a file that is cut short, altered or no archive at all.
DAMAGED = (BadZipFile, zlib.error, EOFError, KeyError, ValueError)


def dump(value: object, file: IO[bytes], *, compress: bool = False) -> None:
    (np.savez_compressed if compress else np.savez)(file, **dict(_flatten(value, "")))


def load(kind: type[T], file: IO[bytes]) -> T:
    with np.load(file) as arrays:
        value: T = _build(kind, arrays, "")
    return value


def _flatten(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if is_dataclass(value):
        for field in fields(value):
            yield from _flatten(getattr(value, field.name), f"{path}.{field.name}")
    elif isinstance(value, csr_array):
        yield from ((f"{path}.{part}", getattr(value, part)) for part in ("data", "indices", "indptr", "shape"))
    else:
        yield path, value


def _build(kind: Any, arrays: Mapping[str, Any], path: str) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(*(_build(field.type, arrays, f"{path}.{field.name}") for field in fields(kind)))
    if path in arrays:
        return arrays[path]
    data, indices, starts, shape = (arrays[f"{path}.{part}"] for part in ("data", "indices", "indptr", "shape"))
    return csr_array((data, indices, starts), shape=tuple(shape))
