-- What players answered is a ledger of votes. Triggers keep its sums in whole numbers, so that
-- deleting a vote restores them exactly.

CREATE TABLE votes (
    character INTEGER NOT NULL,
    question  INTEGER NOT NULL,  -- 0 is a vote for the character's popularity
    player    INTEGER NOT NULL,
    server    INTEGER NOT NULL,
    answer    INTEGER NOT NULL CHECK (answer BETWEEN 0 AND 100),  -- no 0, don't know 50, yes 100
    weight    INTEGER NOT NULL CHECK (weight BETWEEN 1 AND 100),
    -- A firm answer at full weight is 5000; a hedge is half of that.
    strength  INTEGER AS (weight * abs(answer - 50)),
    -- Anyone can open a direct message, so all of them together count as one server.
    bloc      INTEGER AS (max(server, -1)),
    PRIMARY KEY (character, question, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX votes_by_member ON votes (server, player);
CREATE INDEX votes_by_player ON votes (player);

-- However many of its members vote on a cell, a server counts as at most two of them.
CREATE TABLE bloc_tallies (
    character INTEGER NOT NULL,
    question  INTEGER NOT NULL,
    bloc      INTEGER NOT NULL,
    yes       INTEGER NOT NULL DEFAULT 0,
    total     INTEGER NOT NULL DEFAULT 0,
    unsure    INTEGER NOT NULL DEFAULT 0,
    capped_yes    INTEGER AS (yes * 10000 / max(total + unsure, 10000)),
    capped_total  INTEGER AS (total * 10000 / max(total + unsure, 10000)),
    capped_unsure INTEGER AS (unsure * 10000 / max(total + unsure, 10000)),
    PRIMARY KEY (character, question, bloc)
) STRICT, WITHOUT ROWID;

CREATE TABLE tallies (
    character INTEGER NOT NULL,
    question  INTEGER NOT NULL,
    yes       INTEGER NOT NULL,
    total     INTEGER NOT NULL,
    PRIMARY KEY (character, question)
) STRICT, WITHOUT ROWID;

CREATE TABLE question_tallies (
    question INTEGER PRIMARY KEY,
    unsure   INTEGER NOT NULL,
    total    INTEGER NOT NULL
) STRICT;

-- The latest change to each character or question. Every process follows this to stay current.
CREATE TABLE changes (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,
    subject INTEGER NOT NULL UNIQUE
) STRICT;

CREATE TRIGGER vote_cast AFTER INSERT ON votes BEGIN
    INSERT INTO bloc_tallies (character, question, bloc) VALUES (new.character, new.question, new.bloc)
    ON CONFLICT DO NOTHING;
    UPDATE bloc_tallies SET
        yes = yes + new.strength * (new.answer > 50),
        total = total + new.strength,
        unsure = unsure + new.weight * 50 * (new.answer = 50)
    WHERE (character, question, bloc) = (new.character, new.question, new.bloc);
END;

CREATE TRIGGER vote_withdrawn AFTER DELETE ON votes BEGIN
    UPDATE bloc_tallies SET
        yes = yes - old.strength * (old.answer > 50),
        total = total - old.strength,
        unsure = unsure - old.weight * 50 * (old.answer = 50)
    WHERE (character, question, bloc) = (old.character, old.question, old.bloc);
    DELETE FROM bloc_tallies
    WHERE (character, question, bloc) = (old.character, old.question, old.bloc) AND total + unsure = 0;
END;

CREATE TRIGGER bloc_tallied AFTER UPDATE ON bloc_tallies BEGIN
    INSERT INTO tallies
    VALUES (new.character, new.question, new.capped_yes - old.capped_yes, new.capped_total - old.capped_total)
    ON CONFLICT DO UPDATE SET yes = yes + excluded.yes, total = total + excluded.total;
    DELETE FROM tallies WHERE (character, question) = (new.character, new.question) AND total = 0;
    INSERT INTO question_tallies VALUES (
        new.question,
        new.capped_unsure - old.capped_unsure,
        new.capped_unsure - old.capped_unsure + new.capped_total - old.capped_total
    ) ON CONFLICT DO UPDATE SET unsure = unsure + excluded.unsure, total = total + excluded.total;
    DELETE FROM question_tallies WHERE question = new.question AND total = 0;
    DELETE FROM changes WHERE subject IN (new.character, new.question);
    INSERT INTO changes (subject) VALUES (new.character), (new.question);
END;
