-- Only the newest actors of a group are checked, until @sample of them have passed, so a viral post
-- costs no more than a popular one. Those before them count as they did when they were written.
-- name: NotificationGroups :many
SELECT g.id, g.last_id, g.type, g.post_id, g.read_at,
    heard.actors::bigint[] AS actors,
    (heard.n + CASE WHEN heard.n < @sample::integer THEN 0 ELSE g.size - (
        SELECT count(*) FROM notifications checked
        WHERE checked.group_id = g.id AND NOT checked.retracted AND checked.id >= heard.oldest) END)::integer AS total
FROM notification_groups g
CROSS JOIN LATERAL (
    SELECT array_agg(newest.actor_id ORDER BY newest.id DESC) AS actors, count(*) AS n, min(newest.id) AS oldest
    FROM (
        SELECT n.id, n.actor_id FROM notifications n
        WHERE n.group_id = g.id AND NOT n.retracted AND hears_from(g.recipient_id, n.actor_id, g.type)
        ORDER BY n.id DESC LIMIT @sample::integer
    ) newest
) heard
WHERE g.id = ANY (@ids::bigint[]) AND g.recipient_id = @viewer AND hears_about(g.recipient_id, g.post_id)
UNION ALL
SELECT m.conversation_id, m.message_id, m.type, 0, m.read_at, ARRAY[m.sender_id], 1
FROM missed_messages m WHERE m.conversation_id = ANY (@ids::bigint[]) AND m.user_id = @viewer;
