-- +goose Up

-- Who may see and do what. The rules are SQL so that a page, a count and a fan-out all ask the
-- same question, and PL/pgSQL so that their plans survive behind PgBouncer.
-- Sequential scans are off because a plan made while a table was small is kept as it grows.
-- Viewer 0 is a visitor who is not logged in.

-- Whether an account exists for the viewer at all.
-- +goose StatementBegin
CREATE FUNCTION sees_user(viewer bigint, subject bigint) RETURNS boolean
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    RETURN EXISTS (SELECT FROM users WHERE id = subject AND NOT hidden)
        AND NOT EXISTS (SELECT FROM blocks WHERE blocker_id = viewer AND blocked_id = subject)
        AND NOT EXISTS (SELECT FROM blocks WHERE blocker_id = subject AND blocked_id = viewer);
END
$$;
-- +goose StatementEnd

-- Whether the viewer may read what an account writes, and see whom it knows.
-- +goose StatementBegin
CREATE FUNCTION sees_posts_of(viewer bigint, author bigint) RETURNS boolean
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    RETURN EXISTS (
            SELECT FROM users
            WHERE id = author AND NOT hidden AND (
                NOT is_private OR author = viewer
                OR EXISTS (SELECT FROM follows WHERE follower_id = viewer AND followee_id = author AND active)))
        AND NOT EXISTS (SELECT FROM blocks WHERE blocker_id = viewer AND blocked_id = author)
        AND NOT EXISTS (SELECT FROM blocks WHERE blocker_id = author AND blocked_id = viewer);
END
$$;
-- +goose StatementEnd

-- Whether the reply policy of the thread under root lets the viewer in.
-- +goose StatementBegin
CREATE FUNCTION may_reply(viewer bigint, root bigint) RETURNS boolean
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    RETURN viewer <> 0 AND EXISTS (
        SELECT FROM posts p
        WHERE p.id = root AND (p.author_id = viewer OR CASE p.reply_policy
            WHEN 'everyone' THEN true
            WHEN 'mentioned' THEN viewer = ANY (p.mentioned_ids)
            WHEN 'following' THEN EXISTS (
                SELECT FROM follows WHERE follower_id = p.author_id AND followee_id = viewer AND active OFFSET 0)
        END));
END
$$;
-- +goose StatementEnd

-- The definition of home. Caches only propose posts; this decides.
-- Each OFFSET 0 keeps a probe from becoming a scan of all the viewer's follows or mutes.
-- +goose StatementBegin
CREATE FUNCTION belongs_in_home(viewer bigint, post bigint) RETURNS boolean
LANGUAGE plpgsql STABLE SET enable_seqscan = off AS $$
BEGIN
    RETURN EXISTS (
        SELECT FROM posts p
        WHERE p.id = post AND p.deleted_at IS NULL
            AND (p.author_id = viewer OR EXISTS (
                SELECT FROM follows WHERE follower_id = viewer AND followee_id = p.author_id AND active OFFSET 0))
            AND NOT EXISTS (SELECT FROM mutes WHERE muter_id = viewer AND muted_id = p.author_id OFFSET 0)
            AND (p.reply_to_id IS NULL OR p.reply_to_author_id IN (viewer, p.author_id) OR EXISTS (
                SELECT FROM follows WHERE follower_id = viewer AND followee_id = p.reply_to_author_id AND active OFFSET 0))
            AND (p.repost_of_id IS NULL OR EXISTS (
                SELECT FROM posts o
                WHERE o.id = p.repost_of_id AND o.deleted_at IS NULL AND sees_posts_of(viewer, o.author_id)
                    AND NOT EXISTS (SELECT FROM mutes WHERE muter_id = viewer AND muted_id = o.author_id OFFSET 0)
                OFFSET 0)));
END
$$;
-- +goose StatementEnd
