-- One short range scan for each type, so that a rare type is as quick to list as a common one.
-- name: List :many
SELECT newest.last_id AS position, newest.id
FROM unnest(@types::text[]) AS wanted (type)
CROSS JOIN LATERAL (
    SELECT g.last_id, g.id FROM notification_groups g
    WHERE g.recipient_id = @recipient AND g.type = wanted.type AND g.size > 0 AND g.last_id < @before
    ORDER BY g.last_id DESC LIMIT @n::integer
) newest
ORDER BY newest.last_id DESC LIMIT @n::integer;

-- name: CountUnread :one
SELECT count(*)::integer FROM (
    SELECT 1 FROM (
        SELECT u.id, u.recipient_id, u.type, u.post_id FROM notification_groups u
        WHERE u.recipient_id = @recipient AND u.read_at IS NULL AND u.size > 0
        ORDER BY u.last_id DESC LIMIT @scan::integer
    ) g
    CROSS JOIN LATERAL (
        SELECT 1 FROM notifications n
        WHERE n.group_id = g.id AND NOT n.retracted AND hears_from(g.recipient_id, n.actor_id, g.type)
        ORDER BY n.id DESC LIMIT 1
    ) heard
    WHERE hears_about(g.recipient_id, g.post_id)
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
