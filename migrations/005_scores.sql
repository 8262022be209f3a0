-- Scores and records outlive the games that earned them, so they are kept as running sums.

CREATE TABLE scores (
    server INTEGER NOT NULL,
    week   INTEGER NOT NULL,  -- weeks since Monday 29 December 1969, UTC; 0 is all time
    player INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (server, week, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX scores_by_player ON scores (player);

-- What has been paid for once, and earns nothing again.
CREATE TABLE awards (
    player  INTEGER NOT NULL,
    server  INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    PRIMARY KEY (player, server, subject)
) STRICT, WITHOUT ROWID;

CREATE TABLE records (
    server    INTEGER NOT NULL,
    player    INTEGER NOT NULL,  -- 0 is the bot's own record against the whole server
    mode      TEXT    NOT NULL,
    played    INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    questions INTEGER NOT NULL,
    PRIMARY KEY (player, server, mode)
) STRICT, WITHOUT ROWID;

-- Drawn at random on the day's first game, so that nothing in the source gives it away.
CREATE TABLE daily_secrets (day INTEGER PRIMARY KEY, character INTEGER NOT NULL) STRICT;

CREATE TABLE daily_players (
    player INTEGER PRIMARY KEY,
    day    INTEGER NOT NULL,  -- the last day played
    game   INTEGER NOT NULL,
    solved INTEGER NOT NULL,  -- the last day finished
    streak INTEGER NOT NULL,  -- ending on that day
    best   INTEGER NOT NULL
) STRICT;
