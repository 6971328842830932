-- name: Create :one
INSERT INTO users (handle, email, password_hash, display_name)
VALUES (@handle, @email, @password_hash, @display_name)
RETURNING id;

-- name: ByHandles :many
SELECT id, handle FROM users WHERE lower(handle COLLATE "C") = ANY (@handles::text[]) AND deleted_at IS NULL;
