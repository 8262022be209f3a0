-- An import is one archive, written in short transactions so that a running bot is never locked
-- out. It counts only once `position` is set, which makes it all or nothing.

CREATE TABLE imports (
    id       INTEGER PRIMARY KEY,
    theme    TEXT    NOT NULL,
    server   INTEGER,           -- NULL for everyone
    name     TEXT    NOT NULL,
    digest   TEXT    NOT NULL,
    rows     INTEGER NOT NULL,
    created  REAL    NOT NULL,
    position INTEGER            -- later imports lie over earlier ones
) STRICT;

CREATE TABLE import_parts (
    import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    part   INTEGER NOT NULL,
    data   BLOB    NOT NULL,
    PRIMARY KEY (import, part)
) STRICT;
