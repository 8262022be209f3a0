-- Deleting a taught question, or all that a player left, read whole tables while every click waited.

CREATE INDEX lessons_by_author ON lessons (author);
CREATE INDEX audit_by_actor ON audit (actor);
CREATE INDEX audit_by_member ON audit (member);

DROP TRIGGER lesson_removed;

CREATE TRIGGER lesson_removed AFTER DELETE ON lessons BEGIN
    DELETE FROM votes WHERE character = old.id;
    DELETE FROM changes WHERE subject = old.id;
    INSERT INTO changes (subject) VALUES (old.id);
END;

-- A server's own question is answered only there.
CREATE TRIGGER own_question_removed AFTER DELETE ON lessons WHEN old.kind = 'question' AND old.server IS NOT NULL BEGIN
    DELETE FROM votes WHERE server = old.server AND question = old.id;
END;

CREATE TRIGGER shared_question_removed AFTER DELETE ON lessons WHEN old.kind = 'question' AND old.server IS NULL BEGIN
    DELETE FROM votes WHERE question = old.id;
END;
