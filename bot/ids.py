"""Stable ids. They are positive and fit SQLite's integers; zero is never one."""

import secrets
from hashlib import blake2b


def stable_id(*parts: str) -> int:
    """The same for the same parts in every release: votes are filed under it."""
    digest = blake2b("\0".join(parts).encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest) >> 1 or 1


def fresh_id() -> int:
    return secrets.randbits(62) + 1
