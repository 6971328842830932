-- The posts asked for and those that they embed, as the viewer finds them now.
-- Each OFFSET 0 keeps a probe from becoming a scan of everything that the viewer ever liked.
-- name: Posts :many
SELECT p.id, p.text, p.entities, p.reply_to_id, p.root_id, p.repost_of_id, p.quote_of_id, p.reply_policy, p.created_at,
    p.author_id, u.handle, u.display_name, u.is_verified, u.is_private, u.avatar_id,
    (CASE WHEN p.media_ids <> '{}' THEN (
        SELECT jsonb_agg(m ORDER BY array_position(p.media_ids, m.id)) FROM media m WHERE m.id = ANY (p.media_ids) AND m.deleted_at IS NULL
    ) END)::jsonb AS media,
    (p.deleted_at IS NOT NULL OR u.deleted_at IS NOT NULL)::boolean AS deleted,
    sees_posts_of(@viewer, p.author_id) AS visible,
    coalesce(c.replies, 0)::integer AS replies, coalesce(c.reposts, 0)::integer AS reposts,
    coalesce(c.likes, 0)::integer AS likes, coalesce(c.bookmarks, 0)::integer AS bookmarks,
    coalesce(c.views, 0)::int8 AS views,
    EXISTS (SELECT FROM likes l WHERE l.user_id = @viewer AND l.post_id = p.id OFFSET 0) AS liked,
    EXISTS (SELECT FROM bookmarks b WHERE b.user_id = @viewer AND b.post_id = p.id OFFSET 0) AS bookmarked,
    EXISTS (SELECT FROM posts r WHERE r.repost_of_id = p.id AND r.author_id = @viewer AND r.deleted_at IS NULL OFFSET 0) AS reposted,
    (CASE WHEN p.reply_policy = 'everyone' THEN @viewer <> 0 ELSE may_reply(@viewer, coalesce(p.root_id, p.id)) END)::boolean AS can_reply,
    coalesce(parent.id, 0)::bigint AS parent_author_id, coalesce(parent.avatar_id, 0)::bigint AS parent_avatar_id,
    coalesce(parent.handle, '')::text AS parent_handle, coalesce(parent.display_name, '')::text AS parent_display_name,
    coalesce(parent.is_verified, false)::boolean AS parent_is_verified, coalesce(parent.is_private, false)::boolean AS parent_is_private
FROM posts p
JOIN users u ON u.id = p.author_id
CROSS JOIN LATERAL (
    SELECT sum(replies) AS replies, sum(reposts) AS reposts, sum(likes) AS likes, sum(bookmarks) AS bookmarks, sum(views) AS views
    FROM post_counters WHERE post_id = p.id
) c
LEFT JOIN LATERAL (
    SELECT a.id, a.avatar_id, a.handle, a.display_name, a.is_verified, a.is_private
    FROM posts answered JOIN users a ON a.id = answered.author_id
    WHERE answered.id = p.reply_to_id AND answered.deleted_at IS NULL AND sees_posts_of(@viewer, answered.author_id)
    OFFSET 0
) parent ON true
WHERE p.id = ANY (ARRAY(
    SELECT unnest(ARRAY[asked.id, asked.repost_of_id, asked.quote_of_id,
        (SELECT original.quote_of_id FROM posts original WHERE original.id = asked.repost_of_id)])
    FROM posts asked WHERE asked.id = ANY (@ids::bigint[])));
