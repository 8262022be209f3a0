-- Games live here, not in memory, so that their buttons outlast a restart.
--
-- Throughout the schema, `server` is a Discord server's id, minus the channel's id for a
-- direct message, or 0 for the terminal. Times are Unix seconds.

CREATE TABLE games (
    id      INTEGER PRIMARY KEY,
    mode    TEXT    NOT NULL,
    server  INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    player  INTEGER NOT NULL,
    guest   INTEGER NOT NULL,  -- installed on a user's account here, so only interaction tokens work
    message INTEGER,
    turn    INTEGER NOT NULL,  -- a button carries it, so that a stale click is recognised
    state   TEXT    NOT NULL,  -- JSON, in the mode's own shape
    status  TEXT    NOT NULL CHECK (status IN ('open', 'over', 'stopped')),
    seated  INTEGER NOT NULL,  -- whether it holds its channel
    touched REAL    NOT NULL,
    due     REAL               -- when its timer runs out
) STRICT;

CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE seated;
CREATE INDEX open_games ON games (channel, player) WHERE status = 'open';
CREATE INDEX timers ON games (due) WHERE due IS NOT NULL;

-- Small things that the bot remembers about itself.
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
