"""Who is acting, and where."""

from typing import NamedTuple

from bot.ids import stable_id

TERMINAL = 0


class Member(NamedTuple):
    """A player in a place. `server` is negative for a direct message."""

    player: int
    server: int
    moderator: bool = False
    channel: int = 0
    parent: int = 0  # the channel that a thread is in
    roles: frozenset[int] = frozenset()
    guest: bool = False  # the bot is here only through a user's own install

    @property
    def in_public(self) -> "Member":
        """The same place, without this player's unreviewed lessons."""
        return Member(0, self.server)


def at_terminal(name: str) -> Member:
    """Negative, so that no name can stand for a Discord user."""
    return Member(-stable_id("player", name), TERMINAL, moderator=True)
