-- The casts tell sqlc what the function gives.
-- name: Posts :many
SELECT id::bigint, text::text, entities::json, media::jsonb, created_at::timestamptz, reply_policy::text, deleted::boolean,
    reply_to_id::bigint, root_id::bigint, repost_of_id::bigint, quote_of_id::bigint,
    replies::integer, reposts::integer, likes::integer, bookmarks::integer, views::int8,
    liked::boolean, bookmarked::boolean, reposted::boolean, can_reply::boolean,
    author_id::bigint, avatar_id::bigint, handle::text, display_name::text, is_verified::boolean, is_private::boolean,
    parent_author_id::bigint, parent_avatar_id::bigint, parent_handle::text, parent_display_name::text,
    parent_is_verified::boolean, parent_is_private::boolean
FROM shown_posts(@viewer::bigint, @ids::bigint[]);
