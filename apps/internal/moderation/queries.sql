-- name: PostEvidence :one
SELECT p.id, p.author_id AS accused_id, jsonb_build_object('handle', u.handle, 'text', p.text)::jsonb AS snapshot
FROM posts p JOIN users u ON u.id = p.author_id
WHERE p.id = @id AND p.deleted_at IS NULL;

-- name: UserEvidence :one
SELECT u.id, u.id AS accused_id, jsonb_build_object(
    'handle', u.handle, 'displayName', u.display_name, 'bio', u.bio, 'location', u.location, 'website', u.website)::jsonb AS snapshot
FROM users u
WHERE u.id = @id AND u.deleted_at IS NULL;

-- name: File :one
INSERT INTO reports (reporter_id, target_type, target_id, accused_id, reason, snapshot)
VALUES (@reporter, @target_type, @target, @accused, @reason, @snapshot)
ON CONFLICT (reporter_id, target_type, target_id) DO UPDATE SET reason = excluded.reason
RETURNING id, created_at, (xmax = 0)::boolean AS inserted;
