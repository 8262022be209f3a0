"""Forgetting: on request, and when things have been kept long enough."""

from bot.games.library import Library
from bot.games.lobby import KEPT_SECONDS, Lobby
from bot.games.scoring import DAY, week_of
from bot.sources.compiled import discard
from bot.store import erasure, games, scores, servers

REMOVED_SERVERS_KEPT, AUDIT_KEPT = 30 * DAY, 90 * DAY


async def forget_player(lobby: Lobby, player: int) -> None:
    await lobby.write_out(player)
    await erasure.erase_player(lobby.db, player)
    lobby.reread()
    await lobby.library.refresh()


async def tidy(lobby: Lobby, joined: set[int]) -> None:
    """`joined` is the servers that have the bot now. It has the last word, since a join or a removal can be missed."""
    db, now = lobby.db, lobby.clock()
    await servers.mark_present(db, joined)
    await servers.mark_removed(db, await servers.present(db) - joined, now)
    await games.prune(db, now - KEPT_SECONDS)
    await scores.prune_weeks(db, week_of(now))
    await servers.prune_audit(db, now - AUDIT_KEPT)
    for server in await servers.removed_before(db, now - REMOVED_SERVERS_KEPT):
        await _forget_server(lobby.library, server)
    lobby.library.put_away()
    await lobby.library.refresh()


async def _forget_server(library: Library, server: int) -> None:
    for entry in library.imports:
        if entry.server == server:
            discard(library.cache_folder, entry.theme)
    await erasure.erase_server(library.db, server)
