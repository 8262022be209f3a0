-- Characters and questions that players typed. They stay in the server where they were taught.

CREATE TABLE lessons (
    id          INTEGER PRIMARY KEY,
    kind        TEXT    NOT NULL CHECK (kind IN ('character', 'question')),
    theme       TEXT    NOT NULL,
    server      INTEGER,           -- NULL once the operator has promoted it to everyone
    author      INTEGER NOT NULL,
    live        INTEGER NOT NULL,  -- until it is, only the author plays with it
    text        TEXT    NOT NULL,
    description TEXT    NOT NULL,
    aliases     TEXT    NOT NULL,  -- a JSON list
    created     REAL    NOT NULL
) STRICT;

CREATE INDEX lessons_by_server ON lessons (server, author);

CREATE TABLE pictures (
    lesson INTEGER PRIMARY KEY REFERENCES lessons ON DELETE CASCADE,
    image  BLOB NOT NULL
) STRICT;

CREATE TABLE draft_pictures (
    game  INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    image BLOB NOT NULL
) STRICT;

CREATE TABLE reports (
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    player INTEGER NOT NULL,
    PRIMARY KEY (lesson, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    id             INTEGER PRIMARY KEY,
    members_teach  INTEGER NOT NULL DEFAULT 1,
    teacher_role   INTEGER,                        -- if set, members need it to teach
    review         INTEGER NOT NULL DEFAULT 1,
    channels       TEXT    NOT NULL DEFAULT '[]',  -- a JSON list; empty allows every channel
    notice_channel INTEGER,
    noticed        REAL    NOT NULL DEFAULT 0,     -- when moderators were last told of a lesson
    removed        REAL                            -- when it removed the bot
) STRICT;

CREATE TABLE bars (
    server INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (server, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE audit (
    id      INTEGER PRIMARY KEY,
    server  INTEGER NOT NULL,
    at      REAL    NOT NULL,
    actor   INTEGER,  -- this and `member` become NULL when that player is forgotten
    action  TEXT    NOT NULL,
    member  INTEGER,  -- whom it concerns
    subject TEXT    NOT NULL
) STRICT;

CREATE INDEX audit_by_server ON audit (server, at);

CREATE TRIGGER lesson_added AFTER INSERT ON lessons BEGIN
    DELETE FROM changes WHERE subject = new.id;
    INSERT INTO changes (subject) VALUES (new.id);
END;

CREATE TRIGGER lesson_changed AFTER UPDATE ON lessons BEGIN
    DELETE FROM changes WHERE subject = new.id;
    INSERT INTO changes (subject) VALUES (new.id);
END;

CREATE TRIGGER lesson_removed AFTER DELETE ON lessons BEGIN
    DELETE FROM votes WHERE character = old.id;
    DELETE FROM votes WHERE question = old.id AND character IN (
        SELECT character FROM bloc_tallies WHERE old.kind = 'question' AND question = old.id
    );
    DELETE FROM changes WHERE subject = old.id;
    INSERT INTO changes (subject) VALUES (old.id);
END;
