-- name: Lock :exec
SELECT pg_advisory_xact_lock(hashtextextended(@name::text, 0));

-- Whether a cause stands, whether its recipient is to hear of it, and what was last stored about it.
-- name: Examine :one
SELECT (CASE c.type
        WHEN 'like' THEN EXISTS (SELECT FROM likes l WHERE l.user_id = c.actor AND l.post_id = c.post)
        WHEN 'repost' THEN EXISTS (
            SELECT FROM posts r WHERE r.repost_of_id = c.post AND r.author_id = c.actor AND r.deleted_at IS NULL)
        WHEN 'follow' THEN EXISTS (
            SELECT FROM follows f WHERE f.follower_id = c.actor AND f.followee_id = c.recipient AND f.active)
        WHEN 'follow_request' THEN EXISTS (
            SELECT FROM follows f WHERE f.follower_id = c.actor AND f.followee_id = c.recipient AND NOT f.active)
        WHEN 'follow_accepted' THEN EXISTS (
            SELECT FROM follows f WHERE f.follower_id = c.recipient AND f.followee_id = c.actor AND f.active)
        ELSE EXISTS (SELECT FROM posts p WHERE p.id = c.post AND p.deleted_at IS NULL)
    END)::boolean AS stands,
    (hears_from(c.recipient, c.actor, c.type) AND hears_about(c.recipient, c.post))::boolean AS welcome,
    n.id,
    coalesce(NOT n.retracted, false)::boolean AS live,
    coalesce(n.created_at > now() - @quiet_period::interval, false)::boolean AS recent
FROM (SELECT @recipient::bigint AS recipient, @type::text AS type, @actor::bigint AS actor, @post::bigint AS post) c
LEFT JOIN notifications n
    ON n.recipient_id = c.recipient AND n.type = c.type AND n.actor_id = c.actor AND n.post_id = c.post;

-- Joins the open group or starts one, and gives its id. An old, retracted row is replaced.
-- name: Add :one
WITH minted AS (
    SELECT next_id() AS id
), joined AS (
    INSERT INTO notification_groups AS g (id, recipient_id, type, post_id, last_id, size)
    SELECT minted.id, @recipient::bigint, @type::text, @post::bigint, minted.id, 1 FROM minted
    ON CONFLICT (recipient_id, type, post_id) WHERE read_at IS NULL AND type IN ('like', 'repost', 'follow')
    DO UPDATE SET size = g.size + 1, last_id = greatest(g.last_id, excluded.last_id)
    RETURNING g.id
)
INSERT INTO notifications (id, group_id, recipient_id, type, actor_id, post_id)
SELECT minted.id, joined.id, @recipient::bigint, @type::text, @actor::bigint, @post::bigint FROM minted, joined
ON CONFLICT (recipient_id, type, actor_id, post_id)
DO UPDATE SET id = excluded.id, group_id = excluded.group_id, retracted = false, created_at = now()
RETURNING group_id;

-- The group keeps its place and its read mark.
-- name: SetRetracted :exec
WITH changed AS (
    UPDATE notifications n SET retracted = @retracted::boolean
    WHERE n.recipient_id = @recipient AND n.id = @id
    RETURNING n.group_id, n.retracted
)
UPDATE notification_groups g SET size = g.size + CASE WHEN changed.retracted THEN -1 ELSE 1 END
FROM changed WHERE g.id = changed.group_id;
