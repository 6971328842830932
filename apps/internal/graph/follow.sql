-- name: LockPair :exec
SELECT pg_advisory_xact_lock(hashtextextended(least(@a::bigint, @b::bigint) || ':' || greatest(@a::bigint, @b::bigint), 0));

-- The share lock holds off a change of privacy, which would otherwise strand a request.
-- name: Follow :one
INSERT INTO follows (follower_id, followee_id, active)
SELECT @follower, u.id, NOT u.is_private FROM users u WHERE u.id = @followee FOR SHARE
ON CONFLICT DO NOTHING
RETURNING active;

-- name: Unfollow :one
DELETE FROM follows WHERE follower_id = @follower AND followee_id = @followee RETURNING active;

-- name: RaiseFollowVersion :exec
INSERT INTO follow_versions AS v (user_id, version) VALUES (@user_id, 1)
ON CONFLICT (user_id) DO UPDATE SET version = v.version + 1;
