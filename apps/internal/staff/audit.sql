-- name: Entries :many
SELECT id, user_id, action, data, request_id, created_at FROM audit_log
WHERE id < @before AND id >= @since
    AND (@actor::bigint = 0 OR user_id = @actor::bigint)
    AND (@target::text = '' OR jsonb_path_query_array(data, '$.*') @> to_jsonb(@target::text))
ORDER BY id DESC LIMIT @n;

-- The index is in order of time only within one action. So this hops from each action with the prefix
-- to the next, and merges the latest entries of each. Given an equality, the planner would rather walk
-- the primary key, which for a rare action reads the whole log.
-- name: EntriesOfActions :many
WITH RECURSIVE actions (name) AS (
    SELECT min(lowest.action) FROM audit_log lowest WHERE lowest.action >= @prefix::text
    UNION ALL
    SELECT (SELECT min(later.action) FROM audit_log later WHERE later.action > actions.name)
    FROM actions WHERE starts_with(actions.name, @prefix::text)
)
SELECT e.id, e.user_id, e.action, e.data, e.request_id, e.created_at
FROM actions CROSS JOIN LATERAL (
    SELECT a.id, a.user_id, a.action, a.data, a.request_id, a.created_at FROM audit_log a
    WHERE (a.action, a.id) >= (actions.name, @since::bigint) AND (a.action, a.id) < (actions.name, @before::bigint)
        AND a.action BETWEEN actions.name AND actions.name
        AND (@actor::bigint = 0 OR a.user_id = @actor::bigint)
        AND (@target::text = '' OR jsonb_path_query_array(a.data, '$.*') @> to_jsonb(@target::text))
    ORDER BY a.action DESC, a.id DESC LIMIT @n
) e
WHERE starts_with(actions.name, @prefix::text)
ORDER BY e.id DESC LIMIT @n;

-- A deleted account keeps its handle, and its entries.
-- name: HandleOwner :one
SELECT id FROM users WHERE lower(handle COLLATE "C") = @handle::text;

-- name: Handles :many
SELECT id, handle FROM users WHERE id = ANY (@ids::bigint[]);
