-- +goose Up

-- How far a user has marked a conversation's notification as read without opening the conversation.
CREATE TABLE missed_marks (
    user_id         bigint NOT NULL REFERENCES users,
    conversation_id bigint NOT NULL REFERENCES conversations,
    message_id      bigint NOT NULL,
    read_at         timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (user_id, conversation_id)
);

-- The one notification of each conversation with news: its latest message that the user is to hear of.
-- It follows from read markers, so sending to a channel writes nothing for its members.
CREATE VIEW missed_messages AS
SELECT waiting.user_id, waiting.conversation_id, waiting.type, latest.id AS message_id, latest.sender_id,
    (SELECT k.read_at FROM missed_marks k
    WHERE k.user_id = waiting.user_id AND k.conversation_id = waiting.conversation_id AND k.message_id >= latest.id) AS read_at
FROM (
    SELECT m.user_id, m.conversation_id, 'dm'::text AS type, m.last_read_id, m.notified_id AS through
    FROM members m WHERE m.notified_id > m.last_read_id AND NOT m.muted
    UNION ALL
    SELECT m.user_id, m.conversation_id, 'channel', m.last_read_id, 9223372036854775807
    FROM members m WHERE NOT m.direct AND NOT m.muted
) waiting
CROSS JOIN LATERAL (
    SELECT recent.id, recent.sender_id FROM (
        SELECT g.id, g.sender_id, g.deleted_at FROM messages g
        WHERE g.conversation_id = waiting.conversation_id AND g.id > waiting.last_read_id AND g.id <= waiting.through
        ORDER BY g.id DESC LIMIT 200
    ) recent
    WHERE recent.deleted_at IS NULL AND hears_from(waiting.user_id, recent.sender_id, waiting.type)
    ORDER BY recent.id DESC LIMIT 1
) latest;
