"""Who is acting, and where."""

from dataclasses import dataclass

from bot.ids import stable_id

TERMINAL = 0


@dataclass(frozen=True, slots=True)
class Member:
    """A player in a place. `server` is negative for a direct message."""

    player: int
    server: int
    moderator: bool = False
    channel: int = 0


def at_terminal(name: str) -> Member:
    """Negative, so that no name can stand for a Discord user."""
    return Member(-stable_id("player", name), TERMINAL, moderator=True)
