-- One short range scan for each type, so that a rare type is as quick to list as a common one.
-- name: List :many
SELECT newest.last_id AS position, newest.id
FROM unnest(@types::text[]) AS wanted (type)
CROSS JOIN LATERAL (
    SELECT g.last_id, g.id FROM notification_groups g
    WHERE g.recipient_id = @recipient AND g.type = wanted.type AND g.size > 0 AND g.last_id < @before
    ORDER BY g.last_id DESC LIMIT @n::integer
) newest
UNION ALL
SELECT m.message_id, m.conversation_id FROM missed_messages m
WHERE m.user_id = @recipient AND m.type = ANY (@types::text[]) AND m.message_id < @before
ORDER BY position DESC LIMIT @n::integer;

-- name: CountUnread :one
SELECT count(*)::integer FROM (
    SELECT 1 FROM (
        SELECT u.id, u.recipient_id, u.type, u.post_id FROM notification_groups u
        WHERE @activity::boolean AND u.recipient_id = @recipient AND u.read_at IS NULL AND u.size > 0
        ORDER BY u.last_id DESC LIMIT @scan::integer
    ) g
    CROSS JOIN LATERAL (
        SELECT 1 FROM notifications n
        WHERE n.group_id = g.id AND NOT n.retracted AND hears_from(g.recipient_id, n.actor_id, g.type)
        ORDER BY n.id DESC LIMIT 1
    ) heard
    WHERE hears_about(g.recipient_id, g.post_id)
    UNION ALL
    SELECT 1 FROM missed_messages m WHERE @messages::boolean AND m.user_id = @recipient AND m.read_at IS NULL
    LIMIT @most::integer
) shown;

-- Both lock in the order of ids, so that two devices cannot deadlock.
-- name: MarkRead :exec
UPDATE notification_groups SET read_at = now() WHERE id = ANY (ARRAY(
    SELECT g.id FROM notification_groups g
    WHERE g.recipient_id = @recipient AND g.read_at IS NULL AND g.id = ANY (ARRAY(
        SELECT unnest(@ids::bigint[])
        UNION SELECT n.group_id FROM notifications n WHERE n.recipient_id = @recipient AND n.id = ANY (@ids::bigint[])
        UNION SELECT l.id FROM notification_groups l
            WHERE l.recipient_id = @recipient AND l.read_at IS NULL AND l.last_id = ANY (@ids::bigint[])))
    ORDER BY g.id FOR NO KEY UPDATE));

-- name: MarkAllRead :exec
UPDATE notification_groups SET read_at = now() WHERE id = ANY (ARRAY(
    SELECT g.id FROM notification_groups g WHERE g.recipient_id = @recipient AND g.read_at IS NULL
        AND g.size > 0 -- one that was taken back has not been seen, and may yet return
    ORDER BY g.id FOR NO KEY UPDATE));

-- Marks conversations' notifications: all, or those named by the conversation or by any of its messages.
-- name: MarkMissedRead :exec
INSERT INTO missed_marks AS k (user_id, conversation_id, message_id)
SELECT m.user_id, m.conversation_id, m.message_id FROM missed_messages m
WHERE m.user_id = @recipient AND m.read_at IS NULL AND (@every::boolean OR m.conversation_id = ANY (@ids::bigint[])
    OR EXISTS (SELECT FROM messages g WHERE g.conversation_id = m.conversation_id AND g.id = ANY (@ids::bigint[])))
ORDER BY m.conversation_id
ON CONFLICT (user_id, conversation_id) DO UPDATE SET message_id = greatest(k.message_id, excluded.message_id), read_at = now();
